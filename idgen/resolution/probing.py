"""Queries for pairs that the resolver did not ask about: pruned ones, and ones that were never candidates."""

from typing import NamedTuple

import numpy as np

from idgen.linking.questions import Questioner
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs, candidates_of, encode
from idgen.pairs.scorer import band_of


class Probe(NamedTuple):
    pairs: Pairs  # with the features that depend on an anaphor's other candidates already computed
    codes: np.ndarray
    scores: np.ndarray


def pair_keys(pairs: Pairs) -> np.ndarray:
    """A number for each pair, rising in the order in which `Pairs` are kept."""
    return pairs.b.astype(np.int64) * len(pairs.table) + (len(pairs.table) - 1 - pairs.a)


def pairs_from_keys(table: MentionTable, keys: np.ndarray) -> Pairs:
    b, from_end = np.divmod(keys, len(table))
    return Pairs(table, (len(table) - 1 - from_end).astype(np.int32), b.astype(np.int32))


def probe(questioner: Questioner, wanted: Pairs, item_codes: np.ndarray | None) -> Probe:
    """Describe and score each wanted pair among its anaphor's candidates, as though it were one of them."""
    rivals = candidates_of(wanted.table, np.unique(wanted.b), questioner.settings.pairs.window)
    keys = np.union1d(pair_keys(rivals), pair_keys(wanted))
    pairs, rows = pairs_from_keys(wanted.table, keys), np.searchsorted(keys, pair_keys(wanted))
    codes, scores = encode(pairs, questioner.features), np.zeros(len(pairs))
    if questioner.scorer and item_codes is not None:
        scores = questioner.scorer.unpruned_scores(pairs, item_codes)
        codes = np.hstack([band_of(scores)[:, None], codes])
    return Probe(pairs.take(rows), codes[rows], scores[rows])
