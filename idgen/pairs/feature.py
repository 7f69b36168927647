"""The table of features. A stored library names its features, so a feature's meaning never changes."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from idgen.errors import ConfigError
from idgen.mentions.table import Column
from idgen.pairs.candidates import Pairs

Compute = Callable[[Pairs], np.ndarray]
YES_NO = ("no", "yes")


@dataclass(frozen=True)
class Feature:
    name: str
    group: str
    values: tuple[str, ...]
    compute: Compute

    def __call__(self, pairs: Pairs) -> np.ndarray:
        if self.name not in pairs.computed:
            pairs.computed[self.name] = self.compute(pairs).astype(np.uint8)
        return pairs.computed[self.name]

    def has(self, pairs: Pairs, *values: str) -> np.ndarray:
        return _are_among(self.values, values).take(self(pairs))


@cache
def _are_among(values: tuple[str, ...], wanted: tuple[str, ...]) -> np.ndarray:
    return np.array([value in wanted for value in values])


FEATURES: dict[str, Feature] = {}
MENTION_FEATURES: dict[str, tuple[str, Column]] = {}


def feature(name: str, group: str, values: Sequence[str]) -> Callable[[Compute], Feature]:
    def register(compute: Compute) -> Feature:
        FEATURES[name] = Feature(name, group, tuple(values), compute)
        return FEATURES[name]

    return register


def mention_feature(name: str, group: str, values: Sequence[str], column: Column) -> None:
    """Register "A name" and "B name"."""
    MENTION_FEATURES[name] = (group, column)
    feature(f"A {name}", group, values)(lambda pairs: pairs.table[column][pairs.a])
    feature(f"B {name}", group, values)(lambda pairs: pairs.table[column][pairs.b])


def first_that_holds(*conditions: np.ndarray) -> np.ndarray:
    """1 where the first condition holds, else 2 where the second does, and so on; 0 where none."""
    codes = np.zeros(len(conditions[0]), np.uint8)
    for code in range(len(conditions), 0, -1):
        np.copyto(codes, code, where=conditions[code - 1])
    return codes


def bucket(counts: np.ndarray, *limits: int) -> np.ndarray:
    """The index of the first limit that each count does not pass."""
    return _buckets(limits).take(counts, mode="clip")


@cache
def _buckets(limits: tuple[int, ...]) -> np.ndarray:
    return np.searchsorted(limits, np.arange(limits[-1] + 2)).astype(np.uint8)


def features_named(names: Sequence[str]) -> list[Feature]:
    for name in names:
        if name not in FEATURES:
            close = difflib.get_close_matches(name, FEATURES, 1)
            remedy = f'did you mean "{close[0]}"?' if close else "docs/configuration.md lists the features"
            raise ConfigError(f'pairs.features: unknown feature "{name}"; {remedy}')
    return [FEATURES[name] for name in names]


def encode(pairs: Pairs, features: Sequence[Feature]) -> np.ndarray:
    """One row of value codes a pair."""
    return np.array([feature(pairs) for feature in features]).T.copy()
