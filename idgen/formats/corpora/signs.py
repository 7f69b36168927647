"""Corpus files that a suffix alone does not give away."""

import os
import re
from contextlib import suppress
from pathlib import Path

_WINOBIAS = re.compile(r"(?i)(pro|anti)_stereotyped_type\d\.txt\.(dev|test)")


def corpus_format(path: Path) -> str | None:
    if _WINOBIAS.fullmatch(path.name):
        return "winobias"
    if path.suffix.lower() == ".ann":
        return "brat"
    if path.suffix.lower() == ".xml" and b"<knowtator-project" in _opening(path):
        return "knowtator"
    return None


def is_annotated_text(path: Path) -> bool:
    """Whether a file beside this text annotates it, and so stands for it in a folder."""
    others = (path.with_suffix(suffix) for suffix in (".ann", ".ANN", ".xml", ".XML"))
    return path.suffix.lower() == ".txt" and any(other.is_file() and corpus_format(other) for other in others)


def annotated_text(path: Path) -> Path | None:
    """The text that is read along with this file."""
    return path.with_suffix(".txt") if corpus_format(path) in ("brat", "knowtator") else None


def ace_text(path: Path) -> Path:
    """The .sgm file that an .apf.xml file annotates; any other path as it is."""
    return sibling(path, ".apf.xml", ".sgm") if path.name.lower().endswith(".apf.xml") else path


def sibling(path: Path, suffix: str, other: str) -> Path:
    """`path` with `other`, in either case, in place of `suffix`. ACE names are full of dots."""
    stem = path.name[: -len(suffix)]
    spellings = [path.with_name(stem + s) for s in (other, other.upper(), other[:-3] + other[-3:].upper())]
    return next(filter(os.path.isfile, spellings), spellings[0])


def without_copies(inputs: list[tuple[Path, str]]) -> list[tuple[Path, str]]:
    """LitBank has each document as .conll and again as .ann."""
    in_conll = {file.stem for file, _ in inputs if file.suffix == ".conll"}
    return [(file, id) for file, id in inputs if file.suffix != ".ann" or file.stem not in in_conll]


def _opening(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(1024).replace(b"\0", b"")
    return b""
