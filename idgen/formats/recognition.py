"""Tells a file's format from its name and its first lines."""

import re
from itertools import islice
from pathlib import Path

from idgen.errors import InputError
from idgen.formats.corpora.conll import BEGIN
from idgen.formats.corpora.gap import is_gap_header
from idgen.formats.corpora.signs import corpus_format
from idgen.formats.source import Source
from idgen.formats.texts.mail import MBOX_LINE
from idgen.formats.texts.subtitles import TIMING

# A file of these formats is one document, and has no labels.
PROSE = ("text", "markdown", "html", "pdf", "word", "mail", "subtitles")

_SUFFIXES = {
    "ace": (".sgm",),
    "conll": (".conll", "_conll"),
    "conllu": (".conllu",),
    "jsonl": (".json", ".jsonl", ".jsonlines", ".ndjson"),
    "table": (".csv", ".tsv"),
    "parquet": (".parquet",),
    "markdown": (".md", ".markdown"),
    "text": (".txt", ".text"),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "word": (".docx",),
    "mail": (".eml",),
    "mbox": (".mbox",),
    "subtitles": (".srt", ".vtt"),
}
_SIGNATURES = {b"%PDF-": "pdf", b"PK\x03\x04": "word", b"PAR1\x15": "parquet"}
_NOT_READ = {
    b"{\\rtf": ("an RTF file", "save it as .docx or as plain text"),
    b"\xd0\xcf\x11\xe0": (
        "an encrypted or older Office file",
        "save it without a password as .docx, CSV or .eml",
    ),
}
_JSON = re.compile(r'\[?\s*\{\s*"[^"]*"\s*:')
_CONLLU_COMMENT = re.compile(r"#\s*(newdoc id|sent_id|global\.Entity|global\.columns)\s*=")
_CONLLU_ROW = re.compile(r"1(-\d+)?(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}")
_PAGE = re.compile(r"(?i)(?:<\?xml[^<>]*>\s*)?<(?:!doctype html|html)[\s>]")
_HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)+")
_MAILER_HEADER = re.compile(rb"(?im)^(?:mime-version|received|content-transfer-encoding):")


def format_by_name(path: Path) -> str | None:
    name = path.name.lower().removesuffix(".gz")
    return next((format for format, ends in _SUFFIXES.items() if name.endswith(ends)), corpus_format(path))


def recognise(path: Path, source: Source) -> str:
    """Content that is plainly a corpus, or binary, outranks the name."""
    for opening, (kind, remedy) in _NOT_READ.items():
        if source.start.startswith(opening):
            raise InputError.at(source.name, None, f"it is {kind}", remedy)
    if format := next((f for opening, f in _SIGNATURES.items() if source.start.startswith(opening)), None):
        return format
    named = format_by_name(path)
    if named in ("mail", "mbox"):
        return "mbox" if named == "mbox" and MBOX_LINE.match(source.start.lstrip()[:300]) else "mail"
    if named and named not in ("text", "table", "conll", "conllu"):
        return named
    return _corpus_by_content(source) or named or _unnamed_format(source)


def _corpus_by_content(source: Source) -> str | None:
    if _JSON.match("".join(islice(source.opening(), 4))):
        return "jsonl"
    for line in source.opening():
        if BEGIN.match(line):
            return "conll"
        if _CONLLU_COMMENT.match(line) or _CONLLU_ROW.fullmatch(line):
            return "conllu"
        if is_gap_header(line) and not source.fields.text:
            return "gap"
        if not line.startswith("#"):
            break
    return None


def _unnamed_format(source: Source) -> str:
    """Of standard input, or of a file whose suffix says nothing."""
    first, second, *_ = [*islice(source.opening(), 2), "", ""]
    if _PAGE.match(f"{first} {second} "):
        return "html"
    if first.startswith("WEBVTT") or (first.isdecimal() and TIMING.match(second)):
        return "subtitles"
    if MBOX_LINE.match(source.start[:300]) and _HEADERS.match(second.encode() + b"\n"):
        return "mbox"
    headers = _HEADERS.match(source.start[:65_536])
    if headers and _MAILER_HEADER.search(headers[0]):
        return "mail"
    return "table" if source.fields.text else "text"
