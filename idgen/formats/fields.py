"""Typed access to parsed JSON. A wrong value raises ValueError, to which the reader adds file and line."""

import json
from itertools import pairwise
from typing import Any

from idgen.document import Span
from idgen.errors import InputError

_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object", bool: "true or false"}


class NoFieldError(InputError):
    """A record or table without the key or column that was looked for."""


def expect(value: Any, kind: type, what: str) -> Any:
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if kind is list and isinstance(value, tuple):
        return value
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise ValueError(f"{what} must be {_NAMES[kind]}, not {shown(value)}")
    if isinstance(value, str) and not value.isascii():
        try:
            value.encode()
        except UnicodeError:
            raise ValueError(f"{what} holds half of a surrogate pair") from None
    return value


def required(record: dict[str, Any], key: str, kind: type) -> Any:
    if key not in record:
        raise ValueError(f'no "{key}" among the keys {shown(list(record))}')
    return expect(record[key], kind, f'"{key}"')


def optional(record: dict[str, Any], key: str, kind: type) -> Any:
    return None if record.get(key) is None else required(record, key, kind)


def objects(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    return [expect(item, dict, f'each of "{key}"') for item in optional(record, key, list) or ()]


def pair(value: Any, what: str) -> Span:
    if len(expect(value, list, what)) != 2:
        raise ValueError(f"{what} must be [start, end], not {shown(value)}")
    return (expect(value[0], int, f"the start of {what}"), expect(value[1], int, f"the end of {what}"))


def span(value: Any, what: str, text: str) -> Span:
    start, end = pair(value, what)
    if not 0 <= start < end <= len(text):
        raise ValueError(f"{what} at {start}-{end} is not a span of the text's {len(text)} characters")
    return (start, end)


def check_in_order(spans: tuple[Span, ...], key: str) -> None:
    for before, after in pairwise(spans):
        if after[0] < before[1]:
            raise ValueError(f'"{key}" overlap or are out of order at {after[0]}')


def shown(value: Any, longest: int = 60) -> str:
    text = json.dumps(value, ensure_ascii=False, default=repr).encode(errors="backslashreplace").decode()
    return text if len(text) <= longest else f"{text[: longest - 3]}..."
