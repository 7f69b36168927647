"""The lines above an email's body, and the people that they name."""

import re
from collections.abc import Iterator, Sequence

from idgen.document import Span
from idgen.layout.lines import Line
from idgen.layout.words import ADDRESS, CLOCK, NAME

_KEYS = (
    "from|to|cc|bcc|sent by|sent|date|subject|reply ?- ?to|importance|attachments|message ?- ?id|"
    "return-path|received|delivered-to|in-reply-to|user-agent"
)
HEADER = re.compile(
    rf"(?:(?P<copy>X ?- ?)?(?P<key>{_KEYS})|(?:X|content|mime) ?- ?[\w-]+)\s*+:\s*+", re.IGNORECASE
)
_RUN_ON = re.compile(r"\bFrom ?:.{1,200}?\b(?:To|Sent|Subject|Date) ?:")
_RUN_ON_CUT = re.compile(
    r"\b(?:X ?- ?\w+|From|To|[Cc]c|Bcc|Sent|Date|Subject) ?:|(?:-+ ?)?\b(?:Original Message|Forwarded by)\b"
)
SEPARATOR = re.compile(
    r"[-_ ]*+(?:original message|(?:begin )?forwarded message:?|forwarded by .{1,100})[-_ ]*$", re.IGNORECASE
)
_WROTE = re.compile(r"(?:wrote|writes|replied|commented) ?:$")
_WRITER = re.compile(
    rf"(?:^|, |\d |[AP]M )\"? ?(?![AP]M )(?P<name>{NAME}|{ADDRESS}) ?\"?"
    rf"(?: *+< *+(?P<address>{ADDRESS}) ?>)? *+$"
)
_DATED_SENDER = re.compile(rf"(?:on )?\d\d?/\d\d?/\d{{2,4}} {CLOCK}")
_PERSON = re.compile(
    rf"[\s\"']*+(?:(?P<bare>{ADDRESS})|(?P<name>{NAME}(?P<given> ?, {NAME}(?![\w.]*@))?))"
    r"(?: ?/ ?[\w&-]+)*+(?:@\w+)?[\s\"']*+"  # a department
    rf"(?:\((?:(?P<owner>{NAME})|[^()]{{0,40}})\)[\s\"']*+)?"  # a remark, or whose address it is
    rf"(?:[<\[] ?(?:mailto ?: ?)?(?:(?P<address>{ADDRESS})|[^<>\[\]]{{0,100}}) ?[>\]])?"
    r"\s*+(?P<more>[,;]|and\b)?"
)

Person = list[Span]  # a name and its address, or one of them


def header_lines(prose: str, lines: Sequence[Line], sentences: Sequence[Span]) -> Iterator[Line]:
    """The lines, cut again where a corpus has run an email's lines together."""
    starts = [start for start, _ in sentences]
    for line in _with_whole_attributions(lines):
        if not _RUN_ON.search(line.text):
            yield line
            continue
        cuts = {match.start() for match in _RUN_ON_CUT.finditer(prose, line.start, line.end)}
        edges = sorted({line.start, *cuts, *(start for start in starts if line.start < start < line.end)})
        for start, end in zip(edges, [*edges[1:], line.end], strict=True):
            if text := prose[start:end].rstrip():
                yield Line(
                    start, start + len(text), text, start, line.depth, line.gap * (start == line.start)
                )


def _with_whole_attributions(lines: Sequence[Line]) -> list[Line]:
    """Mail programs wrap a long "On Monday, Ana Ruiz wrote:"."""
    joined: list[Line] = []
    for line in lines:
        is_rest = (
            joined and not line.gap and line.depth == joined[-1].depth and _WROTE.search(line.text[-12:])
        )
        if is_rest and joined[-1].text.startswith("On ") and joined[-1].text[-1] not in ".:!?":
            first = joined.pop()
            line = first._replace(end=line.end, text=first.text.ljust(line.start - first.start) + line.text)
        joined.append(line)
    return joined


def people_in(prose: str, start: int, end: int) -> tuple[list[Person], int]:
    """The list of people that begins at `start`, and where it ends."""
    people = []
    while match := _PERSON.match(prose, start, end):
        spans = [match.span(part) for part in ("bare", "name", "address") if match[part]]
        if match["bare"] and match["owner"]:
            spans.insert(0, match.span("owner"))
        if match["given"] and " " in match["name"].partition(",")[0].strip():  # two people, not "Ruiz, Ana"
            start = prose.index(",", match.start("name")) + 1
            people.append([(match.start("name"), match.start("given"))])
            continue
        people.append(spans)
        start = match.end()
        if not match["more"]:
            break
    return people, start


def writer_in(line: Line) -> Person | None:
    """Of "On Monday, Ana Ruiz wrote:"."""
    verb = _WROTE.search(line.text[-12:])
    match = verb and len(line.text) < 200 and _WRITER.search(line.text[: -len(verb[0])])
    if not match or (match.start() and not line.text.startswith(("On ", "At ", "-"))):
        return None
    spans = [match.span(part) for part in ("name", "address") if match[part]]
    return [(line.start + start, line.start + end) for start, end in spans]


def sender_in(prose: str, line: Line) -> Person | None:
    """Of a line above "To:" that holds only a name or address, and perhaps a date."""
    people, end = people_in(prose, line.start, line.end)
    rest = prose[end : line.end].strip()
    is_marked = rest or any(mark in line.text for mark in "@/")
    return people[0] if len(people) == 1 and is_marked and (not rest or _DATED_SENDER.match(rest)) else None


def is_date(line: Line) -> bool:
    return _DATED_SENDER.fullmatch(line.text) is not None
