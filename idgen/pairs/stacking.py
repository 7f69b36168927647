"""The pairs of several short texts as one set. On a sentence, NumPy's time is all in its calls."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from idgen.mentions.table import TableStack
from idgen.pairs.candidates import Pairs


def stacked(parts: Sequence[Pairs]) -> Pairs:
    stack = TableStack([pairs.table for pairs in parts])
    shifts = np.repeat(starts_of(parts), list(map(len, parts)))
    a, b = np.concatenate([pairs.a for pairs in parts]), np.concatenate([pairs.b for pairs in parts])
    return Pairs(stack, a + shifts, b + shifts)


def starts_of(parts: Sequence[Pairs]) -> list[int]:
    """The number that each document's first mention has in their stack."""
    return list(accumulate((len(pairs.table) for pairs in parts[:-1]), initial=0))


def rows_of(parts: Sequence[Pairs]) -> Iterator[slice]:
    """Where each part lies in their stack."""
    return (slice(*edges) for edges in pairwise(accumulate(map(len, parts), initial=0)))


def hand_back(whole: Pairs, parts: Sequence[Pairs]) -> None:
    """Give each part the features that were computed for their stack."""
    for pairs, rows in zip(parts, rows_of(parts), strict=True):
        pairs.computed.update({name: values[rows] for name, values in whole.computed.items()})
