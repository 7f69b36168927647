import pytest

from idgen.english.casing import restore_case
from tests.tables import mention, table_of


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        (
            "Ingrid Olsen lost her keys.",
            "Ingrid Olsen",
            {"kind": "name", "gender": "female", "animacy": "person"},
        ),
        ("Ingrid Olsen lost her keys.", "her", {"form": "she", "case": "possessive", "role": "possessor"}),
        ("The waitress saw the bridges. She liked them.", "The waitress", {"gender": "female"}),
        ("The nurse arrived. He was late.", "The nurse", {"gender": "unknown", "animacy": "person"}),
        (
            "The waitress saw the bridges. She liked them.",
            "the bridges",
            {"number": "plural", "animacy": "thing"},
        ),
        ("Tom and Ana left. They were tired.", "Tom and Ana", {"form": "coordination", "number": "plural"}),
        ("Ms. Okafor spoke. She was brief.", "Ms. Okafor", {"gender": "female"}),
        ("Ana Ruiz won. Ruiz thanked her coach.", "Ruiz", {"gender": "likely female", "animacy": "person"}),
    ],
)
def test_attributes(text, words, expected):
    table = table_of(text)
    phrase = table.phrases[mention(table, words)]
    assert {name: getattr(phrase, name) for name in expected} == expected


def test_an_apposition_is_one_mention_with_the_name():
    table = table_of("The mayor, Ana Ruiz, opened the bridge. She cut the ribbon.")
    phrase = table.phrases[mention(table, "The mayor, Ana Ruiz")]
    assert (phrase.name.words, phrase.description, phrase.gender) == (("ana", "ruiz"), "mayor", "female")


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ('"I know," Ana told Tom.', [("Ana", "Tom")]),
        ("“I know,” said Ana, “and I am sorry.”", [("Ana", None)]),
        ("Tom said, 'I know the way.'", [("Tom", None)]),
        ('Ana said: "I left early.\n\n"I was tired."', [("Ana", None)]),
        ('"Are you ill?" Ana asked.\n\n"No," Tom said.', [("Ana", None), ("Tom", "Ana")]),
        ("The boys' coats are wet.", []),
    ],
)
def test_speakers_and_addressees(text, turns):
    table = table_of(text)
    words = [*table.parse.words, None]
    assert [(words[turn.speaker], words[turn.addressee]) for turn in table.speech.turns] == turns


def test_names_get_capitals_only_in_text_that_has_none():
    assert restore_case(["i", "will", "tell", "priya"]) == ["I", "will", "tell", "Priya"]
    assert restore_case(["We", "will", "tell", "priya"]) == ["We", "will", "tell", "priya"]
