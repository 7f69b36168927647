"""Finds the parts of Markdown that are not prose."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from idgen.document import Document, Span
from idgen.formats.checks import merged

_LINE = re.compile(r".+\n?|\n")
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\r?\n(?=[ \t]*(?:#|[\w\"'-]+[\w ]{0,40}[:=])).*?\n(?:\1|\.\.\.)[ \t]*\r?$",
    re.DOTALL | re.MULTILINE,
)
_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)*+")
_LIST_MARK = re.compile(r" *+(?:[-*+]|\d{1,9}[.)]) {1,4}")
_FENCE = re.compile(r"(`{3,}+)[^`]*$|(~{3,})")
_DEFINITION = re.compile(r"\[[^\]^][^\]]*+\]: *+\S++(?: ++[\"'(].*)?$")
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
    text = re.sub(r"\r(?!\n)", "\n", document.text)
    blocks = merged(_blocks(text))
    return replace(document, ignored=merged([*blocks, *_inlines(text, blocks)]), format="markdown")


def _blocks(text: str) -> Iterator[Span]:
    """Front matter, code blocks and link definitions."""
    front = _FRONT_MATTER.match(text)
    if front:
        yield front.span()
    fence, margins, in_paragraph = "", [0], False
    for match in _LINE.finditer(text, front.end() if front else 0):
        line = _QUOTE_MARKS.sub("", match[0].expandtabs(4), count=1).rstrip()
        content = line.lstrip(" ")
        indent = len(line) - len(content)
        if fence:
            yield match.span()
            if content.startswith(fence) and not content.strip(fence[0]) and indent < margins[-1] + 4:
                fence = ""
            continue
        if not content:
            in_paragraph = False
            continue
        while indent < margins[-1] and (not in_paragraph or _LIST_MARK.match(line)):
            margins.pop()
        if not in_paragraph and indent >= margins[-1] + 4:
            yield match.span()
            continue
        if item := _LIST_MARK.match(line):
            margins.append(item.end())
            content = line[item.end() :]
        if opening := _FENCE.match(content):
            fence = opening[1] or opening[2]
        if opening or _DEFINITION.match(content):
            yield match.span()
            in_paragraph = False
        else:
            in_paragraph = not content.startswith("#")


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
                    position = runs[following] + len(match[0])
                    yield start, position
            case "raw":
                closer = "-->" if match[0] == "<!--" else f"</{match[0][1:].lower()}>"
                if closer not in never_closed and (end := re.compile(closer, re.I).search(text, position)):
                    position = end.end()
                    yield start, position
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
