"""Paragraphs, headings, list items and table cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from idgen.document import Span
from idgen.layout.lines import Line, lines_of
from idgen.layout.records import Block
from idgen.layout.words import FIELDS, JOINING, OPENING, TITLES

_RULE = re.compile(r"(?:[-=_*~#^+] ?){3,}+|[|+][-=:|+ ]++|:?-++:? ?\|[-:| ]++")
_HASHES = re.compile(r"#{1,6}[ \t]+")
_MARKER = re.compile(
    r"(?:[•‣◦▪●○■·]\s*+|(?:[-*+–]|\d{1,3}[.)]|\(?(?:[a-z]|[ivx]{2,4})\)|\(\d\d?\))\s++"
    r"|(?:[a-z]\.|\d\d?(?:\.\d\d?)+\.?)\s++(?=\"?[A-Z]))(?:\[[ xX]\] )?(?=\S)"
)
_TERM = re.compile(r"[^\W\d_][\w'/&.-]*+(?: [\w'/&.-]++){0,3} *+:(?=\s++\S)")
_CELL = re.compile(r"(?:\\\||[^|\t])+")
_SENTENCE_END = re.compile(r"[.!?…][\"')\]]*$")
_UNFINISHED = ",;-–—(/&\xad"
_LONGEST_HEADING = 14  # words
_WIDEST_WRAP = 130  # a longer line was never wrapped
_NARROWEST_WRAP = 45


def find_blocks(prose: str, is_markdown: bool) -> tuple[list[Block], list[Span]]:
    """The blocks, and the marks that show them."""
    lines = lines_of(prose)
    blocks: list[Block] = []
    marks = [(line.margin, line.start) for line in lines if line.depth]
    for run in _runs(lines, is_markdown):
        if _RULE.fullmatch(run[0].text):
            marks.append((run[0].start, run[0].end))
        elif _is_table(run):
            for line in run:
                blocks += [
                    Block(*cell.span(), "cell") for cell in _CELL.finditer(prose, line.start, line.end)
                ]
                marks += [(line.start + i, line.start + i + 1) for i, c in enumerate(line.text) if c == "|"]
        else:
            for group in _groups(run, is_markdown):
                blocks += _blocks_of(group, marks, len(lines) > 1)
    return blocks, marks


def _runs(lines: list[Line], is_markdown: bool) -> Iterator[list[Line]]:
    """Lines with no blank line or rule between them. A sentence runs on over a page's end."""
    numbers, number = [], 0
    for previous, line in zip([None, *lines], lines, strict=False):
        if previous:
            runs_on = (
                "\f" in line.gap and line.text[0].islower() and not _SENTENCE_END.search(previous.text[-4:])
            )
            is_ruled = _RULE.fullmatch(line.text) or _RULE.fullmatch(previous.text)
            is_quoted = line.depth > previous.depth or (line.depth < previous.depth and not is_markdown)
            number += bool((line.gap and not runs_on) or is_ruled or is_quoted)
        numbers.append(number)
    for _, run in groupby(zip(numbers, lines, strict=True), lambda pair: pair[0]):
        for _, part in groupby((line for _, line in run), _has_cells):
            yield list(part)


def _has_cells(line: Line) -> bool:
    if "|" in line.text:
        return line.text[0] == "|" or " | " in line.text
    marker = _MARKER.match(line.text)
    before, tab, _ = line.text[marker.end() if marker else 0 :].partition("\t")
    return bool(tab) and before[-1:] not in ".!?:" and before.count(" ") < 6


def _is_table(run: list[Line]) -> bool:
    return _has_cells(run[0])


def _groups(run: list[Line], is_markdown: bool) -> Iterator[list[Line]]:
    """The lines of each block. A sentence's end ends none, except before a heading or in dialogue."""
    width = max(line.end - line.start for line in run)
    stops = [_stops_short(*pair, width) for pair in pairwise(run)]
    is_dialogue = any(line.text[0] in "\"'" for line in run)
    is_unwrapped = is_dialogue and (
        width > _WIDEST_WRAP
        or (all(_SENTENCE_END.search(line.text[-4:]) for line in run[:-1]) and len(run) > 3)
    )
    is_wrapped = any(line.text[0].islower() for line in run[1:])
    group = [run[0]]
    for i, line in enumerate(run[1:]):
        previous, in_list = run[i], _MARKER.match(group[0].text)
        is_closed = previous.text[-1] in ":;" or _SENTENCE_END.search(previous.text[-4:])
        needed = len(previous.text) + len(line.text.partition(" ")[0])  # to hold the next word too
        is_short = needed < 0.7 * max(width, _NARROWEST_WRAP)
        if line.text[0] in "—―" and is_closed and line.text[1:].lstrip()[:1].isupper():  # a turn of dialogue
            breaks = True
        elif _MARKER.match(line.text):
            breaks = bool(in_list or is_closed or is_short or (is_markdown and line.text[0] in "-*+1"))
        elif _TERM.match(line.text) and line.text[0].isupper():
            breaks = bool(_TERM.match(group[0].text)) or stops[i]
        else:
            leaves_list = in_list and line.start - line.margin <= group[0].start - group[0].margin
            heads_next = stops[i + 1 : i + 2] == [True] and not line.text[0].islower()
            breaks = stops[i] or bool(is_closed and (heads_next or (leaves_list and is_short)))
            if is_dialogue and not in_list and (is_closed or previous.text[-1] == '"'):
                is_indented = line.start - line.margin > previous.start - previous.margin
                had_room = needed < 0.7 * width if is_wrapped else is_short
                breaks = breaks or (not line.text[0].islower() and (is_unwrapped or had_room or is_indented))
        if breaks or _HASHES.match(line.text) or _HASHES.match(previous.text):
            yield group
            group = []
        group.append(line)
    yield group


def _stops_short(line: Line, following: Line, width: int) -> bool:
    """Whether a line without a full stop was ended by its writer, and not by wrapping."""
    if (
        following.text[0].islower()
        or line.text[-1] in f"{_UNFINISHED}:"
        or _SENTENCE_END.search(line.text[-4:])
    ):
        return False
    words, (first, second, *_) = line.text.split(), [*following.text.split(None, 2), ""]
    if words[-1].lower() in TITLES or words[-1] in JOINING or not (first[0].isalnum() or first[0] in "\"'"):
        return False
    opens = first.lower().strip("\"',").partition("'")[0] in OPENING and first.istitle()
    room = (len(line.text) + len(first)) / (
        max(width, _NARROWEST_WRAP) if opens else min(width, _WIDEST_WRAP)
    )
    if _is_title(words) and _is_title(following.text.split()) and width < _NARROWEST_WRAP:
        return True
    if width > _WIDEST_WRAP:
        return opens or len(words) <= _LONGEST_HEADING
    if not opens and words[-1][0].isupper() and first[0].isupper():  # perhaps a name, cut in two
        is_whole = _is_title(words) and len(words) > 1 and words[0].lower().rstrip(".") not in TITLES
        is_alone = len(words) == 1 and (words[0].lower() in FIELDS or second[:1].isupper())
        if is_whole and (second[:1].isupper() or first.endswith("ed")):  # a full name or a verb follows
            room = (len(line.text) + len(first)) / max(width, _NARROWEST_WRAP)
        return room < 0.7 and (is_whole or is_alone or line.text.isupper())
    return room < (0.8 if opens else 0.6)


def _is_title(words: Sequence[str]) -> bool:
    return all(not word[0].islower() or word in JOINING for word in words)


def _blocks_of(group: list[Line], marks: list[Span], has_others: bool) -> Iterator[Block]:
    first, end = group[0], group[-1].end
    start, kind = first.start, "paragraph"
    mark = _HASHES.match(first.text) or _MARKER.match(first.text)
    if mark:
        marks.append((start, start + mark.end()))
        kind = "heading" if mark.re is _HASHES else "item"
    term = _TERM.match(first.text, mark.end() if mark else 0)
    is_open = first.text[-1] not in _UNFINISHED + ':"' and not _SENTENCE_END.search(first.text[-4:])
    if term and kind != "heading" and term[0].rstrip(": ").rpartition(" ")[2] not in JOINING:
        yield Block(start, start + term.end(), "term")
        start += term.end()
    elif kind == "paragraph" and len(group) == 1 and has_others and is_open:
        kind = "heading" if first.text.count(" ") < _LONGEST_HEADING and not first.text[0].islower() else kind
    yield Block(start, end, kind)
