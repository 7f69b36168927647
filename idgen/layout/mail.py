"""Emails, threads and letters: who writes each message, and to whom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from idgen.document import Span
from idgen.layout import headers
from idgen.layout.headers import HEADER, SEPARATOR, Person
from idgen.layout.letters import Formula, greeting_in, signature_in
from idgen.layout.lines import Line
from idgen.layout.parties import identify
from idgen.layout.records import UNNAMED, Block, Exchange, Party, Turn
from idgen.layout.words import PERSONAL

_LONGEST_LETTER = 12_000  # characters; without a header, anything longer only begins like a letter
_LONGEST_SUBJECT = 120
_LETTERHEAD_LINES = 14


@dataclass(eq=False)
class _Message:
    depth: int = 0
    answered_by: "_Message | None" = None  # the message that quotes it
    is_headed: bool = False
    lines: list[Line] = field(default_factory=list)  # its header too
    body: list[Line] = field(default_factory=list)
    people: dict[str, list[Person]] = field(default_factory=dict)  # by header: "from", "to", "x-to"...
    greeting: Formula | None = None
    signature: Formula | None = None
    speaker: str | None = None
    addressee: str | None = None


def find_mail(prose: str, lines: Sequence[Line], sentences: Sequence[Span]) -> Exchange:
    exchange = Exchange()
    messages = _messages(prose, list(headers.header_lines(prose, lines, sentences)), exchange)
    is_mail = any(message.is_headed and message.lines[0].start < _LONGEST_LETTER for message in messages)
    if not is_mail and (len(prose) > _LONGEST_LETTER or not PERSONAL.search(prose)):
        return Exchange()
    messages = [letter for message in messages for letter in _letters(message)]
    for message in messages:
        _find_formulas(message, is_mail)
    if not (is_mail or any(message.greeting or message.signature for message in messages)):
        return Exchange()
    _name_parties(prose, messages, exchange)
    owners = sorted(((line, m) for m in messages for line in m.lines), key=lambda pair: pair[0].start)
    previous = None
    for line, message in owners:
        start = exchange.turns.pop().start if message is previous else line.start
        exchange.turns.append(Turn(start, line.end, message.speaker, message.addressee))
        previous = message
    return exchange


def _messages(prose: str, lines: list[Line], exchange: Exchange) -> list[_Message]:
    """Cut at each header, and wherever the depth of quotation changes."""
    messages = [_Message()]
    open_ones, i = [messages[0]], 0
    while i < len(lines):
        line, header_end = lines[i], _end_of_header(prose, lines, i)
        while len(open_ones) > 1 and open_ones[-1].depth > line.depth:
            open_ones.pop()
        message, writer = open_ones[-1], headers.writer_in(line)
        is_quoted = i + 1 < len(lines) and lines[i + 1].depth > line.depth
        if writer and not (is_quoted or len(writer) > 1 or line.text[:3] == "On " or line.gap or not i):
            writer = None
        if header_end > i or writer or line.depth > message.depth:
            depth = line.depth + bool(writer and is_quoted)
            message = _Message(depth, message if message.lines and header_end == i else None)
            messages.append(message)
            open_ones.append(message)
        if header_end > i:
            _read_header(prose, lines[i:header_end], message, exchange)
        elif writer:
            message.people["from"] = [writer]
            message.is_headed = is_quoted or len(writer) > 1 or len(prose) < _LONGEST_LETTER
            exchange.blocks.append(Block(line.start, line.end, "header"))
            exchange.blanks.append((line.start, writer[0][0]))
        else:
            message.body.append(line)
        message.lines += lines[i : max(header_end, i + 1)]
        i = max(header_end, i + 1)
    return [message for message in messages if message.lines]


def _end_of_header(prose: str, lines: list[Line], first: int) -> int:
    """Past the header that begins at this line, if one does."""
    keys, end = list[str](), first
    for i in range(first, min(first + 60, len(lines))):
        line, match = lines[i], HEADER.match(lines[i].text)
        if match:
            key = _key_of(match[0])
            if key in keys and key in ("from", "to"):
                break
            keys.append(key)
        elif SEPARATOR.match(line.text) and not keys:
            keys.append("separator")
        elif keys in ([], ["separator"]) and _is_above_to(lines, i) and headers.sender_in(prose, line):
            keys.append("from")
        elif not (keys and (headers.is_date(line) or _continues(lines, first, i, keys[-1]))):
            break
        end = i + 1
        if i + 1 < len(lines) and lines[i + 1].gap and "subject" in keys:
            break
    is_header = len(keys) > 1 and ("from" in keys or {"to", "subject"} <= set(keys))
    is_mail = not {"separator", "subject", "sent", "date", "cc"}.isdisjoint(keys)
    # "From: Leeds" over "To: York" is a journey, unless a message follows.
    follows = (
        is_header and end < len(lines) and PERSONAL.search(prose, lines[end].start, lines[end].start + 400)
    )
    return end if is_header and (is_mail or follows) else first


def _continues(lines: list[Line], first: int, i: int, key: str) -> bool:
    is_folded = lines[i].start - lines[i].margin > lines[first].start - lines[first].margin
    return not lines[i].gap and (lines[i - 1].text[-1] in ",;" or (is_folded and key != "subject"))


def _is_above_to(lines: list[Line], i: int) -> bool:
    return any(line.text.startswith(("To:", "To :")) for line in lines[i + 1 : i + 3])


def _key_of(written: str) -> str:
    return "".join(written.lower().split()).rstrip(":")


def _read_header(prose: str, lines: list[Line], message: _Message, exchange: Exchange) -> None:
    message.is_headed, key = True, ""
    for line in lines:
        match, start, end = HEADER.match(line.text), line.start, line.end
        if match:
            key, start = _key_of(match[0]), line.start + match.end()
        elif SEPARATOR.match(line.text) or headers.is_date(line):
            key = ""
        elif not key:
            key = "from"
        if key.removeprefix("x-") in ("from", "to", "cc", "bcc"):
            people, end = headers.people_in(prose, start, end)
            message.people.setdefault(key, []).extend(people)
        if key == "subject":
            end = start
            if line.end - start < _LONGEST_SUBJECT:
                exchange.blocks.append(Block(start, line.end, "heading"))
        if line is lines[-1] and line.end - end > _LONGEST_SUBJECT:  # the body has been run on
            message.body.append(line._replace(start=end, text=prose[end : line.end]))
        elif key != "subject":
            end = line.end
        exchange.blocks.append(Block(line.start, end, "header"))


def _letters(message: _Message) -> Iterator[_Message]:
    """A message, cut where a greeting follows a signature."""
    first = 0
    for i, line in enumerate(message.body):
        greeting = greeting_in(line) if i > first and line.gap else None
        if greeting and greeting.is_certain and greeting.name:
            signature = signature_in(message.body[max(first, i - 10) : i])
            if signature and signature.is_certain:
                first = i
                rest = _Message(message.depth, message, lines=message.body[i:], body=message.body[i:])
                message.lines = [own for own in message.lines if own.start < line.start]
                message.body = message.body[:i]
                yield message
                yield from _letters(rest)
                return
    yield message


def _find_formulas(message: _Message, is_mail: bool) -> None:
    body = message.body
    for i, line in enumerate(body[:_LETTERHEAD_LINES]):
        greeting = greeting_in(line)
        if greeting and (not i or (greeting.lines and greeting.is_certain)):
            message.greeting, body = greeting, body[i:]
            break
        if len(line.text) > 80:
            break
    greeting, signature = message.greeting, signature_in(body)
    if greeting and not greeting.is_certain:
        is_called = greeting.lines and body[0].text[-1] != ":" and body[1:] and not body[1].text[0].islower()
        is_signed = greeting.lines and signature and signature.is_certain
        if not (is_mail or message.answered_by or is_called or is_signed):
            message.greeting = None
    if signature and (signature.is_certain or is_mail or message.greeting):
        message.signature = signature


def _name_parties(prose: str, messages: list[_Message], exchange: Exchange) -> None:
    def written(span: Span) -> str:
        return " ".join(prose[span[0] : span[1]].split()).replace(" ,", ",")

    people = [person for message in messages for listed in message.people.values() for person in listed]
    formulas = [f for message in messages for f in (message.greeting, message.signature) if f and f.name]
    fullest = identify(
        map(written, [*(person[0] for person in people), *(f.name for f in formulas if f.name)])
    )
    for person in _with_copies(messages):
        names = [fullest.get(written(span), written(span)) for span in person]
        fullest |= {form: names[0] for form in (*names, *map(written, person)) if "@" in form}

    def name_of(span: Span) -> str:
        name = fullest[written(span)]
        return fullest.get(name, name)

    def names_under(message: _Message, *keys: str) -> list[str]:
        return [name_of(person[0]) for key in keys for person in message.people.get(key, ())]

    exchange.parties += [Party(*span, name_of(person[0])) for person in people for span in person]
    for number, message in enumerate(messages):
        senders, recipients = names_under(message, "from"), names_under(message, "to")
        others = {*recipients, *names_under(message, "x-to", "cc", "x-cc")}
        message.speaker = senders[0] if senders else None
        message.addressee = recipients[0] if len(recipients) == 1 else None
        if (greeting := message.greeting) and greeting.name:
            name = name_of(greeting.name)
            if name in others or not (message.addressee or name in senders):
                message.addressee = name if greeting.is_certain or greeting.lines or others else None
            if message.addressee and (greeting.is_certain or greeting.lines or name == message.addressee):
                exchange.parties.append(Party(*greeting.name, message.addressee))
        if (signature := message.signature) and signature.name:
            name = name_of(signature.name)
            is_own = name in senders or not senders or signature.is_certain or len(signature.lines) == 1
            if is_own and name != message.addressee and (name in senders or name not in others):
                message.speaker = message.speaker or name
                exchange.parties.append(Party(*signature.name, message.speaker))
            else:
                message.signature = None
        for kind, formula in (("greeting", message.greeting), ("signature", message.signature)):
            exchange.blocks += (
                [Block(line.start, line.end, kind) for line in formula.lines] if formula else []
            )
        _complete(message, f"{UNNAMED}{number + 1}" if len(messages) > 1 else None)


def _with_copies(messages: list[_Message]) -> Iterator[Person]:
    """Each person, and each with the name that an "X-From" or "X-To" repeats for their address."""
    for message in messages:
        for key, listed in message.people.items():
            copies = message.people.get(f"x-{key}", [])
            yield from listed
            if len(copies) == len(listed):
                yield from ([*copy, *person] for copy, person in zip(copies, listed, strict=True))


def _complete(message: _Message, unnamed: str | None) -> None:
    """A reply goes to the writer of what it quotes, who wrote to the one who replies."""
    reply = message.answered_by
    if reply and reply.speaker != message.speaker:
        if not message.speaker and message.addressee in (None, reply.speaker):
            message.speaker = reply.addressee
        if not message.addressee and message.speaker != reply.speaker:
            message.addressee = reply.speaker
    message.speaker = message.speaker or unnamed
    if reply and not reply.addressee and not reply.people.get("to") and reply.speaker != message.speaker:
        reply.addressee = message.speaker
