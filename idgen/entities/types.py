"""What kind of thing each entity is, judged from all its mentions by a small packaged network."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from idgen.entities.type_features import evidence_of
from idgen.learning.threads import one_thread
from idgen.mentions.table import MentionTable
from idgen.system.storage import load_plain

# GUM's ten. A building is a place; a product or a vehicle is an object.
TYPES = (
    *("person", "organisation", "place", "object", "event"),
    *("time", "animal", "plant", "substance", "abstract"),
)
MODEL_FILE = Path(__file__).with_name("types.pkl")  # scripts/train_types.py writes it
NO_VECTORS = "no vectors"
_BLOCK = 16  # entities; for so few, dense matrices cost less than setting up sparse ones


@dataclass(frozen=True, eq=False)
class TypeModel:
    """Every fact votes for types directly. The commonest, which come first, also feed a hidden layer."""

    facts: Mapping[str, int]
    vectors: int  # the fingerprint of the word vectors that it learned; others mean nothing to it
    fact_votes: np.ndarray
    fact_weights: np.ndarray
    vector_weights: np.ndarray
    hidden_bias: np.ndarray
    hidden_votes: np.ndarray

    def scores(self, table: MentionTable, groups: Sequence[Sequence[int]]) -> np.ndarray:
        facts, vectors = evidence_of(table, groups)
        is_known = fingerprint(table.reading.vectors) == self.vectors
        hidden = np.tile(self.hidden_bias, (len(groups), 1))
        if is_known:
            hidden += vectors.reshape(len(groups), -1) @ self.vector_weights
        votes = np.zeros((len(groups), len(TYPES)), np.float32)
        for row, own in enumerate(facts):
            shown = own if is_known else own | {NO_VECTORS: 1}
            known = {self.facts[fact]: share for fact, share in shown.items() if fact in self.facts}
            places, shares = np.array(list(known), int), np.array(list(known.values()), np.float32)
            is_common = places < len(self.fact_weights)
            hidden[row] += shares[is_common] @ self.fact_weights[places[is_common]]
            votes[row] = shares @ self.fact_votes[places]
        return votes + np.maximum(hidden, 0) @ self.hidden_votes


def types_of(table: MentionTable, groups: Sequence[Sequence[int]]) -> list[str]:
    types: list[str] = []
    for start in range(0, len(groups), _BLOCK):
        with one_thread():
            scores = _packaged().scores(table, groups[start : start + _BLOCK])
        types += (TYPES[best] for best in scores.argmax(axis=1))
    return types


def fingerprint(vectors: np.ndarray) -> int:
    return zlib.crc32(vectors[:8].tobytes(), len(vectors))


@cache
def _packaged() -> TypeModel:
    stored = load_plain(MODEL_FILE)
    facts = {fact: place for place, fact in enumerate(stored["facts"].split("\n"))}
    weights = {name: array.astype(np.float32) for name, array in stored["weights"].items()}
    return TypeModel(facts, stored["vectors"], **weights)
