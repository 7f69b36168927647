"""An open file or standard input, gzipped or not, as numbered lines, as one text or as bytes."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from idgen import limits
from idgen.errors import InputError, LimitError
from idgen.system.decoding import NAME_IT, announce_guess, decode, detect, unknown_encoding

STDIN = Path("-")

_BYTES_PER_CHARACTER = 4
_MARKUP_PER_CHARACTER = 20  # a JSON line holds the text twice, with its tokens and chains
_START_BYTES = 4 * 1024**2  # a file that is read by lines has its encoding told from these
_OPENING_BYTES = 64 * 1024
_OPENING_LINES = 1000
_UNDECODED = re.compile("[\udc80-\udcff]")
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")


class Fields(NamedTuple):
    """The keys or columns that the user named for a record's text and id."""

    text: str | None = None
    id: str | None = None


USUAL_FIELDS = Fields()


class Source:
    """Read once, by `raw_lines`, `lines`, `text` or the like. `start` and `opening` use nothing up."""

    def __init__(
        self, stream: io.BufferedIOBase, name: str, id: str, encoding: str | None, fields: Fields
    ) -> None:
        self.name = name
        self.id = id
        self.given_encoding = encoding
        self.fields = fields
        self.start, self._is_whole = _start_of(stream)
        self._file = stream
        self._stream = io.BufferedReader(_Rejoined(self.start, stream))

    def opening(self) -> Iterator[str]:
        """The first lines that are not blank, roughly decoded."""
        text = self.start[:_OPENING_BYTES].decode(self._codec(_OPENING_BYTES), "replace")
        lines = (line.strip() for line in io.StringIO(text.lstrip("\ufeff"), newline=""))
        return islice(filter(None, lines), _OPENING_LINES)

    def raw_lines(self) -> Iterator[tuple[int, str | InputError]]:
        """With their endings. A line that is too long or undecodable gives an error in its place."""
        codec = self._codec(_START_BYTES)
        if not self.given_encoding:
            announce_guess(codec, self.name)
        reader = io.TextIOWrapper(self._stream, codec, "surrogateescape", newline="")
        invalid = f"not valid {codec.replace('_', '-')}"
        longest, number = longest_markup(), 0
        try:
            while line := reader.readline(longest):
                number += 1
                if len(line) == longest:
                    while line and not line.endswith(("\n", "\r")):
                        line = reader.readline(longest)
                    yield number, too_long(self.name, number)
                elif not line.isascii() and _UNDECODED.search(line):
                    yield number, InputError.at(self.name, number, invalid, NAME_IT)
                else:
                    yield number, line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError.at(self.name, None, invalid, f"check that it is whole, or {NAME_IT}") from None

    def lines(self) -> Iterator[tuple[int, str]]:
        for number, line in self.raw_lines():
            if isinstance(line, InputError):
                raise line
            yield number, line.rstrip("\r\n")

    def text(self) -> str:
        data = self._stream.read(_BYTES_PER_CHARACTER * (limits.MAX_DOCUMENT_CHARACTERS + 2))
        if self._stream.read(1):
            raise too_long(self.name)
        text = decode(data, self.name, self.given_encoding)
        if not self.given_encoding and _is_binary(text):
            remedy = "export it as text or, if it is text, name its encoding, as in --encoding utf-8"
            raise InputError.at(self.name, None, "not a plain text file", remedy)
        return text

    def data(self, limit: int) -> bytes:
        whole = bytearray()
        while block := self._stream.read(_START_BYTES):
            whole += block
            check_size(len(whole), limit, self.name)
        return bytes(whole)

    def seekable(self) -> io.BufferedIOBase:
        """For formats whose index is at their end. Only gzip and pipes have to be held in memory."""
        if isinstance(self._file, io.BufferedReader) and self._file.seekable():
            self._file.seek(0)
            return self._file
        return io.BytesIO(self.data(limits.MAX_WHOLE_FILE_BYTES))

    def binary(self) -> "io.BufferedReader[Any]":
        return self._stream

    def _codec(self, sample: int) -> str:
        """For reading by lines. Where none fits, UTF-8 spoils only the lines that are not in it."""
        if self.given_encoding:
            return self.given_encoding
        is_cut = len(self.start) > sample or not (self._is_whole or self.start.endswith(b"\n"))
        return detect(_whole_characters(self.start, sample) if is_cut else self.start) or "utf_8"


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were read ahead put back."""

    def __init__(self, start: bytes, rest: io.BufferedIOBase) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._start.readinto(buffer) or self._rest.readinto1(buffer)


@contextmanager
def open_source(path: Path, id: str, encoding: str | None, fields: Fields = USUAL_FIELDS) -> Iterator[Source]:
    name = "stdin" if path == STDIN else str(path)
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise unknown_encoding(str(encoding), name) from None
    try:
        with _open(path) as stream:
            is_gzip = stream.peek(2).startswith(b"\x1f\x8b")
            yield Source(gzip.GzipFile(fileobj=stream) if is_gzip else stream, name, id, encoding, fields)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError.at(name, None, "the gzip data is damaged or cut short", "copy it again") from None
    except OSError as error:
        raise unreadable(path, error) from None


@contextmanager
def _open(path: Path) -> Iterator["io.BufferedReader[Any]"]:
    if path != STDIN:
        with path.open("rb", buffering=_OPENING_BYTES) as file:
            yield cast("io.BufferedReader[Any]", file)
    elif sys.stdin is None:
        raise InputError.at("stdin", None, "it is closed", "pipe a text in, or name a file")
    else:
        piped: Any = sys.stdin.buffer
        yield piped if isinstance(piped, io.BufferedReader) else io.BufferedReader(io.BytesIO(piped.read()))


def _start_of(stream: io.BufferedIOBase) -> tuple[bytes, bool]:
    """The first bytes, and whether they are all. A pipe is waited for only until its first line has come."""
    is_piped = not stream.seekable() or stream is getattr(sys.stdin, "buffer", None)
    start = bytearray()
    while block := stream.read1(_OPENING_BYTES):
        start += block
        if len(start) > _START_BYTES or (is_piped and b"\n" in start.lstrip(b"[{ \t\r\n")):
            return bytes(start), False
    return bytes(start), True


def _whole_characters(data: bytes, size: int) -> bytes:
    """The first `size` bytes or so, cut where no UTF can be in the middle of a character."""
    ends = range(min(len(data) - 4, size) // 4 * 4, 0, -4)
    return data[: next((end for end in ends if data[end : end + 4].isascii()), size)]


def _is_binary(text: str) -> bool:
    """NULs at the end are padding, and a stray control character does not unmake a text."""
    body = text[:_OPENING_BYTES].rstrip("\0")
    return len(_CONTROL.findall(body)) > 0.05 * len(body) if body else bool(text)


def unreadable(path: object, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError.at(path, None, "no such file or folder", "check the path")
    return InputError.at(path, None, f"cannot read: {error.strerror}", "check the path and its permissions")


def longest_markup() -> int:
    """How long one document may be as a record, a page or a message."""
    return _MARKUP_PER_CHARACTER * (limits.MAX_DOCUMENT_CHARACTERS + 1)


def too_long(name: str, line: int | None = None) -> InputError:
    cause = f"the document is longer than the limit of {limits.MAX_DOCUMENT_CHARACTERS:,} characters"
    return LimitError.at(name, line, cause, "split it into several documents")


def check_length(characters: int, name: str, line: int | None = None) -> None:
    if characters > limits.MAX_DOCUMENT_CHARACTERS:
        raise too_long(name, line)


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        cause = f"unpacked, it is larger than the limit of {limit:,} bytes"
        raise LimitError.at(name, None, cause, "split it into several files")
