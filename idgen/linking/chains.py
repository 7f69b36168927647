"""Chains while they grow, with what the whole of each is known to be."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from idgen.english.names import Name, different_people, related
from idgen.mentions.phrases import Phrase

CORRECTION = "a correction"
_MALE, _FEMALE, _INDIVIDUAL, _PLURAL, _THING = (1 << bit for bit in range(5))
_CLASHES = (
    (_MALE, _FEMALE, "one chain is male and the other female"),
    (_INDIVIDUAL, _PLURAL, "one chain is one person and the other is plural"),
    (_INDIVIDUAL, _THING, "one chain is a person and the other a thing"),
)
_CLASH_OF = [
    [next((why for x, y, why in _CLASHES if (a & x and b & y) or (a & y and b & x)), None) for b in range(32)]
    for a in range(32)
]
_MOST_NAMES = 12


@dataclass(slots=True)
class _Entity:
    members: list[int]
    traits: int = 0
    names: dict[tuple[str, ...], Name] = field(default_factory=dict)
    barred: dict[int, str] = field(default_factory=dict)  # by the entity that it must stay apart from


class Entities:
    def __init__(self, phrases: list[Phrase], agreement: bool) -> None:
        self.of = list(range(len(phrases)))  # each mention's entity
        self._entities = [_entity(i, p) if agreement else _Entity([i]) for i, p in enumerate(phrases)]

    def bar(self, pairs: Iterable[tuple[int, int, str]]) -> None:
        for first, second, reason in pairs:
            first, second = self.of[first], self.of[second]
            self._entities[first].barred[second] = self._entities[second].barred[first] = reason

    def objection(self, first: int, second: int) -> str | None:
        """Why two mentions' chains cannot be one."""
        one, other = self._entities[self.of[first]], self._entities[self.of[second]]
        if one is other:
            return None
        reason = one.barred.get(self.of[second]) or _CLASH_OF[one.traits][other.traits]
        if not (one.names and other.names):
            return reason
        if not one.names.keys().isdisjoint(other.names):
            # In a long text, one stray pronoun would otherwise split a character for good.
            is_long = min(len(one.members), len(other.members)) > 1 and reason != CORRECTION
            return _CLASH_OF[one.traits][other.traits] if is_long else reason
        if reason:
            return reason
        names = [(a, b) for a in one.names.values() for b in other.names.values()]
        if any(different_people(*pair) for pair in names) or not any(related(*pair) for pair in names):
            return "the chains have the names of different people"
        return None

    def join(self, first: int, second: int) -> None:
        small, large = self.of[first], self.of[second]
        if small == large:
            return
        if len(self._entities[small].members) > len(self._entities[large].members):
            small, large = large, small
        gone, kept = self._entities[small], self._entities[large]
        for member in gone.members:
            self.of[member] = large
        kept.members += gone.members
        kept.traits |= gone.traits
        if len(kept.names) < _MOST_NAMES:
            kept.names.update(gone.names)
        for other, reason in list(gone.barred.items()):  # a correction may have joined over a bar
            kept.barred[other] = self._entities[other].barred[large] = reason


def _entity(mention: int, phrase: Phrase) -> _Entity:
    name = phrase.name if phrase.name and phrase.name.is_person and phrase.number == "singular" else None
    traits = {"male": _MALE, "female": _FEMALE}.get(phrase.gender, 0) if phrase.number == "singular" else 0
    if phrase.form in ("he", "she", "i") or (name and traits):
        traits |= _INDIVIDUAL
    if phrase.number == "plural" and phrase.kind != "name":
        traits |= _PLURAL
    if phrase.form == "it":
        traits |= _THING
    if phrase.kind == "nominal" and phrase.noun and phrase.noun.person_share == 0:
        traits |= _THING if phrase.semantic_class in ("object", "facility", "place", "time") else 0
    return _Entity([mention], traits, {(name.title, name.suffix, *name.words): name} if name else {})
