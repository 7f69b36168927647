"""Retrieving instances by point, and counting how many of a set have each point."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from idgen.engine.grouping import BLOCK_ROWS, blocks, distinct, often_repeated, row_keys, runs
from idgen.engine.instances import Instances

LARGE_SET = 1024  # rows from which a set is counted alone, through bundles
_BUNDLE_BITS = 9


class _Bundles(NamedTuple):
    """Neighbouring features and the label as one joint value, so that one count serves them all."""

    cells: np.ndarray  # [row, bundle]
    size: int
    sources: np.ndarray  # cell `sources[i]` adds to bin `targets[i]` of a histogram
    targets: np.ndarray


class PointTable:
    """The instances, equal ones merged. Points are numbered feature by feature.

    A histogram has shape [2, points]: the weight of the negatives and of the positives with each point.
    """

    def __init__(self, instances: Instances, *, keep_documents: bool) -> None:
        self.sizes = instances.sizes
        self.offsets = np.cumsum(self.sizes) - self.sizes
        self.width = int(self.sizes.sum())
        self.feature_of = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.code_of = (np.arange(self.width) - self.offsets[self.feature_of]).astype(np.uint8)

        if not instances.weights.all():
            instances = instances.select(instances.weights > 0)
        self._weights = _exactly_summable(instances.weights)
        if often_repeated(instances.codes, self.sizes):
            keys = 2 * row_keys(instances.codes, self.sizes) + instances.labels
            if keep_documents:
                keys = distinct(keys)[1] << 32 | instances.documents
            examples, groups = distinct(keys)
            instances = instances.select(examples)
            self._weights = np.bincount(groups, self._weights)
        self._instances = instances
        self._labels = instances.labels.astype(np.uint8)
        self._columns = _contiguous(instances.codes, "F").T
        self.all_rows = np.arange(len(instances))

    def having(self, point: int, rows: np.ndarray) -> np.ndarray:
        """A mask over `rows`."""
        column = self._columns[self.feature_of[point]]
        return (column if len(rows) == len(column) else column.take(rows)) == self.code_of[point]

    def value_counts(self, feature: int) -> np.ndarray:
        return np.bincount(self._columns[feature], minlength=self.sizes[feature])

    def spans_documents(self, rows: np.ndarray, number: int) -> bool:
        documents = self._instances.documents
        sample = rows[:: 1 + len(rows) // (4 * number)]
        return any(len(set(documents.take(part).tolist())) >= number for part in (sample, rows))

    def class_weights(self, row_sets: list[np.ndarray]) -> np.ndarray:
        """The weight of the negatives and of the positives in each set."""
        rows = np.concatenate(row_sets)
        bins = self._class_bins(row_sets, rows)
        return np.bincount(bins, self._weights.take(rows), 2 * len(row_sets)).reshape(-1, 2)

    def histograms(self, row_sets: list[np.ndarray]) -> np.ndarray:
        result = np.empty((len(row_sets), 2, self.width))
        small = []
        for index, rows in enumerate(row_sets):
            if len(rows) >= LARGE_SET:
                result[index] = self._count_large(rows)
            else:
                small.append(index)
        for run in runs((len(row_sets[index]) for index in small), BLOCK_ROWS):
            result[small[run]] = self._count_small([row_sets[index] for index in small[run]])
        return result

    def _class_bins(self, row_sets: list[np.ndarray], rows: np.ndarray) -> np.ndarray:
        starts = np.repeat(2 * np.arange(len(row_sets)), [len(part) for part in row_sets])
        return starts + self._labels.take(rows)

    def _count_small(self, row_sets: list[np.ndarray]) -> np.ndarray:
        rows = np.concatenate(row_sets)
        bins = self._class_bins(row_sets, rows)[:, None] * self.width + self.offsets
        bins += self._codes.take(rows, axis=0)
        return self._add_up(bins, rows, 2 * self.width * len(row_sets)).reshape(-1, 2, self.width)

    def _count_large(self, rows: np.ndarray) -> np.ndarray:
        cells, size, sources, targets = self._bundles
        usual_weight, is_usual = self._usual_weight
        mask = is_usual.take(rows)
        usual, rows = rows.compress(mask), rows.compress(~mask)
        counts = np.zeros(size, np.intp)
        for block in blocks(len(usual)):
            counts += np.bincount(cells.take(usual[block], axis=0).ravel(), minlength=size)
        joint = counts * usual_weight
        for block in blocks(len(rows)):
            joint += self._add_up(cells.take(rows[block], axis=0), rows[block], size)
        return np.bincount(targets, joint.take(sources), 2 * self.width).reshape(2, self.width)

    def _add_up(self, bins: np.ndarray, rows: np.ndarray, size: int) -> np.ndarray:
        return np.bincount(bins.ravel(), self._weights.take(rows).repeat(bins.shape[1]), size)

    @cached_property
    def _usual_weight(self) -> tuple[float, np.ndarray]:
        """The likeliest weight and the rows that have it, which can be counted without looking theirs up."""
        sample = np.sort(self._weights[:: 1 + len(self._weights) // BLOCK_ROWS])
        weight = float(sample[len(sample) // 2])
        return weight, self._weights == weight

    @cached_property
    def _codes(self) -> np.ndarray:
        return _contiguous(self._instances.codes, "C")

    @cached_property
    def _bundles(self) -> _Bundles:
        groups = list(runs((math.ceil(16 * math.log2(size)) for size in self.sizes), 16 * _BUNDLE_BITS))
        dtype = np.min_scalar_type(len(groups) << (_BUNDLE_BITS + 1))
        cells = np.empty((len(groups), len(self._labels)), dtype)
        size, sources, targets = 0, [], []
        for joint, group in zip(cells, groups, strict=True):
            sizes = self.sizes[group].tolist()
            joint[:] = self._labels
            for column, values in zip(self._columns[group], sizes, strict=True):
                joint *= values
                joint += column
            joint += size
            label, *codes = np.indices((2, *sizes)).reshape(len(sizes) + 1, -1)
            for offset, code in zip(self.offsets[group], codes, strict=True):
                sources.append(size + np.arange(len(label)))
                targets.append(label * self.width + offset + code)
            size += len(label)
        return _Bundles(_contiguous(cells.T, "C"), size, np.concatenate(sources), np.concatenate(targets))


def _exactly_summable(weights: np.ndarray) -> np.ndarray:
    """Weights on a grid so fine that it hardly moves them, on which no sum or difference is ever rounded.

    Counts then do not depend on the order or the way in which they were made.
    """
    exact = weights.astype(np.float64)
    unit = 2.0 ** (math.frexp(exact.sum())[1] - 52)
    return np.ceil(exact / unit) * unit


def _contiguous(matrix: np.ndarray, order: str) -> np.ndarray:
    """As np.asarray with an order, but block by block, which is several times as fast on a tall matrix."""
    if matrix.flags.c_contiguous if order == "C" else matrix.flags.f_contiguous:
        return matrix
    result = np.empty(matrix.shape, matrix.dtype, order="C" if order == "C" else "F")
    for block in blocks(len(matrix)):
        result[block] = matrix[block]
    return result
