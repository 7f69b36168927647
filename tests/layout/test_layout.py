import pytest

from idgen import Document
from idgen.english.vocabulary import ENGLISH
from idgen.layout import find_layout


def layout_of(text):
    return find_layout(Document("text", text), ENGLISH)


def blocks_of(text):
    layout = layout_of(text)
    return [(block.kind, " ".join(layout.prose[block.start : block.end].split())) for block in layout.blocks]


def voices_of(text):
    return [(turn.speaker, turn.addressee) for turn in layout_of(text).turns]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Greta Holm\nHead of Sales\nShe joined in May.",
            [("heading", "Greta Holm"), ("heading", "Head of Sales"), ("paragraph", "She joined in May.")],
        ),
        (
            "Company History\nBridget Keane founded the firm.",
            [("heading", "Company History"), ("paragraph", "Bridget Keane founded the firm.")],
        ),
        (
            "Bridget Keane\nChief Executive\nFounded the firm in 1990.",
            [
                ("heading", "Bridget Keane"),
                ("heading", "Chief Executive"),
                ("paragraph", "Founded the firm in 1990."),
            ],
        ),
        ("Pack:\n- a hat\n- two\n  maps", [("paragraph", "Pack:"), ("item", "a hat"), ("item", "two maps")]),
        (
            "| Ana | Chair |\n|---|---|\n| Bo | Clerk |",
            [("cell", word) for word in ("Ana", "Chair", "Bo", "Clerk")],
        ),
        ("Ana\tChair\nBo\tClerk", [("cell", word) for word in ("Ana", "Chair", "Bo", "Clerk")]),
        ("- Basil: it needs sun.", [("term", "Basil:"), ("item", "it needs sun.")]),
        ("Setup\n=====\nRun it.", [("heading", "Setup"), ("paragraph", "Run it.")]),
    ],
)
def test_blocks(text, expected):
    assert blocks_of(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The inquiry into the collapse of the old bridge was led by Margaret\nHolloway, who reported in May.",
        "Margaret\nHolloway chaired the inquiry.",
        "The letter was signed by Dr.\nOkafor and sent to the\nMinistry of Works.",
        "The price had risen by the end of the following year to\n12. Nobody paid it.",
        "She sold the farm to her\n\nPage 3 of 9\n\fbrother in May.",
    ],
)
def test_a_wrapped_paragraph_is_one_block(text):
    assert [kind for kind, _ in blocks_of(text)] == ["paragraph"]


@pytest.mark.parametrize(
    "line",
    [
        "{}: {}",
        "**{}:** {}",
        "**{}**: {}",
        "[10:42] {}: {}",
        "[3/12/25, 10:42:07 AM] {}: {}",
        "12.03.25, 10:42 - {}: {}",
        "2025-03-12 10:42:07 {}: {}",
        "{} (00:10:42): {}",
        "{} [10:42 AM]: {}",
        "{} [10:42 AM]\n{}\n",
        "{}  10:42 AM\n{}\n",
        "{} — Today at 10:42\n{}",
        "00:10:42 {}\n{}\n",
        "[{}] {}",
        "[{}]: {}",
        "10:42 <{}> {}",
        ">> {}: {}",
        "- {}: {}",
        "{}:\n{}\n",
        "{} - {}",
    ],
)
def test_turns_in_each_shape(line):
    said = [("Yara", "I found the key."), ("Tom Beck", "Can you bring it?"), ("Yara", "I will.")]
    voices = voices_of("\n".join(line.format(*turn) for turn in said))
    assert voices == [("Yara", "Tom Beck"), ("Tom Beck", "Yara"), ("Yara", "Tom Beck")]


def test_a_screenplay_names_each_speaker_on_a_line_above():
    text = "YARA\nI found the key.\n\nTOM\nCan you bring it?\n\nYARA\nI will."
    assert [speaker for speaker, _ in voices_of(text)] == ["YARA", "TOM", "YARA"]


def test_a_shortened_label_is_the_same_speaker():
    text = "Ana Ruiz: I agree.\nHost: Do you?\nRuiz: I do.\nHost: Thank you."
    assert [speaker for speaker, _ in voices_of(text)] == ["Ana Ruiz", "Host"] * 2


def test_one_person_may_speak_alone():
    assert voices_of("Maria Lopez: I want to thank you all. My time is short.") == [("Maria Lopez", None)]


@pytest.mark.parametrize(
    "text",
    [
        "Name: Ana Ruiz\nPhone: 555 0100\nStatus: open",
        "Warning: I have not tested this.",
        "Voltmix 300: I love it. My old one broke.",
        "Colour: red\nSize: large\nColour: blue\nSize: small",
        "cli: fix a crash\napi: we now free the buffer\ncli: add a flag\napi: faster\ncli: tidy",
        "10:42:07 INFO: started\n10:42:08 ERROR: no disk\n10:42:09 INFO: stopped",
        "From: Leeds\nTo: York\nThe train takes an hour.",
        "Paris - The river rose again.\nLyon - Shops were shut.\nParis - Two bridges closed.",
        "INTRODUCTION\nWe study moss.\n\nMETHODS\nWe grew it.\n\nRESULTS\nWe saw it spread.",
    ],
)
def test_fields_logs_and_titles_are_not_talk(text):
    assert voices_of(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dear Ms Oba,\n\nI enclose it.\n\nYours sincerely,\nKarl Unger\nClerk", [("Karl Unger", "Ms Oba")]),
        (
            "From: info@a.example\nTo: info@b.example\nSubject: Hi\n\nI left.",
            [("info@a.example", "info@b.example")],
        ),
        (
            "Received: by a.example\n\tid 27CE\nFrom: ar@a.example (Ana Ruiz)\nTo: Bo Li\n\nI left.",
            [("Ana Ruiz", "Bo Li")],
        ),
        ("Hi Jo, I am late. Thanks, Sam", [("Sam", "Jo")]),
        ("hi jo,\n\ni am late\n\nthanks,\nsam", [("sam", "jo")]),
        ("Dear Jo,\nI am late.\nWith best wishes,\nSam\n\nP.S. I have your pen.", [("Sam", "Jo")]),
        ("Dear Jo,\n\nI am late.\n\nSee you on Friday,\nSam", [("Sam", "Jo")]),
        ("From: Ana Ruiz <ar@x.example>\nTo: Bo Li, Cy Dee\nSubject: Hi\n\nI left.", [("Ana Ruiz", None)]),
        (
            "From: Ana Ruiz\nTo: Bo Li\nSubject: Key\n\nGot it.\n\nOn Monday, Bo Li wrote:\n> I lost it.",
            [("Ana Ruiz", "Bo Li"), ("Bo Li", "Ana Ruiz")],
        ),
        (
            "I have it.\n\nOn Mon, 3 Mar 2025 at 09:00, Bo Li <bo@x.example>\nwrote:\n> I lost it.",
            [("?1", "Bo Li"), ("Bo Li", "?1")],
        ),
        (
            "From: Ana Ruiz\nTo: Bo Li\nSubject: Re: Key\n\nI have it.\n\n-----Original Message-----\n"
            "From: Li, Bo\nSent: Monday\nTo: Ruiz, Ana\nSubject: Key\n\nI lost it.",
            [("Ana Ruiz", "Bo Li"), ("Bo Li", "Ana Ruiz")],
        ),
    ],
)
def test_writers_and_readers(text, expected):
    assert voices_of(text) == expected


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("prof-\nits", "profits"),
        ("Oka-\r\nfor", "Okafor"),
        ("some-\nthing", "something"),
        ("state-\nowned", "state-owned"),
        ("Smith-\nJones", "Smith-Jones"),
        ("forty-\ntwo", "forty-two"),
        ("mother-in-\nlaw", "mother-in-law"),
    ],
)
def test_a_word_broken_at_a_line_end_keeps_only_its_own_hyphen(text, word):
    [(start, end)] = layout_of(text).wraps
    assert text[:start] + text[end:] == word


@pytest.mark.parametrize(
    "mark", ["[3]", "[12, 14]", "[citation needed]", "[a]", "²", " 👋🏻", " (she/her)", " :tada:"]
)
def test_marks_are_not_prose(mark):
    assert layout_of(f"We met Ana.{mark} She left.").prose.split() == ["We", "met", "Ana.", "She", "left."]


@pytest.mark.parametrize(
    "literal", ["https://x.example/her/it", "/home/his/a.txt", r"C:\it\her", "his/her", "it@x.example"]
)
def test_addresses_and_paths_are_one_word(literal):
    text = f"See <{literal}>."
    assert [text[start:end] for start, end in layout_of(text).literals] == [literal]
