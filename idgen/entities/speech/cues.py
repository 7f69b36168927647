"""The evidence on each turn: for and against each character, and for its speaker being an earlier turn's."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import exp, log1p
from typing import NamedTuple

import numpy as np

from idgen.english import lexicon
from idgen.english.speech_words import (
    ADDRESSED_GENDER,
    CONTINUING,
    MARRIED,
    REPLYING,
    SAYING,
    SILENCE,
    WRITINGS,
)
from idgen.entities.speech.characters import Characters
from idgen.entities.speech.voices import likeness
from idgen.mentions.phrases import Phrase

NOBODY = -1  # whoever is not among the candidates
CANDIDATES = 8
_EMPTY = -2
# The scene's clock counts tokens of narration. Talk keeps people on stage, so it counts for little.
_TURN_TICKS, _HEADING_TICKS, _SCENE_TICKS, _FADING = 3, 300, 500, 90
_SHORT, _LONG = 25, 100  # tokens of narration between turns
_NEARBY = 120  # tokens of narration that are read on either side
_HABIT_WORDS, _HABIT_ADDRESSES = 2000, 10
_GENDER_OF_FORM = {"he": "male", "she": "female"}

Cue = tuple[str, int, float]  # its name, a character and a strength


class Evidence(NamedTuple):
    """A row for each turn. The first option is `NOBODY`, and those below it are padding."""

    options: np.ndarray  # [turn, option]
    cues: np.ndarray  # [turn, option, cue]
    last: np.ndarray  # [turn, cue] for having the last turn's speaker
    before_last: np.ndarray


def gather(characters: Characters, sureness: Mapping[int, float], names: Sequence[str]) -> Evidence:
    """`sureness` is the confidence of each mention's link, and `names` orders the cues."""
    reader, column = _Reader(characters, sureness), {name: place for place, name in enumerate(names)}
    count = len(characters.turns)
    options = np.full((count, CANDIDATES + 1), _EMPTY)
    cues = np.zeros((count, CANDIDATES + 1, len(names)), np.float32)
    last, before_last = np.zeros((2, count, len(names)), np.float32)
    for number in range(count):
        chosen, own = reader.cues(number)
        slots = {character: slot for slot, character in enumerate([NOBODY, *chosen])}
        options[number, : len(slots)] = list(slots)
        for name, character, strength in own:
            if character in slots:
                cues[number, slots[character], column[name]] = strength
        last[number, [column[f"last speaker, {name}"] for name in reader.of_last(number)]] = 1
        before_last[
            number, [column[f"speaker before last, {name}"] for name in reader.of_before_last(number)]
        ] = 1
    for name, (words, smoothing) in reader.habits().items():
        cues[:, :, column[name]] = likeness(words, np.array(reader.tagged), options, smoothing)
    return Evidence(options, cues, last, before_last)


class _Reader:
    def __init__(self, characters: Characters, sureness: Mapping[int, float]) -> None:
        self.characters, self.sureness, self.turns = characters, sureness, characters.turns
        self.parse, self.phrases, self.who = characters.table.parse, characters.table.phrases, characters.of
        self.tagged = [characters.tagged(turn) for turn in self.turns]
        self.tag_counts = Counter(self.tagged)
        self.called = [{self.who[mention] for mention in own} for own in characters.called]
        self.addresses = [characters.forms_of_address(turn) for turn in self.turns]
        self.addressed_genders = [
            next((ADDRESSED_GENDER[word] for word in words if word in ADDRESSED_GENDER), "")
            for words in self.addresses
        ]
        self.spoken_of = [self._spoken_of(number) for number in range(len(self.turns))]
        self.gaps = [self._gap(number) for number in range(len(self.turns))]
        self.is_talk = [self._is_talk(number) for number in range(len(self.turns))]
        self.clock = self._clock()
        self.appearances = sorted(self._appearances())

    def cues(self, number: int) -> tuple[list[int], list[Cue]]:
        """The turn's candidates, and all that speaks for or against them."""
        scene = self._scene(number)
        local = [*self._narration_cues(number), *self._talk_cues(number)]
        rank: dict[int, float] = defaultdict(float)
        for (_, character), strength in scene.items():
            rank[character] += strength
        for name, character, _ in local:
            rank[character] += 0.0 if name.startswith("spoken of") else 0.7
        tagged = self.tagged[number]
        people = [c for c in sorted(rank, key=rank.__getitem__, reverse=True) if self._may_speak(c)]
        chosen = list(dict.fromkeys([tagged] * (tagged != NOBODY) + people))[:CANDIDATES]
        present = [(name, character, log1p(strength)) for (name, character), strength in scene.items()]
        return chosen, [
            *local,
            *present,
            *self._tag_cues(number, chosen),
            *self._standing_cues(number, chosen),
        ]

    def habits(self) -> dict[str, tuple[list[list[str]], float]]:
        """Each turn's words and forms of address, with how many of them make a habit."""
        lower = self.parse.lower
        words = [[w for q in turn.quotations for w in lower[q.first + 1 : q.last]] for turn in self.turns]
        return {
            "uses such words": (words, _HABIT_WORDS),
            "addresses people so": (self.addresses, _HABIT_ADDRESSES),
        }

    def of_last(self, number: int) -> Iterator[str]:
        gap, tag = self.gaps[number], self.turns[number].tag
        if gap == "new scene":
            return
        yield gap
        words = self.parse.lower[tag.verb : tag.verb + 3] if tag else []
        if CONTINUING.intersection(words):
            yield "tag goes on"
        elif REPLYING.intersection(words[:1]):
            yield "tag replies"
        if gap == "long narration":
            return
        previous = self.turns[number - 1]
        if "?" in self.parse.words[previous.last - 1 : previous.last + 1]:
            yield "it asked"
        if self.called[number] & self.called[number - 1]:
            yield "both call one person"
        is_press = not any(self.is_talk[max(number - 4, 0) : number + 4])
        if is_press and self._between(number)[1] == self.turns[number].first:
            yield "statements to the press"
        between = self.parse.lower[slice(*self._between(number))] if gap == "short narration" else []
        if SILENCE.intersection(between) or (SAYING.intersection(between) and between[-1] == "."):
            yield "narration answers"

    def of_before_last(self, number: int) -> Iterator[str]:
        gaps = set(self.gaps[max(number - 1, 0) : number + 1])
        if number > 1 and "new scene" not in gaps:
            yield next(
                (g for g in ("long narration", "narration", "short narration") if g in gaps), "no narration"
            )

    def _may_speak(self, number: int) -> bool:
        character = self.characters[number]
        return number in self.tag_counts or (
            character.is_person and (character.is_named or character.is_narrated)
        )

    def _tag_cues(self, number: int, chosen: list[int]) -> Iterator[Cue]:
        tag, tagged, characters = self.turns[number].tag, self.tagged[number], self.characters
        if tag is None or tag.subject < 0:
            yield "nobody, without a tag", NOBODY, 1
            return
        if tagged == characters.narrator != NOBODY:
            yield "tag names" if tag.is_plain else "leads up to it", tagged, 1
            return
        if tagged == NOBODY:
            yield "nobody, for an unknown subject" if tag.is_plain else "nobody, without a tag", NOBODY, 1
            word = self.parse.lower[tag.subject]
            noun = lexicon.noun(word)
            kind, gender = "noun", _GENDER_OF_FORM.get(word) or (noun and noun.gender) or ""
        else:
            phrase = self.phrases[tag.mention]
            word, gender = phrase.lemma, phrase.gender if phrase.gender in ("male", "female") else ""
            kind = self._kind_of_subject(phrase)
            if not tag.is_plain:
                yield "leads up to it", tagged, 1
            elif kind == "name" or self.sureness.get(tag.mention) == 1:
                yield "tag names", tagged, 1
            else:
                is_named = characters[tagged].is_named
                yield f"tag's {kind}, {'with' if is_named else 'without'} a name", tagged, 1
                yield "tag's link is sure", tagged, self.sureness.get(tag.mention, 0.5) * 2 - 1
        for candidate in chosen if tag.is_plain and kind != "name" else ():
            character = characters[candidate]
            if candidate == characters.narrator:
                yield "tag is not the narrator", candidate, 1
            elif gender and character.gender:
                yield (
                    "tag's gender fits" if gender == character.gender else "tag's gender clashes",
                    candidate,
                    1,
                )
                if word in MARRIED and gender == character.gender and character.is_named:
                    yield "tag's kinship fits the title", candidate, 1 if character.is_married else -1

    def _kind_of_subject(self, phrase: Phrase) -> str:
        if (
            phrase.name
            or phrase.form == "i"
            or (phrase.form == "bare" and self.parse.words[phrase.head].istitle())
        ):
            return "name"
        return "pronoun" if phrase.kind == "pronoun" else "relative" if phrase.form == "possessed" else "noun"

    def _standing_cues(self, number: int, chosen: list[int]) -> Iterator[Cue]:
        genders = {self.addressed_genders[other] for other in self._neighbours(number, 1)} - {""}
        for candidate in chosen:
            character, is_narrator = self.characters[candidate], candidate == self.characters.narrator
            yield "narrator", candidate, is_narrator
            yield "named", candidate, character.is_named or is_narrator
            yield "only a pronoun", candidate, character.is_pronoun and not is_narrator
            yield "only spoken of", candidate, not (character.is_narrated or is_narrator)
            yield "never acts", candidate, not (character.acts or is_narrator)
            yield "has a gender", candidate, bool(character.gender) or is_narrator
            yield "plural", candidate, character.is_plural
            tags = self.tag_counts[candidate] - (candidate == self.tagged[number])
            yield "speaks elsewhere", candidate, min(log1p(tags), 3)
            if genders and character.gender:
                yield (
                    "gender is addressed" if character.gender in genders else "other gender is addressed",
                    candidate,
                    1,
                )

    def _neighbours(self, number: int, distance: int) -> Iterator[int]:
        """The turns so far before and after, in the same conversation."""
        for other in (number - distance, number + distance):
            gaps = self.gaps[min(number, other) + 1 : max(number, other) + 1]
            if 0 <= other < len(self.turns) and "new scene" not in gaps and "long narration" not in gaps:
                yield other

    def _talk_cues(self, number: int) -> Iterator[Cue]:
        yield from (("called in it", character, 1) for character in self.called[number])
        yield from ((f"spoken of in it, {how}", character, 1) for how, character in self.spoken_of[number])
        yield from (("spoken to by its tag", character, 1) for character in self._spoken_to(number))
        for mention in self.characters.said_in(self.turns[number]):
            phrase = self.phrases[mention]
            if phrase.name and self._is_introduced(phrase.first):
                yield "introduces itself", self.who[mention], 1
        for other in self._neighbours(number, 1):
            side = "last" if other < number else "next"
            yield from ((f"called in the {side} turn", character, 1) for character in self.called[other])
            yield from ((f"spoken of beside it, {how}", c, 1) for how, c in self.spoken_of[other])
            yield from ((f"spoken to by the {side} tag", c, 1) for c in self._spoken_to(other))
        for other in self._neighbours(number, 2):
            yield from (("called two turns away", character, 1) for character in self.called[other])

    def _is_introduced(self, first: int) -> bool:
        words = self.parse.lower[max(first - 3, 0) : first]
        return words[-2:] in (["i", "am"], ["i", "'m"], ["call", "me"]) or words[:2] == ["my", "name"]

    def _spoken_of(self, number: int) -> set[tuple[str, int]]:
        said = set(self.characters.said_in(self.turns[number])) - set(self.characters.called[number])
        return {
            ("by name" if phrase.name else "by pronoun", self.who[mention])
            for mention in said
            if ((phrase := self.phrases[mention]).name and not self._is_introduced(phrase.first))
            or phrase.form in _GENDER_OF_FORM
        }

    def _spoken_to(self, number: int) -> Iterator[int]:
        """The "him" of "she told him" and "said Ana, turning to him"."""
        tag, parse = self.turns[number].tag, self.parse
        if tag is None:
            return
        for mention in self._narrated(tag.verb + 1, tag.verb + 9):
            phrase = self.phrases[mention]
            is_object = phrase.first - 1 == tag.verb or parse.lower[phrase.first - 1] in (
                "to",
                "at",
                "addressing",
            )
            if is_object and phrase.case == "plain" and self.who[mention] != self.tagged[number]:
                yield self.who[mention]

    def _narration_cues(self, number: int) -> Iterator[Cue]:
        turn, paragraphs = self.turns[number], self.parse.paragraphs
        earliest = max(self.turns[number - 1].last + 1 if number else 0, turn.first - _NEARBY)
        following = self.turns[number + 1].first if number + 1 < len(self.turns) else len(paragraphs)
        latest = min(following, turn.last + _NEARBY)
        start = max(bisect_left(paragraphs, paragraphs[turn.first]), earliest)
        end = min(bisect_right(paragraphs, paragraphs[turn.last]), latest)
        before, after = self._actors(start, turn.first), self._actors(turn.quotations[0].last + 1, end)
        if turn.tag is None or self.tagged[number] == NOBODY:
            yield from (("acts after it", character, 1) for character in after[:1])
            yield from (("in its paragraph", self.who[m], 1) for m in self._narrated(start, end))
        yield from (("acts just before it", character, 1) for character in before[-1:])
        yield from (("opens its paragraph", character, 1) for character in before[:1])
        if before and turn.tag is None:
            if len({*before, *after}) == 1:
                yield "acts alone in its paragraph", before[0], 1
            if not SAYING.isdisjoint(self.parse.lower[max(start, turn.first - 6) : turn.first]):
                yield "has just spoken", before[-1], 1
        above, below = self._between(number)
        if not before and above < below:
            first = max(bisect_left(paragraphs, paragraphs[below - 1]), earliest)
            actors, words = self._actors(first, below), self.parse.lower[first:below]
            is_short = below - first <= _SHORT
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
            and (number + 1 == len(self.turns) or paragraphs[end] < paragraphs[following])
        ):
            yield from (("acts first below", character, 1) for character in self._actors(end, latest)[:1])
        for mention in self._narrated(earliest, turn.first):
            if self._is_writer(mention):
                yield "writer of a letter", self.who[mention], 1

    def _is_writer(self, mention: int) -> bool:
        """ "A letter from Ana", "Ana's note"."""
        phrase, lower = self.phrases[mention], self.parse.lower
        if phrase.case == "possessive":
            return lower[self.parse.heads[phrase.head]] in WRITINGS
        words = lower[max(phrase.first - 5, 0) : phrase.first]
        return words[-1:] == ["from"] and not WRITINGS.isdisjoint(words)

    def _narrated(self, first: int, end: int) -> list[int]:
        is_quoted = self.characters.is_quoted
        return [m for m in self.characters.mentions_in(first, end) if not is_quoted[self.phrases[m].head]]

    def _actors(self, first: int, end: int) -> list[int]:
        """Each sentence's first subject that is a person, or who owns it, as in "His face fell"."""
        parse, actors = self.parse, dict[int, int]()
        for mention in self._narrated(first, end):
            phrase = self.phrases[mention]
            head = parse.heads[phrase.head] if phrase.role == "possessor" else phrase.head
            is_owner = head == phrase.head or phrase.head < head
            if is_owner and parse.deps[head].startswith("nsubj") and self._may_speak(self.who[mention]):
                is_main = parse.deps[parse.heads[head]] in ("ROOT", "conj", "ccomp")
                if is_main:
                    actors.setdefault(parse.sentences[head], self.who[mention])
        return list(actors.values())

    def _between(self, number: int) -> tuple[int, int]:
        """The tokens of the whole paragraphs between a turn and the one before it."""
        paragraphs = self.parse.paragraphs
        first = bisect_right(paragraphs, paragraphs[self.turns[number - 1].last]) if number else 0
        return first, bisect_left(paragraphs, paragraphs[self.turns[number].first])

    def _gap(self, number: int) -> str:
        if not number:
            return "new scene"
        first, end = self._between(number)
        distance = self.turns[number].first - self.turns[number - 1].last - 1
        if distance > _SCENE_TICKS or "heading" in self.parse.block_kinds[first:end]:
            return "new scene"
        if end < first and 0 < distance <= _LONG:
            return "same paragraph" if self.turns[number].tag else "same paragraph, after an action"
        narrated = max(end - first, distance // 2 if distance > _SHORT else 0)
        return (
            "no narration"
            if narrated <= 0
            else "short narration"
            if narrated <= _SHORT
            else "narration"
            if narrated <= _LONG
            else "long narration"
        )

    def _is_talk(self, number: int) -> bool:
        """Whether it is said to somebody who is there. Statements in the news are long and are not."""
        turn = self.turns[number]
        words = self.parse.lower[turn.first : turn.last + 1]
        is_curt = len(words) < 8 and turn.tag is None
        return is_curt or bool(self.called[number]) or not {"you", "your", "?", "!", "yes"}.isdisjoint(words)

    def _clock(self) -> list[int]:
        ticks = [not is_quoted for is_quoted in self.characters.is_quoted]
        steps: list[int] = list(ticks)
        for turn in self.turns:
            steps[turn.first] = _TURN_TICKS
        kinds = self.parse.block_kinds
        for token in range(1, len(kinds)) if "heading" in kinds else ():
            if kinds[token] == "heading" != kinds[token - 1] and ticks[token]:
                steps[token] = _HEADING_TICKS
        return list(accumulate(steps))

    def _appearances(self) -> Iterator[tuple[int, str, int, int]]:
        """When, how and who, and in which turn."""
        for mention in self._narrated(0, len(self.parse)):
            phrase = self.phrases[mention]
            is_person = phrase.animacy.endswith("person") and self._may_speak(self.who[mention])
            if is_person or self.who[mention] in self.tag_counts:
                how = "acts in the scene" if phrase.role.endswith("subject") else "is in the scene"
                yield self.clock[phrase.head], how, self.who[mention], -1
        for number, turn in enumerate(self.turns):
            if self.tagged[number] != NOBODY:
                yield self.clock[turn.first], "speaks in the scene", self.tagged[number], number
            for character in self.called[number]:
                yield self.clock[turn.first], "called in the scene", character, number

    def _scene(self, number: int) -> dict[tuple[str, int], float]:
        now, scene = self.clock[self.turns[number].first], defaultdict[tuple[str, int], float](float)
        first, end = (
            bisect_left(self.appearances, (now + offset,)) for offset in (-_SCENE_TICKS, _SCENE_TICKS // 2)
        )
        for time, how, character, turn in self.appearances[first:end]:
            if turn != number:
                is_later = time > now and turn < 0
                scene["appears later" if is_later else how, character] += exp(-abs(time - now) / _FADING)
        return scene
