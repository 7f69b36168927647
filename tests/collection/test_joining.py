import random
from dataclasses import replace

import pytest

from idgen.document import Chain, Document, Mention, Quote
from idgen.entities.collection import joining
from idgen.entities.collection.register import join_entities

# Each name stands in a document of its own. Those between two bars are one entity.
PEOPLE = [
    "Bernard Quayle; Bernie Quayle; Mr Quayle; B. Quayle; BERNARD QUAYLE | Helen Quayle; Mrs Quayle",
    "Bernard Quayle | Helen Quayle | Quayle",
    "Bernard Quayle | Peter Quayle | Mr Quayle",
    "Christopher Oyelaran | Christine Oyelaran | Chris Oyelaran",
    "Elizabeth Marsh; Liz Marsh; Beth Marsh; Dr Marsh; Marsh, Elizabeth; elizabeth.marsh@example.org",
    "Paul Varga | Paula Varga",
    "Samantha Reyes; Sam Reyes",
    "Ana M. Ruiz | Ana T. Ruiz | Ana Ruiz",
    "Ana Maria Ruiz; Ana M. Ruiz; Ana Ruiz",
    "Tom Hale Jr. | Tom Hale Sr.",
    "John Dashwood; Mr John Dashwood | Mrs John Dashwood",
    "Mr Oduya | Mrs Oduya | Miss Oduya",
    "Tendai Oduya | Mr Oduya | Mrs Oduya",
    "Sir Tom Hale; Sir Tom | Tom Varga",
    "José Núñez; Jose Nunez; Senator Núñez; Danish Prime Minister José Núñez",
    "Anna van Dalen; Ms van Dalen",
    "Helen Quayle | Helen",
    "Al Amin; al-Amin",
    "Jean McAdam; McAdam, Jean",
]
ORGANISATIONS = [
    "Halden Marine Ltd; Halden Marine Limited; Halden Marine; Halden; HML",
    "Veltro, Inc.; Veltro Corporation; Veltro | Veltro Marine | Veltro Europe",
    "Halden Marine | Halden Foods | Halden",
    "Veltro Ltd | Veltro GmbH | Veltro",
    "Northern Rail Authority; the NRA | Northern",
    "Northern Rail Authority | National Rowing Association | NRA",
    "University of Tarnow; Tarnow University",
    "Marsh & Hale; Marsh and Hale LLP",
    "United Nations; UN; U.N.",
]
PLACES = [
    "United States; US; U.S.; USA; the United States of America | United Kingdom; UK; Britain",
    "St. Albans; Saint Albans",
    "River Tarn; Tarn",
    "Mexico | New Mexico | Mexico Beach",
    "Russia | Soviet Union",
]


def documents_by_entity(entities):
    return sorted(sorted(entity.documents) for entity in entities)


@pytest.mark.parametrize(
    ("type", "case"),
    [
        *(("person", case) for case in PEOPLE),
        *(("organisation", case) for case in ORGANISATIONS),
        *(("place", case) for case in PLACES),
        *(
            (None, case)
            for case in (PEOPLE[0], PEOPLE[1], PLACES[0], "Halden Marine Ltd; Halden Marine; Halden")
        ),
    ],
)
def test_names_are_joined_or_kept_apart_in_any_order(marked, type, case):
    groups = [group.split("; ") for group in case.split(" | ")]
    documents = [marked(name, f"To: [{name}]1", type) for group in groups for name in group]
    documents = [replace(d, chains=(replace(d.chains[0], mentions=named(d)),)) for d in documents]
    entities = join_entities(documents)
    assert documents_by_entity(entities) == sorted(map(sorted, groups))
    for seed in range(3):
        assert join_entities(random.Random(seed).sample(documents, len(documents))) == entities


def named(document):
    return tuple(replace(mention, kind="name") for mention in document.chains[0].mentions)


def test_an_entity_has_its_fullest_name_its_aliases_and_all_its_mentions(marked):
    documents = [
        marked("note 10", "[Mr Quayle]1 sailed. [He]1 waved.", "person"),
        marked("note 9", "[Bernie Quayle]1 and [Bernard Quayle]2 and [Mr Quayle]2.", "person", "person"),
    ]
    (entity,) = join_entities(documents)
    assert (entity.name, entity.type, entity.pronouns) == ("Bernard Quayle", "person", "he/him")
    assert entity.aliases == ("Mr Quayle", "Bernie Quayle")
    assert entity.documents == ("note 9", "note 10")
    assert [(m.start, m.end, m.text, m.sentence) for m in entity.mentions[-2:]] == [
        (0, 9, "Mr Quayle", "Mr Quayle sailed."),
        (18, 20, "He", "He waved."),
    ]


def test_an_entity_is_named_as_one_would_say_it(marked):
    documents = [
        marked("a", "From: [Marsh, Elizabeth]1"),
        marked("b", "To: [Ana.Ruiz@example.org]1\n\nDear [Ana Ruiz]1, write to [Ana.Ruiz@example.org]1."),
    ]
    assert [entity.name for entity in join_entities(documents)] == ["Ana Ruiz", "Elizabeth Marsh"]


def test_one_misread_name_does_not_rename_a_chain(marked):
    texts = {
        "comma": "[Mr Hale]1 sat. You heard [Hale, Ana]1, and [Mr Hale]1 is right.",
        "link": "[Mr Hale]1 met [Ana Hale]1.",
        "alone": "[Mr Hale]1 left.",
    }
    documents = [marked(id, text, "person") for id, text in texts.items()]
    documents = [replace(d, chains=(replace(d.chains[0], name="Mr Hale"),)) for d in documents]
    assert [(e.name, len(e.documents)) for e in join_entities(documents)] == [("Mr Hale", 3), ("Ana", 1)]


def test_a_given_name_is_decided_by_the_company_of_its_other_uses(marked):
    texts = (
        "[Helen Quayle]1 met [Oru Tendai]2.",
        "[Helen]1, [Oru Tendai]2 and [Ana Ruiz]3.",
        "[Helen]1 and [Ana Ruiz]2.",
    )
    documents = [marked(str(n), text, *["person"] * 3) for n, text in enumerate(texts)]
    assert {e.name: len(e.documents) for e in join_entities(documents)}["Helen Quayle"] == 3


def test_a_shared_form_is_decided_in_each_document(marked):
    people = ("person", "organisation")
    documents = [
        marked("bernard", "[Bernard Quayle]1 runs [Veltro Ltd]2.", *people),
        marked("peter", "[Peter Quayle]1 left. Later [Mr Quayle]2 rang.", "person", "person"),
        marked("helen", "[Helen Quayle]1 paints.", *people),
        marked("by company", "[Mr Quayle]1 sold [Veltro]2.", *people),
        marked("by pronoun", "[Quayle]1 said that [she]1 would.", *people),
        marked("unknown", "[Mr Quayle]1 rang.", *people),
    ]
    found = {e.name: (e.documents, e.is_ambiguous) for e in join_entities(documents) if e.type == "person"}
    assert found == {
        "Bernard Quayle": (("bernard", "by company"), False),
        "Peter Quayle": (("peter",), False),
        "Helen Quayle": (("by pronoun", "helen"), False),
        "Mr Quayle": (("unknown",), True),
    }


def test_a_wrong_chain_does_not_fuse_two_people_elsewhere(marked):
    documents = [
        marked("wrong", "[Bernard Quayle]1 met [Helen Quayle]1, and [Bernard Quayle]1 left.", "person"),
        marked("his", "[Bernard Quayle]1 sails.", "person"),
        marked("hers", "[Helen Quayle]1 paints.", "person"),
    ]
    assert not any({"his", "hers"} <= set(entity.documents) for entity in join_entities(documents))


@pytest.mark.parametrize(
    ("confidence", "elsewhere", "expected"),
    [
        (0.9, "[Orvia]1 shrank.", {"Halden Marine": ["Halden Marine", "it"], "Orvia": ["Orvia", "Orvia"]}),
        (0.9, "It rained.", {"Halden Marine": ["Halden Marine", "Orvia", "it"]}),
        (1.0, "[Orvia]1 shrank.", {"Halden Marine": ["Halden Marine", "Orvia", "it"], "Orvia": ["Orvia"]}),
        (None, "[Orvia]1 shrank.", {"Halden Marine": ["Halden Marine", "Orvia", "it"], "Orvia": ["Orvia"]}),
    ],
)
def test_a_name_leaves_a_guessed_chain_if_another_document_knows_it(marked, confidence, elsewhere, expected):
    text = "[Halden Marine]1 sued [Orvia]1, and [it]1 won."
    documents = [
        marked("a", text, "organisation", confidence=confidence),
        marked("b", elsewhere, "organisation"),
    ]
    entities = join_entities(documents)
    assert {e.name: [mention.text for mention in e.mentions] for e in entities} == expected
    assert join_entities(documents[::-1]) == entities


def test_a_party_in_brackets_is_no_name_of_its_member(marked):
    documents = [
        marked("a", "[Ana Ruiz]1 ([SDP]1) won.", "person"),
        marked("b", "[SDP]1 lost.", "organisation"),
    ]
    assert {e.name: e.documents for e in join_entities(documents)} == {"Ana Ruiz": ("a",), "SDP": ("a", "b")}


def test_a_country_has_no_names_but_its_own(marked):
    document = marked("a", "[New Zealand]1 sold [Air New Zealand]1. [NZ]1 gained.", "place")
    document = replace(document, chains=(replace(document.chains[0], name="New Zealand"),))
    assert {e.name: e.aliases for e in join_entities([document])} == {
        "New Zealand": ("NZ",),
        "Air New Zealand": (),
    }


@pytest.mark.parametrize(
    ("text", "mention", "chain_name", "type", "expected"),
    [
        ("They left Sri Lanka.", "Lanka", "Sri Lanka", "place", ["Sri Lanka"]),
        ("They met de Vere.", "Vere", "Vere", "person", ["de Vere"]),
        ("They met Top Seed Oru Tendai.", "Top Seed Oru Tendai", "Oru Tendai", "person", ["Oru Tendai"]),
        ("They met Mrs John Hale.", "Mrs John Hale", "John Hale", "person", ["Mrs John Hale"]),
        ("They sued Ohio-based Veltro.", "Ohio-based Veltro", "Veltro", "organisation", ["Veltro"]),
        ("They met the Opposition Leader.", "Opposition Leader", "Opposition Leader", "person", []),
        ("Debris rose.", "Debris", "Debris", "substance", []),
        ("Shell rose.", "Shell", "Shell", "organisation", ["Shell"]),
    ],
)
def test_a_name_is_whole_and_without_its_description(text, mention, chain_name, type, expected):
    start = text.index(mention)
    end = start + len(mention)
    own = Mention(start, end, mention, (end - len(mention.split()[-1]), end), "name")
    document = Document("a", text, (Chain((own,), chain_name, type),), labelled=True)
    assert [entity.name for entity in join_entities([document])] == expected


def test_a_renaming_in_one_document_holds_in_the_others(marked):
    documents = [
        marked("a", "[Orvia]1, formerly [Halden Marine]1, grew.", "organisation"),
        marked("b", "[Orvia]1 shrank.", "organisation"),
        marked("c", "[Halden Marine]1 opened.", "organisation"),
    ]
    assert documents_by_entity(join_entities(documents)) == [["a", "b", "c"]]


def test_namesakes_of_different_kinds_and_towns_in_different_states_stay_apart(marked):
    documents = [
        marked("man", "[Jordan]1 said that [he]1 would.", "person"),
        marked("country", "They flew to [Jordan]1.", "place"),
        marked("east", "In [Portland]1, Maine, it rained.", "place"),
        marked("west", "In [Portland]1, Oregon, it rained.", "place"),
        marked("west again", "In [Portland]1, Oregon, it snowed.", "place"),
    ]
    entities = [entity for entity in join_entities(documents) if entity.name in ("Jordan", "Portland")]
    assert documents_by_entity(entities) == [["country"], ["east"], ["man"], ["west", "west again"]]


def test_names_outside_any_chain_count_and_other_capitals_do_not():
    text = (
        "Quarterly Results Improve\n\nYesterday Helen Quayle told the Veltro board in Oslo on Monday 3 May. "
        "Although Kenyan sales fell, the Prime Minister was pleased. Prices rose at 10:00 GMT. "
        "Ana Ruiz of Halden Marine Ltd agreed."
    )
    entities = join_entities([Document("saved", text, labelled=True)])
    assert {e.name for e in entities} == {"Helen Quayle", "Veltro", "Oslo", "Ana Ruiz", "Halden Marine Ltd"}
    assert all(text[m.start : m.end] == m.text for entity in entities for m in entity.mentions)


def test_speech_is_added_up_and_a_nameless_speaker_is_listed_but_not_joined(marked):
    def talk(id):
        document = marked(id, '"Come in," said [Ana Ruiz]1. "No," said [the porter]2.', "person", "person")
        chains = (document.chains[0], replace(document.chains[1], name="the porter"))
        return replace(document, chains=chains, quotes=(Quote(0, 10, 0), Quote(26, 31, 1)))

    found = [(e.name, e.quotes, e.words_spoken, e.is_named) for e in join_entities([talk("a"), talk("b")])]
    assert found == [("Ana Ruiz", 2, 4, True), *[("the porter", 1, 1, False)] * 2]


def test_a_cast_outranks_the_guesses(marked):
    names = ("Bernard Quayle", "Bernie Quayle", "Skipper", "Mr Quayle", "Peter Quayle", "Pete Quayle")
    documents = [marked(name, f"We met [{name}]1.", "person") for name in names]
    cast = [
        {"name": "Captain Quayle", "aliases": ["Bernard Quayle", "Skipper", "Mr Quayle"], "type": "sailor"},
        {"name": "Bernie Quayle"},
        {"name": "Peter Quayle", "type": "person"},
        {"name": "Nobody Else"},
    ]
    assert {e.name: (e.type, e.documents) for e in join_entities(documents, cast=cast)} == {
        "Captain Quayle": ("sailor", ("Bernard Quayle", "Mr Quayle", "Skipper")),
        "Bernie Quayle": ("person", ("Bernie Quayle",)),
        "Peter Quayle": ("person", ("Pete Quayle", "Peter Quayle")),
    }


def test_a_cast_name_with_a_capital_is_not_the_ordinary_word(marked):
    document = marked("a", "[Apple]1 sold [the apple]2 to [the buyer]3 and to [veltro]4.")
    entities = join_entities([document], cast=["Apple", "the buyer", "Veltro"])
    found = {entity.name: [mention.text for mention in entity.mentions] for entity in entities}
    assert found == {"Apple": ["Apple"], "the buyer": ["the buyer"], "Veltro": ["veltro"]}


def test_comparisons_grow_no_faster_than_the_collection(marked, monkeypatch):
    """Everybody shares a surname, which is the worst case for an index."""
    calls, fit = [], joining.fit
    monkeypatch.setattr(joining, "fit", lambda *forms: calls.append(forms) or fit(*forms))

    def comparisons(count):
        calls.clear()
        givens = ("Zq" + "".join(chr(97 + int(digit)) for digit in f"{n:04}") for n in range(count))
        documents = [marked(g, f"[{g} Smith]1 rang. [Mr Smith]2 left.", "person", "person") for g in givens]
        assert len(join_entities(documents)) == count
        return len(calls)

    assert 0 < comparisons(400) <= 4 * comparisons(100)


def test_texts_are_refused_with_a_hint():
    with pytest.raises(TypeError, match=r"Resolver\.resolve"):
        join_entities(["Ana Ruiz sails."])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[Hale]1-Mart rose. Shoppers like [Hale-Mart]2.", "Hale-Mart"),
        ("Shares in Hale-[Mart]1 rose.", "Hale-Mart"),
        ("[Varga]1 & Oduya sells soap, and [it]1 thrives.", "Varga & Oduya"),
        ("They bought [Singer & Oduya]1.", "Singer & Oduya"),
        ("They bought Varga [& Oduya]1.", "Varga & Oduya"),
        ("[Veltro]1, [S.A.]2 said so.", "Veltro, S.A."),
        ("They paid [Veltro Co. Ltd]1 well.", "Veltro Co. Ltd"),
        ("They paid a firm, [Inc]1 or not, called [Veltro]2.", "Veltro"),
        ("The Anglo-Dutch firm has a Nigerian-British head at [Veltro]1.", "Veltro"),
        ("a long strike over pay and hours has ended at Veltro\nJuly 12, 2019", "Veltro"),
    ],
)
def test_a_firm_is_listed_once_and_whole(marked, text, name):
    entities = join_entities([marked("a", text, "organisation", "organisation")])
    assert [entity.name for entity in entities] == [name]


def test_a_short_name_is_the_firm_that_its_document_names_though_typed_a_person(marked):
    documents = [marked("a", "[Baker Corporation]1 rose. They sued [Baker]2.", "organisation", "person")]
    documents.append(marked("b", "[Tom Baker]1 sang.", "person"))
    assert [(e.name, len(e.mentions)) for e in join_entities(documents)] == [
        ("Baker Corporation", 2),
        ("Tom Baker", 1),
    ]


def test_a_speaker_whose_label_has_no_letter_is_not_listed():
    chain = Chain((Mention(0, 1, "I", kind="pronoun"),), "-", "person")
    assert join_entities([Document("a", "I left.", (chain,), labelled=True)]) == []
