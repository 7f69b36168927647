"""Corpus files that a suffix alone does not give away."""

import re
from contextlib import suppress
from pathlib import Path

_WINOBIAS = re.compile(r"(?i)(pro|anti)_stereotyped_type\d\.txt\.(dev|test)")


def corpus_format(path: Path) -> str | None:
    if _WINOBIAS.fullmatch(path.name):
        return "winobias"
    if path.suffix.lower() == ".xml" and b"<knowtator-project" in _opening(path):
        return "knowtator"
    return None


def _opening(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(1024).replace(b"\0", b"")
    return b""
