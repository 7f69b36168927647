"""Who is on stage at each turn, and what lies between the turns."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import exp

from idgen.english.speech_words import ADDRESSED_GENDER
from idgen.entities.speech.characters import Characters

NOBODY = -1  # whoever is not among the candidates
# The scene's clock counts tokens of narration. Talk keeps people on stage, so it counts for little.
_TURN_TICKS, _HEADING_TICKS, _SCENE_TICKS, _FADING = 3, 300, 500, 90
SHORT, _LONG = 25, 100  # tokens of narration between turns
GENDER_OF_FORM = {"he": "male", "she": "female"}

Cue = tuple[str, int, float]  # its name, a character and a strength


class Stage:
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

    def may_speak(self, number: int) -> bool:
        character = self.characters[number]
        return number in self.tag_counts or (
            character.is_person and (character.is_named or character.is_narrated)
        )

    def neighbours(self, number: int, distance: int) -> Iterator[int]:
        """The turns so far before and after, in the same conversation."""
        for other in (number - distance, number + distance):
            gaps = self.gaps[min(number, other) + 1 : max(number, other) + 1]
            if 0 <= other < len(self.turns) and "new scene" not in gaps and "long narration" not in gaps:
                yield other

    def is_introduced(self, first: int) -> bool:
        words = self.parse.lower[max(first - 3, 0) : first]
        return words[-2:] in (["i", "am"], ["i", "'m"], ["call", "me"]) or words[:2] == ["my", "name"]

    def _spoken_of(self, number: int) -> set[tuple[str, int]]:
        said = set(self.characters.said_in(self.turns[number])) - set(self.characters.called[number])
        return {
            ("by name" if phrase.name else "by pronoun", self.who[mention])
            for mention in said
            if ((phrase := self.phrases[mention]).name and not self.is_introduced(phrase.first))
            or phrase.form in GENDER_OF_FORM
        }

    def narrated(self, first: int, end: int) -> list[int]:
        is_quoted = self.characters.is_quoted
        return [m for m in self.characters.mentions_in(first, end) if not is_quoted[self.phrases[m].head]]

    def actors(self, first: int, end: int) -> list[int]:
        """Each sentence's first subject that is a person, or who owns it, as in "His face fell"."""
        parse, actors = self.parse, dict[int, int]()
        for mention in self.narrated(first, end):
            phrase = self.phrases[mention]
            head = parse.heads[phrase.head] if phrase.role == "possessor" else phrase.head
            is_owner = head == phrase.head or phrase.head < head
            if is_owner and parse.deps[head].startswith("nsubj") and self.may_speak(self.who[mention]):
                is_main = parse.deps[parse.heads[head]] in ("ROOT", "conj", "ccomp")
                if is_main:
                    actors.setdefault(parse.sentences[head], self.who[mention])
        return list(actors.values())

    def between(self, number: int) -> tuple[int, int]:
        """The tokens of the whole paragraphs between a turn and the one before it."""
        paragraphs = self.parse.paragraphs
        first = bisect_right(paragraphs, paragraphs[self.turns[number - 1].last]) if number else 0
        return first, bisect_left(paragraphs, paragraphs[self.turns[number].first])

    def _gap(self, number: int) -> str:
        if not number:
            return "new scene"
        first, end = self.between(number)
        distance = self.turns[number].first - self.turns[number - 1].last - 1
        if distance > _SCENE_TICKS or "heading" in self.parse.block_kinds[first:end]:
            return "new scene"
        if end < first and 0 < distance <= _LONG:
            return "same paragraph" if self.turns[number].tag else "same paragraph, after an action"
        narrated = max(end - first, distance // 2 if distance > SHORT else 0)
        return (
            "no narration"
            if narrated <= 0
            else "short narration"
            if narrated <= SHORT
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
        for mention in self.narrated(0, len(self.parse)):
            phrase = self.phrases[mention]
            is_person = phrase.animacy.endswith("person") and self.may_speak(self.who[mention])
            if is_person or self.who[mention] in self.tag_counts:
                how = "acts in the scene" if phrase.role.endswith("subject") else "is in the scene"
                yield self.clock[phrase.head], how, self.who[mention], -1
        for number, turn in enumerate(self.turns):
            if self.tagged[number] != NOBODY:
                yield self.clock[turn.first], "speaks in the scene", self.tagged[number], number
            for character in self.called[number]:
                yield self.clock[turn.first], "called in the scene", character, number

    def scene(self, number: int) -> dict[tuple[str, int], float]:
        now, scene = self.clock[self.turns[number].first], defaultdict[tuple[str, int], float](float)
        first, end = (
            bisect_left(self.appearances, (now + offset,)) for offset in (-_SCENE_TICKS, _SCENE_TICKS // 2)
        )
        for time, how, character, turn in self.appearances[first:end]:
            if turn != number:
                is_later = time > now and turn < 0
                scene["appears later" if is_later else how, character] += exp(-abs(time - now) / _FADING)
        return scene
