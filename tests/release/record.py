"""Writes what release d4fc2f5 does into tests/fixtures/released. See the README there."""

import inspect
import json
import os
import pickle
import shutil
import tempfile
from pathlib import Path

import spacy

import idgen
from idgen.pairs import FEATURES
from tests.release import observing
from tests.release.observing import LIBRARIES, MEMO, RELEASED

PIPELINES = {
    "plain": {},
    "default": {"config": "default"},
    "paper": {"config": "paper"},
    "accurate": {"config": "accurate"},
    "own": {
        "library": "mine.pkl",
        "corrections": "mine.jsonl",
        "overrides": {"rewriting.threshold": 0.1},
        "singletons": True,
    },
}


class ComponentPickler(pickle.Pickler):
    """Leaves the spaCy pipeline out, for the test to supply."""

    def persistent_id(self, value):
        return "nlp" if isinstance(value, spacy.Language) else None


def save_pipelines():
    shutil.copy(LIBRARIES["sample-paper"][0], "mine.pkl")
    idgen.Resolver(library="mine.pkl", corrections="mine.jsonl").teach(
        MEMO, same=[("the last train", "the station")]
    )
    for name, settings in PIPELINES.items():
        nlp, folder = spacy.blank("en"), RELEASED / "pipelines" / name
        component = nlp.add_pipe("idgen", config=settings)
        nlp.to_disk(name)
        shutil.copytree(Path(name, "idgen"), folder / "idgen", dirs_exist_ok=True)
        block = spacy.util.load_config(Path(name, "config.cfg"))["components"]["idgen"]
        write(folder / "component.json", block)
        (folder / "component.bytes").write_bytes(component.to_bytes())
        with (folder / "component.pickle").open("wb") as file:
            ComponentPickler(file).dump(component)


def surface(folder):
    names = observing.public_names()
    return {
        "commands": observing.commands(),
        "names": {
            name: list(observing.members(v)) if inspect.isclass(v) else [] for name, v in names.items()
        },
        "writers": list(idgen.formats.WRITERS),
        "signatures": observing.signatures(),
        "records": observing.returned_records(),
        "outputs": observing.outputs(folder),
        "features": observing.feature_values(folder, FEATURES),
        "csv": observing.csv_columns(folder),
    }


def write(path, data):
    path.write_text(_layout(data) + "\n", encoding="utf-8")


def _layout(data, indent=""):
    """JSON, in which whatever fits on a line stays on one."""
    line = json.dumps(data)
    if len(line) < 90 or not isinstance(data, dict):
        return line
    items = (f"{indent}  {json.dumps(key)}: {_layout(value, indent + '  ')}" for key, value in data.items())
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"


if __name__ == "__main__":
    if RELEASED.is_relative_to(Path(idgen.__file__).parent.parent):
        raise SystemExit("this is today's idgen; put a checkout of the release first on PYTHONPATH")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        write(RELEASED / "surface.json", surface(Path(scratch)))
        scores = {name: observing.scores(Path(scratch), "-l", path) for name, (path, _) in LIBRARIES.items()}
        write(RELEASED / "scores.json", scores)
        save_pipelines()
