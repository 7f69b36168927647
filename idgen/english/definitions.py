"""Where a document gives something another name: a defined term, an alias, a new name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from idgen.parsing.parse import Parse

_TERM = r"(?:(?:the|this)\s+)?[\"“'‘](?:[Tt]he\s+)?(?P<term>[A-Z][^\"“”()]{0,50}?)[,.]?[\"”'’](?!\w)"
_CALLED = r"(?:,?\s+(?:referred\s+to\s+as|called|known\s+as))?"
_NAME = r"(?:the\s+)?[\"“'‘]?(?:the\s+)?(?P<term>[A-Z][\w&-]*(?:\s[A-Z][\w&-]*){0,5})"
_CLOSED = r"(?=\s*(?:[),;]|or\b|and\b))"
_HEREAFTER = rf"here(?:in)?after{_CALLED}"
_ALIAS = re.compile(
    r"(?:[,(]\s*|\s)(?:(?:now|formerly|previously|also|better|then|later)\s+(?:known\s+as|called|named)"
    r"|(?:now|since|later)\s+renamed|(?:doing\s+business|trading)\s+as"
    rf"|[daf]/[bk]/a|dba|a\.k\.a\.|aka|née),?\s+{_NAME}"
)
_MEANS = re.compile(rf"[\"”]\s+(?:means|shall\s+mean|refers\s+to)\s+{_NAME}(?=[,.;]|\s*\()")
_DEFINITIONS = (
    _MEANS,
    re.compile(rf"\(\s*(?:(?:here(?:in)?after|herein|together|collectively){_CALLED},?\s+)?{_TERM}{_CLOSED}"),
    re.compile(rf"(?:[,(]\s*|\s){_HEREAFTER},?\s+{_NAME}"),
    _ALIAS,
)
_CUE = re.compile(r"\(|after|known|called|named|ing\s+as|/a|dba|k\.a|aka|née|mean|refers")
_CUE_REACH = 24  # characters by which a definition may begin before its cue


class Definition(NamedTuple):
    """The tokens `first` to `last` name whatever ends at the token `after`.

    In '"Owner" means Ana Ruiz', those tokens are her name, and the term comes before them.
    """

    after: int
    first: int
    last: int
    is_alias: bool  # a name that it has in the world, and not only in this document


def find_definitions(parse: Parse) -> Iterator[Definition]:
    end = 0
    for cue in _CUE.finditer(parse.text):
        start = max(cue.start() - _CUE_REACH, end)
        matches = (pattern.search(parse.text, start, cue.end() + 120) for pattern in _DEFINITIONS)
        match = next((m for m in matches if m and m.start() <= cue.start()), None)
        before = match and parse.tokens_at((max(match.start() - 10, 0), match.start()))
        term = match and parse.tokens_at(match.span("term"))
        if match and before and term:
            end = match.end()
            yield Definition(before[1], *term, match.re is _ALIAS)
