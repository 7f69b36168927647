"""Small model-labelled texts of the kinds that resolvers get wrong, against the packaged default library."""

from pathlib import Path

import pytest

from idgen import Document, Resolver
from idgen.metrics import CONLL, count_document, summarise
from scripts.written_corpus import read_marked
from tests.cases import faults, read_cases
from tests.conftest import ROOT

CASES = [case for path in sorted(Path(__file__).parent.glob("everyday*.jsonl")) for case in read_cases(path)]


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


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
