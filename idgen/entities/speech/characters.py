"""Who could be speaking: the document's people, its narrator, and those whom a turn calls by name."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from idgen.english.speech_words import ADDRESSED_GENDER, ENDEARMENTS, TITLES_OF_THE_MARRIED
from idgen.english.wordlists import TITLES
from idgen.entities.speech.turns import Turn
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable

_NARRATOR_IN_NARRATION = 0.3  # a narrator's name stands there at most this often for each time it is called
_ADDRESSES = {*ADDRESSED_GENDER, "dear", "darling"}
_INVOKED = ("god", "lord", "heaven", "heavens", "jove", "christ", "goodness")


@dataclass(frozen=True)
class Character:
    mention: int  # which stands for it
    gender: str  # male, female or ""
    is_named: bool
    is_pronoun: bool  # and nothing else
    is_person: bool
    is_narrated: bool  # somewhere outside quotations
    acts: bool  # as a subject there
    is_plural: bool
    is_married: bool  # by its title


class Characters:
    """They are numbered as the groups are. The narrator has a number of its own unless its name is found."""

    def __init__(
        self,
        table: MentionTable,
        groups: Sequence[Sequence[int]],
        turns: Sequence[Turn],
        is_quoted: Sequence[bool],
    ) -> None:
        self.table, self.turns, self.is_quoted = table, turns, is_quoted
        self.of = [0] * len(table)
        for number, group in enumerate(groups):
            for mention in group:
                self.of[mention] = number
        self._groups, self._firsts, self._known = list(groups), table.firsts.tolist(), dict[int, Character]()
        self.narrator = self._find_narrator()

    def __getitem__(self, number: int) -> Character:
        if number not in self._known:
            self._known[number] = self._described(self._groups[number])
        return self._known[number]

    def is_i(self, token: int) -> bool:
        """The tokenizer takes the end of "said I." for an initial."""
        parse = self.table.parse
        return parse.words[token] == "I" or (parse.words[token] == "I." and parse.words[token - 1].islower())

    def tagged(self, turn: Turn) -> int:
        """The subject of its tag, or -1."""
        if turn.tag is None or turn.tag.subject < 0:
            return -1
        if turn.tag.mention < 0:
            return self.narrator if self.is_i(turn.tag.subject) else -1
        return self.of[turn.tag.mention]

    def mentions_in(self, first: int, end: int) -> range:
        return range(bisect_left(self._firsts, first), bisect_left(self._firsts, end))

    def said_in(self, turn: Turn) -> list[int]:
        return [m for quoted in turn.quotations for m in self.mentions_in(quoted.first, quoted.last + 1)]

    @cached_property
    def called(self) -> list[list[int]]:
        """For each turn, the mentions that are its vocatives."""
        phrases = self.table.phrases
        return [[m for m in self.said_in(turn) if self._is_called(phrases[m])] for turn in self.turns]

    def forms_of_address(self, turn: Turn) -> list[str]:
        """The "sir", "mamma" or "Ana" that punctuation sets apart."""
        parse = self.table.parse
        return [
            parse.lower[token]
            for quoted in turn.quotations
            for token in range(quoted.first + 1, quoted.last)
            if parse.words[token + 1] in (",", ".", "?", "!", ";")
            and (parse.tags[token] in ("NN", "NNP", "FW") or parse.lower[token] in _ADDRESSES)
            and self._is_set_off(token, token)
        ]

    def _is_called(self, phrase: Phrase) -> bool:
        parse = self.table.parse
        if phrase.name is None:
            return phrase.role == "vocative" and phrase.kind == "nominal"
        if phrase.lemma in _INVOKED:
            return False
        governor = parse.heads[phrase.head]
        is_listed = parse.deps[phrase.head] in ("appos", "conj") and parse.entities[governor] == "PERSON"
        is_place = phrase.name.label in ("GPE", "LOC", "DATE") and phrase.animacy != "person"
        return not is_listed and not is_place and self._is_set_off(phrase.name.first, phrase.name.last)

    def _is_set_off(self, first: int, last: int) -> bool:
        lower = self.table.parse.lower
        before = first - 1
        while before > 0 and (lower[before] in ENDEARMENTS or lower[before].rstrip(".") in TITLES):
            before -= 1
        after = last + 1 + (lower[last + 1 : last + 2] == ["dear"])
        if before < 0 or after >= len(lower) or lower[after][0].isalnum() or lower[after] in ("'s", "-"):
            return False
        if lower[before][-1].isalnum():
            return lower[before] in ("hello", "hi", "hey") or lower[before + 1 : before + 3] == ["my", "dear"]
        return "," in (lower[before], lower[after]) or before < first - 2 or lower[after] == "!"

    def _find_narrator(self) -> int:
        """Whoever says "I" outside quotations. Labelled speakers are left to their own chains."""
        phrases, parse = self.table.phrases, self.table.parse
        own = [
            mention
            for mention, phrase in enumerate(phrases)
            if self.is_i(phrase.head) or phrase.form == "i"
            if not self.is_quoted[phrase.head] and parse.speakers[phrase.head] is None
        ]
        if not own:
            return -1
        narrator = self._narrators_name(set(own))
        if narrator < 0:
            commonest = Counter(self.of[mention] for mention in own).most_common(1)[0][0]
            narrator = len(self._groups)
            self._groups.append([mention for mention in own if self.of[mention] == commonest])
        for mention in own:
            self.of[mention] = narrator
        return narrator

    def _narrators_name(self, own: set[int]) -> int:
        """The one who is called by name beside the narrator's turns, but whom the narration hardly names."""
        phrases = self.table.phrases
        votes: dict[int, float] = defaultdict(float)
        calls: Counter[int] = Counter()
        is_own = [turn.tag is not None and turn.tag.mention in own for turn in self.turns]
        for number, mentions in enumerate(self.called):
            for called in {self.of[mention] for mention in mentions if phrases[mention].name}:
                calls[called] += 1
                is_beside = any(is_own[max(number - 1, 0) : number + 2])
                votes[called] += -2 if is_own[number] else 1 if is_beside else 0.2
        for mention in own:
            votes[self.of[mention]] += 1.5 / len(own)

        def may_narrate(number: int) -> bool:
            names = [phrases[mention] for mention in self._groups[number] if phrases[mention].name]
            if number in calls and 2 * len(own.intersection(self._groups[number])) > len(own):
                # The chains agree, so other names in it are strays, and say nothing against it.
                called = {phrases[m].lemma for said in self.called for m in said if self.of[m] == number}
                names = [phrase for phrase in names if phrase.lemma in called]
            narrated = sum(not self.is_quoted[phrase.head] for phrase in names)
            return bool(names) and narrated <= _NARRATOR_IN_NARRATION * calls[number]

        return max((n for n in votes if votes[n] >= 1 and may_narrate(n)), key=votes.__getitem__, default=-1)

    def _described(self, group: Sequence[int]) -> Character:
        phrases = [self.table.phrases[mention] for mention in group]
        names = [phrase.name for phrase in phrases if phrase.name]
        narrated = [phrase for phrase in phrases if not self.is_quoted[phrase.head] and phrase.form != "you"]
        genders = Counter(phrase.gender.removeprefix("likely ") for phrase in phrases)
        male, female = genders["male"], genders["female"]
        return Character(
            group[0],
            "male" if male > 2 * female else "female" if female > 2 * male else "",
            bool(names),
            all(phrase.kind == "pronoun" for phrase in phrases),
            3 * sum(phrase.animacy.endswith("person") for phrase in phrases) >= len(phrases),
            bool(narrated),
            any(phrase.role.endswith("subject") for phrase in narrated),
            2 * sum(phrase.number == "plural" for phrase in phrases) > len(phrases),
            2 * sum(name.title in TITLES_OF_THE_MARRIED for name in names) > len(names),
        )
