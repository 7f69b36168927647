"""95% intervals, by resampling documents."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from idgen.metrics.counts import Counts, stacked

# Scores a list of counts by their sum, as `lambda counts: summarise(counts)["conll"]` does.
Statistic = Callable[[list[Counts]], float]

RESAMPLES = 1000


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def bootstrap(counts: Sequence[Counts], statistic: Statistic, seed: int = 0) -> Interval:
    """The statistic, with its interval. Resamples on which it is NaN are left out."""
    return _interval(_resampled(counts, statistic, seed))


def paired_bootstrap(
    counts_a: Sequence[Counts], counts_b: Sequence[Counts], statistic: Statistic, seed: int = 0
) -> Interval:
    """System A's statistic less system B's. Both list the same documents in the same order."""
    if len(counts_a) != len(counts_b):
        raise ValueError(f"one system has {len(counts_a)} documents and the other {len(counts_b)}")
    return _interval(_resampled(counts_a, statistic, seed) - _resampled(counts_b, statistic, seed))


def mean_bootstrap(corpora: Sequence[Sequence[Counts]], statistic: Statistic, seed: int = 0) -> Interval:
    """The mean of the statistic over corpora, each resampled by itself."""
    return _interval(np.mean([_resampled(c, statistic, seed + n) for n, c in enumerate(corpora)], axis=0))


def _resampled(counts: Sequence[Counts], statistic: Statistic, seed: int) -> np.ndarray:
    """The statistic on all the documents, then on each resample. One seed always draws the same ones."""
    if not counts:
        raise ValueError("there are no documents to resample")
    values, rng = stacked(counts), np.random.default_rng(seed)
    sums = [values.sum(axis=0)]
    sums += [values[rng.integers(len(counts), size=len(counts))].sum(axis=0) for _ in range(RESAMPLES)]
    return np.array([statistic([Counts(counts[0].names, summed)]) for summed in sums])


def _interval(results: np.ndarray) -> Interval:
    if np.isnan(results[0]):
        return Interval(np.nan, np.nan, np.nan)
    low, high = np.nanpercentile(results, [2.5, 97.5])
    return Interval(float(results[0]), float(low), float(high))
