import json
from dataclasses import replace

import pytest

from idgen.document import Judgement, Rewrite
from idgen.evaluation.scoreboard import measures
from tests.metrics.samples import document_of, span_of

TALE = "#begin document {}\nMaria\t(1)\nlost\t-\nher\t(1)\nkeys\t-\n.\t-\n#end document\n"


def values(measured):
    return {name: [measure.statistic(list(c)) for c in measure.counts] for name, measure in measured.items()}


def resolving_as(*chains):
    def resolve(documents):
        assert not any(d.labelled or d.chains or d.judgements or d.tokens for d in documents)
        return [document_of(document.text, *chains) for document in documents]

    return resolve


def test_mentions_that_the_key_does_not_mark_are_cut_from_the_response():
    key = document_of("Old Ana ran a shop; she sold it.", ["Old Ana", "she"], labelled=True)
    measured = measures.chains_on_gold_mentions([key], resolving_as(["Ana", "she"], ["a shop", "it"]))
    assert values(measured)["conll_on_gold_mentions"] == [1]


def test_a_key_that_marks_only_people_judges_only_their_rewrites():
    key = document_of("Ana ran a shop; she sold it.", ["Ana", "she"], labelled=True)
    rewrites = (Rewrite(16, 19, "Ana", (0, 3)), Rewrite(25, 27, "a shop", (8, 14)))
    measured = measures.chains_on_gold_mentions([key], lambda _: [replace(key, rewrites=rewrites)])
    assert values(measured)["rewrite_judged_precision"] == values(measured)["rewrite_judged_coverage"] == [1]


def test_a_transcripts_labels_are_not_scored():
    key = document_of("I lost my keys.", ["I", "my"], sentences=((0, 15),), speakers=("Ana",), labelled=True)

    def resolve(documents):
        return [document_of(d.text, ["I", "my"] if d.speakers else ["Ana", "I", "my"]) for d in documents]

    assert values(measures.transcripts([key], resolve))["difference"] == [1, 1]


def test_stereotypes_are_scored_apart():
    text = "The pilot met the cook, and she left."
    keys = [
        replace(document_of(text), judgements=(Judgement(span_of(text, "she"), span_of(text, name), True),))
        for name in ("the cook", "The pilot")
    ]
    measured = values(measures.stereotypes(keys, resolving_as(["the cook", "she"])))
    assert measured == {"pro": [1], "anti": [0], "gap": [1, 0], "mean": [0.5]}


def test_the_sets_that_are_present_are_scored(run, tmp_path):
    for path, names in (("ontogum/dev/a.conll", "ab"), ("measure/fantasycoref-dev.conll", "c")):
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text("".join(map(TALE.format, names)))
    figures = json.loads(run("scoreboard", "--corpora", tmp_path, "--json").stdout)
    assert list(figures["sets"]) == ["ontogum", "fantasycoref", "mean", "transcripts"]
    assert figures["sets"]["ontogum"]["measures"]["conll"] == {"value": 1, "interval": [1, 1]}
    assert figures["sets"]["fantasycoref"]["measures"]["conll"] == {"value": 1, "interval": None}
    assert "gap" in figures["absent"]
    assert "tuning" not in figures["absent"]
    assert "100.0   100.0 to 100.0" in run("scoreboard", "--corpora", tmp_path, "--only", "ontogum").stdout


@pytest.mark.parametrize(
    ("only", "message"), [("gap", "lacks gap/gap-validation.tsv"), ("gapp", "unknown set")]
)
def test_a_set_that_cannot_be_run_is_an_error(run, tmp_path, only, message):
    result = run("scoreboard", "--corpora", tmp_path, "--only", only)
    assert result.exit_code == 1
    assert message in result.stderr
