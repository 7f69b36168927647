import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scorch import scores

from idgen.errors import ConfigError
from idgen.metrics import ALL, CONLL, count_document, paired_bootstrap, summarise
from tests.metrics.samples import numbered


def counted(key, response, singletons=True, **options):
    return count_document(numbered(key), numbered(response), singletons=singletons, **options)


def test_all_reference_cases_agree(shared):
    cases = json.loads((shared / "cases" / "scorer.json").read_text())["cases"]
    assert len(cases) == 36
    for case in cases:
        result = summarise([counted(case["key"], case.get("response_with_duplicates", case["response"]))])
        for metric, expected in case["expected"].items():
            assert result[metric.replace("bcub", "b3")] == pytest.approx(expected, abs=1e-8), case["id"]


@given(st.lists(st.tuples(st.integers(0, 25), st.integers(0, 25)), max_size=50))
def test_scoring_in_parts_equals_scorch_on_the_whole(owners):
    """Cluster 0 stands for a mention that one side lacks."""
    owners = [(1, 1), *owners]
    key, response = (
        [{n for n, owner in enumerate(side) if owner == cluster} for cluster in set(side) - {0}]
        for side in zip(*owners, strict=True)
    )
    result = summarise([counted(key, response)])
    for metric, function in {"muc": "muc", "b3": "b_cubed", "ceafm": "ceaf_m", "ceafe": "ceaf_e"}.items():
        ours = [result[metric][name] for name in ("recall", "precision", "f1")]
        assert ours == pytest.approx(getattr(scores, function)(key, response))


def test_documents_are_added_before_dividing():
    first, second = counted([[1, 2, 3, 4]], [[1, 2, 3, 4]]), counted([[1, 2]], [])
    result = summarise([first, second])
    assert result == summarise([first + second])
    assert result["muc"] == pytest.approx({"precision": 1, "recall": 3 / 4, "f1": 6 / 7})
    assert result["blanc"]["recall"] == pytest.approx(6 / 7)  # no pair reaches across documents
    assert result["conll"] == pytest.approx((6 / 7 + 4 / 5 + 2 / 3) / 3)


@pytest.mark.parametrize(
    ("key", "response"), [([], []), ([[1, 2]], []), ([], [[1, 2]]), ([[1, 2]], [[3, 4]])]
)
def test_sides_that_share_nothing_score_zero(key, response):
    nothing = {"precision": 0, "recall": 0, "f1": 0}
    assert summarise([counted(key, response)]) == summarise([]) == dict.fromkeys(ALL, nothing) | {"conll": 0}


def test_singletons_leave_both_sides():
    key, response = [[1, 2], [3]], [[1, 2], [4]]
    assert summarise([counted(key, response, singletons=False)])["conll"] == 1
    assert summarise([counted(key, response)])["mentions"]["f1"] == pytest.approx(2 / 3)


def test_only_the_metrics_asked_for_are_counted():
    assert list(summarise([counted([[1, 2]], [[1, 2]], metrics=CONLL)])) == [*CONLL, "conll"]
    with pytest.raises(ConfigError, match="unknown metric"):
        counted([], [], metrics=["bleu"])
    with pytest.raises(ValueError, match="different metrics"):
        summarise([counted([], [], metrics=["muc"]), counted([], [], metrics=["b3"])])


def test_the_paired_bootstrap_tells_a_steady_gain_from_noise():
    def recall(counts):
        return summarise(counts)["muc"]["recall"]

    good, bad = (counted([[1, 2, 3]], response, metrics=["muc"]) for response in ([[1, 2, 3]], [[1, 2]]))
    assert paired_bootstrap([good] * 9, [bad] * 9, recall, seed=1) == (0.5, 0.5, 0.5)
    assert paired_bootstrap([good, bad] * 5, [good, bad] * 5, recall, seed=1) == (0, 0, 0)
    noise = paired_bootstrap([good, bad] * 5, [bad, good] * 5, recall, seed=1)
    assert noise.low < noise.value == 0 < noise.high
    assert noise == paired_bootstrap([good, bad] * 5, [bad, good] * 5, recall, seed=1)
