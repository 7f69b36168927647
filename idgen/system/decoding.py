"""Bytes to text. Every file that a user writes is decoded here."""

import codecs
import warnings

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from idgen.errors import IdgenWarning, InputError

NAME_IT = "name its encoding with --encoding, or save it as UTF-8"

_UTF = ["utf_8", "utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be"]  # almost any bytes decode as these, but English in them has NULs
_SEVEN_BIT = ("iso2022_jp", "iso2022_kr", "utf_7")  # these are valid UTF-8 too
_MOST_NOISE = 2  # the library's default refuses good English that has a few symbols


def detect(data: bytes, legacy: str = "cp1252") -> str | None:
    """The UTF that `data` is in, else `legacy`, else None. Among all code pages, short texts are garbled."""
    matches = from_bytes(
        data,
        cp_isolation=[*_UTF, legacy, *_UNMARKED * (b"\0" in data)],
        threshold=_MOST_NOISE,
        preemptive_behaviour=False,
    )
    # Left to rank them itself, the library reads the UTF-8 of "€20" as Windows-1252.
    ranked = sorted(matches, key=lambda m: (not m.bom, m.encoding != "utf_8", -str(m).count(" ")))
    return ranked[0].encoding if ranked else None


def announce_guess(encoding: str, name: object) -> None:
    if encoding not in _UTF:
        known_as = "Windows-1252" if encoding == "cp1252" else encoding.replace("_", "-").upper()
        remedy = "if that garbles it, name another with --encoding"
        warnings.warn(f"{name}: not UTF-8, so read as {known_as}; {remedy}", IdgenWarning, stacklevel=2)


def decode(
    data: bytes, name: object, encoding: str | None = None, *, line: int = 1, declared: str | None = None
) -> str:
    """`data`, which starts at `line`, without its byte order mark. Pages have `declared` an encoding."""
    legacy = _as_browsers_read(declared)
    codec = encoding or (legacy if legacy in _SEVEN_BIT else detect(data, legacy or "cp1252"))
    if not codec:
        raise InputError.at(name, None, "not text in UTF-8, UTF-16 or Windows-1252", NAME_IT)
    try:
        text = data.decode(codec)
    except LookupError:
        raise unknown_encoding(codec, name) from None
    except UnicodeError as error:
        line += data.count(b"\n", 0, getattr(error, "start", 0))
        raise InputError.at(name, line, f"not valid {codec.replace('_', '-')}", NAME_IT) from None
    if not (encoding or legacy):
        announce_guess(codec, name)
    return text.removeprefix("\ufeff")


def _as_browsers_read(declared: str | None) -> str | None:
    """The code page that was declared, if any. A UTF needs no declaring."""
    try:
        codec = iana_name(codecs.lookup(declared or "").name)
    except (LookupError, ValueError):
        return None
    if codec.startswith(tuple(_UTF)) or codec == "ascii":
        return None
    return "cp1252" if codec == "latin_1" else codec


def unknown_encoding(encoding: str, name: object) -> InputError:
    remedy = "give --encoding a name such as utf-8, utf-16 or cp1252"
    return InputError.at(name, None, f'unknown encoding "{encoding}"', remedy)
