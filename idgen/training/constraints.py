"""Measuring every rule and bar on the training documents. Only those that earn it stay hard."""

from collections.abc import Mapping, Sequence

import numpy as np

from idgen.config import load_config
from idgen.engine import load_library
from idgen.linking.chains import CLASHES
from idgen.mentions.table import MentionTable
from idgen.pairs import candidate_blocks
from idgen.pairs.grammar import BARS, RULES, holds
from idgen.training.examples import JUDGED_PAIRS, Example, label_pairs

HARD_PRECISION, ENOUGH_CASES = 0.97, 30
_SMALL_CORPUS = 20_000  # mentions; where it has too few cases, the packaged library's counts stand in


def count_constraints(labelled: Sequence[tuple[Example, MentionTable]], window: int) -> dict[str, np.ndarray]:
    """How often each was right, and how often it applied. A case is an anaphor.

    A rule is right if its closest pair corefers, and a bar if none of its pairs does.
    """
    tests = RULES | BARS | CLASHES
    counts = {name: np.zeros(2, np.int64) for name in tests}
    for example, table in labelled:
        for pairs in candidate_blocks(table, window) if example.scheme != JUDGED_PAIRS else ():
            labels, known = label_pairs(example, pairs)
            for name, test in tests.items():
                rows = np.flatnonzero(holds(name, test, pairs) & known)
                if len(rows):
                    starts = pairs.take_plain(rows).groups()[0]
                    right = (
                        labels[rows[starts]]
                        if name in RULES
                        else ~np.logical_or.reduceat(labels[rows], starts)
                    )
                    counts[name] += (right.sum(), len(right))
    if sum(len(table) for _, table in labelled) < _SMALL_CORPUS:
        packaged = load_library(load_config("default").library_path).parts["rules"]
        counts |= {
            name: packaged[name] for name, own in counts.items() if own[1] < ENOUGH_CASES and name in packaged
        }
    return counts


def hard_constraints(counts: Mapping[str, np.ndarray]) -> list[str]:
    return [
        name
        for name, (right, cases) in counts.items()
        if cases >= ENOUGH_CASES and right >= HARD_PRECISION * cases
    ]
