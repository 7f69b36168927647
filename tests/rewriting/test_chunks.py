import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from idgen import Document, IdgenError, Resolver, Rewrite
from idgen.cli import main
from idgen.rewriting.proposals import PRONOUN
from idgen.rewriting.trust import Trust
from tests.conftest import ROOT

ARTICLE = (
    "# The bakery\n\nMarta Okafor opened a bakery in Leeds. She sold every loaf by noon.\n\n"
    "## Plans\n\nShe wants a second oven, and she is saving for one.\n\n- flour\n- salt\n"
)


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@settings(max_examples=15)
@given(size=st.integers(1, 200))
def test_chunks_are_within_the_size_and_lose_only_white_space(resolver, size):
    chunks = resolver.chunks(ARTICLE, size=size)
    assert all(max(len(chunk.text), chunk.end - chunk.start) <= size for chunk in chunks)
    assert "".join("".join(ARTICLE[c.start : c.end] for c in chunks).split()) == "".join(ARTICLE.split())


def test_a_heading_stays_with_its_text_and_each_chunk_names_its_subject_once(resolver):
    first, second = resolver.chunks(Document("news", ARTICLE, metadata={"year": 2024}), size=95)
    assert (first.text, first.rewrites) == (ARTICLE[: ARTICLE.index("\n\n##")], ())
    assert second.text.startswith("## Plans\n\nMarta Okafor wants a second oven, and she is saving")
    assert (second.id, second.document, second.metadata) == ("news#2", "news", {"year": 2024})
    assert "Marta Okafor" in second.entities


def test_a_blank_text_has_no_chunks(resolver):
    assert resolver.chunks(" \n") == []


@pytest.mark.parametrize("options", [{"spans": [(5, 999)]}, {"size": 0}, {"rewrite": "names"}])
def test_bad_options_are_refused(resolver, options):
    with pytest.raises(IdgenError, match="give "):
        resolver.chunks(ARTICLE, **options)


@pytest.mark.parametrize(
    ("words", "original"),
    [("Ana Ruiz left", "She left"), ("Ruiz", "She"), (" left ", " left "), ("Ana's car.", "her car.")],
)
def test_rewritten_words_lead_back_to_the_original(words, original):
    rewrites = (Rewrite(4, 7, "Ana Ruiz", (0, 1)), Rewrite(13, 16, "Ana's", (0, 1)))
    document = Document("text", "Oh. She left her car.", rewrites=rewrites)
    start = document.resolved.index(words)
    assert document.text[slice(*document.original_span(start, start + len(words)))] == original


def test_the_command_writes_a_line_for_each_chunk(resolver):
    record = json.dumps({"id": "news", "text": ARTICLE, "year": 2024})
    result = CliRunner().invoke(main, ["resolve", "-", "-f", "chunks", "--chunk-size", "95"], input=record)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line["text"] for line in lines] == [chunk.text for chunk in resolver.chunks(ARTICLE, size=95)]
    assert list(lines[1]) == ["id", "document", "text", "start", "end", "rewrites", "entities", "metadata"]
    (rewrite,) = lines[1]["rewrites"]
    assert (ARTICLE[rewrite["start"] : rewrite["end"]], lines[1]["metadata"]) == ("She", {"year": 2024})
    assert 0.5 < rewrite["confidence"] <= 1


def test_only_the_end_of_a_long_conversation_is_read(resolver):
    first, last = ({"role": "user", "content": text} for text in ("I met Nina Simone.", "Was she kind?"))
    filler = [{"role": "assistant", "content": f"Yes{' ' * 900}."}] * 8
    assert resolver.standalone([first, last]) == "Was Nina Simone kind?"
    assert resolver.standalone([first, *filler, last]) == "Was she kind?"


def conversation(*said):
    return [{"role": "assistant" if n % 2 else "user", "content": text} for n, text in enumerate(said)]


def doubting():
    """With it, only the topic can give a name."""
    resolver = Resolver()
    resolver._model.trust = Trust({PRONOUN: {"constant": -9.0}})
    return resolver


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (["Did she tour with her band?"], "Did Nina Simone tour with her band?"),
        (["Did she know Joan Baez?", "Yes.", "Did she tour?"], "Did Nina Simone tour?"),
        (["And who is Joan Baez?", "A singer.", "Did she tour?"], "Did Joan Baez tour?"),
        (["Did he tour?"], "Did he tour?"),
        (["Did Mary sell her piano?"], "Did Mary sell her piano?"),
    ],
)
def test_a_doubtful_pronoun_in_the_last_turn_takes_the_topic_that_fits(said, expected):
    messages = conversation("Tell me about Nina Simone.", "A singer from Tryon.", *said)
    assert doubting().standalone(messages) == expected


@pytest.mark.parametrize(
    ("opening", "question", "expected"),
    [
        ("Tell me about Marsh & Vane.", "Did they tour?", "Did Marsh & Vane tour?"),
        ("Tell me about Zorvex.", "Did they tour?", "Did Zorvex tour?"),
        ("Tell me about Zorvex.", "Did he tour?", "Did Zorvex tour?"),
        ("Tell me about Nina Simone.", "Did they tour?", "Did they tour?"),
        ("Tell me about Portugal.", "Did he tour?", "Did he tour?"),
        (
            "Tell me about Nina Simone.",
            "Did critics like her songs?",
            "Did critics like Nina Simone's songs?",
        ),
    ],
)
def test_a_topic_of_unknown_kind_may_be_a_person_or_a_band(opening, question, expected):
    assert doubting().standalone(conversation(opening, "Gladly.", question)) == expected


def test_a_threshold_of_one_leaves_the_last_turn_alone():
    messages = conversation("Tell me about Nina Simone.", "A singer.", "Did she tour?")
    assert Resolver(overrides={"rewriting.threshold": 1}).standalone(messages) == "Did she tour?"


@pytest.mark.parametrize("messages", [[], "Is it blue?", ["Is it blue?"]])
def test_the_last_turn_needs_messages(resolver, messages):
    with pytest.raises(TypeError, match="list of messages"):
        resolver.standalone(messages)


def test_the_page_prints_what_it_shows(capsys):
    page, names = (ROOT / "docs/rewriting.md").read_text(encoding="utf-8"), {}
    examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
    assert examples
    for code, shown in examples:
        exec(code, names)
        assert capsys.readouterr().out == shown
