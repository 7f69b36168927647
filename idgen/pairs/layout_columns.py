"""Where each mention stands in its document's layout."""

import numpy as np

from idgen.layout import BLOCK_KINDS
from idgen.mentions.table import MentionTable

_CODES = {kind: code for code, kind in enumerate(BLOCK_KINDS)}


def block_kind(table: MentionTable) -> np.ndarray:
    return np.array([_CODES[table.parse.block_kinds[phrase.head]] for phrase in table.phrases], np.uint8)


def is_label(table: MentionTable) -> np.ndarray:
    return table[block_kind] == BLOCK_KINDS.index("label")


def said_before(table: MentionTable) -> np.ndarray:
    """How many mentions come before it, not counting labels."""
    is_said = ~table[is_label]
    return is_said.cumsum() - is_said


def outline(table: MentionTable) -> np.ndarray:
    """Columns, of paragraphs or -1: the heading above it, the line beneath that, and what leads its list."""
    parse = table.parse
    kinds = dict(zip(parse.paragraphs, parse.block_kinds, strict=True))
    rows, heading, subheading, lead, previous = [], -1, -1, -1, ""
    for paragraph, kind in kinds.items():
        if kind == "heading":
            heading, subheading = (heading, paragraph) if previous == kind else (paragraph, -1)
        if kind != previous:
            lead = paragraph - 1 if kind in ("item", "cell") else -1
        rows.append((heading, subheading, lead))
        previous = kind
    return np.array(rows, np.int32).reshape(-1, 3)[table.at_heads(parse.paragraphs)]
