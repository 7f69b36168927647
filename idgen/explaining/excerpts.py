"""The few words of a training document that show a mention, or a pair of them."""

import re

from idgen.document import Span
from idgen.resolution.folding import in_context, one_line

_MARGIN, _BETWEEN = 90, 220  # characters
# Not after a title or an initial.
_SENTENCE_END = re.compile(r"""(?<![A-Z][a-z])(?<![A-Z])(?<!Mrs)[.!?]["'”’)]*(?=\s+[^a-z\s])|(?=\n\s*\n)""")
_NEW_LINE = re.compile(r"(?<![.!?:,\s])\s*\n\s*+(?![a-z])")  # as after a heading


def sentence_of(text: str, span: Span) -> str:
    """With the mention in brackets."""
    before, after = _lead_in(text, span[0]), _lead_out(text, span[1])
    whole = before + text[slice(*span)] + after
    return in_context(whole, (len(before), len(whole) - len(after)), len(whole))


def passage_of(text: str, first: Span, second: Span) -> tuple[str, ...] | None:
    """What stands before, in, between, in and after two mentions. None if they overlap."""
    if first[1] > second[0]:
        return None
    between = text[first[1] : second[0]]
    if len(between) > _BETWEEN:
        between = f"{_lead_out(text, first[1]).rstrip('…')} … {_lead_in(text, second[0]).lstrip('…')}"
    pieces = text[slice(*first)], between, text[slice(*second)]
    whole = (_lead_in(text, first[0]), *pieces, _lead_out(text, second[1]))
    return tuple(one_line(_NEW_LINE.sub(" ¶ ", piece)) for piece in whole)


def _lead_in(text: str, place: int) -> str:
    start = max(place - _MARGIN, 0)
    ends = [found.end() for found in _SENTENCE_END.finditer(text, start, place + 1) if found.end() <= place]
    if ends or not start:
        return text[max(ends, default=0) : place].lstrip()
    return "…" + text[start:place].partition(" ")[2]


def _lead_out(text: str, place: int) -> str:
    end = place + _MARGIN
    if found := _SENTENCE_END.search(text, place, end):
        return text[place : found.end()]
    return text[place:].rstrip() if end >= len(text) else text[place:end].rpartition(" ")[0] + "…"
