"""What the narration around a turn says of its speaker."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from idgen.english.speech_words import (
    SAYING,
    SILENCE,
    WRITINGS,
)
from idgen.entities.speech.stage import NOBODY, SHORT, Cue, Stage

_NEARBY = 120  # tokens of narration that are read on either side


def narration_cues(stage: Stage, number: int) -> Iterator[Cue]:
    turn, paragraphs = stage.turns[number], stage.parse.paragraphs
    earliest = max(stage.turns[number - 1].last + 1 if number else 0, turn.first - _NEARBY)
    following = stage.turns[number + 1].first if number + 1 < len(stage.turns) else len(paragraphs)
    latest = min(following, turn.last + _NEARBY)
    start = max(bisect_left(paragraphs, paragraphs[turn.first]), earliest)
    end = min(bisect_right(paragraphs, paragraphs[turn.last]), latest)
    before, after = stage.actors(start, turn.first), stage.actors(turn.quotations[0].last + 1, end)
    if turn.tag is None or stage.tagged[number] == NOBODY:
        yield from (("acts after it", character, 1) for character in after[:1])
        yield from (("in its paragraph", stage.who[m], 1) for m in stage.narrated(start, end))
    yield from (("acts just before it", character, 1) for character in before[-1:])
    yield from (("opens its paragraph", character, 1) for character in before[:1])
    if before and turn.tag is None:
        if len({*before, *after}) == 1:
            yield "acts alone in its paragraph", before[0], 1
        if not SAYING.isdisjoint(stage.parse.lower[max(start, turn.first - 6) : turn.first]):
            yield "has just spoken", before[-1], 1
    above, below = stage.between(number)
    if not before and above < below:
        first = max(bisect_left(paragraphs, paragraphs[below - 1]), earliest)
        actors, words = stage.actors(first, below), stage.parse.lower[first:below]
        is_short = below - first <= SHORT
        answers = (
            is_short and (SILENCE.intersection(words) or SAYING.intersection(words)) and words[-1] == "."
        )
        name = (
            "answers in the line above"
            if answers
            else "acts in the line above"
            if is_short
            else "acts last above"
        )
        yield from ((name, character, 1) for character in actors[-1:])
        yield from (("opens the paragraph above", character, 1) for character in actors[:1])
    if (
        not after
        and end < latest
        and (number + 1 == len(stage.turns) or paragraphs[end] < paragraphs[following])
    ):
        yield from (("acts first below", character, 1) for character in stage.actors(end, latest)[:1])
    for mention in stage.narrated(earliest, turn.first):
        if _is_writer(stage, mention):
            yield "writer of a letter", stage.who[mention], 1


def _is_writer(stage: Stage, mention: int) -> bool:
    """ "A letter from Ana", "Ana's note"."""
    phrase, lower = stage.phrases[mention], stage.parse.lower
    if phrase.case == "possessive":
        return lower[stage.parse.heads[phrase.head]] in WRITINGS
    words = lower[max(phrase.first - 5, 0) : phrase.first]
    return words[-1:] == ["from"] and not WRITINGS.isdisjoint(words)
