import json
import os
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.linear_model import LogisticRegression

import idgen
from idgen import Chain, Document, Mention
from idgen.config import load_config
from idgen.engine import Instances
from idgen.evaluation.paper.classifiers import fitter
from idgen.evaluation.paper.markdown import render
from idgen.evaluation.paper.printed import BASELINES, DESCENTS, FOCUS
from idgen.evaluation.paper.tables import table_corpus
from idgen.evaluation.paper.trial import run_trial
from idgen.evaluation.scoring import Policy
from idgen.evaluation.splits import Split, plan_folds
from idgen.formats import read_documents
from idgen.metrics import summarise
from idgen.training.corpora import read_all
from scripts.reproduce import main
from tests.ace_tree import write_ace_tree

SETTINGS = load_config("paper").settings
# The release has 226 BN and 106 NW documents, of about 250 and 450 words.
SIZES = {"bn": 226, "nw": 106} if os.environ.get("CI") else {"bn": 10, "nw": 5}
WORDS = {"bn": 250, "nw": 450}


def passage(document, first, words):
    """Some of a document's tokens, with the mentions that lie among them."""
    tokens = document.tokens[first : first + words]
    start, end = tokens[0][0], tokens[-1][1]
    chains = (
        tuple(
            Mention(m.start - start, m.end - start, m.text)
            for m in chain.mentions
            if start <= m.start and m.end <= end
        )
        for chain in document.chains
    )
    return Document(f"{document.id}.{first}", document.text[start:end], tuple(Chain(c) for c in chains if c))


@pytest.fixture(scope="module")
def ace(corpora, tmp_path_factory):
    root = tmp_path_factory.mktemp("ace")
    novels = list(read_documents(sorted((corpora / "litbank/conll").iterdir())[: SIZES["bn"]]))
    for genre, first in (("bn", 0), ("nw", 900)):
        passages = [
            passage(novel, first + n * WORDS[genre], WORDS[genre])
            for n in range(3 if genre == "bn" else 2)
            for novel in novels
        ]
        write_ace_tree(passages[: SIZES[genre]], root, [genre])
    return root


@pytest.fixture(scope="module")
def table1(ace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    result = CliRunner().invoke(main, ["--ace", ace, "--table", "1", "-o", folder], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout, json.loads((folder / "table1.json").read_text()), folder


def test_table_1_stands_beside_the_printed_one(table1):
    printed, findings, folder = table1
    assert (findings["corpus"], findings["documents"]) == ("ACE BN", SIZES["bn"])
    assert "|mentions:detected|match:head|" in findings["signature"]
    assert list(findings["systems"]) == [*BASELINES, *DESCENTS]
    assert all(row["muc"]["f1"] > 0.4 and len(row["r"]) == 5 for row in findings["systems"].values())
    assert printed.strip() == (folder / "table1.md").read_text(encoding="utf-8").strip()
    assert "54.8†" in printed
    assert "The corpus differs" not in printed
    assert "The corpus differs" in render(findings | {"ace": False}, [])
    assert [path.read_bytes()[1:4] for path in folder.glob("*.png")] == [b"PNG"] * 4


def test_table_2_reads_the_newswire(ace):
    title, corpus = table_corpus(2, ace, ace)
    assert (title, [document.genre for document in corpus.documents]) == ("ACE NW", ["nw"] * SIZES["nw"])


def test_the_analyses_agree_with_the_table(table1):
    findings = table1[1]
    ours, maxent = (findings["systems"][name]["muc"] for name in (FOCUS, "Maxent"))
    assert findings["differences"]["muc"][FOCUS]["Maxent"]["value"] == pytest.approx(
        ours["f1"] - maxent["f1"]
    )
    assert {point["value"]: point["muc"] for point in findings["curves"]["min_support"][FOCUS]}[32] == ours
    assert findings["curves"]["training_share"]["Maxent"][-1]["muc"] == maxent
    recalls = [point["muc"]["recall"] for point in findings["curves"]["r"][FOCUS]]
    assert recalls[0] > recalls[-1]
    for band in findings["long_tail"].values():
        assert sum(band["errors"][FOCUS]["SVM"].values()) <= band["pairs"] >= band["positives"]


def test_a_trial_matches_evaluate_and_tunes_on_training_documents_alone(sample):
    split = plan_folds([sample], SETTINGS)[0][0]
    others = tuple(replace(document, chains=document.chains[1:]) for document in split.test[1:])
    documents = [*sample.documents, *others]
    readings = dict(zip(documents, read_all(documents, SETTINGS), strict=True))
    trial, other = (
        run_trial(SETTINGS, Policy("head", True), Split("0", split.train, test), readings)
        for test in (split.test, others)
    )
    assert (trial.fingerprint, trial.r) == (other.fingerprint, other.r)
    evaluated = idgen.evaluate(sample, config="paper", only_folds=[0])
    assert summarise(trial.chains[FOCUS])["conll"] == evaluated["conll"]


def instances(codes, labels):
    values = (("a", "b", "c"),) * 2
    return Instances(("A x", "B x"), values, codes, labels, np.ones(len(codes)), *np.zeros((3, len(codes))))


def test_merging_equal_instances_leaves_maxent_as_it_is():
    random = np.random.default_rng(0)
    codes = random.integers(3, size=(600, 2), dtype=np.uint8)
    labels, points = random.random(600) < codes[:, 0] / 3, np.eye(3)[codes].reshape(-1, 6)
    expected = LogisticRegression(tol=1e-8).fit(points, labels).predict_proba(points)[:, 1]
    assert fitter("Maxent", SETTINGS)(instances(codes, labels)).shares(codes) == pytest.approx(
        expected, abs=2e-3
    )


@pytest.mark.parametrize("system", BASELINES)
def test_a_baseline_learns_a_rule_and_copes_with_one_class(system):
    codes, fit = np.random.default_rng(0).integers(3, size=(600, 2), dtype=np.uint8), fitter(system, SETTINGS)
    labels = codes[:, 1] == 2
    assert ((fit(instances(codes, labels)).shares(codes) > 0.5) == labels).all()
    assert (fit(instances(codes, np.ones(600))).shares(codes) == 1).all()


def test_missing_corpora_get_a_remedy(tmp_path):
    result = CliRunner().invoke(main, ["--corpora", tmp_path])
    assert result.exit_code == 1
    assert "make data" in result.stderr
