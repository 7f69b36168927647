from dataclasses import replace

import numpy as np
import pytest

from idgen import Resolver
from idgen.config import load_config
from idgen.document import Document
from idgen.entities.group_features import Question
from idgen.entities.groups import best_members
from idgen.entities.types import types_of
from idgen.linking.chains import Entities
from idgen.mentions.detector import Found
from idgen.mentions.reading import read_document
from idgen.mentions.table import MentionTable


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


def groups(document):
    chains = document.chains
    return [
        ([m.text for m in c.mentions], [chains[part].name for part in c.parts]) for c in chains if c.parts
    ]


@pytest.mark.parametrize(
    ("text", "group", "parts"),
    [
        ("Tom met Ana. They left.", ["They"], ["Tom", "Ana"]),
        ("Irma married Pavel in 1980. They sold their farm.", ["They", "their"], ["Irma", "Pavel"]),
        (
            "Peru signed a pact with Chile. The two nations share a desert.",
            ["The two nations"],
            ["Peru", "Chile"],
        ),
    ],
)
def test_a_group_has_its_parts(resolver, text, group, parts):
    document = resolver.resolve(text)
    assert groups(document) == [(group, parts)]
    assert len({chain.type for chain in document.chains}) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Tom and Ana came late. They left early.",
        "Tom showed Ana the letters. They were torn.",
        "Tom rang the hotel. They had no rooms.",
    ],
)
def test_other_plurals_have_none(resolver, text):
    assert groups(resolver.resolve(text)) == []


def test_a_group_leaves_the_chain_of_its_part(resolver):
    document = resolver.resolve("Ines met Victor for coffee. They discussed the plan. She paid.")
    assert groups(document) == [(["They"], ["Ines", "Victor"])]
    assert [(m.text, m.antecedent) for m in document.chains[0].mentions] == [("Ines", None), ("She", 0)]


def test_the_papers_method_finds_no_groups():
    assert groups(Resolver("paper").resolve("Tom met Ana. They left.")) == []


@pytest.mark.parametrize(
    ("good", "count", "expected"),
    [
        ([(0, 1), (0, 2)], None, (0, 1)),
        ([(0, 1), (0, 2), (1, 2)], None, (0, 1, 2)),
        ([(0, 1), (0, 2), (1, 2)], 2, (0, 1)),
        ([(0, 1)], 3, (0, 1, 2)),
        ([(0, 1)], 4, None),
    ],
)
def test_how_many_parts_are_taken(good, count, expected):
    pairs = {pair: ["good"] * (pair in good) for pair in [(0, 1), (0, 2), (1, 2)]}
    members = best_members(Question(3, [], count, [], {0: [], 1: [], 2: []}, pairs), {"good": 5.0})
    assert (members and members.mentions) == expected


def test_an_entity_is_typed_by_all_its_mentions(resolver):
    text = (
        "Marta Okafor joined Brightwell Ltd last year. She says that the company pays well. "
        "She lives in Lisbon and loves the city. She bought a bicycle, but it broke."
    )
    types = {chain.name: chain.type for chain in resolver.resolve(text).chains}
    assert types == {
        **{"Marta Okafor": "person", "Brightwell Ltd": "organisation"},
        **{"Lisbon": "place", "a bicycle": "object"},
    }


@pytest.fixture(scope="module")
def table():
    reading = read_document(Document("", "Doctors saw dogs in towns."), load_config("default").settings)
    return MentionTable(reading, [Found(token, token, token, False, 1, 0) for token in (0, 2, 4)])


def test_types_do_without_the_vectors_that_they_learned(table):
    reading = replace(table.reading, vectors=np.ones((len(table.vectors), 2), np.float32))
    other = MentionTable(reading, [Found(p.first, p.last, p.head, False, 1, 0) for p in table.phrases])
    assert (
        types_of(other, [[0], [1], [2]]) == types_of(table, [[0], [1], [2]]) == ["person", "animal", "place"]
    )


@pytest.mark.parametrize("piece", [[1], [1, 2], [2]])
def test_splitting_a_chain_leaves_the_original_whole(table, piece):
    whole = Entities(table.phrases)
    whole.join(0, 1)
    whole.join(1, 2)
    parted = whole.split([piece])
    assert [m for m in range(3) if parted.of[m] != parted.of[0]] == piece
    assert len(set(whole.of)) == 1


def test_one_word_of_a_short_text_does_not_decide_a_type(resolver):
    document = resolver.resolve("Oksana married Tariq in 1980. They sold their farm.")
    assert {chain.type for chain in document.chains} == {"person"}
