import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from idgen.pairs import FEATURES, Pairs, candidate_blocks, soon_rows
from idgen.pairs.candidates import latest_before
from tests.conftest import ROOT
from tests.tables import mention, pair, table_of


@pytest.mark.parametrize(
    ("text", "antecedent", "anaphor", "point"),
    [
        ("Ana came. It rained. She left.", "Ana", "She", "AB sentence distance: 2"),
        ("Robert came. Maria saw him. She left.", "Robert", "She", "AB gender: different"),
        ("I saw a lamp and bought the lamp.", "a lamp", "the lamp", "AB string match: yes"),
        ("Robert Marsh came. Bob smiled. He left.", "Robert Marsh", "Bob", "AB names: nickname"),
        ("Mr. Hall came. Mrs. Hall left him.", "Mr. Hall", "Mrs. Hall", "AB names: titles differ"),
        (
            "The European Space Agency met. The ESA agreed.",
            "The European Space Agency",
            "The ESA",
            "AB alias: yes",
        ),
        (
            "The old pump failed. The new pump works.",
            "The old pump",
            "The new pump",
            "AB modifiers: contrast",
        ),
        (
            "We got a dog. It barks. The animal is old.",
            "a dog",
            "The animal",
            "AB word relation: B is more general",
        ),
        ("George thanked him. He left.", "George", "him", "AB syntax: subject and object"),
        ("Before she left, Ana paid.", "she", "Ana", "AB cataphora: B is the subject after A"),
        ('"I know," Ana said.', "I", "Ana", "AB speech role: B speaks A"),
    ],
)
def test_point(text, antecedent, anaphor, point):
    name, value = point.split(": ")
    feature = FEATURES[name]
    assert [feature.values[code] for code in feature(pair(table_of(text), antecedent, anaphor))] == [value]


def test_soon_pairs_stop_at_the_closest_true_antecedent():
    pairs = Pairs(None, np.array([2, 1, 0, 3, 2]), np.array([3, 3, 3, 4, 4]))
    labels = np.array([False, True, True, False, False])
    assert soon_rows(pairs, labels).tolist() == [True, True, False, False, False]


def test_candidates_are_bounded_yet_reach_a_distant_name():
    table = table_of(
        "Ana Ruiz sang. " + "I fed my cat and you fed your dog. " * 60 + "Ruiz bowed to her fans."
    )
    (pairs,) = candidate_blocks(table, 10)
    assert pairs.groups()[1].max() < 40
    assert mention(table, "Ana Ruiz") in pairs.a[pairs.b == mention(table, "Ruiz", -1)]


@given(st.lists(st.tuples(st.integers(-1, 3), st.integers(-1, 3)), min_size=1, max_size=30))
def test_the_index_finds_what_a_scan_would(keys):
    filed, asked = np.array(keys).T
    for place, found in enumerate(latest_before(filed, asked, 2).tolist()):
        scanned = [earlier for earlier in reversed(range(place)) if filed[earlier] == asked[place] >= 0]
        assert found == [*scanned, -1, -1][:2]


def test_every_feature_is_documented():
    page = (ROOT / "docs/configuration.md").read_text(encoding="utf-8")
    assert [name for name in FEATURES if f"`{name}`" not in page and f"`{name[2:]}`" not in page] == []
