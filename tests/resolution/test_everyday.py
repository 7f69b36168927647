"""Small model-labelled texts of the kinds that resolvers get wrong, against the packaged default library."""

import json
import re
from pathlib import Path

import pytest

from idgen import Document, Resolver
from idgen.metrics import CONLL, count_document, summarise
from scripts.written_corpus import read_marked
from tests.conftest import ROOT

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).parent.glob("everyday*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


def entity_of(document, words, occurrence):
    """The chain of the mention with these words, else of the shortest headed in them, else its own."""
    start, end = list(re.finditer(re.escape(words), document.text))[occurrence].span()
    mentions = [(m, number) for number, chain in enumerate(document.chains) for m in chain.mentions]
    exact = [number for m, number in mentions if m.span == (start, end)]
    headed = [
        (len(m.text), number)
        for m, number in mentions
        if start <= m.head[0] < end <= m.end and m.start <= start
    ]
    return exact[0] if exact else min(headed)[1] if headed else (start, end)


def faults(document, case):
    for group in case["expect_same"]:
        if len({entity_of(document, *mention) for mention in group}) > 1:
            yield f"not together: {group}"
    for first, second in case["expect_apart"]:
        if entity_of(document, *first) == entity_of(document, *second):
            yield f"not apart: {first}, {second}"
    if document.resolved != case.get("expect_resolved", document.resolved):
        yield f"rewritten as: {document.resolved}"


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_everyday_case(resolver, case):
    assert list(faults(resolver.resolve(case["text"], singletons=True), case)) == []


def test_no_case_passes_when_nothing_is_found():
    assert [case["kind"] for case in CASES if not any(faults(Document("empty", case["text"]), case))] == []


@pytest.mark.parametrize("text", ["", "Indeed."])
def test_a_text_without_mentions_comes_back_as_it_was(resolver, text):
    document = resolver.resolve(text, singletons=True)
    assert (document.chains, document.resolved) == ((), text)


def test_no_regression_on_the_short_texts_that_the_rules_were_fitted_to(resolver):
    keys = list(read_marked(ROOT / "data/written/check.txt"))
    counts = [count_document(key, resolver.resolve(key), singletons=False, metrics=CONLL) for key in keys]
    assert summarise(counts)["conll"] > 0.9
