"""JSON Lines, one document a line. A JSON file of one record, or a list of records, is read too."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from idgen.document import Chunk, Document
from idgen.errors import InputError
from idgen.formats.records import from_record, rewrite_record, to_record
from idgen.formats.source import Source

_UNICODE_LINE_BREAK = re.compile("[\x85\u2028\u2029]")
_SPACE = re.compile(r"\s*")
_REMEDY = 'write one object a line, such as {"text": "Ana lost her keys."}'


def read_jsonl(source: Source) -> Iterator[Document | InputError]:
    """A bad line gives its error in place of a document, so that the lines after it can be read."""
    for line, place, record in _records(source):
        try:
            if isinstance(record, InputError):
                raise record
            yield from_record(record, source.name, line, id=f"{source.id}:{place}")
        except InputError as error:
            yield error


def write_jsonl(document: Document) -> str:
    return _line(to_record(document))


def write_chunk(chunk: Chunk) -> str:
    record = {field.name: getattr(chunk, field.name) for field in fields(chunk)}
    return _line(record | {"rewrites": [rewrite_record(rewrite) for rewrite in chunk.rewrites]})


def _line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _UNICODE_LINE_BREAK.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _records(source: Source) -> Iterator[tuple[int, int, Any]]:
    """Each record or error with its line, and its place among the file's records."""
    place = 0
    lines = source.raw_lines()
    for number, data in lines:
        try:
            line = source.decode(data, number).strip()
            if place == 0 and (line in ("{", "[") or line.startswith("[{")):
                rest = b"".join(data for _, data in lines)
                for start, record in _spread_records(
                    f"{line}\n{source.decode(rest, number + 1)}", source, number
                ):
                    place += 1
                    yield start, place, record
            elif line:
                record, end = _parse(line, 0, source, number)
                if line[end:].strip():
                    raise InputError.at(source.name, number, "more follows the record on this line", _REMEDY)
                place += 1
                yield number, place, record
        except InputError as error:
            place += 1
            yield number, place, error


def _spread_records(text: str, source: Source, first_line: int) -> Iterator[tuple[int, Any]]:
    position, line = 0, first_line
    while position < len(text):
        value, end = _parse(text, position, source, first_line)
        yield from ((line, record) for record in (value if isinstance(value, list) else [value]))
        end = space.end() if (space := _SPACE.match(text, end)) else end
        position, line = end, line + text.count("\n", position, end)


def _parse(text: str, position: int, source: Source, first_line: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, position)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
        raise InputError.at(source.name, first_line + error.lineno - 1, cause, _REMEDY) from None
    except (RecursionError, ValueError):
        raise InputError.at(source.name, first_line, "JSON too deep or a number too long", _REMEDY) from None
