"""Candidate pairs of mentions, and the generalization points that describe them."""

from idgen.pairs import (  # noqa: F401  (they fill FEATURES)
    description_features,
    grammar,
    layout_features,
    mention_features,
    place_features,
    speech_features,
    word_features,
)
from idgen.pairs.candidates import Pairs, candidate_blocks, candidates_of, soon_rows
from idgen.pairs.feature import FEATURES, Feature, encode, features_named

__all__ = [
    "FEATURES",
    "Feature",
    "Pairs",
    "candidate_blocks",
    "candidates_of",
    "encode",
    "features_named",
    "soon_rows",
]
