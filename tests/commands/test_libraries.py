import json
import shlex
import shutil
from pathlib import Path

import pytest

from idgen.config import load_config
from idgen.formats import read_corpus
from idgen.training.corpora import SAMPLE

STORY = {
    "text": "Ana lost her keys.",
    "chains": [{"mentions": [{"start": 0, "end": 3}, {"start": 9, "end": 12}]}],
}


def facts(idgen, *arguments):
    return json.loads(idgen("info", *arguments, "--json").stdout)


def test_with_no_corpus_the_sample_is_built_and_the_printed_command_runs(idgen):
    built = idgen("build-library", "-c", "paper", "-o", "my library.pkl")
    assert "packaged sample" in built.stderr
    _, *command, _ = shlex.split(built.stdout)
    fingerprint = facts(idgen, "my library.pkl")["fingerprint"]
    assert fingerprint in idgen(*command, "-", stdin=STORY["text"]).stderr
    idgen("build-library", "-c", "paper", "-j", 2)
    assert facts(idgen, "library.pkl")["fingerprint"] == fingerprint


def test_a_config_chains_the_commands_and_genres_pass_a_corpus_without_any(idgen, write):
    write("my.yaml", "extends: paper\nlibrary: libraries/my.pkl\n")
    corpora = [SAMPLE, write("story.jsonl", json.dumps(STORY))]
    idgen("build-library", *corpora, "-c", "my.yaml", "--genre", "nw", "--gold-mentions")
    described = facts(idgen, "-c", "my.yaml")
    assert [source["documents"] for source in described["sources"]] == [6, 1]
    assert described["settings"]["mentions"]["gold"] is True
    assert "libraries/my.pkl" in idgen("resolve", "-", "-c", "my.yaml", stdin="Hi.").stderr


def test_extending_adds_instances(idgen):
    idgen("build-library", SAMPLE / "nw", "--extend", load_config("paper").library_path)
    before, after = facts(idgen, "-c", "paper"), facts(idgen, "library.pkl")
    assert after["documents"] == before["documents"] + 6
    assert after["instances"] > before["instances"]
    assert f"{after['instances']:,}" in idgen("info", "library.pkl").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["corpus", "-o", "corpus/story.jsonl"],
        ["corpus", "--extend", "library.pkl"],
        ["corpus", "-c", "my.yaml", "-o", "my.yaml"],
        ["corpus", "-o", "corpus"],
        ["corpus", "-o", "package/libraries/paper.pkl"],
    ],
)
def test_building_replaces_no_input_and_no_packaged_library(idgen, write, monkeypatch, arguments):
    write("corpus/story.jsonl", json.dumps(STORY))
    write("my.yaml", "seed: 1")
    shutil.copy(load_config("paper").library_path, "library.pkl")
    monkeypatch.setattr("idgen.system.files.PACKAGE", Path("package"))
    assert "with -o" in idgen("build-library", *arguments, code=1).stderr


def test_info_refuses_a_foreign_file(idgen, write):
    assert "not an idgen library" in idgen("info", write("a.pkl", "words"), code=1).stderr


def test_convert_keeps_gold_chains_and_filters_genres(idgen):
    def spans(corpus):
        return [[[m.span for m in chain.mentions] for chain in d.chains] for d in corpus.documents]

    idgen("convert", SAMPLE, "--genre", "bn", "-o", "bn.jsonl")
    assert spans(read_corpus("bn.jsonl")) == spans(read_corpus(SAMPLE / "bn"))
    assert "no documents of that genre" in idgen("convert", SAMPLE, "--genre", "wl", "-f", "conll").stderr
    assert "choose a format" in idgen("convert", SAMPLE, code=2).stderr
