"""A library that release d4fc2f5 stored opens whole, and resolves no worse than it did there."""

import json

import pytest

from idgen import Resolver
from tests.release.observing import LIBRARIES, RELEASED, TEXTS, scores
from tests.release.spoiling import SPOILERS, write_changed

SCORES = json.loads((RELEASED / "scores.json").read_bytes())
# The texts are short, so one decision can move CoNLL by a point and take several rewrites with it.
CONLL_MARGIN, REWRITE_MARGIN = 0.03, 5
PARTS = {
    "paper": ["detector", "span scorer", "descent"],
    "default": [part for part in SPOILERS if not part.startswith("encoder")],
    "accurate": ["rewriting weights", *(part for part in SPOILERS if part.startswith("encoder"))],
}


@pytest.mark.parametrize("name", LIBRARIES)
def test_it_resolves_no_worse_under_the_config_that_it_was_used_with(name, set_up, tmp_path):
    library, config = LIBRARIES[name]
    set_up("-l", library)
    # The small ones were built with narrower scorers than their configs', so they were used alone.
    flags = () if name.startswith("sample") else ("-c", config)
    was, now = SCORES[name], scores(tmp_path, *flags, "-l", library)
    assert now["conll"] >= was["conll"] - CONLL_MARGIN
    assert now["right rewrites"] >= was["right rewrites"] - REWRITE_MARGIN
    assert now["wrong rewrites"] <= was["wrong rewrites"] + REWRITE_MARGIN


@pytest.mark.parametrize("name", PARTS)
def test_a_users_copy_of_its_config_resolves_as_the_library_alone_does(name, set_up):
    """The copy of default.yaml holds every key that the release had."""
    library = LIBRARIES[name][0]
    set_up("-l", library)
    alone = Resolver(library=library).resolve(TEXTS[0])
    assert alone.chains
    assert Resolver(RELEASED / f"configs/{name}.yaml", library=library).resolve(TEXTS[0]) == alone


@pytest.fixture(scope="module")
def intact():
    """Each library's results, kept from one test to the next."""
    return {}


def differs(name, changed, intact):
    resolver = Resolver(library=changed)
    if name not in intact:
        intact[name] = list(Resolver(library=LIBRARIES[name][0]).resolve_many(TEXTS))
    return any(resolver.resolve(text) != result for text, result in zip(TEXTS, intact[name], strict=True))


@pytest.mark.parametrize(("name", "part"), [(name, part) for name in PARTS for part in PARTS[name]])
def test_each_stored_part_is_used(name, part, set_up, intact, tmp_path):
    library = LIBRARIES[name][0]
    set_up("-l", library)
    assert differs(name, write_changed(library, tmp_path, SPOILERS[part]), intact)


def test_a_copy_with_nothing_spoilt_gives_the_same_results(intact, tmp_path):
    copy = write_changed(LIBRARIES["default"][0], tmp_path, lambda content: None)
    assert not differs("default", copy, intact)
