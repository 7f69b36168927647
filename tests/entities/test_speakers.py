"""Short model-labelled texts, through the packaged default library."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from idgen import Document, Resolver

EXCHANGE = """Nora found Felix in the garden.

"Is the gate shut?" asked Nora.

"It's been shut since noon," said Felix.

"And the boys' dog?"

"Asleep by the stove."

"Then we can go."
"""
SPEAKERS = {
    "tags before and after": (
        'Nora said, "The gate is shut." Felix frowned. "Open it," he snapped.',
        ["Nora", "Felix"],
    ),
    "an interrupted turn": ('"Well," whispered old Mrs. Hale, "you may stay."', ["Hale", "Hale"]),
    "an exchange": (EXCHANGE, ["Nora", "Felix", "Nora", "Felix", "Nora"]),
    "vocatives alone": (
        'Nora and Felix sat down.\n\n"Felix, did you lock up?"\n\n"Of course I did, Nora."\n\n"Good."',
        ["Nora", "Felix", "Nora"],
    ),
    "actions": (
        'Nora put down her cup. "I am leaving."\n\nFelix stared at her. "When?"\n\n"Tonight."',
        ["Nora", "Felix", "Nora"],
    ),
    "several paragraphs": (
        'Felix looked at Nora.\n\n"It began in May," said Nora. "The river rose.\n\n'
        '"By June we had left."\n\n"And then?"',
        ["Nora", "Nora", "Felix"],
    ),
    "a tag in the paragraph above": ('Nora waited. At last Felix said:\n\n"We are lost."', ["Felix"]),
    "a narrator": (
        'I met Felix at the inn.\n\n"You are late, Marlow," said Felix.\n\n'
        '"The road was flooded," I said.\n\n"It always is."\n\n"Not in June."',
        ["Felix", "Marlow", "Felix", "Marlow"],
    ),
    "a quotation within one": ("\"He shouted 'Stop!' at me,\" said Nora.", ["Nora"]),
    "news": (
        'The council closed the bridge on Monday.\n\n"The repairs will take a year," Ana Ruiz, the mayor of '
        'Leeds, told reporters.\n\n"There was no other way to keep the crossing safe."\n\nTom Berg, who owns '
        'a shop nearby, said the closure was "a disaster for trade".',
        ["Ruiz", "Ruiz", "Berg"],
    ),
    "an organisation": ('"We regret the delay," Veltro said in a statement.', ["Veltro"]),
    "a speaker who is mentioned once": ('"The line is closed," a spokeswoman said.', ["spokeswoman"]),
    "scare quotes and titles": (
        'Nora read "The Mill on the Floss" on the so-called "fast" train. '
        'Felix wrote "Winter Light" in 1990.',
        [None, None, None],
    ),
    "a quoted letter": (
        'Nora opened the envelope.\n\n"Dear Nora,\n\n"The house is sold. I sail on Friday.\n\n'
        '"Yours ever,\n\n"Felix Hale."\n\nShe read it twice.',
        ["Felix"],
    ),
    "a letter without marks": (
        "Nora opened the envelope and read it at the window.\n\nDear Nora,\n\nThe house is sold. I sail on "
        "Friday.\n\nYours sincerely,\nFelix Hale\n\nShe read it twice, and put it in the fire.",
        ["Felix"],
    ),
    "a signature after a relative's farewell": (
        "Tom Berg read the letter.\n\nMy dear Tom,\n\nThe house is sold.\n\nYour loving mother,\n"
        "Agnes Hale\n\nHe put it in the fire.",
        ["Agnes"],
    ),
    "a list with dashes": ("Nora said to bring these.\n\n— A rope.\n\n— Two lamps, and oil for them.", []),
    "a signature within the line": (
        'Nora tore it open.\n\n"Madam, I cannot wait upon you. Yours faithfully, Felix Hale."',
        ["Felix"],
    ),
    "a name that is called, not signed": ('Nora held out the key.\n\n"It is all yours, Felix."', ["Nora"]),
    "two letters": (
        "Dear Nora,\n\nI cannot come.\n\nWith love,\nFelix\n\nShe answered at once.\n\n"
        "Dear Felix,\n\nThen stay away.\n\nNora\n\nThe post went at noon.",
        ["Felix", "Nora"],
    ),
    "an epigraph": ('"Nothing keeps like a grudge."\n— Martha Quill\n\nBen Ortiz runs a shop.', ["Quill"]),
    "a second source": (
        '"It is the end of an era," Ana Ruiz said.\n\nTom Berg agreed. "The street will not recover."',
        ["Ruiz", "Berg"],
    ),
    "a manual": ('Click "Save". If you see "Error: the file could not be opened.", try again.', [None, None]),
    "code": ('Nora said to type `ls -l`, ``cd ..`` and `echo "done"`. "It works," said Felix.', ["Felix"]),
    "a backtick that opens speech": ("`Come in,' said Nora. `Sit down.'", ["Nora", "Nora"]),
    "apostrophes and inches": ("The girls' 12\" record wasn't theirs. 'Tis a pity, in the '90s.", []),
}


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


def speakers(document):
    return [None if q.speaker is None else document.chains[q.speaker].name for q in document.quotes]


@pytest.mark.parametrize("kind", SPEAKERS)
def test_who_says_it(resolver, kind):
    text, expected = SPEAKERS[kind]
    found = speakers(resolver.resolve(text))
    assert len(found) == len(expected), found
    assert [
        own if own and name and own in name else name for own, name in zip(expected, found, strict=True)
    ] == expected


@pytest.mark.parametrize("marks", ["“”", "‘’", "''", "«»"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_marks_and_line_ends(resolver, marks, line_end):
    pieces = EXCHANGE.replace("\n", line_end).split('"')
    text = "".join(piece + marks[place % 2] for place, piece in enumerate(pieces))[:-1]
    document = resolver.resolve(text)
    assert [text[quote.start + 1 : quote.end - 1] for quote in document.quotes] == pieces[1::2]
    assert speakers(document) == SPEAKERS["an exchange"][1]


@pytest.mark.parametrize(("width", "indent"), [(500, ""), (60, ""), (26, "  ")])
def test_paragraphs_without_blank_lines(resolver, width, indent):
    text = EXCHANGE.replace("since noon", "since noon, and I do not mean to open it for anybody")
    lines = (textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in text.split("\n\n"))
    assert speakers(resolver.resolve("\n".join(lines))) == SPEAKERS["an exchange"][1]


@pytest.mark.parametrize(("dash", "line_end"), [("— ", "\n\n"), ("—", "\n"), ("― ", "\r\n")])
def test_dialogue_that_is_set_with_dashes(resolver, dash, line_end):
    turns = [
        "Is the gate shut? asked Nora. She frowned.",
        "Since noon, Felix said. I shut it myself.",
        "And the dog?",
        "Well, Tom said he was asleep.",
    ]
    text = line_end.join(["Nora found Felix in the garden.", *(dash + turn for turn in turns)])
    document = resolver.resolve(text)
    said = [text[quote.start : quote.end].removeprefix(dash) for quote in document.quotes]
    assert said == ["Is the gate shut?", "Since noon,", "I shut it myself.", *turns[2:]]
    assert speakers(document) == ["Nora", "Felix", "Felix", "Nora", "Felix"]


def test_a_short_text_s_quoted_pronouns_agree_with_its_speakers(resolver):
    text = (
        'Eleanor Voss came down to the quay. Her brother Daniel was there.\n\n"You are late," he said.\n\n'
        '"I was reading Mother\'s letter."\n\n"And what does she want?"\n\n"She wants us home," said Eleanor.'
    )
    chains = {chain.name: [m.text for m in chain.mentions] for chain in resolver.resolve(text).chains}
    assert {"You", "I"} <= set(chains["Eleanor Voss"]) and "She" not in chains["Eleanor Voss"]


def test_a_quotation_may_be_a_corpus_s_last_token(resolver):
    document = Document("x", 'Nora said "no"', tokens=((0, 4), (5, 9), (10, 14)))
    assert [(quote.start, quote.end) for quote in resolver.resolve(document).quotes] == [(10, 14)]


def test_a_tag_is_surer_than_a_guess(resolver):
    tagged, *_, guessed = resolver.resolve(EXCHANGE).quotes
    assert 0.5 < guessed.confidence < tagged.confidence <= 1


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(['"', "'", "“", "”", "\n\n", " ", " ", "Ana", " said ", "I", ",", ".", "--"]),
        max_size=25,
    )
)
def test_quotes_are_in_order_whatever_the_marks(resolver, pieces):
    document = resolver.resolve("".join(pieces))
    edges = [edge for quote in document.quotes for edge in (quote.start, quote.end)]
    assert edges == sorted(edges)
    assert all((quote.speaker is None) == (quote.confidence is None) for quote in document.quotes)
