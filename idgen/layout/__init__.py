"""The structure of a document, found once for every format."""

from idgen.layout.finding import find_layout
from idgen.layout.records import BLOCK_KINDS, UNNAMED, Block, Layout, Party, Turn, Vocabulary

__all__ = ["BLOCK_KINDS", "UNNAMED", "Block", "Layout", "Party", "Turn", "Vocabulary", "find_layout"]
