"""A library records what its weights depend on, and is read by that record."""

from dataclasses import replace

import numpy as np
import pytest
import yaml

from idgen import Resolver
from idgen.config import load_config
from idgen.config.schema import ADDED_LATER
from idgen.engine import load_library, save_library
from idgen.errors import IdgenWarning, LibraryError
from idgen.pairs.scorer import PairScorer
from idgen.resolution.provenance import current_values
from tests.release.observing import RELEASED


@pytest.fixture(scope="module")
def library():
    return load_library(load_config("default").library_path)


def opened_with(library, folder, **provenance):
    save_library(replace(library, provenance=library.provenance | provenance), folder / "changed.pkl")
    return Resolver(library=folder / "changed.pkl")


def keys(config):
    return {
        f"{section}.{key}" if key else section
        for section, values in config.items()
        for key in (values if isinstance(values, dict) else [None])
    }


def test_every_setting_added_since_the_release_has_a_value_for_old_libraries():
    released = yaml.safe_load((RELEASED / "configs/default.yaml").read_bytes())
    assert keys(load_config().settings.model_dump()) - keys(released) == ADDED_LATER.keys()


def test_a_new_value_of_a_feature_moves_no_other_weight(library):
    """The library is read as if "AB syntax" had gained its last value since, and lost another."""
    values = library.provenance["values"]
    changed = {**values, "AB syntax": [*values["AB syntax"][:-1], "gone"]}
    before, after = (PairScorer.from_parts(library.parts, given) for given in (values, changed))
    number = [feature.name for feature in after.pair_features].index("AB syntax")
    row = after.rankers[0].offsets[number] + current_values()["AB syntax"].index(values["AB syntax"][-1])
    old, new = (scorer.rankers[0].weights["pair_codes"] for scorer in (before, after))
    assert old[row].any() and not new[row].any()
    assert (np.delete(old, row, 0) == np.delete(new, row, 0)).all()


def test_another_version_of_the_spacy_model_is_remarked(library, tmp_path):
    with pytest.warns(IdgenWarning, match="built on en_core_web_md 3.1.0"):
        opened_with(library, tmp_path, spacy_version="3.1.0").resolve("Ana left.")


def test_what_a_later_release_records_is_refused_with_a_remedy(library, tmp_path):
    with pytest.raises(LibraryError, match="upgrade idgen"):
        opened_with(library, tmp_path, something_new=1)
