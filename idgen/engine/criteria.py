"""The criteria that pick a point. Each scores many points at once, and the highest score wins."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

# Scores this close, relative to their size, are a tie: rounding must never pick the point.
TOLERANCE = 1e-9


class Retrievals(NamedTuple):
    """Weighted counts, one entry a point: what it retrieves, and the rest of the reference set."""

    positives: np.ndarray
    negatives: np.ndarray
    other_positives: np.ndarray
    other_negatives: np.ndarray


def min_info_entropy(sets: Retrievals) -> np.ndarray:
    """By the paper's formula 4, which orders sets as their entropy does."""
    return np.abs(sets.positives - sets.negatives) / (sets.positives + sets.negatives)


def max_inst_amount(sets: Retrievals) -> np.ndarray:
    return sets.positives + sets.negatives


def min_inst_amount(sets: Retrievals) -> np.ndarray:
    return -max_inst_amount(sets)


def max_posinst_amount(sets: Retrievals) -> np.ndarray:
    return sets.positives


def max_posinst_ratio(sets: Retrievals) -> np.ndarray:
    return sets.positives / (sets.positives + sets.negatives)


def max_gain(sets: Retrievals) -> np.ndarray:
    """The log-likelihood ratio, in nats, of a positive share for each side against one for both."""
    positives = sets.positives + sets.other_positives
    negatives = sets.negatives + sets.other_negatives

    def side(positive: np.ndarray, negative: np.ndarray) -> np.ndarray:
        part = (positive + negative) / (positives + negatives)
        return _surprise(positive, part * positives) + _surprise(negative, part * negatives)

    return side(sets.positives, sets.negatives) + side(sets.other_positives, sets.other_negatives)


def _surprise(observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    return observed * np.log(np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0))


CRITERIA: dict[str, Callable[[Retrievals], np.ndarray]] = {
    "min_info_entropy": min_info_entropy,
    "max_inst_amount": max_inst_amount,
    "min_inst_amount": min_inst_amount,
    "max_posinst_amount": max_posinst_amount,
    "max_posinst_ratio": max_posinst_ratio,
    "max_gain": max_gain,
}
