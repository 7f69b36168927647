"""Tells a file's format from its name and its first lines."""

import re
from itertools import islice
from pathlib import Path

from idgen.errors import InputError
from idgen.formats.corpora.conll import BEGIN
from idgen.formats.corpora.gap import is_gap_header
from idgen.formats.corpora.signs import corpus_format
from idgen.formats.source import Source

PROSE = ("text", "markdown")

_SUFFIXES = {
    ".sgm": "ace",
    ".conll": "conll",
    "_conll": "conll",
    ".conllu": "conllu",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".jsonlines": "jsonl",
    ".ndjson": "jsonl",
    ".tsv": "gap",
    ".csv": "gap",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
    ".text": "text",
}
# Many files with these suffixes are no documents, so in a folder they must show a sign.
_SIGNS = {
    ".json": re.compile(rb'"(text|sentences)"\s*:'),
    ".tsv": re.compile(rb"(?i)pronoun.offset"),
    ".csv": re.compile(rb"(?i)pronoun.offset"),
}
_NOT_READ = {
    b"%PDF-": ("a PDF", "export it as plain text"),
    b"PK\x03\x04": ("a zip archive", "export it as plain text"),
    b"{\\rtf": ("an RTF file", "save it as .docx or as plain text"),
}
_JSON = re.compile(r'\[?\s*\{\s*"[^"]*"\s*:')
_CONLLU_COMMENT = re.compile(r"#\s*(newdoc id|sent_id|global\.Entity|global\.columns)\s*=")
_CONLLU_ROW = re.compile(r"1(-\d+)?(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}")


def format_by_name(path: Path) -> str | None:
    name = path.name.lower().removesuffix(".gz")
    return next(
        (format for suffix, format in _SUFFIXES.items() if name.endswith(suffix)), corpus_format(path)
    )


def format_in_folder(path: Path) -> str | None:
    """None for a file that is passed over unless it is named outright."""
    format = format_by_name(path)
    if not format or (path.exists() and not path.is_file()):
        return None
    if sign := _SIGNS.get(path.suffix.lower()):
        try:
            with path.open("rb") as file:
                return format if sign.search(file.read(65_536).replace(b"\0", b"")) else None
        except OSError:
            return format  # reading it reports why
    return format


def recognise(path: Path, source: Source) -> str:
    """Content that is plainly a corpus outranks the name."""
    for opening, (kind, remedy) in _NOT_READ.items():
        if source.start.startswith(opening):
            raise InputError.at(source.name, None, f"it is {kind}", remedy)
    named = format_by_name(path)
    if named in ("ace", "markdown", "jsonl"):
        return named
    return _format_by_content(source) or named or "text"


def _format_by_content(source: Source) -> str | None:
    if _JSON.match("".join(islice(source.opening(), 4))):
        return "jsonl"
    for line in source.opening():
        if BEGIN.match(line):
            return "conll"
        if _CONLLU_COMMENT.match(line) or _CONLLU_ROW.fullmatch(line):
            return "conllu"
        if is_gap_header(line):
            return "gap"
        if not line.startswith("#"):
            break
    return None
