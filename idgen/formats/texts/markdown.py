"""Finds the parts of Markdown that are not prose."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from idgen.document import Document, Span
from idgen.formats.checks import merged
from idgen.formats.texts.code import is_name

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LINE_END = re.compile("\n")
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\r?\n(?=[ \t]*(?:#|[\w\"'-]+[\w ]{0,40}[:=])).*?\n(?:\1|\.\.\.)[ \t]*\r?$",
    re.DOTALL | re.MULTILINE,
)
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*+\n|\Z")
_BACKTICKS = re.compile(r"`+")
# Every repeat is possessive and stops at the character that starts a match, which keeps the scan linear.
_INLINE = re.compile(
    r"""(?P<escape>\\[^\w\s])
    | (?P<code>`+)
    | (?P<raw><!--|<(?:pre|code|script|style)(?=[\s>]))
    | (?P<label>!?\[)
    | (?P<target>\]\((?:[^()\r\n]|\([^()\r\n]*+\)){0,2000}+\)|\]\[[^\[\]\r\n]*+\])
    | (?P<unlinked>\])
    | <[a-z][a-z0-9+.-]*+[:@][^\s<>]*+>
    | </?[a-z][a-z0-9-]*+(?:\s++[\w:.-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))?)*+\s*+/?>
    | (?P<url>\b(?:https?://|www\.)[^\s<>\[\]`]++)""",
    re.VERBOSE | re.IGNORECASE,
)


def as_markdown(document: Document) -> Document:
    return replace(document, ignored=not_prose(document.text), format="markdown")


def not_prose(markdown: str) -> tuple[Span, ...]:
    text = re.sub(r"\r(?!\n)", "\n", markdown)
    blocks = merged(_blocks(text))
    return merged([*blocks, *_inlines(text, blocks)])


def _blocks(text: str) -> Iterator[Span]:
    """Front matter, code blocks and link definitions."""
    front = _FRONT_MATTER.match(text)
    if front:
        yield front.span()
    body = front.end() if front else 0
    starts = [body, *(match.end() for match in _LINE_END.finditer(text, body)), len(text)]
    for token in _block_parser().parse(text[body:]):
        is_link = token.type == "definition" and not token.meta["label"].startswith("^")  # not a footnote
        if token.map and (is_link or token.type in ("fence", "code_block")):
            yield starts[token.map[0]], starts[token.map[1]]


@cache
def _block_parser() -> "MarkdownIt":
    """Its inline tokens have no offsets, so only its blocks are used."""
    from markdown_it import MarkdownIt

    options = {"inline_definitions": True, "maxNesting": 100, "html": False}
    return MarkdownIt("commonmark", options).enable("table").disable(["inline", "text_join"])


def _inlines(text: str, blocks: tuple[Span, ...]) -> Iterator[Span]:
    """Code spans, link syntax, addresses, tags and comments."""
    prose = _blanked(text, blocks)
    paragraph_ends = [match.start() for match in _PARAGRAPH_END.finditer(prose)]
    backticks: defaultdict[int, list[int]] = defaultdict(list)
    for run in _BACKTICKS.finditer(prose):
        backticks[len(run[0])].append(run.start())
    labels: list[Span] = []
    never_closed: set[str] = set()
    position = 0
    while match := _INLINE.search(prose, position):
        start, position = match.span()
        match match.lastgroup:
            case "code":
                runs = backticks[position - start]
                following = bisect_left(runs, position)
                limit = paragraph_ends[bisect_left(paragraph_ends, position)]
                if following < len(runs) and runs[following] < limit:
                    closing = (runs[following], runs[following] + len(match[0]))
                    is_prose = is_name(text[position : closing[0]])
                    yield from [match.span(), closing] if is_prose else [(start, closing[1])]
                    position = closing[1]
            case "raw":
                closer = "-->" if match[0] == "<!--" else f"</{match[0][1:].lower()}>"
                if closer not in never_closed and (end := re.compile(closer, re.I).search(text, position)):
                    opened = text.find(">", position, end.start()) + 1
                    is_prose = closer == "</code>" and opened > 0 and is_name(text[opened : end.start()])
                    yield from [(start, opened), end.span()] if is_prose else [(start, end.end())]
                    position = end.end()
                else:
                    never_closed.add(closer)
            case "label":
                labels.append(match.span())
            case "unlinked":
                del labels[-1:]
            case "target":
                yield from [labels.pop(), match.span()] if labels else [match.span()]
            case "url":
                yield start, start + len(match[0].rstrip(".,;:!?)\"'*_”’"))
            case None:
                yield match.span()


def _blanked(text: str, spans: tuple[Span, ...]) -> str:
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], "\n" * (end - start)]
        position = end
    return "".join([*parts, text[position:]])
