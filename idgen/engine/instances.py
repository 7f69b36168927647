"""Labelled pairs of mentions, as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

ARRAY_TYPES: dict[str, type] = {
    "codes": np.uint8,
    "labels": np.bool_,
    "weights": np.float32,
    "documents": np.int32,
    "antecedents": np.int32,
    "anaphors": np.int32,
}


@dataclass(frozen=True, eq=False)
class Instances:
    """One row a pair. Row `i` has the value `values[f][codes[i, f]]` of feature `f`."""

    features: tuple[str, ...]
    values: tuple[tuple[str, ...], ...]
    codes: np.ndarray
    labels: np.ndarray
    weights: np.ndarray  # what each instance counts for
    documents: np.ndarray  # indices into Library.documents
    antecedents: np.ndarray  # rows of the library's mention table
    anaphors: np.ndarray

    def __post_init__(self) -> None:
        if not self.features or len(self.features) != len(self.values):
            raise ValueError("there must be at least one feature, and one set of values for each")
        if not all(1 <= len(values) <= 256 for values in self.values):
            raise ValueError("a feature must have from 1 to 256 values")
        check_codes(np.asarray(self.codes), self.sizes)
        for name, dtype in ARRAY_TYPES.items():
            array: np.ndarray = np.asarray(getattr(self, name), dtype=dtype)
            object.__setattr__(self, name, array)
            if name != "codes" and array.shape != (len(self.codes),):
                raise ValueError(f"{name} has shape {array.shape}, for {len(self.codes)} instances")
        if not (np.isfinite(self.weights) & (self.weights >= 0)).all():
            raise ValueError("weights must be finite and not negative")

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def sizes(self) -> np.ndarray:
        """How many values each feature has."""
        return np.array([len(values) for values in self.values])

    def point(self, feature: int, code: int) -> str:
        """A generalization point in the paper's notation, such as "AB gender: same"."""
        return f"{self.features[feature]}: {self.values[feature][code]}"

    def select(self, rows: ArrayLike | slice) -> "Instances":
        """The instances at these indices, or under this mask."""
        return replace(self, **{name: getattr(self, name)[rows] for name in ARRAY_TYPES})


def concatenate(parts: Iterable[Instances]) -> Instances:
    """Join instances with the same features. Their document and mention indices are kept as they are."""
    first, *rest = parts
    if any((part.features, part.values) != (first.features, first.values) for part in rest):
        raise ValueError("instances with different features cannot be joined")
    arrays = {name: np.concatenate([getattr(part, name) for part in (first, *rest)]) for name in ARRAY_TYPES}
    return Instances(first.features, first.values, **arrays)


def check_codes(codes: np.ndarray, sizes: np.ndarray) -> None:
    if codes.ndim != 2 or codes.shape[1] != len(sizes):
        raise ValueError(f"codes have shape {codes.shape}, for {len(sizes)} features")
    if codes.size and (codes.min() < 0 or (codes > (sizes - 1).astype(np.uint8)).any()):
        raise ValueError("a code lies outside its feature's values")
