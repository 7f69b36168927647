"""Grouping rows of codes: equal rows together, and work into batches of bounded size."""

from collections.abc import Iterable, Iterator

import numpy as np

BLOCK_ROWS = 4096  # temporaries of this many rows stay in the processor's cache
_SAMPLE_ROWS = 8192


def blocks(length: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK_ROWS) for start in range(0, length, BLOCK_ROWS))


def runs(costs: Iterable[int], budget: int) -> Iterator[slice]:
    """Consecutive slices that each cost at most `budget`, or hold one item."""
    start = stop = spent = 0
    for cost in costs:
        if spent + cost > budget and stop > start:
            yield slice(start, stop)
            start, spent = stop, 0
        spent += cost
        stop += 1
    if stop > start:
        yield slice(start, stop)


def often_repeated(codes: np.ndarray, sizes: np.ndarray) -> bool:
    """Whether a sample of the rows suggests that merging equal ones will pay."""
    sample = codes[:: max(1, len(codes) // _SAMPLE_ROWS)]
    return len(distinct(row_keys(sample, sizes))[0]) < 0.75 * len(sample)


def row_keys(codes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """One integer a row, equal only for equal rows."""
    keys = np.zeros(len(codes), np.int64)
    bits = [int(size - 1).bit_length() for size in sizes]
    # Float products are fast but exact only to 52 bits, so the keys are renumbered between runs of columns.
    for columns in runs(bits, 52 - len(codes).bit_length()):
        if columns.start:
            keys = distinct(keys)[1]
        shifts = np.cumsum([0, *bits[columns]])
        keys <<= shifts[-1]
        places = 2.0 ** shifts[:-1]
        for block in blocks(len(codes)):
            keys[block] += (codes[block, columns] @ places).astype(np.int64)
    return keys


def distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The position of one example of each distinct key, and for every key the number of its example."""
    ordered = np.sort(keys)
    ordered = ordered[np.diff(ordered, prepend=-1) != 0]
    groups = np.searchsorted(ordered, keys)
    examples = np.empty(len(ordered), np.intp)
    examples[groups] = np.arange(len(keys))
    return examples, groups
