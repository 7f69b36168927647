"""Conversations: turns that open with their speaker's label."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from idgen.document import Document, Span
from idgen.layout.lines import Line
from idgen.layout.parties import identify, words_in
from idgen.layout.records import Block, Exchange, Party, Turn, Vocabulary
from idgen.layout.words import CLOCK, FIELDS, NAME, OPENING, PERSONAL, ROLES

_DAY = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|Today|Yesterday|[A-Z][a-z]{2,8} \d\d?(?:, \d{4})?)"
_STAMP = rf"[\[(]?(?:{_DAY}(?:,? | at |T))?{CLOCK}Z?(?:,? {_DAY})?[\])]?"
_WHO = rf"(?P<name>{NAME}(?:[ _#]#?\d{{1,3}}| and {NAME})?|[^\W\d][\w.#-]{{0,30}}|\+\d[\d -]{{6,18}}\d)"
_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"(?:(?P<stamp>{_STAMP})[ \t]*+[-–|]?\s*+|[-*•] ++)?[@~]?{_WHO}"
        rf"(?:\s*+(?P<later>{_STAMP})|\s*+\([^()]{{1,40}}\))?\s*+(?P<colon>:)(?=\s|$)",
        rf"(?:(?P<stamp>{_STAMP})\s*+)?(?P<later><)[@+ ]?{_WHO}>(?=\s)",
        rf"{_WHO},?\s++(?:[-–—]\s++)?(?P<stamp>{_STAMP})$",
        rf"(?P<stamp>{_STAMP})\s++(?:[-–—]\s++)?(?P<name>{NAME}(?: \d\d?)?)$",
        rf"(?:(?P<stamp>{_STAMP})\s*+)?\[{_WHO}\](?P<colon>:)(?=\s)",
        r"(?P<name>[QA])(?P<colon>\.)(?=\s)",
    )
]
# Headings, datelines and lists look like these, so only people's names count in them.
_DOUBTFUL_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"(?:(?P<stamp>{_STAMP})\s*+)?\[{_WHO}\](?=\s)",
        rf"(?P<name>{NAME}) ++[-–—](?= )",
        rf"(?P<name>{NAME})(?: \([^()]{{1,20}}\))?$",
    )
]
_IN_LINE = re.compile(rf"[.?!] ++(?P<name>{NAME})(?P<colon>:)(?= )")
_MESSAGE_LABEL = re.compile(r"(?P<name>[^\s:][^\r\n]*?)\s*+(?P<colon>:)\s*+$")
_NO_NAME = re.compile(  # trailers, files, greetings
    r"-(?:[Bb]y|[Tt]o|[Oo]n)$|\w\.(?:[ch]|py|js|md|sh|txt|in|a[cm])$|^(?i:(?:my )?dear(?:est)?|hi|hello) "
)
_FULL_STOP = re.compile(r"[.!?](?!\w)")
_FIRST_PERSON = re.compile(r"\b(?:I(?![.)/])|[Mm]y|me|[Ww]e)\b")
_LONGEST_LABEL = 120
_SAMPLE = 400  # characters of a turn that are searched for signs of speech


class _Label(NamedTuple):
    start: int
    end: int
    name: str
    name_span: Span
    colon: int  # -1 if it has none
    is_timed: bool = False
    after_gap: bool = False


def find_talk(document: Document, prose: str, lines: Sequence[Line], vocabulary: Vocabulary) -> Exchange:
    if document.messages:
        return _from_messages(document, prose)
    labels = _of_speakers(list(_labels(prose, lines, _SHAPES)), prose, vocabulary)
    labels = labels or _of_speakers(_doubtful_labels(prose, lines, vocabulary), prose, vocabulary)
    if not labels:
        return Exchange()
    names = _identified(labels)
    ends = [*(label.start for label in labels[1:]), len(prose)]
    if labels[1:] and not any(label.after_gap for label in labels[1:]):  # then a blank line ends the talk
        ends[-1] = next((line.margin for line in lines if line.gap and line.start > labels[-1].end), ends[-1])
    other = other_parties(names.values())
    exchange = Exchange()
    for label, end in zip(labels, ends, strict=True):
        _add_label(exchange, label, names[label.name])
        exchange.turns.append(Turn(label.start, end, names[label.name], other.get(names[label.name])))
    return exchange


def other_parties(speakers: Iterable[str | None]) -> dict[str | None, str]:
    """Whom each speaker addresses, if only two speak."""
    parties = [speaker for speaker in dict.fromkeys(speakers) if speaker]
    return dict(zip(parties, parties[::-1], strict=True)) if len(parties) == 2 else {}


def _from_messages(document: Document, prose: str) -> Exchange:
    messages, exchange, previous = document.messages, Exchange(), 0
    other = other_parties(m.speaker or m.role for m in messages if m.role in (None, "user", "assistant"))
    assistant = next((m.speaker or m.role for m in messages if m.role == "assistant"), None)
    for message in messages:
        speaker, start = message.speaker or message.role, message.start
        match = _MESSAGE_LABEL.search(prose, max(previous, start - _LONGEST_LABEL), start)
        if match and speaker:
            start = match.start()
            _add_label(exchange, _label(match), speaker)
        addressee = assistant if message.role in ("system", "developer") else other.get(speaker)
        exchange.turns.append(Turn(start, message.end, speaker, addressee))
        previous = message.end
    return exchange


def _add_label(exchange: Exchange, label: _Label, speaker: str) -> None:
    first, last = label.name_span
    exchange.parties.append(Party(first, last, speaker))
    exchange.blocks.append(Block(label.start, label.end, "label"))
    exchange.blanks += [(label.start, first), (last, label.end if label.colon < 0 else label.colon)]


def _label(match: re.Match[str], after_gap: bool = False) -> _Label:
    parts = match.groupdict()
    colon = match.start("colon") if parts.get("colon") else -1
    is_timed = bool(parts.get("stamp") or parts.get("later"))
    start = match.start("name" if match.re is _IN_LINE else 0)
    return _Label(start, match.end(), match["name"], match.span("name"), colon, is_timed, after_gap)


def _labels(prose: str, lines: Sequence[Line], shapes: list[re.Pattern[str]]) -> Iterator[_Label]:
    """All that is shaped like one."""
    for line in lines:
        end = min(line.end, line.start + _LONGEST_LABEL)
        if match := next(filter(None, (shape.match(prose, line.start, end) for shape in shapes)), None):
            if match.end() == end < line.end:  # only the limit made it look like a whole line
                continue
            yield _label(match, bool(line.gap))
            if len(lines) == 1:  # a conversation that has lost its line ends
                yield from map(_label, _IN_LINE.finditer(prose, match.end(), line.end))


def _doubtful_labels(prose: str, lines: Sequence[Line], vocabulary: Vocabulary) -> list[_Label]:
    """If several people take turns, and most of them say "I" or "you"."""
    labels = [label for label in _labels(prose, lines, _DOUBTFUL_SHAPES) if _may_speak(label.name)]
    uses = Counter(label.name for label in labels)
    people = {name for name in uses if _is_person(name, vocabulary)}
    if people and len(uses) == 2 < len(labels):
        people |= {name for name in uses if not vocabulary.is_word(words_in(name)[0])}
    labels = [label for label in labels if label.name in people]
    openings = [prose[label.end : label.end + _SAMPLE].strip().partition("\n")[0] for label in labels]
    return labels if 1 < len(people) < len(labels) <= 2 * _count_personal(openings) else []


def _is_person(name: str, vocabulary: Vocabulary) -> bool:
    first = words_in(name)[0]
    return first in ROLES or vocabulary.is_person(first)


def _of_speakers(labels: list[_Label], prose: str, vocabulary: Vocabulary) -> list[_Label]:
    """Fields, glossaries and logs have the same shape, so what follows the labels must read as talk."""
    said: defaultdict[str, list[str]] = defaultdict(list)
    for label, end in zip(labels, [*(label.start for label in labels[1:]), len(prose)], strict=False):
        if _may_speak(label.name):
            words = prose[label.end : min(end, label.end + _SAMPLE)].strip()
            said[label.name].append(words.partition("\n\n")[0])
    labels = [label for label in labels if label.name in said]
    timed = {label.name for label in labels if label.is_timed}
    roles = {name for name in said if words_in(name)[0] in ROLES}
    personal = {name for name, turns in said.items() if 4 * _count_personal(turns) >= len(turns)}
    sure = personal | {name for name in roles | timed if any(turn[-1:] in (".", "!") for turn in said[name])}
    spoken = [label for label in labels if label.name in sure]
    people = {name for name in said if _is_person(name, vocabulary)}
    if len(said) == 1:
        return labels if people and _is_monologue(labels[0], prose) else []
    # A changelog's labels recur too, and it says "we" now and then.
    by_people = sum(label.name in people or (label.is_timed and label.name in personal) for label in labels)
    chatty = _count_personal([turn.partition("\n")[0] for turns in said.values() for turn in turns])
    if not spoken or (2 * by_people < len(labels) and 5 * chatty < 2 * len(labels)):
        return []
    recurs = len(spoken) > 2 * len(sure) or (len(spoken) == 2 * len(sure) > 2 and bool(people & sure))
    is_dense = recurs or (len(labels) * 2000 > len(prose) and labels[0].start < 200 * len(labels))
    is_lively = len(personal) > 1 and (2 * len(personal) >= len(said) or recurs)
    takes_turns = len(said) < len(labels) and 3 * len(spoken) >= len(labels) and bool(personal)
    opens_text = not prose[: labels[0].start].strip() and len(said) == 2 and bool(personal)
    if not (is_dense and (is_lively or takes_turns or opens_text or (len(roles) > 1 and roles & sure))):
        return []

    def speaks(label: _Label) -> bool:
        turns = said[label.name]
        if label.name in sure or label.is_timed:
            return True
        if label.name not in people and all(map(vocabulary.is_word, words_in(label.name))):  # a caption
            return len(turns) > 2 and 5 * len(turns) > len(labels)
        if len(turns) > 1:
            return True
        is_reply = label.start > spoken[0].start or turns[0][-1:] in (".", "!")
        return is_reply and (label.name[0].isupper() or spoken[0].name.islower())

    return list(filter(speaks, labels))


def _is_monologue(label: _Label, prose: str) -> bool:
    """A lone label near the top, before whole sentences in the first person. A title has no full stop."""
    words = prose[label.end : label.end + 3 * _SAMPLE]
    is_sentence = _FULL_STOP.search(words.lstrip().partition("\n")[0]) is not None
    return (
        label.start < _SAMPLE and (is_sentence or label.is_timed) and _FIRST_PERSON.search(words) is not None
    )


def _may_speak(name: str) -> bool:
    words = words_in(name)
    if not words or _NO_NAME.search(name) or (words[0] in OPENING and len(words) > 1 and not name.isupper()):
        return False
    return FIELDS.isdisjoint((words[0], words[-1]))


def _count_personal(turns: list[str]) -> int:
    return sum(PERSONAL.search(turn) is not None for turn in turns)


def _identified(labels: list[_Label]) -> dict[str, str]:
    """A transcript may give a name in full once, and shorten it afterwards."""
    uses = Counter(label.name for label in labels)
    answering = {frozenset((first.name, second.name)) for first, second in pairwise(labels)}
    return {
        name: full
        if name.casefold() == full.casefold() or (uses[full] == 1 and {name, full} not in answering)
        else name
        for name, full in identify(uses).items()
    }
