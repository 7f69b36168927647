"""Bytes to text. Every file that a user writes is decoded here."""

import codecs
import re

from idgen.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_OPENINGS = ("%PDF-", "PK\x03\x04", "{\\rtf")
_UTF8_LATIN = re.compile(rb"[\xc2\xc3][\xa0-\xbf]|\xe2\x80[\x80-\xbf]")
# What other code pages look like when read as Windows-1252: whole words of accents (Cyrillic, Chinese),
# accented capitals after small letters (Mac Roman), and symbols inside words (DOS, Central European).
_NOT_WINDOWS = re.compile(
    r"[À-ÿ]{4}|[¡-ÿ]{6}"
    r"|[a-z][À-ÖØ-ÞŽ]|[ÒÔ][A-Za-z]{2}[a-z ]*[.,!?]?[ÓÕ]|[a-z][‚ƒ„†‡ˆ‰¢¤¥§¨¯±³¹¼¾¿][a-z]|[a-z]‚[ .,]"
)
_NAME_IT = "name its encoding with --encoding, or save it as UTF-8"


def decode(data: bytes, name: object, encoding: str | None = None, *, line: int = 1) -> str:
    """`data` without its byte order mark and otherwise untouched. `line` is where it starts in `name`."""
    codec = wide_codec(data, name, encoding) or encoding
    try:
        text = data.decode(codec or "utf-8")
    except UnicodeError as error:
        line += data.count(b"\n", 0, getattr(error, "start", 0))
        if codec:
            raise InputError.at(name, line, f"not valid {codec}", _NAME_IT) from None
        text = _as_windows(data, name, line)
    _refuse_binary(text, name)
    return text.removeprefix("\ufeff")


def wide_codec(start: bytes, name: object, encoding: str | None) -> str | None:
    """The UTF-16 or UTF-32 codec of data that starts so, or None if its ASCII characters are single bytes."""
    wide = encoding is not None and _is_wide(encoding, name)
    for mark, codec in _MARKS:
        if start.startswith(mark):
            return codec
    if encoding and not wide:
        return None
    if encoding and codecs.lookup(encoding).name != "utf-16":
        return encoding
    if not wide and b"\0" not in start:
        return None
    even, odd = start[0:2000:2], start[1:2000:2]
    for codec, zeros, letters in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if zeros.count(0) > 0.6 * len(zeros) and letters.count(0) < 0.05 * len(letters):
            return codec
    return "utf-16-le" if wide else None


def _is_wide(encoding: str, name: object) -> bool:
    try:
        return b"\0" in "\n".encode(encoding)
    except (LookupError, ValueError):
        remedy = "give --encoding a name such as utf-8, utf-16 or cp1252"
        raise InputError.at(name, None, f'unknown encoding "{encoding}"', remedy) from None


def _as_windows(data: bytes, name: object, line: int) -> str:
    text = data.decode("cp1252", errors="replace")
    _refuse_binary(text, name)
    if data.startswith(codecs.BOM_UTF8) or _UTF8_LATIN.search(data):
        raise InputError.at(name, line, "UTF-8 mixed with bytes of another encoding", _NAME_IT)
    if "\ufffd" in text or _NOT_WINDOWS.search(text):
        raise InputError.at(name, line, "neither UTF-8, UTF-16 nor plainly Windows-1252", _NAME_IT)
    return text


def _refuse_binary(text: str, name: object) -> None:
    if "\0" in text or text.startswith(_BINARY_OPENINGS):
        remedy = "export it as plain text or, if it is plain text, name its encoding with --encoding"
        raise InputError.at(name, None, "not a plain text file", remedy)
