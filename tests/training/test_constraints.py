import numpy as np

from idgen.config import load_config
from idgen.engine import load_library
from idgen.linking.chains import CLASHES
from idgen.pairs.grammar import BARS, RULES
from idgen.training.constraints import hard_constraints


def test_only_what_is_nearly_always_right_over_enough_cases_is_hard():
    counts = {"sure": (97, 100), "doubtful": (96, 100), "rare": (29, 29)}
    assert hard_constraints({name: np.array(own) for name, own in counts.items()}) == ["sure"]


def test_the_packaged_library_measured_every_rule_and_bar():
    library = load_library(load_config("default").library_path)
    assert library.parts["rules"].keys() == {*RULES, *BARS, *CLASHES}
    assert set(library.provenance["hard"]) == set(hard_constraints(library.parts["rules"]))
