"""Chains while they grow, with what the whole of each is known to be."""

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, partial

import numpy as np

from idgen.english.names import COURTESIES, DIFFERENT_PEOPLE, Name, related
from idgen.english.wordlists import MALE_TITLES
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs

CORRECTION, CAST, ONE_PERSON = "a correction", "the cast", "names of one person throughout the text"
_OTHER_PRONOUNS = "the chains are of people who go by different pronouns"
_NOT_THEY = 'a "he" or "she" with a name is not "they", unless the text shows that'
_OTHER_PERSON = "the chains bear the names of different entities"
_MALE, _FEMALE, _INDIVIDUAL, _PLURAL, _THING = (1 << bit for bit in range(5))
_GENDERS = {"male": _MALE, "female": _FEMALE}
_TRAIT_CLASHES = {
    "one chain is male and the other female": (_MALE, _FEMALE),
    "one chain is one person and the other is plural": (_INDIVIDUAL, _PLURAL),
    "one chain is a person and the other a thing": (_INDIVIDUAL, _THING),
}
_UNRELATED = "the chains' names have nothing in common"
_MOST_NAMES = 12
_MAY_BE_HE_OR_SHE = ("unknown", "person", "animal", "vehicle")


@dataclass(slots=True)
class _Entity:
    members: list[int]
    traits: int = 0
    names: dict[tuple[str, ...], Name] = field(default_factory=dict)
    barred: dict[int, str] = field(default_factory=dict)  # by the entity that it must stay apart from
    own_pronouns: str = ""
    is_they: bool = False
    identity: int = -1  # once its names have settled who it is


class Entities:
    def __init__(self, phrases: list[Phrase], hard: Collection[str] = ()) -> None:
        """`hard` names the clashes that are in force."""
        self.of = list(range(len(phrases)))  # each mention's entity
        self._entities = [_entity(i, p) if hard else _Entity([i]) for i, p in enumerate(phrases)]
        self._absorbed = _Entity([])  # stands for each that has joined another, to free its memory
        self._hard, self._clash_of = hard, _clash_table(frozenset(hard))

    def bar(self, pairs: Iterable[tuple[int, int, str]]) -> None:
        for first, second, reason in pairs:
            self._keep_apart(self.of[first], self.of[second], reason)

    def _keep_apart(self, one: int, other: int, reason: str) -> None:
        if self._entities[one].barred.get(other) != CORRECTION:
            self._entities[one].barred[other] = self._entities[other].barred[one] = reason

    def settle(self, mention: int, identity: int, gender: str) -> None:
        """The mention's chain never joins one of another identity. A known gender replaces all guesses."""
        entity = self._entities[self.of[mention]]
        entity.identity = identity
        if gender in _GENDERS:
            entity.traits = _INDIVIDUAL | _GENDERS[gender]
        elif entity.traits & _MALE and entity.traits & _FEMALE:
            entity.traits = _INDIVIDUAL

    def are_taught_apart(self, first: int, second: int) -> bool:
        return self._entities[self.of[first]].barred.get(self.of[second]) == CORRECTION

    def objection(self, first: int, second: int) -> str | None:
        """Why two mentions' chains cannot be one."""
        one, other = self._entities[self.of[first]], self._entities[self.of[second]]
        if one is other:
            return None
        if one.identity != other.identity and min(one.identity, other.identity) >= 0:
            return one.barred.get(self.of[second]) or _OTHER_PERSON
        if one.own_pronouns != other.own_pronouns and all(map(_has_pronouns, (one, other))):
            return one.barred.get(self.of[second]) or _OTHER_PRONOUNS
        reason = one.barred.get(self.of[second]) or self._clash_of[one.traits][other.traits]
        if not (one.names and other.names):
            return reason or (_NOT_THEY if _is_not_they(one, other) or _is_not_they(other, one) else None)
        if not one.names.keys().isdisjoint(other.names):
            # In a long text, one stray pronoun would otherwise split a character for good.
            is_long = min(len(one.members), len(other.members)) > 1 and reason != CORRECTION
            return self._clash_of[one.traits][other.traits] if is_long else reason
        if reason:
            return reason
        names = [(a, b) for a in one.names.values() for b in other.names.values()]
        for why, differ in DIFFERENT_PEOPLE.items():
            if why in self._hard and any(differ(*pair) for pair in names):
                return why
        return _UNRELATED if _UNRELATED in self._hard and not any(related(*pair) for pair in names) else None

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
        kept.own_pronouns = kept.own_pronouns or gone.own_pronouns
        kept.is_they |= gone.is_they
        kept.identity = max(kept.identity, gone.identity)
        if len(kept.names) < _MOST_NAMES:
            kept.names.update(gone.names)
        for other, reason in list(gone.barred.items()):  # a correction may have joined over a bar
            self._keep_apart(large, other, reason)
        self._entities[small] = self._absorbed

    def split(self, pieces: Iterable[Sequence[int]]) -> "Entities":
        """A copy in which each piece has left its chain. What was known of the chain stays with the rest."""
        parted = copy(self)
        parted.of, parted._entities = self.of.copy(), self._entities.copy()
        for piece in pieces:
            old, gone = parted.of[piece[0]], set(piece)
            rest = [member for member in parted._entities[old].members if member not in gone]
            kept = replace(parted._entities[old], members=rest)
            for number, entity in ((rest[0] if old in gone else old, kept), (piece[0], _Entity([*piece]))):
                parted._entities[number] = entity
                for member in entity.members:
                    parted.of[member] = number
        return parted


def _is_not_they(person: _Entity, they: _Entity) -> bool:
    """The "they" of those who go by it has been read as "he" or "she" by now."""
    return they.is_they and bool(person.names and person.traits & (_MALE | _FEMALE))


def _has_pronouns(entity: _Entity) -> bool:
    return bool(entity.own_pronouns or entity.traits & (_MALE | _FEMALE))


def _personal_name(phrase: Phrase) -> Name | None:
    return phrase.name if phrase.name and phrase.name.is_person and phrase.number == "singular" else None


def _traits(phrase: Phrase) -> int:
    traits = _GENDERS.get(phrase.gender, 0) if phrase.number == "singular" else 0
    if phrase.form in ("he", "she", "i") or (_personal_name(phrase) and traits):
        traits |= _INDIVIDUAL
    if (
        phrase.number == "plural" and phrase.kind != "name" and phrase.form != "they"
    ):  # "they" may be one person
        traits |= _PLURAL
    if phrase.form == "it":
        traits |= _THING
    if phrase.kind == "nominal" and phrase.noun and phrase.noun.person_share == 0:
        traits |= 0 if phrase.semantic_class in _MAY_BE_HE_OR_SHE else _THING
    return traits


def _entity(mention: int, phrase: Phrase) -> _Entity:
    name = _personal_name(phrase)
    names = {(name.title, name.suffix, *name.words): name} if name else {}
    traits = _traits(phrase)
    if phrase.lemma in COURTESIES and phrase.form in ("name", "bare", "possessed"):  # not "a near miss"
        traits = _INDIVIDUAL | (_MALE if phrase.lemma in MALE_TITLES else _FEMALE)
    return _Entity([mention], traits, names, own_pronouns=phrase.own_pronouns, is_they=phrase.form == "they")


@cache
def _clash_table(hard: frozenset[str]) -> list[list[str | None]]:
    clashes = [(why, x, y) for why, (x, y) in _TRAIT_CLASHES.items() if why in hard]
    return [
        [
            next((why for why, x, y in clashes if (a & x and b & y) or (a & y and b & x)), None)
            for b in range(32)
        ]
        for a in range(32)
    ]


def _trait_column(table: MentionTable) -> np.ndarray:
    return np.array([_traits(phrase) for phrase in table.phrases])


def _is_personal_name(table: MentionTable) -> np.ndarray:
    return np.array([_personal_name(phrase) is not None for phrase in table.phrases], bool)


def _traits_clash(x: int, y: int, pairs: Pairs) -> np.ndarray:
    a, b = pairs.of(_trait_column)
    return ((a & x) * (b & y) + (a & y) * (b & x)) > 0


def _names_clash(test: Callable[..., bool], pairs: Pairs) -> np.ndarray:
    found, phrases = pairs.both(_is_personal_name), pairs.table.phrases
    found[found] = [
        test(phrases[a].name, phrases[b].name) for a, b in zip(pairs.a[found], pairs.b[found], strict=True)
    ]
    return found


# What keeps whole chains apart, as tests of pairs, so that it can be measured like any bar.
CLASHES: dict[str, Callable[[Pairs], np.ndarray]] = {
    **{why: partial(_traits_clash, *traits) for why, traits in _TRAIT_CLASHES.items()},
    **{why: partial(_names_clash, test) for why, test in DIFFERENT_PEOPLE.items()},
    _UNRELATED: partial(_names_clash, lambda first, second: not related(first, second)),
}
