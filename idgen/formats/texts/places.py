"""The metadata that leads from offsets back to pages and cues."""

from collections.abc import Mapping
from typing import Any

_PLACED = {"pages": "page", "cues": "from"}


def metadata_between(metadata: Mapping[str, Any], start: int, end: int) -> dict[str, Any]:
    """With only the pages and cues that `start:end` touches."""
    narrowed = dict(metadata)
    for key, sign in _PLACED.items():
        places = metadata.get(key)
        if isinstance(places, list) and all(_is_place(place, sign) for place in places):
            narrowed[key] = [place for place in places if place["start"] < end and start < place["end"]]
    return narrowed


def _is_place(value: Any, sign: str) -> bool:
    return (
        isinstance(value, dict)
        and sign in value
        and type(value.get("start")) is type(value.get("end")) is int
    )
