"""idgen's own JSON record of a document."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from idgen.document import Chain, Document, Mention, Rewrite, Span
from idgen.errors import InputError
from idgen.formats.annotations import annotated, take_annotations
from idgen.formats.checks import checked, warn
from idgen.formats.corpora.dialects import dialect_of
from idgen.formats.fields import NoFieldError, expect, shown
from idgen.formats.messages import conversation, message_records, with_placed_messages
from idgen.formats.source import USUAL_FIELDS, Fields, Source

Record = dict[str, Any]
Text = str | Document | Sequence[Mapping[str, Any]]  # the last is a conversation's messages

_REMEMBERED_IDS = 1_000_000  # so that memory does not grow with the file


class _NoField(Exception):
    """Holds a cause and a remedy."""


def as_document(text: Text) -> Document:
    if isinstance(text, Document):
        return text
    if isinstance(text, str):
        return Document("text", text)
    if isinstance(text, list | tuple) and all(isinstance(message, Mapping) for message in text):
        return from_record({"messages": [dict(message) for message in text]}, "messages")
    raise TypeError(f"expected a str, a Document or a list of messages, not {type(text).__name__}")


def to_record(document: Document) -> Record:
    record: Record = {"id": document.id, "text": document.text}
    is_resolved = bool(document.rewrites) or not document.labelled
    record["chains"] = [_chain_record(chain, is_resolved) for chain in document.chains]
    if is_resolved:
        record["rewrites"] = [rewrite_record(rewrite) for rewrite in document.rewrites]
        record["resolved"] = document.resolved
    if is_resolved or document.quotes:
        record["quotes"] = [asdict(quote) for quote in document.quotes]
    judgements = [
        {"pronoun": list(judgement.pronoun), "name": list(judgement.name), "corefer": judgement.corefer}
        for judgement in document.judgements
    ]
    return record | _present(
        tokens=_lists(document.tokens),
        sentences=_lists(document.sentences),
        speakers=None if document.speakers is None else list(document.speakers),
        genre=document.genre,
        ignored=_lists(document.ignored) or None,
        judgements=judgements or None,
        messages=message_records(document) or None,
        metadata=dict(document.metadata) or None,
    )


def from_record(
    record: object,
    name: str = "record",
    line: int | None = None,
    *,
    id: str = "",
    fields: Fields = USUAL_FIELDS,
) -> Document:
    """Our record or another tool's. Errors cite `name` and `line`; `id` stands in for a missing one."""
    try:
        keys = expect(record, dict, "a document")
        dialect = None if fields.text or "messages" in keys else dialect_of(keys)
        document = dialect(keys, id or name) if dialect else _document(dict(keys), id or name, name, fields)
    except _NoField as error:
        raise NoFieldError.at(name, line, *error.args) from None
    except ValueError as error:
        raise InputError.at(name, line, str(error), "mend this record") from None
    return checked(document, name, line)


def rewrite_record(rewrite: Rewrite) -> Record:
    start, end, source = rewrite.start, rewrite.end, list(rewrite.source)
    return _present(start=start, end=end, text=rewrite.text, source=source, confidence=rewrite.confidence)


def documents_of(
    records: Iterable[tuple[int, Any]], source: Source, fields: Fields
) -> Iterator[Document | InputError]:
    """From one file's records or errors, each with its line."""
    seen: set[int] = set()
    repeats, first_repeat = 0, (0, "")
    for place, (line, record) in enumerate(records, 1):
        try:
            if isinstance(record, InputError):
                raise record
            document = from_record(record, source.name, line, id=f"{source.id}:{place}", fields=fields)
        except InputError as error:
            yield error
            continue
        if hash(document.id) in seen:
            repeats, first_repeat = repeats + 1, first_repeat if repeats else (line, document.id)
        elif len(seen) < _REMEMBERED_IDS:
            seen.add(hash(document.id))
        yield document
    if repeats:
        cause = f'the id "{first_repeat[1]}" is repeated' + f", as are {repeats - 1:,} more" * (repeats > 1)
        warn(source.name, first_repeat[0], f"{cause}; all are read, and --id-field chooses another field")


def _present(**values: Any) -> Record:
    return {key: value for key, value in values.items() if value is not None}


def _lists(spans: tuple[Span, ...] | None) -> list[list[int]] | None:
    return None if spans is None else [list(span) for span in spans]


def _chain_record(chain: Chain, is_resolved: bool) -> Record:
    return _present(
        name=chain.name,
        type=chain.type,
        aliases=list(chain.aliases) if chain.aliases or is_resolved else None,
        parts=list(chain.parts) or None,
        mentions=[_mention_record(mention) for mention in chain.mentions],
    )


def _mention_record(mention: Mention) -> Record:
    return _present(
        start=mention.start,
        end=mention.end,
        text=mention.text,
        head=list(mention.head) if mention.head else None,
        kind=mention.kind,
        antecedent=mention.antecedent,
        confidence=mention.confidence,
    )


def _document(rest: Record, default_id: str, name: str, fields: Fields) -> Document:
    """Our keys are taken out of `rest`, and what is left is the user's."""
    key = fields.text or ("messages" if rest.get("text") is None and "messages" in rest else "text")
    content = _value(rest, key, "--text-field")
    id = _take_id(rest, fields.id) or default_id
    rest.pop(key, None)
    if isinstance(content, str):
        document = annotated(id, content, take_annotations(rest))
        if placed := with_placed_messages(document, rest.get("messages")):
            document = placed
            del rest["messages"]
    elif isinstance(content, list | tuple) and key != "text":
        genre = rest.pop("genre") if isinstance(rest.get("genre"), str) else None
        document = replace(conversation(content, id, name), genre=genre)
    else:
        raise ValueError(
            f'"{key}" must be {"a list" if key == "messages" else "a string"}, not {shown(content)}'
        )
    return replace(document, metadata=_metadata(rest))


def _value(record: Record, key: str, option: str) -> Any:
    """`post.body` is the key of that name, else `body` within `post`."""
    value: Any = record
    for step in [key] if key in record else key.split("."):
        if not isinstance(value, dict) or step not in value:
            raise _NoField(
                f'no "{key}" among the keys {shown(list(record), 300)}', f"name the right one with {option}"
            )
        value = value[step]
    return value


def _take_id(record: Record, key: str | None) -> str | None:
    """An id that is not a string stays in `record` as well."""
    id = _value(record, key, "--id-field") if key else record.get("id")
    if isinstance(id, str):
        record.pop(key or "id", None)
        return id.encode(errors="backslashreplace").decode().replace("\0", " ")
    return str(id) if type(id) in (int, float) else None


def _metadata(rest: Record) -> Record:
    """The record's own `metadata` and its other keys side by side, unless that would lose one."""
    own = rest.get("metadata")
    others = {key: value for key, value in rest.items() if key != "metadata"}
    if own is None or (isinstance(own, dict) and all(others.get(k, v) == v for k, v in own.items())):
        return (own or {}) | others
    return rest
