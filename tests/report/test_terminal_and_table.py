import csv
import io
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from idgen import Chain, Document, Mention, Quote
from idgen.report.marks import runs_and_edges
from idgen.report.table import CSV_HEADER, render_csv
from idgen.report.terminal import printable, render_text


def rows(document):
    return list(csv.DictReader(io.StringIO(CSV_HEADER + render_csv(document))))


def test_nested_mentions_and_the_entity_list(marked):
    document = marked("Ana lost her keys. They rang.\n", ["Ana", "her"], ["her keys", "They"])
    assert render_text(document, colour=False) == (
        "[Ana]1 lost [[her]1 keys]2. [They]2 rang.\n\n"
        "1  Ana       2 mentions: Ana | her\n"
        "2  her keys  2 mentions: her keys | They\n"
    )


def test_colour_adds_nothing_but_colour(marked):
    document = marked("Ana lost her keys.", ["Ana", "her"], ["her keys"])
    coloured = render_text(document, colour=True)
    assert len(set(re.findall(r"\x1b\[38;5;\d+m", coloured))) == 2
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render_text(document, colour=False)


def test_crossing_mentions_are_drawn_in_pieces(marked):
    text = render_text(marked("one two three", ["one two"], ["two three"]), colour=False)
    assert text.startswith("[one [two…]2]1[… three]2\n")


def test_a_digit_never_joins_a_chain_number(marked):
    assert render_text(marked("Ana7", ["Ana"]), colour=False).startswith("[Ana]1 7")


@pytest.mark.parametrize(("text", "shown"), [("", ""), ("Rain fell.", "Rain fell.\n\n")])
def test_no_chains(text, shown):
    assert render_text(Document("a", text), colour=True) == f"{shown}No chains found.\n"
    assert render_csv(Document("a", text)) == ""


@given(st.sets(st.tuples(st.integers(0, 9), st.integers(1, 6)), max_size=8))
def test_marks_nest_and_cover_exactly_their_mentions(spans):
    text = "abcdefghijklmnop"
    mentions = [Mention(start, start + length, text[start : start + length]) for start, length in spans]
    covered, stack, runs = dict.fromkeys(mentions, ""), [], []
    for item in runs_and_edges(Document("a", text, tuple(Chain((mention,)) for mention in mentions))):
        if isinstance(item, str):
            runs.append(item)
            covered |= {mention: covered[mention] + item for mention in stack}
        elif item.action in ("open", "resume"):
            stack.append(item.marked.mention)
        else:
            assert stack.pop() == item.marked.mention
    assert ("".join(runs), stack) == (text, [])
    assert covered == {mention: mention.text for mention in mentions}


def test_controls_are_spelt_out(marked):
    assert printable("a\x1b[2J\r\n\tb\rc\x9b\u202e\ud800é") == "a\\x1b[2J\n\tb\\rc\\x9b\\u202e\\ud800é"
    document = marked("\x1b[31mAna\x07 left", ["\x1b[31mAna\x07"])
    assert not {"\x1b", "\x07"} & set(render_text(document, colour=False) + render_csv(document))


def test_one_row_a_mention(marked):
    first, second = rows(marked('Ana "Jo",\nRuiz lost her keys.', ['Ana "Jo",\nRuiz', "her"]))
    assert (first["mention"], first["antecedent_start"], first["confidence"]) == ('Ana "Jo", Ruiz', "", "")
    assert second == {
        "document": "memo.txt",
        "entity": "1",
        "name": 'Ana "Jo", Ruiz',
        "mention": "her",
        "kind": "nominal",
        "start": "20",
        "end": "23",
        "antecedent_start": "0",
        "antecedent_end": "14",
        "confidence": "0.9",
        **dict.fromkeys(("type", "aliases", "parts", "speaker", "speaker_name"), ""),
    }


def test_types_aliases_parts_and_speakers(marked):
    document = marked('Ana told Tom: "We won." A "win".', ["Ana"], ["Tom"], ["We"])
    ana, tom, both = document.chains
    chains = (replace(ana, type="person", aliases=("=Annie", "Ms Ruiz")), tom, replace(both, parts=(0, 1)))
    document = replace(document, chains=chains, quotes=(Quote(14, 23, 0, 0.9), Quote(26, 31)))
    assert render_text(document, colour=False).splitlines()[2:] == [
        "1  Ana  person  1 mention:  Ana",
        "     also called: =Annie | Ms Ruiz",
        "2  Tom          1 mention:  Tom",
        "3  We           1 mention:  We",
        "     made up of: [Ana]1 + [Tom]2",
        "",
        "Who says what:",
        '1  Ana       0.90  "We won."',
        '   (nobody)        "win"',
    ]
    assert [list(row.values())[-5:] for row in rows(document)] == [
        ["person", "'=Annie | Ms Ruiz", "", "", ""],
        ["", "", "", "", ""],
        ["", "", "1 | 2", "1", "Ana"],
    ]


@pytest.mark.parametrize(
    ("words", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t+1", "'+1"),
        ("-2", "'-2"),
        ("@ana", "'@ana"),
        ("＝1", "'＝1"),
        ("a;=1", "a;'=1"),
        ("Jean-Luc; a = b", "Jean-Luc; a = b"),
    ],
)
def test_no_cell_is_a_formula(marked, words, cell):
    (row,) = rows(marked(words, [words], id=words))
    assert (row["document"], row["name"], row["mention"]) == (cell, cell, cell)
