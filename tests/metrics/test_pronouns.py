from dataclasses import replace

import pytest

from idgen.document import Chain, Judgement, Rewrite
from idgen.metrics import (
    count_descriptions,
    count_gap,
    count_links,
    count_rewrites,
    judge_rewrites,
    summarise_gap,
    summarise_links,
    summarise_rewrites,
)
from tests.metrics.samples import document_of, span_of

TEXT = "Ana Ruiz's lawyer, who won, met Bo. Then she thanked him for his help. They left; we saw them."
KEY = document_of(
    TEXT,
    ["*Ana* Ruiz's", "she"],
    ["Ana Ruiz's *lawyer*, who won"],
    ["Bo", "him", "his"],
    ["They", "them"],
)


def rewritten(pronoun, source, *chains):
    rewrite = Rewrite(*span_of(TEXT, pronoun), source, span_of(TEXT, source))
    return document_of(TEXT, *chains, rewrites=(rewrite,))


@pytest.mark.parametrize(
    ("response", "right"),
    [
        (rewritten("she", "Ana Ruiz", ["Ana *Ruiz*'s", "she"]), True),
        (rewritten("she", "Ana Ruiz", ["Ana Ruiz's *lawyer*"]), True),
        (
            rewritten("she", "Ana Ruiz's lawyer", ["Ana *Ruiz*'s"], ["Ana Ruiz's *lawyer*, who won", "she"]),
            False,
        ),
        (rewritten("him", "Bo"), True),
        (rewritten("him", "Ana Ruiz"), False),
        (rewritten("we", "help"), False),
    ],
)
def test_a_rewrite_is_judged_by_its_heads(response, right):
    assert judge_rewrites(KEY, response) == [right]


def test_coverage_leaves_out_chains_of_pronouns_alone():
    counts = [count_rewrites(KEY, rewritten(pronoun, "Bo")) for pronoun in ("him", "she")]
    assert summarise_rewrites(counts) == {
        "precision": 1 / 2,
        "coverage": 1 / 6,
        "right": 1,
        "made": 2,
        "pronouns": 6,
        "judged_precision": 1 / 2,
        "judged_coverage": 1 / 6,
    }
    assert summarise_rewrites([])["precision"] == 0


def test_links_are_counted_by_kind():
    response = document_of(TEXT, ["Ana Ruiz's", "Bo", "him", "his"], ["They", "we"])
    result = summarise_links([count_links(KEY, response)])
    assert {kind: (row["anaphors"], row["right"], row["made"]) for kind, row in result.items()} == {
        "name": (0, 0, 1),
        "nominal": (0, 0, 0),
        "pronoun": (4, 2, 3),
    }


def test_recorded_antecedents_are_the_links():
    response = document_of(TEXT, ["Ana Ruiz's", "Bo", "she"])
    first, *rest = response.chains[0].mentions
    chain = Chain((first, *(replace(mention, antecedent=0) for mention in rest)))
    assert count_links(KEY, response)["pronoun"].right == 0
    assert count_links(KEY, replace(response, chains=(chain,)))["pronoun"].right == 1


def gap_counts(pronoun, answer, *chain):
    judgements = [
        Judgement(span_of(TEXT, pronoun), span_of(TEXT, n), n == answer) for n in ("Ana Ruiz", "Bo")
    ]
    return count_gap(document_of(TEXT, judgements=tuple(judgements)), document_of(TEXT, [*chain, pronoun]))


def test_gap_chooses_a_name_by_the_head_inside_it():
    assert gap_counts("she", "Ana Ruiz", "Ana *Ruiz*'s")["feminine"] == (1, 1, 1, 1)
    assert gap_counts("she", "Ana Ruiz", "Ana Ruiz's *lawyer*")["feminine"] == (0, 1, 0, 0)
    assert gap_counts("him", "Bo", "Ruiz", "Bo")["masculine"] == (1, 1, 1, 2)


def test_gap_gives_the_gender_ratio_with_its_interval():
    feminine = [gap_counts("she", "Ana Ruiz", name) for name in ("Ana", "Bo")] * 10
    result = summarise_gap([*feminine, *[gap_counts("him", "Bo", "Bo")] * 20])
    assert (result["overall"]["f1"], result["ratio"]) == (0.75, 0.5)
    assert result["ratio_interval"][0] < 0.5 < result["ratio_interval"][1] < 1
    assert summarise_gap(feminine)["ratio"] is summarise_gap([])["ratio"] is None


def test_judged_rewrites_forgive_a_split_chain_and_skip_unmarked_pronouns():
    text = "Dr Orr's van came. Then Orr rang, and she left. It rained. Bo waved at her."
    key = document_of(text, ["Dr Orr's", "she", "her"], ["Orr rang"], ["Bo"])
    sources = {"she": (24, 27), "It": span_of(text, "van"), "her": span_of(text, "Bo")}
    rewrites = tuple(Rewrite(*span_of(text, word), "", source) for word, source in sources.items())
    scores = summarise_rewrites([count_rewrites(key, replace(key, chains=(), rewrites=rewrites))])
    assert (scores["precision"], scores["judged_precision"], scores["judged_coverage"]) == (0, 1 / 2, 1 / 2)


def test_short_descriptions_are_counted_where_the_name_lacks_their_head():
    text = (
        "Orr Bank and Vela met: the bank, the lender, this carmaker, the Ohio firm, the deal, the old rival."
    )
    key = document_of(
        text, ["Orr Bank", "the bank", "the lender"], ["Vela", "this carmaker", "the Ohio firm"], ["the deal"]
    )
    response = document_of(
        text,
        ["Orr Bank", "the bank", "lender", "this carmaker", "the deal", "the old rival"],
        ["Vela", "firm"],
    )
    assert count_descriptions(key, response)["descriptions"] == (1, 2, 1, 3)
