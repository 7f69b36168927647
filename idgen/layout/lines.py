"""A text's lines, and those of them that belong to the page and not to the text."""

import re
from collections import Counter
from typing import NamedTuple

from idgen.document import Span

_LINE = re.compile(r"[^\r\n\f\u2028\u2029]+")
_MARGIN = re.compile(r"(?:\s*+>(?!=))*+\s*")
_GAP = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\r\n]*[\r\n]|[\f\u2029]")
_PAGE_NUMBER = re.compile(r"\[?(?:page|p\.) ?\d+(?: ?(?:of|/) ?\d+)?\]?|[-–—] ?\d{1,4} ?[-–—]", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_LONGEST_RUNNING_TITLE = 100


class Line(NamedTuple):
    """A line that holds something, without its margins."""

    start: int
    end: int
    text: str
    margin: int  # where the line itself begins
    depth: int  # how many ">" quote it
    gap: str  # what parts it from the line before: "" if no more than a line end


def lines_of(prose: str) -> list[Line]:
    lines, previous = list[Line](), 0
    for match in _LINE.finditer(prose):
        margin = _MARGIN.findall(match[0][:200])[0] if match[0][0] in " \t>\xa0" else ""
        if text := match[0][len(margin) :].strip():
            start = prose.index(text[0], match.start() + len(margin))
            gap = prose[previous : match.start()]
            gap = gap if not lines or _GAP.search(gap) else ""
            previous = start + len(text)
            lines.append(Line(start, previous, text, match.start(), margin.count(">"), gap))
    return lines


def find_furniture(prose: str) -> list[Span]:
    """Page numbers, and the running titles beside them or beside page breaks."""
    lines = lines_of(prose)
    breaks = {i for i, line in enumerate(lines) if "\f" in line.gap}
    edges = {i - side for i in breaks for side in (0, 1)} | ({0, len(lines) - 1} if breaks else set())
    numbers = {
        i
        for i, line in enumerate(lines)
        if _PAGE_NUMBER.fullmatch(line.text) or (i in edges and line.text.isdigit())
    }
    beside = (edges | {i + side for i in numbers for side in (-1, 1)}) - numbers
    titles = {
        i: " ".join(_DIGITS.sub("0", lines[i].text).split())
        for i in beside
        if 0 <= i < len(lines) and lines[i].text[-1] not in '.!?"'
    }
    uses = Counter(titles.values())
    running = {i for i, title in titles.items() if uses[title] > 1 and len(title) < _LONGEST_RUNNING_TITLE}
    return [(lines[i].start, lines[i].end) for i in sorted(numbers | running)]
