"""Builds a text and its bracketed mentions from a corpus that lists one word at a time."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Generic, TypeVar

from idgen.document import Document, Span
from idgen.errors import InputError
from idgen.formats.checks import check_nesting
from idgen.formats.source import check_length

Opening = TypeVar("Opening")

_TREEBANK_WORDS = {
    "/.": ".",
    "/?": "?",
    "/-": "-",
    "-LRB-": "(",
    "-RRB-": ")",
    "-LCB-": "{",
    "-RCB-": "}",
    "-LSB-": "[",
    "-RSB-": "]",
}
_ONTONOTES_GENRES = {"bc", "bn", "mz", "nw", "pt", "tc", "wb"}


@dataclass
class TextBuilder:
    name: str
    tokens: list[Span] = field(default_factory=list)
    gap: str = ""  # goes before the next word
    _parts: list[str] = field(default_factory=list)
    _sentences: list[Span] = field(default_factory=list)
    _speakers: list[str | None] = field(default_factory=list)
    _first: int = 0

    def add(self, word: str, line: int | None, gap: str = " ") -> None:
        before = self.gap if self.tokens else ""
        start = self.tokens[-1][1] + len(before) if self.tokens else 0
        word = word.strip() or "_"
        check_length(start + len(word), self.name, line)
        self._parts += [before, word]
        self.tokens.append((start, start + len(word)))
        self.gap = gap

    def end_sentence(self, speaker: str | None) -> None:
        if self._first < len(self.tokens):
            self._sentences.append(self.span(self._first, len(self.tokens) - 1))
            self._speakers.append(None if speaker in ("", "-", "_") else speaker)
            self._first = len(self.tokens)
            self.gap = " "

    def span(self, first: int, last: int) -> Span:
        return (self.tokens[first][0], self.tokens[last][1])

    def document(self, id: str, format: str, genre: str | None) -> Document:
        return Document(
            id,
            "".join(self._parts),
            tokens=tuple(self.tokens),
            sentences=tuple(self._sentences),
            speakers=tuple(self._speakers) if any(self._speakers) else None,
            genre=genre,
            labelled=True,
            format=format,
        )


class Brackets(Generic[Opening]):
    """One stack per chain, since mentions of a chain nest while different chains close in any order."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._stacks: defaultdict[str, list[tuple[int, Opening]]] = defaultdict(list)
        self._depth = 0

    def open(self, chain: str, opening: Opening, line: int) -> None:
        self._stacks[chain].append((line, opening))
        self._depth += 1
        check_nesting(self._depth, self._name, line)

    def close(self, chain: str, line: int) -> Opening:
        if not self._stacks[chain]:
            cause = f"chain {chain} closes here but was never opened"
            raise InputError.at(self._name, line, cause, f'look for a missing "({chain}" above')
        self._depth -= 1
        return self._stacks[chain].pop()[1]

    def check_closed(self) -> None:
        if self._depth:
            line, chain = min((stack[0][0], chain) for chain, stack in self._stacks.items() if stack)
            cause = f"chain {chain} opens here but is never closed"
            raise InputError.at(self._name, line, cause, f'look for a missing "{chain})" below')


def plain_word(word: str) -> str:
    return _TREEBANK_WORDS.get(word, word)


def default_id(file: str, count: int) -> str:
    """For the `count`th document of a file that does not name it."""
    return PurePath(file).stem + (f"-{count}" if count > 1 else "")


def genre_of(id: str) -> str | None:
    """The genre that OntoNotes and GUM put in a document's name."""
    if (prefix := id.partition("/")[0]) in _ONTONOTES_GENRES:
        return prefix
    parts = id.split("_")
    return parts[1] if len(parts) > 2 and parts[0] in ("GUM", "GENTLE") else None
