import json
from dataclasses import replace

import pytest

import idgen
from idgen.document import Corpus
from idgen.training.corpora import SAMPLE

GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
    "g1\tMaria met Peter, and she smiled.\tshe\t21\tMaria\t0\tTRUE\tPeter\t10\tFALSE\n"
)


@pytest.fixture(scope="module")
def bn_library(tmp_path_factory):
    return idgen.build_library(SAMPLE / "bn", config="paper", output=tmp_path_factory.mktemp("bn") / "bn.pkl")


def test_folds_give_the_same_figures_in_one_process_or_two(run):
    result = run("evaluate", "-c", "paper", "--folds", 3, "--json", "-j", 2)
    figures = json.loads(result.stdout)
    assert figures == idgen.evaluate(config="paper", folds=3)
    assert "sample" in result.stderr
    assert next(iter(figures)) == "muc"
    assert figures["conll"] == pytest.approx(sum(figures[name]["f1"] for name in ("muc", "b3", "ceafe")) / 3)
    assert {name: fold["documents"] for name, fold in figures["by_fold"].items()} == dict.fromkeys("012", 4)
    assert list(figures["by_genre"]) == ["bn", "nw"]
    assert "|split:3-fold,seed=13|" in figures["signature"]
    assert "|mentions:detected|match:head|singletons:yes|" in figures["signature"]


def test_training_then_testing_equals_building_then_scoring(bn_library):
    trained = idgen.evaluate(SAMPLE / "bn", config="paper", test=SAMPLE / "nw")
    loaded = idgen.evaluate(SAMPLE / "nw", library=bn_library)
    assert "/bn@" in trained.pop("signature").partition("|train:")[2]
    assert "|library:bn.pkl@" in loaded.pop("signature")
    assert trained == loaded


def test_scoring_what_resolve_wrote_equals_evaluating(run, bn_library, tmp_path):
    run("resolve", SAMPLE / "nw", "-l", bn_library, "-f", "jsonl", "-o", tmp_path / "out.jsonl")
    scored = idgen.score(SAMPLE / "nw", tmp_path / "out.jsonl")
    evaluated = idgen.evaluate(SAMPLE / "nw", library=bn_library, overrides={"evaluation.singletons": False})
    assert [scored[name] for name in ("muc", "conll")] == [evaluated[name] for name in ("muc", "conll")]


def test_a_cast_is_scored_and_signed(run, tmp_path):
    mentions = [{"start": 0, "end": 6}, {"start": 19, "end": 25}]
    record = {"text": "Veltro sold ships. Halden hired staff.", "chains": [{"mentions": mentions}]}
    (key := tmp_path / "key.jsonl").write_text(json.dumps(record))
    (cast := tmp_path / "cast.yaml").write_text("- {name: Veltro, aliases: [Halden]}")
    without = idgen.evaluate(key, library="default")
    figures = json.loads(run("evaluate", key, "-l", "default", "--cast", cast, "--json").stdout)
    assert (without["conll"], figures["conll"]) == (0, 1)
    assert "|cast:" in figures["signature"] and "|cast:" not in without["signature"]


def test_a_library_that_saw_the_test_documents_is_flagged(run, bn_library):
    result = run("evaluate", SAMPLE, "-l", bn_library)
    assert "built from 6 of the 12 test documents" in result.stderr
    assert "|seen:6|" in result.stdout


@pytest.mark.parametrize("mode", [["-l", "paper"], ["-c", "paper", "--bundled"], ["-c", "paper", "--test"]])
def test_a_packaged_library_is_scored_without_training(run, mode):
    result = run("evaluate", "--genre", "nw", "--match", "exact", "--no-singletons", *mode, SAMPLE)
    assert result.stdout.splitlines()[1].startswith("MUC")
    for part in ("6 document(s)", "|library:paper.pkl@", "|match:exact|singletons:no|"):
        assert part in result.stdout


def test_gold_mentions_are_labelled(run, bn_library):
    output = run("evaluate", SAMPLE / "nw", "-l", bn_library, "--gold-mentions").stdout
    assert output.startswith("GOLD MENTIONS")
    assert next(line for line in output.splitlines() if line.startswith("Mentions")).split()[1] == "100.0"


def test_raw_ignores_the_corpus_tokens(sample, bn_library):
    document = sample.documents[-1]
    letters = tuple((n, n + 1) for n, letter in enumerate(document.text) if not letter.isspace())

    def muc(key, raw):
        return idgen.evaluate(Corpus("one", (key,)), library=bn_library, raw=raw)["muc"]

    split = replace(document, tokens=letters)
    assert muc(split, True) == muc(document, False) != muc(split, False)


def test_gap_gets_its_own_scores_alone(run, bn_library, tmp_path):
    (path := tmp_path / "gap.tsv").write_text(GAP)
    figures = idgen.evaluate(path, library=bn_library)
    assert "muc" not in figures
    assert figures["gap"]["overall"] == figures["gap"]["feminine"]
    assert run("evaluate", path, "-l", bn_library).stdout.startswith("GAP")
    assert "give it as --test" in run("evaluate", path).stderr
    assert "drop --gold-mentions" in run("evaluate", path, "-l", bn_library, "--gold-mentions").stderr


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--folds", 13], 1, "ask for at most 12 folds"),
        (["--folds", 1], 2, "--folds"),
        (["--folds", 2, "--test", SAMPLE], 2, "give one"),
        (["--folds", 2, "-l", "paper"], 2, "without training"),
        (["-l", "paper", "--bundled"], 2, "give one"),
        ([SAMPLE, "--test", SAMPLE], 1, "every training document"),
        (["-l", "absent.pkl"], 1, "absent.pkl"),
        (["--genre", "poetry"], 1, "choose among bn, nw"),
    ],
)
def test_bad_requests_get_one_message(run, arguments, code, message):
    result = run("evaluate", *arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr.splitlines()[-1]


def test_an_empty_corpus_is_refused(run, tmp_path):
    (path := tmp_path / "empty.jsonl").touch()
    result = run("evaluate", path)
    assert result.exit_code == 1
    assert "empty.jsonl" in result.stderr
