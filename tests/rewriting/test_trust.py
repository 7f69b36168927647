import numpy as np
import pytest

from idgen.rewriting.inputs import LINKS, Case
from idgen.rewriting.proposals import DESCRIPTION, PRONOUN, Proposal
from idgen.rewriting.trust import Trust
from idgen.training.rewrites import Labelled, fit_trust


def case(kind, inputs):
    return Case(None, Proposal(kind, 1, 0, 0), 0.7, inputs)


def test_weights_follow_their_names_and_a_new_input_counts_for_nothing():
    trust = Trust.from_parts(Trust({PRONOUN: {"steps": -1.0, LINKS: 2.0}}).to_parts())
    assert trust.of(case(PRONOUN, {"new": 9, LINKS: 1, "steps": 2})) == 0.5


def test_a_kind_without_weights_is_trusted_as_its_links_are():
    assert Trust({PRONOUN: {LINKS: 2.0}}).of(case(DESCRIPTION, {LINKS: 3})) == 0.7


def test_a_released_librarys_weights_get_their_names():
    weights = Trust.from_parts({"rewriting": {"trust": np.arange(25.0)}}).weights[PRONOUN]
    assert [weights[name] for name in (LINKS, "constant", "number differs")] == [0, 5, 24]


def test_each_kind_is_calibrated_by_itself_and_a_rival_never_helps():
    labelled = [
        Labelled(case(kind, {"constant": 1, "rival's share": n % 10 == 0}), n % 10 < right, 1)
        for kind, right in ((PRONOUN, 9), (DESCRIPTION, 6))
        for n in range(1000)
    ]
    trust = fit_trust(labelled)
    chances = [trust.of(case(kind, {"constant": 1, "rival's share": 1})) for kind in (PRONOUN, DESCRIPTION)]
    assert chances == pytest.approx([0.9, 0.6], abs=0.01)


def test_adapting_starts_from_the_librarys_weights():
    start = Trust({PRONOUN: {"constant": 2.0}, DESCRIPTION: {LINKS: 1.0}})
    labelled = [Labelled(case(PRONOUN, {"constant": 1, "new": n % 2}), n % 2 == 1, 1) for n in range(100)]
    weights = fit_trust(labelled, start).weights
    assert weights[DESCRIPTION] == {LINKS: 1.0}
    assert list(weights[PRONOUN]) == ["constant"]
    assert 0 < weights[PRONOUN]["constant"] < 0.1
