import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from idgen.engine import CRITERIA, Descent, concatenate, confidence_of, nodes, tree
from idgen.engine.grouping import distinct, row_keys
from idgen.errors import ConfigError
from tests.engine.oracle import descend
from tests.engine.samples import instances_of, random_codes, random_instances

OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "min_support": st.sampled_from([0, 2, 8]),
        "confidence": st.just("path"),
        "prior": st.sampled_from([0, 0.5, 4]),
        "min_gain": st.sampled_from([0, 0.5]),
        "min_documents": st.integers(2, 4),
        "first": st.integers(0, 1),
        "max_depth": st.integers(1, 3),
    },
)


def assert_agrees_with_oracle(instances, queries, **options):
    descent = Descent(instances, **options)
    descent.shares(queries[::3])  # so that the next call meets both known and new nodes
    for query, share in zip(queries, descent.shares(queries), strict=True):
        expected, features, rows = descend(instances, query, **options)
        trace = descent.trace(query)
        assert [step.feature for step in trace.steps] == features
        assert trace.share == share == pytest.approx(expected, abs=1e-12)
        assert np.array_equal(trace.rows, rows)


@pytest.mark.parametrize("criterion", CRITERIA)
@settings(max_examples=60)
@given(
    seed=st.integers(0, 2**32),
    count=st.sampled_from([30, 200, 8, 1, 0]),
    sizes=st.lists(st.integers(1, 5), min_size=2, max_size=6),
    weights=st.sampled_from([(1,), (0, 0.5, 1, 3), (0.1, 1)]),
    options=OPTIONS,
)
def test_agrees_with_the_oracle(criterion, seed, count, sizes, weights, options):
    rng = np.random.default_rng(seed)
    instances = random_instances(rng, count, sizes, weights)
    assert_agrees_with_oracle(instances, random_codes(rng, 10, sizes), criterion=criterion, **options)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("options", [{}, {"first": 2, "confidence": "path", "min_documents": 4}])
def test_large_sets_agree_with_the_oracle(criterion, options):
    rng = np.random.default_rng(1)
    sizes = [2, 2, 3, 2, 256, 2, 7, 1, 30, 2]
    instances = random_instances(rng, 9000, sizes, weights=(1, 0.3))
    assert_agrees_with_oracle(instances, random_codes(rng, 8, sizes), criterion=criterion, **options)


def test_a_full_cache_and_small_batches_change_nothing(monkeypatch):
    rng = np.random.default_rng(2)
    sizes = [3] * 8
    instances, queries = random_instances(rng, 3000, sizes, (1, 0.3)), random_codes(rng, 300, sizes)
    options = {"criterion": "max_gain", "min_gain": 0.5, "min_documents": 3, "confidence": "path"}
    expected = Descent(instances, **options).shares(queries)
    monkeypatch.setattr(nodes, "CACHE_BYTES", 20_000)
    monkeypatch.setattr(tree, "_BATCH_ROWS", 500)
    descent = Descent(instances, **options)
    assert np.array_equal(descent.shares(queries), expected)
    assert np.array_equal(descent.shares(queries[::-1]), expected[::-1])
    assert sum(node.memory for node in descent._tree._cache._nodes()) <= 20_000


def test_a_descent_worked_on_paper():
    instances = instances_of([[0, 0], [0, 0], [0, 1], [1, 0], [1, 0]], [1, 0, 1, 0, 0], [2, 2])
    trace = Descent(instances, criterion="max_posinst_ratio", confidence="path", prior=1).trace([0, 0])
    assert [(step.point, step.instances, step.share) for step in trace.steps] == [
        ("AB f0: v0", 3, 2 / 3),
        ("AB f1: v0", 2, 1 / 2),
    ]
    assert [step.estimate for step in trace.steps] == pytest.approx([2.4 / 4, 1.6 / 3])
    assert (trace.stop, trace.rows.tolist()) == ("every point is used", [0, 1])


@pytest.mark.parametrize("criterion", CRITERIA)
def test_ties_go_to_the_feature_listed_first(criterion):
    instances = instances_of([[0, 1], [0, 1], [1, 0]], [1, 1, 0], [2, 2], weights=[1.1, 0.7, 1.3])
    trace = Descent(instances, criterion=criterion, min_gain=0).trace([0, 1])
    assert [step.feature for step in trace.steps] == [0]
    assert trace.stop == "all the instances left corefer"


def test_a_first_value_that_no_instance_has_is_skipped():
    descent = Descent(instances_of([[0, 0], [0, 1]], [0, 1], [2, 2]), criterion="max_inst_amount", first=0)
    assert [step.point for step in descent.trace([1, 1]).steps] == ["AB f1: v1"]


def test_no_queries_give_no_shares():
    descent = Descent(instances_of([[0]], [1], [2]), criterion="max_gain", first=0)
    assert descent.shares(np.empty((0, 1), np.uint8)).shape == (0,)


@pytest.mark.parametrize("queries", [[[2]], [[-1]], [[0, 0]], [0]])
def test_queries_outside_the_features_are_refused(queries):
    with pytest.raises(ValueError, match="code"):
        Descent(instances_of([[0]], [1], [2]), criterion="max_gain").shares(np.array(queries))


@pytest.mark.parametrize(
    "option", [{"criterion": "best"}, {"confidence": "x"}, {"prior": -1}, {"max_depth": 0}]
)
def test_bad_settings_are_named(option):
    with pytest.raises(ConfigError, match=next(iter(option))):
        Descent(instances_of([[0]], [1], [2]), **{"criterion": "max_gain"} | option)


def test_wide_rows_merge_only_when_equal():
    rows = np.vstack([np.full(70, 255), 255 - np.eye(70)]).astype(np.uint8)
    codes = np.vstack([rows, rows])
    examples, groups = distinct(row_keys(codes, np.full(70, 256)))
    assert len(examples) == 71
    assert np.array_equal(codes[examples][groups], codes)


def test_instances_split_and_join():
    instances = random_instances(np.random.default_rng(0), 20, [2, 3])
    joined = concatenate([instances.select(instances.labels), instances.select(~instances.labels)])
    assert np.array_equal(joined.codes, instances.codes[np.argsort(~instances.labels, kind="stable")])
    with pytest.raises(ValueError, match="different features"):
        concatenate([instances, instances_of([[0]], [1], [2])])


def test_formula_5():
    assert confidence_of([0, 0.1, 0.2, 0.6, 1], 0.2) == pytest.approx([0, 0.25, 0.5, 0.75, 1])
    shares = np.random.default_rng(0).random(1000)
    assert np.array_equal(confidence_of(shares, 0.5), shares)
    with pytest.raises(ConfigError, match="between 0 and 1"):
        confidence_of(shares, 1)
