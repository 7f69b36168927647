"""What the talk itself says of a turn's speaker: whom it calls, and how it follows the turns before."""

from collections.abc import Iterator

from idgen.english.speech_words import (
    CONTINUING,
    REPLYING,
    SAYING,
    SILENCE,
)
from idgen.entities.speech.stage import Cue, Stage


def talk_cues(stage: Stage, number: int) -> Iterator[Cue]:
    yield from (("called in it", character, 1) for character in stage.called[number])
    yield from ((f"spoken of in it, {how}", character, 1) for how, character in stage.spoken_of[number])
    yield from (("spoken to by its tag", character, 1) for character in _spoken_to(stage, number))
    for mention in stage.characters.said_in(stage.turns[number]):
        phrase = stage.phrases[mention]
        if phrase.name and stage.is_introduced(phrase.first):
            yield "introduces itself", stage.who[mention], 1
    for other in stage.neighbours(number, 1):
        side = "last" if other < number else "next"
        yield from ((f"called in the {side} turn", character, 1) for character in stage.called[other])
        yield from ((f"spoken of beside it, {how}", c, 1) for how, c in stage.spoken_of[other])
        yield from ((f"spoken to by the {side} tag", c, 1) for c in _spoken_to(stage, other))
    for other in stage.neighbours(number, 2):
        yield from (("called two turns away", character, 1) for character in stage.called[other])


def of_last(stage: Stage, number: int) -> Iterator[str]:
    gap, tag = stage.gaps[number], stage.turns[number].tag
    if gap == "new scene":
        return
    yield gap
    words = stage.parse.lower[tag.verb : tag.verb + 3] if tag else []
    if CONTINUING.intersection(words):
        yield "tag goes on"
    elif REPLYING.intersection(words[:1]):
        yield "tag replies"
    if gap == "long narration":
        return
    previous = stage.turns[number - 1]
    if "?" in stage.parse.words[previous.last - 1 : previous.last + 1]:
        yield "it asked"
    if stage.called[number] & stage.called[number - 1]:
        yield "both call one person"
    is_press = not any(stage.is_talk[max(number - 4, 0) : number + 4])
    if is_press and stage.between(number)[1] == stage.turns[number].first:
        yield "statements to the press"
    between = stage.parse.lower[slice(*stage.between(number))] if gap == "short narration" else []
    if SILENCE.intersection(between) or (SAYING.intersection(between) and between[-1] == "."):
        yield "narration answers"


def of_before_last(stage: Stage, number: int) -> Iterator[str]:
    gaps = set(stage.gaps[max(number - 1, 0) : number + 1])
    if number > 1 and "new scene" not in gaps:
        yield next(
            (g for g in ("long narration", "narration", "short narration") if g in gaps), "no narration"
        )


def _spoken_to(stage: Stage, number: int) -> Iterator[int]:
    """The "him" of "she told him" and "said Ana, turning to him"."""
    tag, parse = stage.turns[number].tag, stage.parse
    if tag is None:
        return
    for mention in stage.narrated(tag.verb + 1, tag.verb + 9):
        phrase = stage.phrases[mention]
        is_object = phrase.first - 1 == tag.verb or parse.lower[phrase.first - 1] in (
            "to",
            "at",
            "addressing",
        )
        if is_object and phrase.case == "plain" and stage.who[mention] != stage.tagged[number]:
            yield stage.who[mention]
