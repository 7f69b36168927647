"""The text of an ACE .sgm file, and the ways in which annotations count its characters.

The files are not XML: they hold bare ampersands, and offsets count an entity's every character.
"""

import html
import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from idgen.document import Span
from idgen.errors import InputError

_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#[0-9]{2,6}|#x[0-9a-f]{2,5});", re.IGNORECASE)
_PIECE = re.compile(
    rf"(?P<tag><[^>]*>?)|(?P<entity>{_ENTITY.pattern})|(?P<crlf>\r\n)|[^<&\r]+|.", re.I | re.S
)
_TAG_NAME = re.compile(r"<(/?)(\w+)")
_SOURCE = re.compile(r"""\bSOURCE\s*=\s*["']([^"']*)""", re.IGNORECASE)
_METADATA = {"DOCID", "DOCNO", "DOCTYPE", "DATETIME", "DATE_TIME", "ENDTIME", "END_TIME", "POSTDATE"}


@dataclass(frozen=True, slots=True)
class Sgml:
    text: str
    metadata: list[Span]
    source: str | None
    # For each way of counting, ACE's own first: where each counted character stands in `text`.
    countings: tuple[Sequence[int], ...]


def read_sgml(markup: str, name: str) -> Sgml:
    """Tags become paragraph breaks, and entities become their characters."""
    parts: list[str] = []
    length, in_paragraph, source = 0, False, None
    metadata: list[Span] = []
    opened: dict[str, int] = {}
    standard, short_entities, long_newlines = countings = (array("l"), array("l"), array("l"))
    for piece in _PIECE.finditer(markup):
        shown = piece[0]
        if piece.lastgroup == "tag":
            if not shown.endswith(">"):
                line = markup.count("\n", 0, piece.start()) + 1
                raise InputError.at(name, line, "a tag is never closed", 'close it, or write "<" as "&lt;"')
            closes, tag = match.groups() if (match := _TAG_NAME.match(shown.upper())) else ("", "")
            if tag in _METADATA and not closes:
                opened[tag] = length
            elif tag in opened:
                metadata.append((opened.pop(tag), length))
            if tag == "DOCTYPE" and (attribute := _SOURCE.search(shown)):
                source = attribute[1]
            shown, in_paragraph = "\n\n" if in_paragraph else "", False
        elif piece.lastgroup == "entity":
            shown, in_paragraph = _character(piece), True
            standard.extend([length] * len(piece[0]))
            long_newlines.extend([length] * len(piece[0]))
            short_entities.append(length)
        else:
            if shown.startswith("\r"):
                shown = "\n"
            in_paragraph |= not shown.isspace()
            for counting in countings:
                counting.extend(range(length, length + len(shown)))
            if piece.lastgroup == "crlf":
                long_newlines.append(length)
        parts.append(shown)
        length += len(shown)
    return Sgml("".join(parts), metadata, source, countings)


def unescaped(text: str) -> str:
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0].lower()) or " "
