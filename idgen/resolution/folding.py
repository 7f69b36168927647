"""A text as a sequence of words, so that a phrase is found however the text was wrapped or typeset."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property, lru_cache
from operator import itemgetter

from idgen.document import Span
from idgen.layout.prose import plain

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+|\S")
_SPACE = re.compile(r"\s+")


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    return unicodedata.normalize("NFC", plain(word)).casefold()


def folded_words(text: str) -> list[str]:
    """A punctuation mark counts as a word."""
    return [fold(word) for word in _WORD.findall(text)]


def one_line(text: str) -> str:
    return _SPACE.sub(" ", text)


def in_context(text: str, span: Span, width: int = 30) -> str:
    """The span in brackets, between the whole words within `width` characters of it."""
    start, end = span
    before, after = one_line(text[max(start - width, 0) : start]), one_line(text[end : end + width])
    if start > width:
        before = "…" + before.partition(" ")[2]
    if end + width < len(text):
        after = after.rpartition(" ")[0] + "…"
    return f"{before}[{one_line(text[start:end])}]{after}".strip()


class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [match.span() for match in _WORD.finditer(text)]
        self.words = [fold(text[start:end]) for start, end in self.spans]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, word in enumerate(self.words):
            places[word].append(place)
        return places

    def find(self, words: list[str]) -> list[int]:
        """Each place at which these folded words begin."""
        starts = self._places.get(words[0], []) if words else []
        return [place for place in starts if self.words[place : place + len(words)] == words]

    def span(self, place: int, count: int) -> Span:
        return (self.spans[place][0], self.spans[place + count - 1][1])

    def whole_words(self, span: Span) -> tuple[int, int, int]:
        """The place of the first word that a span touches, and the span widened to whole words."""
        first = bisect_right(self.spans, span[0], key=itemgetter(1))
        last = bisect_left(self.spans, span[1], key=itemgetter(0)) - 1
        return first, self.spans[first][0], self.spans[last][1]
