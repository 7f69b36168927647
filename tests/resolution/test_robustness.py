"""What holds for any text, whatever the library's accuracy."""

import re
import subprocess
import sys
import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from idgen import Document, Resolver
from idgen.document import text_order
from idgen.formats import read_documents

pytestmark = pytest.mark.filterwarnings("ignore::idgen.IdgenWarning")

STORY = (
    "Renée Dubois runs a café in Montréal with her brother André. She opened it in 2019, and he joined her "
    'a year later. "I didn\'t expect the queues," Renée said. "My brother did."\n\n'
    "André's friend Mr. O'Neill supplies the beans. He roasts them himself, and the café's regulars say "
    "they can't drink anything else. \"He's the reason we're still here,\" André told the naïve reporter."
)
PIECES = [
    *["Ana", "Ana Ruiz", "Mr.", "Dr. Okafor", "Acme Inc.", "the dog", "the dogs", "a", "of", "and", "who"],
    *["he", "She", "her", "his", "its", "It", "they", "THEM", "I", "you", "we", "himself", "this", "one"],
    *["said", "saw", "is", "'s", "’s", "'d", "'re", "n't", "42", "é", "e\u0301", "İ", "ß", "李", "🙂"],
    *".,;:!?\"'“”()[]—-_*#<>&\\/",
    *["\n", "\n\n", "\r\n", "\r", "\t", "\f", "\0", "\x1b", "\xa0", "\xad", "\u200b", "\ufeff", "\ud800"],
]
odd_texts = st.text(max_size=60) | st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " ", " "])).map("".join), max_size=50
).map("".join)
damaged_stories = st.tuples(st.integers(0, len(STORY)), odd_texts, st.integers(0, len(STORY))).map(
    lambda drawn: STORY[: drawn[0]] + drawn[1] + STORY[drawn[2] :]
)


@pytest.fixture(scope="module", params=[None, "paper"], ids=["default", "paper"])
def resolver(request):
    return Resolver(request.param)


def assert_well_formed(document, text):
    assert document.text == text
    spans = [mention.span for chain in document.chains for mention in chain.mentions]
    assert len(spans) == len(set(spans))
    for chain in document.chains:
        assert chain.name.strip()
        assert list(chain.mentions) == sorted(chain.mentions, key=text_order)
        for index, mention in enumerate(chain.mentions):
            assert mention.text == text[mention.start : mention.end] == mention.text.strip()
            assert (mention.antecedent is None) == (mention.confidence is None)
            if mention.antecedent is not None:
                assert 0 <= mention.antecedent < index
                assert 0 <= mention.confidence <= 1
    assert all(before.end <= after.start for before, after in pairwise(document.rewrites))
    for rewrite in document.rewrites:
        assert 0 <= rewrite.start < rewrite.end <= len(text)
        assert rewrite.text.strip() and text[slice(*rewrite.source)].strip()


@settings(max_examples=80)
@given(text=odd_texts | damaged_stories, singletons=st.booleans())
@example(text="", singletons=True)
@example(text=" \r\n\t", singletons=True)
@example(text="he", singletons=True)
def test_any_text_gives_a_well_formed_document(resolver, text, singletons):
    assert_well_formed(resolver.resolve(text, singletons=singletons), text)


@settings(max_examples=5)
@given(texts=st.lists(damaged_stories, min_size=2, max_size=3))
def test_results_depend_neither_on_order_nor_on_earlier_calls(resolver, texts):
    forwards = list(resolver.resolve_many(texts))
    assert list(resolver.resolve_many(reversed(texts))) == forwards[::-1]


def test_a_used_resolver_agrees_with_a_new_one():
    used = Resolver()
    used.resolve("Dr. Okafor met the dogs. They barked at her, and she fed them.")
    assert used.resolve(STORY) == Resolver().resolve(STORY)


def wrapped(text):
    lines = (textwrap.fill(paragraph, 28, break_on_hyphens=False) for paragraph in text.split("\n\n"))
    return "\n\n".join(lines)


VARIANTS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "hard-wrapped": wrapped,
    "hard-wrapped CRLF": lambda text: wrapped(text).replace("\n", "\r\n"),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text).replace("'", "’"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


def levelled(text):
    return " ".join(unicodedata.normalize("NFC", text).translate(str.maketrans("“”’", '""\'')).split())


def outline(document):
    chains = [
        [(levelled(document.text[: m.start]), levelled(m.text), m.confidence) for m in chain.mentions]
        for chain in document.chains
    ]
    return chains, levelled(document.resolved)


@pytest.mark.parametrize("variant", VARIANTS)
def test_how_a_text_was_saved_does_not_change_its_chains(resolver, variant):
    expected = resolver.resolve(STORY)
    assert expected.chains
    assert outline(resolver.resolve(VARIANTS[variant](STORY))) == outline(expected)


def test_markdown_code_and_link_targets_are_left_alone(resolver, tmp_path):
    code = ["`she = her.it`", "(notes/she/her-keys.md)", "```\nAna said she lost it\n```", "    he = his(it)"]
    path = tmp_path / "notes.md"
    path.write_text(
        f"# Keys\n\nAna Ruiz lost her keys. She typed {code[0]} and read [her notes]{code[1]}.\n\n"
        f"{code[2]}\n\nThen she ran this:\n\n{code[3]}\n\nAna found her keys, and she was glad.\n"
    )
    document = resolver.resolve(next(iter(read_documents(path))), singletons=True)
    assert any(len(chain.mentions) > 1 for chain in document.chains)
    edges = [edge for c in document.chains for m in c.mentions for edge in (m.start, m.head[0], m.end - 1)]
    for part in code:
        start = document.text.index(part)
        assert not [edge for edge in edges if start <= edge < start + len(part)]
        assert part in document.resolved


def test_labels_that_a_document_came_with_are_not_seen(resolver):
    labelled = Document("text", STORY, resolver.resolve(STORY, singletons=True).chains[::2], labelled=True)
    assert resolver.resolve(labelled) == resolver.resolve(STORY)


CAPPED = """
import os, resource, time
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
from idgen import Resolver, limits
from idgen.errors import LimitError

def allow(seconds):
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + seconds, resource.RLIM_INFINITY))

resource.setrlimit(resource.RLIMIT_DATA, (2 * 1024**3, resource.RLIM_INFINITY))
resolver = Resolver()
allow(5)
try:
    resolver.resolve("he " * (limits.MAX_DOCUMENT_CHARACTERS // 3 + 1))
except LimitError as error:
    print(error)
for piece in ("the man saw a dog and it bit him ", "he ", "Ana Ruiz ", '" ', '"' * 10, " " * 200):
    allow(30)
    resolver.resolve(piece * (2000 // max(len(piece.split()), 1)))
print("all resolved")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_huge_text_is_refused_and_monotonous_text_is_resolved_within_caps():
    run = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "is over the limit of 10,000,000; split it" in run.stdout
    assert run.stdout.endswith("all resolved\n")


@pytest.mark.parametrize(
    "text", ['Ana said "Go"', "Ana \u200b met Tom", "Dear Tom,\n\n\u200b Go.\n\nLove,\nAna"]
)
def test_given_tokens_may_be_invisible_or_hold_a_whole_quotation(resolver, text):
    tokens = tuple(found.span() for found in re.finditer(r"\S+", text))
    assert_well_formed(resolver.resolve(Document("given", text, tokens=tokens), singletons=True), text)
