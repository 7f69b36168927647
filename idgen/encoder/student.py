"""Our own small encoder, in NumPy. It reads spaCy's vectors, states and parse, so it needs no download.

`idgen.training.finetuning.student` trains these same weights.
"""

import zlib
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from idgen.encoder.heads import normalised
from idgen.encoder.subwords import windows
from idgen.learning.threads import one_thread
from idgen.parsing.parse import Parse

WIDTH, BLOCKS, ATTENTION_HEADS, WINDOW, BUCKETS = 192, 3, 4, 256, 4096
OFFSETS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128])


class Inputs(NamedTuple):
    """One row a token."""

    dense: np.ndarray
    codes: np.ndarray
    governors: np.ndarray


def inputs_of(parse: Parse, vectors: np.ndarray, start: int, end: int) -> Inputs:
    own, rows = slice(start, end), parse.vector_rows[start:end]
    words = np.where(rows[:, None] >= 0, vectors[rows], 0)
    words *= len(words.T) ** 0.5 / (np.linalg.norm(words, axis=1, keepdims=True) + 1e-3)
    columns = {
        "tag": parse.tags[own],
        "dep": parse.deps[own],
        "entity": parse.entities[own],
        "word": [
            w if len(w) <= 3 or tag[:2] == "PR" else w[-2:] + "+"
            for w, tag in zip(parse.lower[own], parse.tags[own], strict=True)
        ],
        "place": [_place(parse, token) for token in range(start, end)],
    }
    codes = np.array([[_bucket(name, value) for value in column] for name, column in columns.items()]).T
    dense = np.hstack([words, normalised(parse.context[own].astype(np.float32))]).astype(np.float32)
    return Inputs(dense, codes, np.clip(np.array(parse.heads[own]) - start, 0, end - start - 1))


def _place(parse: Parse, token: int) -> tuple[bool, ...]:
    columns = (parse.sentences, parse.paragraphs, parse.entity_starts)
    opens = (token == 0 or column[token] != column[token - 1] for column in columns)
    return (parse.words[token][0].isupper(), parse.words[token].isupper(), *opens)


@lru_cache(maxsize=20_000)
def _bucket(column: str, value: object) -> int:
    return zlib.crc32(ascii((column, value)).encode()) % BUCKETS


@cache
def offset_codes() -> np.ndarray:
    """[word, other word]: how far away the other is, and on which side."""
    offsets = np.arange(WINDOW) - np.arange(WINDOW)[:, None]
    return len(OFFSETS) + np.sign(offsets) * np.searchsorted(OFFSETS, np.abs(offsets), "right")


class Student:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._biases = [self._weights[f"blocks.{n}.offsets"][:, offset_codes()] for n in range(BLOCKS)]

    @one_thread()
    def encode(self, parse: Parse, vectors: np.ndarray) -> np.ndarray:
        states = np.zeros((len(parse), WIDTH), np.float16)
        for window in windows(np.arange(len(parse) + 1), WINDOW, brief=True):
            hidden = self._run(inputs_of(parse, vectors, window.start, window.end))
            kept = slice(window.keep_start - window.start, window.keep_end - window.start)
            states[window.keep_start : window.keep_end] = hidden[kept]
        return states

    def _run(self, inputs: Inputs) -> np.ndarray:
        hidden = self._linear("dense", inputs.dense) + self._weights["codes.weight"][inputs.codes].sum(1)
        count = len(hidden)
        for number, bias in enumerate(self._biases):
            block, own = f"blocks.{number}", normalised(hidden)
            parts = self._linear(f"{block}.look", own).reshape(count, 3, ATTENTION_HEADS, -1)
            query, key, value = parts.transpose(1, 2, 0, 3)
            shares = query * query.shape[2] ** -0.5 @ key.transpose(0, 2, 1)
            shares += bias[:, :count, :count]
            shares -= shares.max(2, keepdims=True)
            np.exp(shares, out=shares)
            mixed = shares @ value / shares.sum(2, keepdims=True)
            hidden += self._linear(f"{block}.mix", mixed.transpose(1, 0, 2).reshape(count, WIDTH))
            own = normalised(hidden)
            edged = np.pad(own, ((1, 1), (0, 0)))
            near = np.hstack([own, edged[:-2], edged[2:], own[inputs.governors]])
            hidden += self._linear(f"{block}.narrow", np.maximum(self._linear(f"{block}.widen", near), 0))
        return normalised(hidden)

    def _linear(self, name: str, value: np.ndarray) -> np.ndarray:
        return value @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
