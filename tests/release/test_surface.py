"""All that release d4fc2f5 offered is still there, in its order. More may be added."""

import json

import pytest

import idgen
import idgen.formats
from tests.release import observing
from tests.release.observing import LIBRARIES, RELEASED

SURFACE = json.loads((RELEASED / "surface.json").read_bytes())
CRITERIA = "max_gain min_info_entropy max_inst_amount min_inst_amount max_posinst_amount max_posinst_ratio"
CHOICES = {
    "descent.criterion": CRITERIA.split(),
    "descent.confidence": ["final", "path"],
    "linking.linker": ["best_first", "closest_first"],
    "linking.constraints": [True, False],
}


def in_order(released, current):
    return [item for item in current if item in released] == released


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    return observing.outputs(tmp_path_factory.mktemp("outputs"))


@pytest.mark.parametrize("name", SURFACE["commands"])
def test_a_command_keeps_its_arguments_and_flags(name):
    released, current = SURFACE["commands"][name], observing.commands()[name]
    count = len(released["arguments"])
    assert current["arguments"][:count] == released["arguments"]
    assert not any(argument["required"] for argument in current["arguments"][count:])
    for flag, was in released["flags"].items():
        now = current["flags"][flag]
        assert now["values"] == was["values"], flag
        assert now["repeatable"] >= was["repeatable"], flag
        assert not now["choices"] or set(now["choices"]) >= set(was["choices"]) != set(), flag
    required = {flag for flag, now in current["flags"].items() if now["required"]}
    assert required <= {flag for flag, was in released["flags"].items() if was["required"]}


def test_names_and_their_members_remain():
    current = observing.public_names()
    assert set(current) >= set(SURFACE["names"])
    for name, members in SURFACE["names"].items():
        assert [member for member in members if not hasattr(current[name], member)] == []
    assert set(idgen.formats.WRITERS) >= set(SURFACE["writers"])
    assert issubclass(idgen.IdgenError, Exception) and issubclass(idgen.IdgenWarning, UserWarning)


@pytest.mark.parametrize("name", SURFACE["signatures"])
def test_a_signature_gains_only_optional_parameters_at_its_end(name):
    released, current = SURFACE["signatures"][name], observing.signatures()[name]
    assert current["positional"][: len(released["positional"])] == released["positional"]
    was, now = ({*signature["positional"], *signature["keywords"]} for signature in (released, current))
    assert was <= now
    assert [added for added in now - was if "=" not in added and not added.startswith("*")] == []


def test_returned_records_keep_their_first_fields():
    current = observing.returned_records()
    assert {path: current[path][: len(was)] for path, was in SURFACE["records"].items()} == SURFACE["records"]


@pytest.mark.parametrize("command", SURFACE["outputs"])
def test_json_keeps_its_keys_in_order(outputs, command):
    for path, orders in SURFACE["outputs"][command].items():
        found = outputs[command][path]
        for released in orders:
            assert any(in_order(released, current) for current in found), (path, released, found)


def test_csv_keeps_its_first_columns(tmp_path):
    assert observing.csv_columns(tmp_path)[: len(SURFACE["csv"])] == SURFACE["csv"]


def test_every_feature_can_be_built_with_and_keeps_its_values(tmp_path):
    current = observing.feature_values(tmp_path, SURFACE["features"])
    assert [name for name, was in SURFACE["features"].items() if not in_order(was, current[name])] == []


@pytest.mark.parametrize(("key", "value"), [(key, value) for key in CHOICES for value in CHOICES[key]])
def test_a_run_time_choice_still_resolves(key, value):
    resolver = idgen.Resolver(library=LIBRARIES["sample-default"][0], overrides={key: value})
    chains = resolver.resolve("Ana Ruiz lost her keys.", singletons=True).chains
    assert chains[0].mentions[0].text == "Ana Ruiz"
