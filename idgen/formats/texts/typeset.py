"""From lines on pages back to paragraphs. Distances are in points, and heights rise up the page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)\]]*[⁰¹²³⁴-⁹]*$")
_BULLET = re.compile(r"[•‣◦▪●○■]")
_NUMBERED = re.compile(r"(?:[-–*]|\d{1,3}[.)]|\(?[a-z]\)|\([ivx\d]+\)) ")
_NUMBER = re.compile(r"\d+|^[ivxl]+\b|\b[ivxl]+$")
_PAGE_NUMBER = re.compile(r"(?i)[-– ]*(?:page )?#(?: ?(?:/|of) ?#)?[-– ]*")
_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN_WORD = re.compile(r"([\w-]*\w)[-\xad]$")
_BROKEN_ADDRESS = re.compile(r"https?:(?:\S*[/=_-]|//www\.)?$|(?<!\S)/\S+/$")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4} ?\w+$")
_USUAL_PITCH = 1.2  # from one baseline to the next, in font sizes
_NEIGHBOURS = 8


class Line(NamedTuple):
    page: int
    text: str
    left: float
    right: float
    base: float
    size: float
    is_bold: bool
    is_typewritten: bool


def pieces_of(pages: Sequence[Sequence[Line]]) -> Iterator[tuple[int, str, str, bool]]:
    """Each line's page, what joins it to the line before, its words, and whether they are code."""
    words = {word.lower() for lines in pages for line in lines for word in _WORD.findall(line.text)}
    is_typescript = sum(len(line.text) * (2 * line.is_typewritten - 1) for line in chain(*pages)) > 0
    for paragraph in _paragraphs(_without_furniture(pages)):
        is_code = not is_typescript and all(line.is_typewritten for line in paragraph)
        joint = "\n\n"
        for line, following in pairwise(paragraph):
            text, next_joint = _joined(line.text, following.text, words)
            yield line.page, joint, text, is_code
            joint = next_joint
        yield paragraph[-1].page, joint, paragraph[-1].text, is_code


def _joined(text: str, following: str, words: set[str]) -> tuple[str, str]:
    """A broken word is mended if the document spells it elsewhere, and otherwise stays as it is printed."""
    if _BROKEN_ADDRESS.search(text[-200:]) or (text[-1] in "–—" and text[-2:-1] != " "):
        return text, ""
    left, right = _BROKEN_WORD.search(text[-60:]), _WORD.match(following)
    if not (left and right):
        return text, " "
    if text[-1] == "\xad" or (left[1] + right[0]).lower() in words:
        return text[:-1], ""
    return text, "" if f"{left[1]}-{right[0]}".lower() in words or right[0][0].isdigit() else "\n"


def _without_furniture(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """Without page numbers, and lines at the edge that other pages repeat at the same height."""
    body_size = _body_size(pages)
    edges = [[line for line in _edges(lines) if line.size < 1.15 * body_size] for lines in pages]
    uses = Counter(key for lines in edges for key in set(map(_furniture_key, lines)))
    numbered = Counter(key for lines in edges for line in lines for key in _numbering(line))

    def is_furniture(line: Line) -> bool:
        key = _furniture_key(line)
        repeats = uses[key] > (2 if _SENTENCE_END.search(line.text[-6:]) else 1)
        counts_pages = any(numbered[key] > max(2, len(pages) / 3) for key in _numbering(line))
        return repeats or counts_pages or bool(_PAGE_NUMBER.fullmatch(key[0]))

    kept = []
    for lines, edge in zip(pages, edges, strict=True):
        furniture = set(filter(is_furniture, edge))
        kept.append([line for line in lines if line not in furniture] or list(lines))
    return kept


def _edges(lines: Sequence[Line]) -> Iterator[Line]:
    """Up to three lines at the top, and at the bottom, that a gap parts from the rest."""
    rising = sorted(lines, key=lambda line: line.base)
    for side in (rising[:4], rising[:-5:-1]):
        gaps = [abs(outer.base - inner.base) / outer.size for outer, inner in pairwise(side)]
        if gaps and max(gaps) > 1.8:
            yield from side[: 1 + next(i for i, gap in enumerate(gaps) if gap > 1.8)]


def _furniture_key(line: Line) -> tuple[str, int]:
    return _NUMBER.sub("#", line.text), round(line.base / 2)


def _numbering(line: Line) -> set[tuple[int, int]]:
    """A running head may change with each section, but its number keeps step with the pages."""
    words = line.text.split()
    numbers = {int(word) for word in (words[0], words[-1]) if word.isdecimal() and len(word) < 6}
    return {(number - line.page, round(line.base / 2)) for number in numbers}


def _body_size(pages: Sequence[Sequence[Line]]) -> float:
    sizes: Counter[float] = Counter()
    for lines in pages:
        for line in lines:
            sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1.0)


def _pitch(lines: Sequence[Line]) -> float:
    """Measured where a sentence plainly runs on."""
    steps = Counter(
        round((line.base - following.base) / line.size, 1)
        for line, following in pairwise(lines)
        if following.text[0].islower() and 0.8 < (line.base - following.base) / line.size < 3
    )
    return max(steps, key=steps.__getitem__, default=_USUAL_PITCH)


def _paragraphs(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """Footnotes wait for the end of the paragraph that they interrupt."""
    body_size, pitch = _body_size(pages), _pitch([line for lines in pages for line in lines])
    body: list[Line] = []
    notes: dict[int, list[Line]] = {}
    for lines in filter(None, pages):
        end = next(
            (i + 1 for i in reversed(range(len(lines))) if lines[i].size > 0.93 * body_size), len(lines)
        )
        body += lines[:end]
        notes[len(body)] = lines[end:]
    start = 0
    for paragraph in _grouped(body, pitch):
        yield paragraph
        for end in range(start + 1, start + len(paragraph) + 1):
            yield from _grouped(notes.get(end, []), pitch)
        start += len(paragraph)


def _grouped(lines: list[Line], pitch: float) -> Iterator[list[Line]]:
    start = 0
    for i in range(1, len(lines)):
        near = lines[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS]
        if _ends_paragraph(lines[i - 1], lines[i], near, pitch, lines[start]):
            yield lines[start:i]
            start = i
    if lines:
        yield lines[start:]


def _ends_paragraph(line: Line, following: Line, near: list[Line], pitch: float, first: Line) -> bool:
    is_closed, runs_on = bool(_SENTENCE_END.search(line.text[-8:])), following.text[0].islower()
    drop = (line.base - following.base) / line.size
    is_same_column = following.page == line.page and drop > -0.5
    if _BULLET.match(following.text) or _CONTENTS_ENTRY.search(line.text[-20:]):
        return True
    if is_same_column and drop < 0.5 and following.left >= line.right - line.size:  # the same line, resumed
        return False
    if is_same_column and drop > pitch + (0.6 if runs_on and not is_closed else 0.18):
        return True
    if _NUMBERED.match(following.text) and (is_closed or _NUMBERED.match(first.text)):
        return True
    if runs_on and not is_closed:
        return abs(following.size / line.size - 1) > 0.25
    if abs(following.size / line.size - 1) > 0.12 or line.is_bold != following.is_bold:
        return True
    hangs = line is first and (_BULLET.match(line.text) or _NUMBERED.match(line.text))
    if is_same_column and is_closed and not hangs and following.left > line.left + 0.7 * line.size:
        return True
    return _had_room(line, following, near, is_closed)


def _had_room(line: Line, following: Line, near: list[Line], is_closed: bool) -> bool:
    """Whether the next word would have fitted, so that the writer ended this line."""
    column = [other for other in near if other.page == line.page and other.left < line.right]
    margin = max((other.right for other in column if other.left > line.left - 8 * line.size), default=0)
    letter = (following.right - following.left) / len(following.text)
    needed = (len(following.text.partition(" ")[0]) + 2) * letter * 1.2
    return margin - line.right > needed + (0 if is_closed else 0.2 * (margin - line.left))
