"""Cutting a text at its own blocks and sentences."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise

from idgen.document import Span
from idgen.entities.naming import in_heading
from idgen.parsing.parse import Parse

_VISIBLE = re.compile(r"[^\s\ufeff]")


class Cutter:
    """Everything but white space lands in some passage: code, tables and markup too."""

    def __init__(self, parse: Parse) -> None:
        self._text = text = parse.text
        blocks = [t for t in range(1, len(parse)) if parse.paragraphs[t] != parse.paragraphs[t - 1]]
        sentences = [t for t in range(1, len(parse)) if parse.sentences[t] != parse.sentences[t - 1]]
        headed = {token for token in blocks if in_heading(parse, token - 1)}
        labels = [kind == "label" for kind in parse.block_kinds]
        self._after_labels = [parse.ends[t] for t in range(len(parse) - 1) if labels[t] and not labels[t + 1]]
        self._blocks = [_cut_before(parse, token) for token in blocks]
        # The best places first. A heading stays with what it heads while it can.
        self._places = [
            [_cut_before(parse, token) for token in blocks if token not in headed],
            [_cut_before(parse, token) for token in sentences if token not in headed],
            self._blocks,
            *([match.end() for match in re.finditer(gap, text)] for gap in (r"\n", r"[,;:]\s", r"\s+")),
        ]

    def blocks(self, size: int) -> Iterator[Span]:
        """Each block alone, and in parts if it is longer than `size`. A label is no part of what is said."""
        for block in pairwise([0, *sorted(self._blocks + self._after_labels), len(self._text)]):
            yield from self._cut(block, size, lambda _: True)

    def chunks(self, size: int, fits: Callable[[Span], bool]) -> Iterator[Span]:
        """As many whole blocks, or else sentences, as are within `size` characters and `fits` allows."""
        return self._cut((0, len(self._text)), size, fits)

    def _cut(self, whole: Span, size: int, fits: Callable[[Span], bool]) -> Iterator[Span]:
        position, limit = whole
        while visible := _VISIBLE.search(self._text, position, limit):
            start = visible.start()
            spans = (self._trimmed(start, end) for end in self._ends(start, min(start + size, limit), limit))
            span = next((s for s in spans if s[1] - start <= size and fits(s)), (start, start + 1))
            yield span
            position = span[1]

    def _ends(self, start: int, reach: int, limit: int) -> Iterator[int]:
        """Where a passage might end, the best first."""
        following = _VISIBLE.search(self._text, reach, limit)
        if not following:
            yield limit
        for places in self._places:
            stop = following.start() if following else limit
            yield from reversed(places[bisect_right(places, start) : bisect_right(places, stop)])
        yield from range(reach, start, -1)

    def _trimmed(self, start: int, end: int) -> Span:
        return start, start + len(self._text[start:end].rstrip())


def _cut_before(parse: Parse, token: int) -> int:
    """Before any markup that opens the token's line or clings to it."""
    start, gap = parse.ends[token - 1], parse.text[parse.ends[token - 1] : parse.starts[token]]
    last_break = re.search(r"[\r\n](?=[^\r\n]*\Z)", gap) or re.search(r"\s(?=\S*\Z)", gap)
    return start + last_break.end() if last_break else parse.starts[token]
