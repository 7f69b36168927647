"""Lays a document out as sentences of words with brackets, for the one-word-a-line writers."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from idgen.document import Document, Span
from idgen.formats.checks import warn

PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|\u2029")

_WORD = re.compile(r"(?i:['’](?:s|re|ve|ll|d|m)\b)|\d+(?:[.,]\d+)+|[\w\u0300-\u036f]+|\S")
_TITLES = {"Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "Sr", "Gen", "Sen", "Rev", "vs"}


@dataclass(frozen=True, slots=True)
class Bracket:
    """A mention in words: `first`, `last` and `head` index the grid's tokens."""

    chain: int
    first: int
    last: int
    head: int | None


@dataclass(frozen=True, slots=True)
class Sentence:
    words: range
    speaker: str | None


@dataclass(frozen=True, slots=True)
class Grid:
    tokens: list[Span]
    sentences: list[Sentence]
    brackets: list[Bracket]

    def cells(
        self, opener: Callable[[Bracket], str], closer: Callable[[Bracket], str]
    ) -> defaultdict[int, list[str]]:
        """Each word's brackets. No opener comes just before a closer, where they would read as one."""
        closing, opening, single = defaultdict(list), defaultdict(list), defaultdict(list)
        for bracket in self.brackets:
            if bracket.first == bracket.last:
                single[bracket.first].append(f"({opener(bracket)})")
            else:
                opening[bracket.first].append(f"({opener(bracket)}")
                closing[bracket.last].append(f"{closer(bracket)})")
        cells: defaultdict[int, list[str]] = defaultdict(list)
        for word in {*closing, *opening, *single}:
            closers = closing[word][::-1]
            cells[word] = closers + opening[word] + single[word] if opening[word] else single[word] + closers
        return cells


def lay_out(document: Document) -> Grid:
    """Tokens are split at the edges of mentions, and sentences are joined where a mention crosses them."""
    tokens = _tokens(document)
    brackets = _brackets(document, tokens)
    inside = {word for bracket in brackets for word in range(bracket.first + 1, bracket.last + 1)}
    speakers = _sentence_starts(document, tokens)
    starts = [word for word in sorted({0, *speakers}) if word not in inside and word < len(tokens)]
    sentences = [Sentence(range(a, b), speakers.get(a)) for a, b in pairwise([*starts, len(tokens)])]
    return Grid(tokens, sentences, brackets)


def one_line(text: str, joiner: str = " ") -> str:
    return joiner.join(text.split())


def _tokens(document: Document) -> list[Span]:
    text = document.text
    edges = {edge for chain in document.chains for mention in chain.mentions for edge in mention.span}
    cuts = sorted(edges | {start for start, _ in document.sentences or ()})
    tokens = []
    for start, end in _whole_tokens(document):
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        for left, right in pairwise([start, *inner, end]):
            if word := text[left:right].strip():
                first = text.index(word, left)
                tokens.append((first, first + len(word)))
    return tokens


def _whole_tokens(document: Document) -> Iterator[Span]:
    """The document's own tokens, and simple ones for any text that they leave out."""
    position = 0
    for start, end in [*(document.tokens or ()), (len(document.text), len(document.text))]:
        yield from (match.span() for match in _WORD.finditer(document.text, position, start))
        yield start, end
        position = end


def _brackets(document: Document, tokens: list[Span]) -> list[Bracket]:
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    brackets, taken = [], set()
    for number, chain in enumerate(document.chains):
        open_lasts: list[int] = []
        placed = [(bisect_left(starts, m.start), bisect_right(ends, m.end) - 1, m) for m in chain.mentions]
        for first, last, mention in sorted(placed, key=lambda place: (place[0], -place[1])):
            while open_lasts and open_lasts[-1] < first:
                open_lasts.pop()
            if first > last or (first, last) in taken or (open_lasts and open_lasts[-1] < last):
                continue
            open_lasts.append(last)
            taken.add((first, last))
            head = min(max(bisect_left(starts, mention.head[1]) - 1, first), last) if mention.head else None
            brackets.append(Bracket(number, first, last, head))
    if lost := sum(len(chain.mentions) for chain in document.chains) - len(brackets):
        cause = "they are blank, repeated or partly overlap one of their own chain"
        warn(document.id, None, f"left out {lost} mention(s), as {cause}; JSON Lines keeps them")
    return sorted(brackets, key=lambda bracket: (bracket.first, -bracket.last))


def _sentence_starts(document: Document, tokens: list[Span]) -> dict[int, str | None]:
    """The first word of each sentence, with its speaker."""
    if document.sentences:
        starts = [start for start, _ in tokens]
        speakers = document.speakers or [None] * len(document.sentences)
        return {
            bisect_left(starts, start): speaker
            for (start, _), speaker in zip(document.sentences, speakers, strict=True)
        }
    return {word: None for word in range(1, len(tokens)) if _starts_sentence(document.text, tokens, word)}


def _starts_sentence(text: str, tokens: list[Span], word: int) -> bool:
    gap = text[tokens[word - 1][1] : tokens[word][0]]
    if PARAGRAPH_BREAK.search(gap):
        return True
    if not gap or text[tokens[word][0]].islower():
        return False
    before = [text[start:end] for start, end in tokens[max(word - 4, 0) : word]]
    while before and before[-1] in "\"'”’)":
        before.pop()
    if len(before) < 2 or before[-1] not in (".", "!", "?"):
        return False
    return before[-1] != "." or not (before[-2] in _TITLES or (len(before[-2]) == 1 and before[-2].isupper()))
