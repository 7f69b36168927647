"""Conversations as lists of messages, to a text of `Name: words` turns and back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from idgen.document import Document, Message, Span
from idgen.formats.fields import shown
from idgen.formats.schema import MESSAGES, PLACED_MESSAGES, MessageRecord, described
from idgen.formats.texts.blocks import Blocks
from idgen.formats.texts.markdown import not_prose
from idgen.formats.texts.plain import MARKDOWN_SIGN

_ADDED = ("start", "end", "resolved")
_MACHINES = ("tool", "function")


def is_message(value: Any) -> bool:
    return isinstance(value, dict) and "content" in value and ("role" in value or "speaker" in value)


def conversation(items: Sequence[Any], id: str, name: str) -> Document:
    """A wrong value raises ValueError."""
    try:
        records = MESSAGES.validate_python(items)
    except ValidationError as error:
        raise ValueError(described(error, "messages")) from None
    blocks, messages = Blocks(name), []
    for number, (item, record) in enumerate(zip(items, records, strict=True)):
        if record.content is None and not {"tool_calls", "function_call"} & item.keys():
            raise ValueError(f'messages[{number}] has no "content" among the keys {shown(list(item))}')
        content = "\n\n".join(part.text for part in record.content or () if part.text)
        speaker = _speaker(record)
        label = speaker or (record.role or "").strip().capitalize()
        if content and label:
            blocks.add(f"{label}:")
        span = blocks.add(content, _not_prose(content, record.role), " " if label else "\n\n")
        messages.append(Message(record.role, speaker, *span, given=_out_of_the_way(item)))
    return Document(id, blocks.text, ignored=blocks.ignored, format="jsonl", messages=tuple(messages))


def with_placed_messages(document: Document, items: Any) -> Document | None:
    """None unless `items` are messages as `message_records` wrote them for this text."""
    try:
        records = PLACED_MESSAGES.validate_python(items)
    except ValidationError:
        return None
    if not records or not all(0 <= record.start <= record.end <= len(document.text) for record in records):
        return None
    given = [{key: value for key, value in item.items() if key not in _ADDED} for item in items]
    messages = (Message(r.role, _speaker(r), r.start, r.end, g) for r, g in zip(records, given, strict=True))
    return replace(document, messages=tuple(messages))


def message_records(document: Document) -> list[dict[str, Any]]:
    return [
        {
            **(message.given or _as_given(message, document.text)),
            "start": message.start,
            "end": message.end,
            "resolved": document.resolved_between(message.start, message.end),
        }
        for message in document.messages
    ]


def _speaker(record: MessageRecord) -> str | None:
    return " ".join((record.name or record.speaker or "").split()) or None


def _not_prose(content: str, role: str | None) -> Iterable[Span]:
    if role in _MACHINES and content.lstrip().startswith(("{", "[")):
        return [(0, len(content))]
    return not_prose(content) if "`" in content or MARKDOWN_SIGN.search(content) else ()


def _out_of_the_way(item: dict[str, Any]) -> dict[str, Any]:
    """A message's own `start` or `end`, such as a time in a recording, moves into its `metadata`."""
    moved = {key: item[key] for key in (*_ADDED, "metadata") if key in item}
    if moved.keys() <= {"metadata"}:
        return dict(item)
    return {key: value for key, value in item.items() if key not in moved} | {"metadata": moved}


def _as_given(message: Message, text: str) -> dict[str, Any]:
    fields = {"role": message.role, "speaker": message.speaker, "content": text[message.start : message.end]}
    return {key: value for key, value in fields.items() if value is not None}
