"""Features of the blocks that a pair's mentions stand in."""

import numpy as np

from idgen.layout import BLOCK_KINDS
from idgen.pairs import columns as c
from idgen.pairs.candidates import Pairs
from idgen.pairs.feature import feature, first_that_holds, mention_feature
from idgen.pairs.layout_columns import block_kind, is_label, outline

_is_term = c.among(block_kind, BLOCK_KINDS, "term")
_is_item = c.among(block_kind, BLOCK_KINDS, "item", "cell")

mention_feature("block", "layout", BLOCK_KINDS, block_kind)


@feature(
    "AB blocks",
    "layout",
    (
        *("other", "A labels B's block", "A is the term of B's block", "same block", "A heads B's block"),
        *("A is under the heading of B's block", "A leads B's list", "same list", "other sections"),
    ),
)
def blocks(pairs: Pairs) -> np.ndarray:
    (block_a, block_b), (outline_a, outline_b) = pairs.of(c.paragraph), pairs.of(outline)
    same, (heading, subheading, lead) = block_a == block_b, outline_b.T
    return first_that_holds(
        same & pairs.of(is_label)[0],
        same & np.greater(*pairs.of(_is_term)),
        same,
        block_a == heading,
        block_a == subheading,
        block_a == lead,
        pairs.both(_is_item) & (outline_a[:, 2] == lead),
        outline_a[:, 0] != heading,
    )
