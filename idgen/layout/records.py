"""What is found of a document's structure. Offsets index its text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from idgen.document import Span

# A label names who speaks next. A term is what an item or a field is about, up to its colon.
BLOCK_KINDS = ("paragraph", "heading", "item", "cell", "term", "label", "header", "greeting", "signature")
UNNAMED = "?"  # begins the name given to a speaker whom the text sets apart but never names


class Vocabulary(NamedTuple):
    """Tests of a lower-case word."""

    is_word: Callable[[str], bool]
    is_person: Callable[[str], bool]


class Block(NamedTuple):
    start: int
    end: int
    kind: str


class Turn(NamedTuple):
    """A stretch that one speaker says or writes, with its label or header."""

    start: int
    end: int
    speaker: str | None
    addressee: str | None = None


class Party(NamedTuple):
    """Where a label, header, greeting or signature names someone. Turns call them `name`."""

    start: int
    end: int
    name: str


@dataclass
class Exchange:
    """What one way of reading a text, as talk or as mail, finds in it."""

    turns: list[Turn] = field(default_factory=list)
    parties: list[Party] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    blanks: list[Span] = field(default_factory=list)  # timestamps, separators


@dataclass(frozen=True)
class Layout:
    """Every list is in text order."""

    prose: str  # the text at its own length, with all that is not prose blanked out
    blocks: list[Block]
    turns: list[Turn]
    parties: list[Party]
    literals: list[Span]  # addresses, paths and "his/her": one token each, whatever words they hold
    wraps: list[Span]  # line ends inside words, with their hyphen unless the word has one of its own
