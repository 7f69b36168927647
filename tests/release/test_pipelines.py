"""The spaCy component as release d4fc2f5 saved it, attached to the real model."""

import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc, Span, Token

from tests.release.observing import MEMO, RELEASED

PIPELINES = RELEASED / "pipelines"
TEXT = "Tom Baker lost his keys."


@pytest.fixture(scope="module")
def model():
    return spacy.load("en_core_web_md")


@pytest.fixture
def nlp(model):
    yield model
    if "idgen" in model.pipe_names:
        model.remove_pipe("idgen")


def added(nlp, folder):
    """As `spacy.load` does, from the component's block in config.cfg."""
    settings = json.loads((folder / "component.json").read_bytes())
    return nlp.add_pipe(settings.pop("factory"), config=settings)


def from_disk(nlp, folder):
    added(nlp, folder).from_disk(folder / "idgen", exclude=["vocab"])
    return nlp


def from_bytes(nlp, folder):
    added(nlp, folder).from_bytes((folder / "component.bytes").read_bytes(), exclude=["vocab"])
    return nlp


def from_pickle(nlp, folder):
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, _):
            return nlp

    with (folder / "component.pickle").open("rb") as file:
        component = Unpickler(file).load()
    return lambda text: component(nlp(text))


def chains(doc):
    return [
        [span.text for span in group] for key, group in doc.spans.items() if key.startswith("coref_clusters_")
    ]


@pytest.mark.parametrize("load", [from_disk, from_bytes, from_pickle])
@pytest.mark.parametrize("name", ["plain", "default", "paper", "accurate"])
def test_one_that_names_a_packaged_library_follows_the_installed_idgen(nlp, set_up, name, load):
    """Its saved settings are those of the release's config, whatever today's library was built with."""
    if name == "accurate":
        set_up("-c", name)
    doc = load(nlp, PIPELINES / name)(TEXT)
    assert chains(doc) == [["Tom Baker", "his"]]
    assert doc._.idgen_resolved == "Tom Baker lost Tom Baker's keys."


@pytest.mark.parametrize("load", [from_disk, from_bytes, from_pickle])
def test_one_with_its_own_files_uses_their_copies_and_its_settings(nlp, load):
    pipeline = load(nlp, PIPELINES / "own")
    assert ["the station", "the last train"] in chains(pipeline(MEMO))  # only its correction says so
    assert ["Tom Baker"] in chains(pipeline("Tom Baker smiled."))


def test_settings_keep_their_defaults(nlp):
    released = json.loads((PIPELINES / "plain/component.json").read_bytes())
    nlp.add_pipe("idgen")
    assert released.items() <= nlp.get_pipe_config("idgen").items()


def test_results_are_where_they_were(nlp):
    nlp.add_pipe("idgen")
    doc = nlp(TEXT)
    his = doc[3:4]
    assert doc.spans["coref_clusters_1"].attrs["entity"] == his._.idgen_entity == "Tom Baker"
    assert his._.idgen_antecedent.text == "Tom Baker"
    assert 0.5 < his._.idgen_confidence <= 1
    assert len(doc.spans["idgen"]) == 0
    assert nlp.get_pipe("idgen").predict(doc).resolved == doc._.idgen_resolved
    assert Doc.has_extension("idgen_resolved")
    assert Span.has_extension("idgen_speaker") and Token.has_extension("idgen_speaker")
