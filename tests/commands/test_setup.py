import os
import sys
import tomllib
from itertools import chain
from pathlib import Path

import pytest

from idgen import __version__
from idgen.errors import SetupError
from idgen.parsing import installation
from idgen.system.extras import EXTRAS, install_remedy
from tests.conftest import ROOT

# Lays out a package as a conda program does: $4 is the prefix, the last argument the package.
CONDA = """#!/bin/sh
case "$*" in *"-c conda-forge"*" spacy-model-en_toy_sm=3."*) ;; *) echo "nothing provides it"; exit 1 ;; esac
PATH=/bin:/usr/bin
mkdir -p "$4/site-packages/en_toy_sm" "$4/site-packages/en_toy_sm-1.0.dist-info"
echo "Name: en_toy_sm" > "$4/site-packages/en_toy_sm-1.0.dist-info/METADATA"
"""


@pytest.fixture
def site(monkeypatch, write, tmp_path):
    """An empty environment, with a stand-in for conda, where spaCy's download is unreachable."""

    def unreachable(_name):
        raise SetupError("no network")

    write("bin/conda", CONDA).chmod(0o755)
    Path("site").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(installation.sysconfig, "get_path", lambda _: tmp_path / "site")
    monkeypatch.setitem(installation._SOURCES, "spacy", unreachable)
    return Path("site")


def test_conda_forge_stands_in_for_the_download_and_a_second_run_does_nothing(idgen, site):
    assert "from conda-forge" in idgen("setup", "--set", "spacy_model=en_toy_sm").stderr
    assert sorted(os.listdir(site)) == ["en_toy_sm", "en_toy_sm-1.0.dist-info"]
    assert "Installing" not in idgen("setup", "--set", "spacy_model=en_toy_sm").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["spacy_model=en_toy_sm", "--from", "spacy"], "(spacy: no network);"),
        (["spacy_model=en_other_sm"], "(spacy: no network; conda-forge: nothing provides it)"),
        (["spacy_model=./gone"], "neither a pipeline's folder"),
    ],
)
def test_a_failure_gives_each_cause(idgen, site, arguments, message):
    assert message in idgen("setup", "--set", *arguments, code=1).stderr
    assert not os.listdir(site)


def test_a_config_s_encoder_is_installed_too(idgen, monkeypatch):
    monkeypatch.setattr("idgen.encoder.install_encoder", lambda *asked: asked[:2])
    assert "('toy', 2)" in idgen("setup", "--set", "encoder.name=toy", "--set", "encoder.layers=2").stderr


def test_a_missing_extra_is_named(idgen, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "idgen.batch.cluster", raising=False)
    assert 'install "distributed>=' in idgen("resolve", "-", "--scheduler", "unused", code=1).stderr


def test_version(idgen):
    assert idgen("--version").stdout == f"idgen {__version__}\n"


def test_help_imports_nothing_heavy(spawn):
    process = spawn("idgen", "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    text, log = process.communicate()
    imported = {line.rpartition("|")[2].strip() for line in log.decode().splitlines()}
    assert b"build-library" in text
    assert "click" in imported
    assert not imported & {"numpy", "spacy", "pydantic", "jinja2", "tqdm", "yaml", "lxml"}


def test_completion(spawn):
    asked = {"_IDGEN_COMPLETE": "bash_complete", "COMP_WORDS": "idgen resolve -f con", "COMP_CWORD": "3"}
    assert spawn("idgen", env=os.environ | asked).communicate()[0].split() == [
        b"plain,conll",
        b"plain,conllu",
    ]


@pytest.mark.parametrize(("given", "expected"), [({}, "1"), ({"OMP_NUM_THREADS": "4"}, None)])
def test_blas_gets_one_thread_unless_the_user_chose(idgen, monkeypatch, given, expected):
    monkeypatch.setattr(os, "environ", dict(given))
    idgen("info")
    assert os.environ.get("OPENBLAS_NUM_THREADS") == expected
    assert os.environ.get("OMP_NUM_THREADS") == given.get("OMP_NUM_THREADS")


def test_remedies_name_the_packages_of_each_extra():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    for name, packages in EXTRAS.items():
        spelt_out = [extras["accurate"] if item == "idgen[accurate]" else [item] for item in extras[name]]
        assert list(packages) == list(chain(*spelt_out))


def test_without_pip_uv_is_aimed_at_the_running_environment(monkeypatch, write, tmp_path):
    write("bin/uv", "").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setitem(sys.modules, "pip", None)
    assert installation._aimed_here() == {"UV_PYTHON": sys.executable}
    assert f"uv pip install --python {sys.executable}" in install_remedy("dask")


def test_a_dask_version_mismatch_is_named():
    from idgen.batch.cluster import version_mismatch

    new, patched, old = (
        {"packages": {"distributed": dask, "python": python}}
        for dask, python in [("2026.1", "3.12.1"), ("2026.1", "3.12.4"), ("2025.1", "3.12.1")]
    )
    assert version_mismatch({"client": new, "scheduler": patched, "workers": {}}) is None
    assert "a worker has distributed 2025.1" in version_mismatch(
        {"client": new, "scheduler": new, "workers": {"a": old}}
    )
