"""An open file or standard input, as numbered lines or as one text."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from idgen import limits
from idgen.errors import InputError, LimitError
from idgen.system.decoding import decode, wide_codec

STDIN = Path("-")

_BYTES_PER_CHARACTER = 4
_RECORD_BYTES_PER_CHARACTER = 20  # a JSON line holds the text twice, with its tokens and chains
_OPENING_LINES = 1000


class Source:
    """Read once, by `raw_lines`, `lines` or `text`. `opening` looks ahead without using anything up."""

    def __init__(self, stream: io.BufferedReader, name: str, id: str, encoding: str | None) -> None:
        self.name = name
        self.id = id
        self.given_encoding = encoding
        self._wide = wide_codec(stream.peek(), name, encoding)
        self._encoding = "utf-8" if self._wide else encoding
        # Latin-1 passes bytes through, so that one undecodable line does not spoil the others.
        self._reader = io.TextIOWrapper(stream, self._wide or "latin-1", newline="")
        self._unread = self._read()
        self._seen: list[tuple[int, bytes]] = []

    def opening(self) -> Iterator[str]:
        """The first lines that are not blank, roughly decoded."""
        for entry in self._unread:
            self._seen.append(entry)
            if line := entry[1][:10_000].decode("utf-8", "replace").lstrip("\ufeff").strip():
                yield line
            if len(self._seen) >= _OPENING_LINES:
                return

    def raw_lines(self) -> Iterator[tuple[int, bytes]]:
        return chain(self._seen, self._unread)

    def decode(self, data: bytes, line: int) -> str:
        return decode(data, self.name, self._encoding, line=line)

    def lines(self) -> Iterator[tuple[int, str]]:
        for number, data in self.raw_lines():
            yield number, self.decode(data, number).rstrip("\r\n")

    def text(self) -> str:
        whole = bytearray()
        for _, data in self.raw_lines():
            whole += data
            check_length(len(whole) // _BYTES_PER_CHARACTER, self.name)
        return self.decode(bytes(whole), 1)

    def release(self) -> None:
        self._reader.detach()

    def _read(self) -> Iterator[tuple[int, bytes]]:
        longest = _RECORD_BYTES_PER_CHARACTER * (limits.MAX_DOCUMENT_CHARACTERS + 1)
        number = 1
        try:
            while line := self._reader.readline(longest):
                check_length(len(line) // _RECORD_BYTES_PER_CHARACTER, self.name, number)
                yield number, line.encode("utf-8" if self._wide else "latin-1")
                number += 1
        except UnicodeError:
            remedy = "check that the file is whole, or name its encoding with --encoding"
            raise InputError.at(self.name, None, f"not valid {self._wide}", remedy) from None


@contextmanager
def open_source(path: Path, id: str, encoding: str | None) -> Iterator[Source]:
    try:
        with _open(path) as stream:
            source = Source(stream, "stdin" if path == STDIN else str(path), id, encoding)
            try:
                yield source
            finally:
                source.release()
    except OSError as error:
        raise unreadable(path, error) from None


@contextmanager
def _open(path: Path) -> Iterator[io.BufferedReader]:
    if path != STDIN:
        with path.open("rb") as file:
            yield file
    elif sys.stdin is None:
        raise InputError.at("stdin", None, "it is closed", "pipe a text in, or name a file")
    elif isinstance(sys.stdin.buffer, io.BufferedReader):
        yield sys.stdin.buffer
    else:
        yield io.BufferedReader(io.BytesIO(sys.stdin.buffer.read()))


def unreadable(path: object, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError.at(path, None, "no such file or folder", "check the path")
    return InputError.at(path, None, f"cannot read: {error.strerror}", "check the path and its permissions")


def check_length(characters: int, name: str, line: int | None = None) -> None:
    if characters > limits.MAX_DOCUMENT_CHARACTERS:
        cause = f"the document is longer than the limit of {limits.MAX_DOCUMENT_CHARACTERS:,} characters"
        raise LimitError.at(name, line, cause, "split it into several documents")
