"""MUC, B3, CEAF, BLANC, LEA and mention detection, for documents and corpora."""

from collections.abc import Collection, Iterable
from itertools import chain, count
from statistics import fmean
from typing import Any

from idgen.document import Document
from idgen.errors import ConfigError
from idgen.metrics.alignment import align_response
from idgen.metrics.clusters import TALLIES, Comparison
from idgen.metrics.counts import Counts, total
from idgen.metrics.matching import match_mentions, scored_chains

ALL = ("muc", "b3", "ceafm", "ceafe", "blanc", "lea", "mentions")
CONLL = ("muc", "b3", "ceafe")


def count_document(
    key: Document,
    response: Document,
    *,
    match: str = "exact",
    singletons: bool,
    metrics: Collection[str] = ALL,
) -> Counts:
    """Without `singletons`, both sides lose theirs before mentions are matched."""
    if unknown := [metric for metric in metrics if metric not in ALL]:
        raise ConfigError(f'unknown metric "{unknown[0]}"; choose from {", ".join(ALL)}')
    gold = scored_chains(key, singletons=singletons)
    found = scored_chains(align_response(key, response), singletons=singletons)
    matched = match_mentions(chain(*gold), chain(*found), match)
    fresh = count()
    numbers = {mention.span: next(fresh) for mention in chain(*gold)}
    found_numbers = {span: numbers[other] for span, other in matched.items()}
    sides = Comparison(
        [{numbers[mention.span] for mention in mentions} for mentions in gold],
        [{found_numbers.get(mention.span, next(fresh)) for mention in mentions} for mentions in found],
    )
    return Counts.of({name: tally(sides) for name, tally in TALLIES.items() if _metric(name) in metrics})


def summarise(counts: Iterable[Counts]) -> dict[str, Any]:
    """Precision, recall and F1 of each metric that was counted, and `conll` if its three were."""
    summed = total(counts, list(TALLIES))
    scores: dict[str, Any] = {
        metric: _blanc(summed) if metric == "blanc" else summed[metric].scores()
        for metric in dict.fromkeys(map(_metric, summed.names))
    }
    if all(metric in scores for metric in CONLL):
        scores["conll"] = fmean(scores[metric]["f1"] for metric in CONLL)
    return scores


def _metric(tally_name: str) -> str:
    return tally_name.partition(".")[0]


def _blanc(summed: Counts) -> dict[str, float]:
    """The mean over the kinds of pair that the key has."""
    halves = [summed["blanc.together"], summed["blanc.apart"]]
    scores = [half.scores() for half in halves if half.gold] or [halves[0].scores()]
    return {name: fmean(half[name] for half in scores) for name in scores[0]}
