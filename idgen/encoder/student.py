"""Our own small encoder, in NumPy. It reads spaCy's vectors, states and parse, so it needs no download.

`idgen.training.finetuning.student` trains these same weights.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from idgen.encoder.heads import normalised
from idgen.learning.threads import one_thread

WIDTH, BLOCKS, ATTENTION_HEADS, WINDOW, BUCKETS = 192, 3, 4, 256, 8192
OFFSETS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128])


class Inputs(NamedTuple):
    """One row a token."""

    dense: np.ndarray
    codes: np.ndarray  # below BUCKETS
    governors: np.ndarray  # rows

    def between(self, start: int, end: int) -> "Inputs":
        governors = np.clip(self.governors[start:end] - start, 0, end - start - 1)
        return Inputs(self.dense[start:end], self.codes[start:end], governors)


def side_by_side(windows: Sequence[Inputs]) -> tuple[Inputs, list[int]]:
    """With each window's size."""
    sizes = [len(window.codes) for window in windows]
    dense, codes, governors = (np.concatenate(column) for column in zip(*windows, strict=True))
    return Inputs(dense, codes, governors + np.repeat(np.cumsum(sizes) - sizes, sizes)), sizes


@cache
def offset_codes() -> np.ndarray:
    """[word, other word]: how far away the other is, and on which side."""
    offsets = np.arange(WINDOW) - np.arange(WINDOW)[:, None]
    return len(OFFSETS) + np.sign(offsets) * np.searchsorted(OFFSETS, np.abs(offsets), "right")


class Student:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._biases = [self._weights[f"blocks.{n}.offsets"][:, offset_codes()] for n in range(BLOCKS)]
        self.input_width = self._weights["dense.weight"].shape[1]

    @one_thread()
    def states(self, inputs: Inputs) -> np.ndarray:
        """Of at most WINDOW tokens."""
        hidden = self._linear("dense", inputs.dense) + self._weights["codes.weight"][inputs.codes].sum(1)
        count = len(hidden)
        near = np.zeros((count, 4, WIDTH), np.float32)  # itself, its two neighbours and its governor
        for number, bias in enumerate(self._biases):
            block = f"blocks.{number}"
            parts = self._linear(f"{block}.look", normalised(hidden)).reshape(count, 3, ATTENTION_HEADS, -1)
            query, key, value = parts.transpose(1, 2, 0, 3)
            shares = query * query.shape[2] ** -0.5 @ key.transpose(0, 2, 1)
            shares += bias[:, :count, :count]
            shares -= shares.max(2, keepdims=True)
            np.exp(np.maximum(shares, -30, out=shares), out=shares)  # smaller ones would be slow to multiply
            mixed = shares @ value / shares.sum(2, keepdims=True)
            hidden += self._linear(f"{block}.mix", mixed.transpose(1, 0, 2).reshape(count, WIDTH))
            own = normalised(hidden)
            near[:, 0], near[1:, 1], near[:-1, 2], near[:, 3] = own, own[:-1], own[1:], own[inputs.governors]
            wide = self._linear(f"{block}.widen", near.reshape(count, -1))
            hidden += self._linear(f"{block}.narrow", np.maximum(wide, 0))
        return normalised(hidden)

    def _linear(self, name: str, value: np.ndarray) -> np.ndarray:
        return value @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
