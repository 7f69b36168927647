"""Which characters of a text are prose, and where its paragraphs break."""

import re
import unicodedata
from bisect import bisect_right

from idgen.document import Document

_PLAIN = str.maketrans("‘’‚“”„«»‐‑\u200b\ufeff\u2060\0", '\'\'\'"""""--    ')
_PARAGRAPH_BREAK = r"(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\f\u2029]"
_MARKDOWN_BREAK = r"\n(?=[ \t]*(?:[-*+]|\d+[.)]|#+|\|)[ \t])|^#+[ \t][^\n]*"
_EMPHASIS = re.compile(r"(?<![\w*])[_*]{1,3}(?=[^\W_])|(?<=[^\s_*])[_*]{1,3}(?![\w*])")
_MARKDOWN_MARKS = re.compile(r"^[ \t]*(?:#+|>+|[-*+](?=[ \t]))|[\[\]]", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENDLESS_WORD = re.compile(r"(?<!\S)\S{200,}")  # the tokenizer is quadratic in these


def plain(word: str) -> str:
    """With straight quotes and composed accents."""
    if word.isascii():
        return word
    return (
        unicodedata.normalize("NFC", _SURROGATE.sub("?", word).translate(_PLAIN).replace("\xad", "")) or "-"
    )


def paragraph_numbers(text: str, starts: list[int], markdown: bool = False) -> list[int]:
    """The paragraph of each offset, counting only those that hold one."""
    pattern = f"{_PARAGRAPH_BREAK}|{_MARKDOWN_BREAK}" if markdown else _PARAGRAPH_BREAK
    breaks = [match.end() for match in re.finditer(pattern, text, re.MULTILINE)]
    numbers: dict[int, int] = {}
    return [numbers.setdefault(bisect_right(breaks, start), len(numbers)) for start in starts]


def prose_of(document: Document) -> str:
    """The text at its own length, with everything that is not prose blanked out."""
    parts, position = [], 0
    for start, end in sorted(document.ignored):
        start, end = max(start, position), max(end, position)
        parts += [document.text[position:start], " " * (end - start)]
        position = end
    text = _SURROGATE.sub("?", "".join([*parts, document.text[position:]])).translate(_PLAIN)
    for pattern in (_EMPHASIS, _MARKDOWN_MARKS) if document.format == "markdown" else (_EMPHASIS,):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return _ENDLESS_WORD.sub(lambda match: " " * len(match[0]), text)
