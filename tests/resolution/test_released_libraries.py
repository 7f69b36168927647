"""Libraries that a release stored must give the same results in every later one. Never rebuild these."""

import json

import pytest

from idgen import Resolver
from tests.conftest import ROOT

FIXTURES = sorted((ROOT / "tests/fixtures").glob("library-format-*.pkl"))


@pytest.mark.parametrize("library", FIXTURES, ids=lambda path: path.stem)
def test_a_released_library_gives_its_recorded_results(library):
    recorded = json.loads(library.with_suffix(".jsonl").read_bytes())
    document = Resolver(library=library).resolve(recorded["text"])
    expected = [mention for chain in recorded["chains"] for mention in chain["mentions"]]
    found = [mention for chain in document.chains for mention in chain.mentions]
    assert expected
    assert [(m.start, m.end, m.antecedent) for m in found] == [
        (m["start"], m["end"], m.get("antecedent")) for m in expected
    ]
    assert [m.confidence or 0 for m in found] == pytest.approx(
        [m.get("confidence", 0) for m in expected], abs=1e-3
    )
    assert document.resolved == recorded["resolved"]
