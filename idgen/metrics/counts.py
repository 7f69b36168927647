"""Numerators and denominators, which add up over documents and are divided last."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Tally(NamedTuple):
    recalled: float
    gold: float
    right: float
    made: float

    def scores(self) -> dict[str, float]:
        precision, recall = _ratio(self.right, self.made), _ratio(self.recalled, self.gold)
        f1 = _ratio(2 * precision * recall, precision + recall)
        return {"precision": precision, "recall": recall, "f1": f1}


@dataclass(frozen=True, eq=False)
class Counts:
    """Named tallies: row `i` of `values` holds the four numbers of `names[i]`."""

    names: tuple[str, ...]
    values: np.ndarray

    @classmethod
    def of(cls, tallies: Mapping[str, Sequence[float] | np.ndarray]) -> "Counts":
        return cls(tuple(tallies), np.array(list(tallies.values()), np.float64).reshape(-1, 4))

    def __getitem__(self, name: str) -> Tally:
        return Tally(*self.values[self.names.index(name)].tolist())

    def __add__(self, other: "Counts") -> "Counts":
        return total([self, other], self.names)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and self.names == other.names and (self.values == other.values).all()


def stacked(counts: Sequence[Counts]) -> np.ndarray:
    """[document, name, 4]."""
    if len({part.names for part in counts}) > 1:
        raise ValueError("counts of different metrics cannot be added")
    return np.stack([part.values for part in counts])


def total(counts: Iterable[Counts], names_if_empty: Sequence[str]) -> Counts:
    parts = list(counts) or [Counts.of(dict.fromkeys(names_if_empty, (0, 0, 0, 0)))]
    return Counts(parts[0].names, stacked(parts).sum(axis=0))


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0
