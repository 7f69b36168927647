"""Which vector each word has. As the dictionary that spaCy keeps, this takes 100 MB; as arrays, 8."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

_REMEMBERED_WORDS = 10_000


class VectorRows(Mapping[int, int]):
    """By a word's hash."""

    def __init__(self, rows: Mapping[int, int]) -> None:
        keys = np.fromiter(rows, np.uint64)
        order = keys.argsort()
        self._keys, self._rows = keys[order].data, np.fromiter(rows.values(), np.int32)[order].data
        self.get = lru_cache(_REMEMBERED_WORDS)(self.get)  # type: ignore[method-assign, assignment]

    def __getitem__(self, key: int) -> int:
        place = bisect_left(self._keys, key)
        if place == len(self._keys) or self._keys[place] != key:
            raise KeyError(key)
        return self._rows[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
