"""How a letter opens and closes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from idgen.document import Span
from idgen.layout.lines import Line
from idgen.layout.words import FIELDS, NAME, OPENING

_HELLO = r"(?i:(?:my )?dear(?:est)?|hi|hiya|hello|hey|greetings|(?:good )?(?:morning|afternoon|evening))"
_GREETING = re.compile(
    rf"{_HELLO}(?: ?,? (?P<name>{NAME}|[a-z]+)|(?: {NAME},?)+ (?:and|&|or) {NAME})? ?(?:[,:!.;–—-]+|$)"
    r"|(?i:to whom it may concern) ?[,:]?"
)
_CALL = re.compile(rf"(?P<name>{NAME}) ?(?:[,:–—]|-+(?!\w))")
_NOBODY = re.compile(
    r"(?i)all|everyone|everybody|there|again|guys|folks|both|team|you|me|god|yes|no|well|so|ok|okay|sorry|"
    r"thanks|also|however|fyi|sure|great|today|yesterday|first|unfortunately"
)
_FAREWELL = (
    r"(?i:(?:(?:with|many|all|the|my|very|best|kind|kindest|warm|warmest|much|lots of) )*+"
    r"(?:regards|wishes|thanks(?: again| a lot| so much| in advance)?|thank you|thx|cheers|love(?: from)?|"
    r"gratitude)|(?:all the |all my |very )?best|(?:yours )?(?:sincerely|faithfully|truly|respectfully|ever|"
    r"cordially|affectionately)(?: yours)?|"
    r"(?:very truly )?yours|warmly|take care|(?:talk|speak|see you) soon)"
)
_SIGNED = rf"(?:[-–—~]+ ?)?(?P<name>{NAME})(?: ?,? (?:[xo]+|Ph\.?D\.?|M\.?D\.?|Esq\.?))?"
_CLOSING = re.compile(rf"{_FAREWELL} ?[,.!]*")
_CLOSING_WITH_NAME = re.compile(rf"(?:^|(?<=[.!?] )){_FAREWELL} ?[,–—-] ?{_SIGNED}$")
_NAME_LINE = re.compile(_SIGNED)
_WORD = re.compile(r"(?P<name>[a-z]{2,12})")
_LONGEST_LINE, _MOST_LINES = 60, 8  # of a signature


class Formula(NamedTuple):
    """A greeting or a signature: its lines, where it has lines of its own, and the name in it."""

    lines: Sequence[Line]
    name: Span | None
    is_certain: bool  # by its words; a bare name might be something else


def greeting_in(line: Line) -> Formula | None:
    match = _GREETING.match(line.text) or _CALL.match(line.text)
    if not match:
        return None
    stands_alone, name = match.end() == len(line.text), _name(match, line.start)
    if match.re is _CALL and not name:
        return None
    return Formula([line] if stands_alone else [], name, match.re is _GREETING)


def signature_in(lines: Sequence[Line]) -> Formula | None:
    """The first that follows a farewell, else a name among the short lines at the end."""
    for i, line in enumerate(lines):
        if len(line.text) < _LONGEST_LINE and _CLOSING.fullmatch(line.text):
            following = _short_lines(lines[i + 1 : i + 1 + _MOST_LINES])
            signed = following and (
                _NAME_LINE.fullmatch(following[0].text) or _WORD.fullmatch(following[0].text)
            )
            if signed and (name := _name(signed, following[0].start)):
                return Formula([line, *following], name, True)
        skipped = max(len(line.text) - _LONGEST_LINE, 0)
        match = _CLOSING_WITH_NAME.search(line.text, skipped)
        if match and (name := _name(match, line.start)):
            own = [] if match.start() else [line, *_short_lines(lines[i + 1 : i + _MOST_LINES])]
            return Formula(own, name, True)
    for i in range(max(len(lines) - _MOST_LINES, 1), len(lines)):
        is_set_off = lines[i].gap or lines[i - 1].text[-1] in ".!?)"
        is_set_off = is_set_off or (
            lines[i - 1].text[-1] == "," and len(lines[i - 1].text) < _LONGEST_LINE / 2
        )
        if is_set_off and len(_short_lines(lines[i:])) == len(lines) - i:
            name = _name(_NAME_LINE.fullmatch(lines[i].text), lines[i].start)
            if name:
                return Formula(lines[i:], name, False)
    return None


def _short_lines(lines: Sequence[Line]) -> Sequence[Line]:
    """As far as the first sentence."""
    for i, line in enumerate(lines):
        is_sentence = line.text[-1] in ".!?" and line.text.count(" ") > 2
        if is_sentence or len(line.text) > _LONGEST_LINE or (i and line.gap):
            return lines[:i]
    return lines


def _name(match: re.Match[str] | None, offset: int) -> Span | None:
    name = match and match["name"]
    if not match or not name or _NOBODY.fullmatch(name) or _CLOSING.fullmatch(name):
        return None
    if name.lower() in OPENING | FIELDS or name == "I":
        return None
    return (offset + match.start("name"), offset + match.end("name"))
