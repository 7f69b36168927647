"""GAP's scores: F1 on pairs of a pronoun and a name, overall and by the pronoun's gender."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from idgen.document import Document, Span
from idgen.formats.corpora import gap_response
from idgen.metrics.alignment import align_response
from idgen.metrics.bootstrap import Statistic, bootstrap
from idgen.metrics.counts import Counts, total
from idgen.metrics.words import FEMININE, MASCULINE, head_of

_GENDERS = {"masculine": MASCULINE, "feminine": FEMININE}
_GROUPS = ("overall", *_GENDERS)


def count_gap(key: Document, response: Document) -> Counts:
    response = align_response(key, response)
    tallies = {group: np.zeros(4) for group in _GROUPS}
    for judgement in key.judgements:
        chosen = is_chosen(judgement.pronoun, judgement.name, response)
        right = chosen and judgement.corefer
        pronoun = key.text[slice(*judgement.pronoun)].lower()
        for group in ["overall", *(gender for gender, words in _GENDERS.items() if pronoun in words)]:
            tallies[group] += (right, judgement.corefer, right, chosen)
    return Counts.of(tallies)


def summarise_gap(counts: Iterable[Counts], seed: int = 0) -> dict[str, Any]:
    """`ratio` is feminine F1 over masculine. It and its 95% interval are None when masculine F1 is 0."""
    documents = list(counts)
    summed = total(documents, _GROUPS)
    scores: dict[str, Any] = {group: summed[group].scores() for group in _GROUPS}
    if not scores["masculine"]["f1"]:
        return scores | {"ratio": None, "ratio_interval": None}
    ratio, low, high = bootstrap(documents, gender_ratio, seed)
    return scores | {"ratio": ratio, "ratio_interval": [low, high] if len(documents) > 1 else None}


def overall(name: str) -> Statistic:
    """Precision, recall or F1, over the pronouns of every gender."""
    return lambda counts: total(counts, _GROUPS)["overall"].scores()[name]


def is_chosen(pronoun: Span, name: Span, response: Document) -> bool:
    """Whether a mention in the pronoun's chain has its head inside the name, or the response says so."""
    if response.format == gap_response.FORMAT:
        return any(j.corefer for j in response.judgements if (j.pronoun, j.name) == (pronoun, name))
    start, end = name
    return any(
        start <= head[0] and head[1] <= end
        for chain in response.chains
        if any(mention.span == pronoun for mention in chain.mentions)
        for head in map(head_of, chain.mentions)
    )


def gender_ratio(counts: list[Counts]) -> float:
    summed = total(counts, _GROUPS)
    masculine, feminine = (summed[gender].scores()["f1"] for gender in _GENDERS)
    return feminine / masculine if masculine else math.nan
