"""JSON Lines, one document a line. A JSON file of one record, or a list of records, is read too."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import chain
from typing import Any

from idgen import limits
from idgen.document import Chunk, Document
from idgen.errors import InputError
from idgen.formats.messages import is_message
from idgen.formats.records import documents_of, rewrite_record, to_record
from idgen.formats.source import Source, check_size

_UNICODE_LINE_BREAK = re.compile("[\x85\u2028\u2029]")
_SPACE = re.compile(r"\s*")
_REMEDY = 'write one object a line, such as {"text": "Ana lost her keys."}'
# NaN is not JSON, so passing it on would spoil the output.
_PARSER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)

_Line = tuple[int, str | InputError]


def read_jsonl(source: Source) -> Iterator[Document | InputError]:
    """A bad line gives its error in place of a document, so that the lines after it can be read."""
    return documents_of(_records(source), source, source.fields)


def write_jsonl(document: Document) -> str:
    return json_line(to_record(document))


def write_chunk(chunk: Chunk) -> str:
    record = {field.name: getattr(chunk, field.name) for field in fields(chunk)}
    return json_line(record | {"rewrites": [rewrite_record(rewrite) for rewrite in chunk.rewrites]})


def json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _UNICODE_LINE_BREAK.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _records(source: Source) -> Iterator[tuple[int, Any]]:
    lines = source.raw_lines()
    first = _through_next_filled(lines)
    if not first or _is_json(first):
        pieces: Iterable[_Line] = chain(first, lines)
    else:
        second, third = _through_next_filled(lines), _through_next_filled(lines)
        pieces = chain(first, second, third, lines)
        only_first_is_bad = _is_json(second) and not _is_json([*first, *second, *third], cut=bool(third))
        if not only_first_is_bad:
            pieces = [(1, _whole(pieces, source.name))]
    for number, piece in pieces:
        for line, value in (
            [(number, piece)] if isinstance(piece, InputError) else _values(piece, number, source)
        ):
            yield from ((line, record) for record in _unlisted(value, source))


def _through_next_filled(lines: Iterator[_Line]) -> list[_Line]:
    taken = []
    for number, line in lines:
        taken.append((number, line))
        if isinstance(line, InputError) or line.strip():
            break
    return taken


def _is_json(lines: list[_Line], cut: bool = False) -> bool:
    """Whether the lines start with a whole object or list. If they are `cut`, with the start of one."""
    if any(isinstance(line, InputError) for _, line in lines):
        return not cut  # a line that cannot be read is taken for one record, so as not to lose the others
    text = "".join(str(line) for _, line in lines).strip()
    try:
        return isinstance(_PARSER.raw_decode(text)[0], dict | list)
    except json.JSONDecodeError as error:
        return cut and error.pos == len(text)
    except (RecursionError, ValueError):
        return False


def _whole(lines: Iterable[_Line], name: str) -> str | InputError:
    parts, size = [], 0
    for _, line in lines:
        if isinstance(line, InputError):
            return line
        parts.append(line)
        size += len(line)
        check_size(size, limits.MAX_WHOLE_FILE_BYTES, name)
    return "".join(parts)


def _values(text: str, first_line: int, source: Source) -> Iterator[tuple[int, Any]]:
    """Each value with its line, up to the first error."""
    text = re.sub(r"\r(?!\n)", "\n", text).rstrip()
    position, end, line = 0, 0, first_line
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", position, space.end())
        position = space.end()
        try:
            value, end = _PARSER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            line = first_line + error.lineno - 1
            cause = f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
        except (RecursionError, ValueError):
            cause = "JSON too deep or a number too long"
        else:
            yield line, value
            if isinstance(value, dict | list):
                continue
            return
        yield line, InputError.at(source.name, line, cause, _REMEDY)
        return


def _unlisted(value: Any, source: Source) -> list[Any]:
    """A list holds records, unless it is one conversation."""
    if not isinstance(value, list):
        return [value]
    is_conversation = value and is_message(value[0]) and "text" not in value[0] and not source.fields.text
    return [{"messages": value}] if is_conversation else value
