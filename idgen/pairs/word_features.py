"""Features of a pair's words and meaning: matches, names, modifiers and agreement."""

from collections.abc import Callable, Sequence

import numpy as np

from idgen.engine.grouping import blocks
from idgen.mentions.phrases import ANIMACIES, CLASSES, GENDERS, NUMBERS
from idgen.mentions.reading import rows_or_zeros
from idgen.mentions.table import Column, MentionTable
from idgen.pairs import columns as c
from idgen.pairs.candidates import Pairs
from idgen.pairs.feature import YES_NO, Feature, feature, first_that_holds

_AGREEMENT = ("unknown", "same", "different")
AGREEMENTS: dict[str, tuple[Column, np.ndarray]] = {}  # by trait: its column, and how any two values agree


def _agreement(
    name: str, group: str, column: Column, values: Sequence[str], compare: Callable[[str, str], bool]
) -> Feature:
    table = np.array(
        [[0 if "unknown" in (a, b) else 1 if compare(a, b) else 2 for b in values] for a in values]
    )
    AGREEMENTS[name.removeprefix("AB ")] = (column, table)
    return feature(name, group, _AGREEMENT)(lambda pairs: table[pairs.of(column)])


def _same_but_for_doubt(first: str, second: str) -> bool:
    return first.removeprefix("likely ") == second.removeprefix("likely ")


def _same_class(first: str, second: str) -> bool:
    return first == second or {first, second} <= {"organisation", "place", "facility"}


number = _agreement("AB number", "agreement", c.number, NUMBERS, str.__eq__)
gender = _agreement("AB gender", "agreement", c.gender, GENDERS, _same_but_for_doubt)
animacy = _agreement(
    "AB animacy", "agreement", c.animacy, ANIMACIES, lambda a, b: a.endswith("person") == b.endswith("person")
)
semantic_class = _agreement("AB semantic class", "meaning", c.semantic_class, CLASSES, _same_class)


def agree(pairs: Pairs) -> np.ndarray:
    return (number(pairs) != 2) & (gender(pairs) != 2) & (animacy(pairs) != 2)


@feature("AB string match", "strings", YES_NO)
def string_match(pairs: Pairs) -> np.ndarray:
    return pairs.same(c.string)


@feature("AB head match", "strings", YES_NO)
def head_match(pairs: Pairs) -> np.ndarray:
    return pairs.same(c.lemma)


@feature("AB match up to head", "strings", YES_NO)
def core_match(pairs: Pairs) -> np.ndarray:
    return pairs.same(c.core)


@feature("AB both names", "form", YES_NO)
def both_names(pairs: Pairs) -> np.ndarray:
    return pairs.both(c.is_name)


def _size(column: Column) -> Column:
    return lambda table: (table[column] >= 0).sum(1).astype(np.uint8)


_name_length, _content_length, _modifier_count = _size(c.name_words), _size(c.content), _size(c.modifiers)


@feature(
    "AB names",
    "names",
    (
        *("not both names", "titles differ", "given names differ", "same", "acronym", "B is part of A"),
        *("A is part of B", "nickname", "share a word", "different"),
    ),
)
def names(pairs: Pairs) -> np.ndarray:
    named = pairs.both(c.is_name)
    shared = pairs.shared(c.name_words, c.name_words, named)
    (length_a, length_b), (given_a, given_b) = pairs.of(_name_length), pairs.of(c.given)
    (initials_a, initials_b), (acronym_a, acronym_b) = pairs.of(c.initials), pairs.of(c.acronym)
    title_a, title_b = pairs.of(c.title)
    nickname = pairs.shared(c.nicknames, c.given, named) > 0
    related, titled = shared > 0, (title_a >= 0) & (title_b >= 0) & (title_a != title_b)
    codes = first_that_holds(
        related & (titled | ((gender(pairs) == 2) & ((title_a >= 0) | (title_b >= 0)))),
        pairs.same(c.surname) & (given_a >= 0) & (given_b >= 0) & (given_a != given_b) & ~nickname,
        pairs.same(c.core),
        ((initials_a == acronym_b) & (acronym_b >= 0)) | ((initials_b == acronym_a) & (acronym_a >= 0)),
        shared == length_b,
        shared == length_a,
        nickname,
        related,
        named,
    )
    return codes * named


@feature("AB alias", "names", YES_NO)
def alias(pairs: Pairs) -> np.ndarray:
    return names.has(pairs, "same", "acronym", "B is part of A", "A is part of B")


@feature(
    "AB shared words",
    "strings",
    ("a pronoun", "all", "all of B's", "all of A's", "B's head in A", "A's head in B", "some", "none"),
)
def shared_words(pairs: Pairs) -> np.ndarray:
    full = ~pairs.either(c.is_pronoun)
    shared, (length_a, length_b) = pairs.shared(c.content, c.content, full), pairs.of(_content_length)
    some, other_head = shared > 0, ~pairs.same(c.lemma)
    codes = first_that_holds(
        (shared == length_a) & (shared == length_b),
        shared == length_b,
        shared == length_a,
        pairs.shared(c.content, c.lemma, some & other_head) > 0,
        pairs.shared(c.lemma, c.content, some & other_head) > 0,
        some,
        full,
    )
    return codes * full


@feature(
    "AB modifiers",
    "modifiers",
    (
        "other heads",
        "contrast",
        "none",
        "same",
        "B adds none",
        "A has none",
        "B adds some",
        "each has its own",
    ),
)
def modifiers(pairs: Pairs) -> np.ndarray:
    alike = pairs.same(c.lemma) & ~pairs.either(c.is_pronoun)
    rows, contrast = np.flatnonzero(alike), np.zeros(len(pairs), bool)
    first, second = pairs.take_plain(rows).of(c.contrast_sets)
    contrast[rows] = ((first != second) & (first >= 0) & (second >= 0)).any(1)
    shared, (count_a, count_b) = pairs.shared(c.modifiers, c.modifiers, alike), pairs.of(_modifier_count)
    contrast |= pairs.shared(c.opposites, c.modifiers, alike & (shared < count_b)) > 0
    covered = pairs.shared(c.content, c.modifiers, alike) == count_b
    codes = first_that_holds(
        contrast,
        count_a + count_b == 0,
        (shared == count_a) & (shared == count_b),
        covered,
        count_a == 0,
        shared == count_a,
        alike,
    )
    return codes * alike


@feature("AB possessors", "modifiers", ("not both", "same", "different"))
def possessors(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(c.possessor)
    return first_that_holds(pairs.same(c.possessor), (first >= 0) & (second >= 0))


@feature("AB word relation", "meaning", ("none", "synonyms", "B is more general", "A is more general"))
def word_relation(pairs: Pairs) -> np.ndarray:
    asked = pairs.both(_has_senses) & ~pairs.same(c.lemma)
    ways = ((c.senses, c.senses), (c.hypernyms, c.senses), (c.senses, c.hypernyms))
    return first_that_holds(*(pairs.shared(of_a, of_b, asked) > 0 for of_a, of_b in ways))


def _has_senses(table: MentionTable) -> np.ndarray:
    return table[c.senses][:, 0] >= 0


@feature(
    "AB vector similarity",
    "meaning",
    ("a pronoun", "under 0.2", "0.2-0.35", "0.35-0.5", "0.5-0.7", "over 0.7"),
)
def vector_similarity(pairs: Pairs) -> np.ndarray:
    rows, codes = np.flatnonzero(~pairs.either(c.is_pronoun)), np.zeros(len(pairs), np.uint8)
    used, places = np.unique(np.array(pairs.of(c.vector_row))[:, rows], return_inverse=True)
    a, b = places.reshape(2, -1)
    vectors = rows_or_zeros(pairs.table.vectors, used).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    vectors = vectors.astype(np.float16).astype(np.float32)  # as stored libraries have seen them
    cosines = np.zeros(len(rows), np.float32)
    for block in blocks(len(rows)):
        cosines[block] = np.vecdot(vectors[a[block]], vectors[b[block]])
    codes[rows] = 1 + np.searchsorted((0.2, 0.35, 0.5, 0.7), cosines)
    return codes
