"""For each mention, whose words would go in its place, and how surely."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import prod
from typing import NamedTuple

from idgen.english import lexicon
from idgen.english.wordlists import THIRD_PERSON
from idgen.entities.groups import Parts
from idgen.linking.analysis import Analysis
from idgen.mentions.phrases import Phrase
from idgen.rewriting.inputs import cases
from idgen.rewriting.insertion import insertion
from idgen.rewriting.proposals import (
    DESCRIPTION,
    PRONOUN,
    SHORT_NAME,
    SPEAKER,
    Neighbours,
    best_paths,
    neighbours_of,
    referents,
)
from idgen.rewriting.support import Support
from idgen.rewriting.taught import Choice, follow_corrections
from idgen.rewriting.trust import Trust

_MOST_PARTS = 4


class Target(NamedTuple):
    kind: str
    sources: tuple[int, ...]  # one, or one for each part of a group
    confidence: float


class Targets:
    """Only those that reach the threshold."""

    def __init__(self, analysis: Analysis, parts: Parts, trust: Trust, threshold: float) -> None:
        self.analysis, self._table, self.parts = analysis, analysis.table, parts
        self.trust, self.threshold = trust, threshold
        self.referents = referents(analysis)

    def of(self, mention: int) -> Target | None:
        return self._own(mention) or self._groups.get(mention)

    def _own(self, mention: int) -> Target | None:
        """Each kind is judged only once it is asked for."""
        phrase = self._table.phrases[mention]
        if not self.referents:
            return None
        if phrase.kind != "pronoun":
            return self._nouns.get(mention)
        return (self._pronouns if phrase.form in THIRD_PERSON else self._speakers).get(mention)

    @cached_property
    def _pronouns(self) -> dict[int, Target]:
        return self._trusted({PRONOUN})

    @cached_property
    def _speakers(self) -> dict[int, Target]:
        return self._trusted({SPEAKER})

    @cached_property
    def _nouns(self) -> dict[int, Target]:
        return self._trusted({DESCRIPTION, SHORT_NAME})

    @cached_property
    def _support(self) -> Support:
        return Support(self.analysis, self.referents)

    def _trusted(self, kinds: set[str]) -> dict[int, Target]:
        """For each mention, the first words that are sure enough and can be copied."""
        options: dict[int, list[Target]] = defaultdict(list)
        for case in cases(self._support, kinds):
            kind, mention, source, _ = case.proposal
            # Only an alias in the user's cast is its own source.
            trust = 1.0 if source == mention else self.trust.of(case)
            clashes = kind == PRONOUN and _clashes(self._table.phrases[mention], self._table.phrases[source])
            options[mention].append(Target(kind, (source,), 0.0 if clashes else trust))
        found = {m: next((t for t in own if self._is_usable(m, t)), own[0]) for m, own in options.items()}
        choices: dict[int, Choice] = {m: (t.sources[0], t.confidence) for m, t in found.items()}
        choices = follow_corrections(self.analysis, choices, self.threshold)
        return {
            mention: Target(found[mention].kind, (source,), trust)
            for mention, (source, trust) in choices.items()
            if trust >= self.threshold
        }

    def _is_usable(self, mention: int, target: Target) -> bool:
        is_sure = target.confidence >= self.threshold
        return is_sure and bool(insertion(self._table, target.sources[0], mention, lambda _: None, "'"))

    @cached_property
    def _groups(self) -> dict[int, Target]:
        return {m: target for first in self.parts for m, target in self._group(first)}

    def _group(self, first: int) -> Iterator[tuple[int, Target]]:
        """The "they" of "Tom met Ana. They left", and the mentions that follow it in its chain."""
        phrases, members = self._table.phrases, self.parts[first]
        if phrases[first].form == "coordination" or len(members.mentions) > _MOST_PARTS:
            return
        if members.confidence < self.threshold:
            return
        parts = list(filter(None, map(self._part, members)))
        if len(parts) < len(members.mentions):
            return
        sources, sure = tuple(part.sources[0] for part in parts), prod(part.confidence for part in parts)
        for mention, path in best_paths(self._neighbours, [first]).items():
            phrase, confidence = phrases[mention], members.confidence * sure * path
            kind = {"they": PRONOUN, "we": SPEAKER, "definite": DESCRIPTION}.get(phrase.form)
            if kind == DESCRIPTION and self._table.parse.words[phrase.head].istitle():
                continue  # "the Final Four" is a name of its own
            if kind and phrase.case != "reflexive" and confidence >= self.threshold:
                yield mention, Target(kind, sources, confidence)

    def _part(self, mention: int) -> Target | None:
        """A name or a noun phrase can stand for itself."""
        if self._table.phrases[mention].kind == "pronoun":
            return self._own(mention)
        return Target(DESCRIPTION, (mention,), 1.0)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return neighbours_of(self.analysis)


def _clashes(pronoun: Phrase, source: Phrase) -> bool:
    """Whether only a user's correction should put this name at a "he" or "she"."""
    name = source.name
    if not name or name.members or source.own_pronouns or pronoun.form not in ("he", "she"):
        return False
    if name.label == "GPE" and len(name.words) > 1:  # one word may be a surname
        known = lexicon.proper_name(source.core)
        return known is not None and known.category == "place"
    return {name.gender, pronoun.gender} == {"male", "female"}
