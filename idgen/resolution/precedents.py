"""Precedents: labelled pairs that a library keeps as its pair scorer sees them, to show the nearest."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from idgen.learning import Choices, Items, Ranker
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs
from idgen.pairs.scorer import PairScorer, choices_of, mention_dense

PRECEDENTS_PART = "precedents"
QUOTABLE = "quotable"  # in a training document's metadata: a library may carry its text


class ScorerView:
    """One document's pairs as the pair scorer sees them."""

    def __init__(self, scorer: PairScorer, table: MentionTable) -> None:
        self.scorer, self.item_codes = scorer, scorer.item_codes(table)
        self._items = Items(
            self.item_codes, mention_dense(table, np.arange(len(table)), scorer.mention_features)
        )

    def choices(self, pairs: Pairs) -> Choices:
        whole = choices_of(pairs, self._items, self.scorer.pair_features)
        return whole.select(np.arange(len(whole.sizes)), whole.sizes, np.arange(len(pairs)))

    def vectors(self, pairs: Pairs) -> np.ndarray:
        """The first ranker's last hidden layer for each pair, at unit length."""
        weights = self.scorer.rankers[0].weights
        opened = Ranker(weights | {"output": np.eye(len(weights["output"]))})
        states = opened.forward(self.choices(pairs), None)[0]
        return states / np.linalg.norm(states, axis=1, keepdims=True).clip(min=1e-6)


class Source(NamedTuple):
    id: str
    corpus: str
    text: str | None  # only of a quotable document


@dataclass(frozen=True, eq=False)
class Precedents:
    """One row a pair."""

    vectors: np.ndarray  # bytes, read as fractions of 255
    kinds: np.ndarray  # of anaphor
    codes: np.ndarray  # the descent's points, without the learned score
    labels: np.ndarray
    spans: np.ndarray  # [pair, antecedent or anaphor, start or end]
    documents: np.ndarray  # indices into `sources`
    scorer_mark: np.ndarray  # tells whether a library's scorer is still the one that made the vectors
    heads: Sequence[Sequence[str]]
    sources: Sequence[Source]

    def to_parts(self) -> dict[str, dict[str, np.ndarray]]:
        arrays = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        words = json.dumps([self.heads, self.sources], separators=(",", ":"))
        return {PRECEDENTS_PART: arrays | {"words": np.frombuffer(words.encode(), np.uint8)}}

    @classmethod
    def from_parts(cls, parts: Mapping[str, Mapping[str, np.ndarray]]) -> "Precedents | None":
        if PRECEDENTS_PART not in parts:
            return None
        arrays = dict(parts[PRECEDENTS_PART])
        heads, sources = json.loads(arrays.pop("words").tobytes())
        return cls(**arrays, heads=heads, sources=[Source(*source) for source in sources])


def scorer_mark(parts: Mapping[str, Mapping[str, np.ndarray]]) -> np.ndarray:
    return parts["pair scorer 0"]["output"]
