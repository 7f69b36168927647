"""Tokens that do not depend on how a text was saved or wrapped."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from idgen.document import Document, Span
from idgen.layout.prose import paragraph_numbers, plain, prose_of
from idgen.limits import MAX_SENTENCE_TOKENS

_BLOCK = re.compile(r"\S.{0,20000}(?!\S)", re.DOTALL)
_SENTENCE_ENDS = frozenset(".!?")


@dataclass(frozen=True)
class Tokens:
    words: list[str]
    spans: list[Span]
    paragraphs: list[int]
    sentence_starts: list[bool | None]  # None leaves it to the parser
    speakers: list[str | None]


def tokenize(document: Document, tokenizer: Callable[[str], Any]) -> Tokens:
    """The corpus's own tokens and sentences where it has them, else spaCy's tokens."""
    text = document.text
    if document.tokens is None:
        spans = list(_token_spans(prose_of(document), tokenizer))
    else:
        spans = [span for span in document.tokens if text[span[0] : span[1]].strip()]
    words = [plain(text[start:end]) for start, end in spans]
    paragraphs = paragraph_numbers(text, [start for start, _ in spans], document.format == "markdown")
    speakers: list[str | None] = [None] * len(spans)
    if document.sentences:
        firsts = [start for start, _ in document.sentences]
        numbers = [max(bisect_right(firsts, start) - 1, 0) for start, _ in spans]
        starts: list[bool | None] = [i == 0 or n != numbers[i - 1] for i, n in enumerate(numbers)]
        if document.speakers:
            speakers = [document.speakers[number] for number in numbers]
    else:
        starts = [True if i == 0 or n != paragraphs[i - 1] else None for i, n in enumerate(paragraphs)]
    _break_long_sentences(words, starts)
    return Tokens(words, spans, paragraphs, starts, speakers)


def _token_spans(text: str, tokenizer: Callable[[str], Any]) -> Iterator[Span]:
    for match in _BLOCK.finditer(text):
        block, origins = _composed(match[0])
        for start, length, is_space in tokenizer(block).to_array(["IDX", "LENGTH", "IS_SPACE"]).tolist():
            if not is_space:
                yield (match.start() + origins[start], match.start() + origins[start + length])


def _composed(text: str) -> tuple[str, list[int] | range]:
    """The text without its combining marks, and the offset that each character came from."""
    if unicodedata.is_normalized("NFC", text):
        return text, range(len(text) + 1)
    origins = [i for i, character in enumerate(text) if i == 0 or not unicodedata.combining(character)]
    return "".join(text[i] for i in origins), [*origins, len(text)]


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
