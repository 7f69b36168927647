"""Tokens that do not depend on how a text was saved or wrapped."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from sys import intern
from typing import Any

from idgen.document import Document, Span
from idgen.layout import Layout
from idgen.layout.prose import blanked, plain
from idgen.limits import MAX_SENTENCE_TOKENS
from idgen.parsing.placing import Places, place

_STRETCH = re.compile(r"\S.{0,20000}(?!\S)", re.DOTALL)
# spaCy splits at a dash only between letters, and would keep 'it.--Ana' or 'thought"—she' whole.
_DASH = re.compile(r"(?<=\S[.,;:!?\"'”’)_])(?:--+|—)(?=\S)|(?<=\w)(?:--++|—)(?=[\"'“‘(_])")
_SENTENCE_ENDS = frozenset(".!?")
_INITIAL = re.compile(r"(?:[A-Z]|[JS]n?r)\.")
_OPENING_PRONOUNS = frozenset(("He", "She", "It", "They", "We", "You", "His", "Her", "Its", "Their"))


@dataclass(frozen=True)
class Tokens:
    words: list[str]
    spans: list[Span]
    sentence_starts: list[bool | None]  # None leaves it to the parser
    places: Places
    unstopped: frozenset[int]  # the last tokens of blocks that end without punctuation


def tokenize(document: Document, layout: Layout, tokenizer: Callable[[str], Any]) -> Tokens:
    """The corpus's own tokens and sentences where it has them, else spaCy's tokens."""
    if document.tokens is None:
        text, spans = layout.prose, sorted([*_token_spans(layout, tokenizer), *layout.literals])
    else:
        text = document.text
        spans = [span for span in document.tokens if plain(text[span[0] : span[1]]).strip()]
    words = [intern(plain(text[start:end])) for start, end in spans]
    starts: list[bool | None]
    if document.sentences:
        firsts = [start for start, _ in document.sentences]
        numbers = [max(bisect_right(firsts, start) - 1, 0) for start, _ in spans]
        places = place(layout, spans, document.speakers and [document.speakers[n] for n in numbers])
        starts = [i == 0 or n != numbers[i - 1] for i, n in enumerate(numbers)]
    else:
        places = place(layout, spans)
        starts = [_must_start(words, places.paragraphs, i) or None for i in range(len(words))]
    for i, kind in enumerate(places.block_kinds[1:], 1):
        if (kind == "label") != (places.block_kinds[i - 1] == "label"):
            starts[i] = True
    _break_long_sentences(words, starts)
    ends = [] if document.sentences else pairwise(places.paragraphs)
    unstopped = frozenset(i for i, (own, after) in enumerate(ends) if own != after and words[i][-1].isalnum())
    return Tokens(words, spans, starts, places, unstopped)


def _must_start(words: list[str], paragraphs: list[int], i: int) -> bool:
    if i == 0 or paragraphs[i] != paragraphs[i - 1]:
        return True
    return words[i] in _OPENING_PRONOUNS and _INITIAL.fullmatch(words[i - 1]) is not None


def _token_spans(layout: Layout, tokenizer: Callable[[str], Any]) -> Iterator[Span]:
    text, wraps = blanked(layout.prose, layout.literals), layout.wraps
    dashes = [match.span() for match in _DASH.finditer(text)]
    yield from dashes
    text = blanked(text, dashes)
    for match in _STRETCH.finditer(text):
        inside = wraps[bisect_left(wraps, (match.start(),)) : bisect_left(wraps, (match.end(),))]
        stretch, origins = _joined(text, *match.span(), inside)
        for start, length, is_space in tokenizer(stretch).to_array(["IDX", "LENGTH", "IS_SPACE"]).tolist():
            if not is_space:
                first, end = origins[start], origins[start + length]
                yield (first, first + len(text[first:end].rstrip()) if inside else end)


def _joined(text: str, start: int, end: int, wraps: list[Span]) -> tuple[str, list[int] | range]:
    """A stretch without combining marks or line ends inside words, and where each character came from."""
    is_composed = unicodedata.is_normalized("NFC", text[start:end])
    if is_composed and not wraps:
        return text[start:end], range(start, end + 1)
    dropped = {i for wrap in wraps for i in range(*wrap)}
    if not is_composed:
        dropped.update(i for i in range(start + 1, end) if unicodedata.combining(text[i]))
    origins = [i for i in range(start, end) if i not in dropped]
    return "".join(text[i] for i in origins), [*origins, end]


def _break_long_sentences(words: list[str], starts: list[bool | None]) -> None:
    """Leave no run longer than the limit without a certain sentence start, cutting at a full stop if any."""
    last_start = last_stop = 0
    for i, word in enumerate(words):
        if starts[i]:
            last_start = i
        elif words[i - 1] in _SENTENCE_ENDS and word[0].isalpha():
            last_stop = i
        if i - last_start >= MAX_SENTENCE_TOKENS:
            last_start = last_stop if last_stop > last_start else i
            starts[last_start] = True
