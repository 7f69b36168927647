"""The structure of a document, found once for every format."""

from idgen.layout.finding import find_layout
from idgen.layout.records import BLOCK_KINDS, UNNAMED, Block, Layout, Party, Turn

__all__ = ["BLOCK_KINDS", "UNNAMED", "Block", "Layout", "Party", "Turn", "find_layout"]
