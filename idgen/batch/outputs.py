"""Writing results in order: to a stream, or to files that appear only once they are whole."""

import errno
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from idgen.batch.plan import beside
from idgen.batch.styles import Style
from idgen.errors import OutputError
from idgen.report.terminal import printable

_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Position:
    """How much of the current file is written."""

    documents: int = 0
    size: int = 0
    checksum: int = 0


class Output:
    """One document after another, between a style's opening and closing."""

    def __init__(self, stream: BinaryIO, style: Style, name: object, escape: bool = False) -> None:
        self._stream, self._style, self._name, self._escape = stream, style, name, escape
        self.position = Position()

    def add(self, text: str) -> None:
        self._write((self._style.separator if self.position.documents else self._style.opening) + text, 1)

    def finish(self) -> None:
        self._write(("" if self.position.documents else self._style.opening) + self._style.closing, 0)

    def close(self) -> None:
        if self._stream is not sys.stdout.buffer:
            with suppress(OSError):  # every write was flushed, so a failure has been reported
                self._stream.close()

    def _write(self, text: str, documents: int) -> None:
        data = (printable(text) if self._escape else text).encode(errors="backslashreplace")
        with writing(self._name):
            unwritten = memoryview(data)
            while unwritten:  # an unbuffered stream may take only a part
                unwritten = unwritten[self._stream.write(unwritten) :]
            self._stream.flush()
        before = self.position
        self.position = Position(
            before.documents + documents, before.size + len(data), zlib.crc32(data, before.checksum)
        )


class FileOutput(Output):
    """Grows under a hidden name, so that `target` keeps its old content until the new is complete."""

    def __init__(self, target: Path, style: Style, resume_at: Position | None = None) -> None:
        self._target, self._partial = target.resolve(), beside(target, "partial")
        with writing(target):
            self._target.parent.mkdir(parents=True, exist_ok=True)
            if resume_at:
                self._recover(resume_at)
            super().__init__(self._partial.open("ab" if resume_at else "wb"), style, target)
        self.position = resume_at or Position()

    def finish(self) -> None:
        super().finish()
        with writing(self._name):
            os.fsync(self._stream.fileno())
            self._stream.close()
            if self._target.exists():
                self._partial.chmod(self._target.stat().st_mode)
            self._partial.replace(self._target)

    def _recover(self, position: Position) -> None:
        """The job may have stopped in the middle of a document, or just after it had renamed the file."""
        source = self._partial if self._partial.exists() else self._target
        if not source.is_file() or _checksum(source, position.size) != position.checksum:
            raise OutputError(f"{self._target}: the part already written has changed; run without --resume")
        source.replace(self._partial)
        os.truncate(self._partial, position.size)


@contextmanager
def writing(name: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        too_long = error.errno == errno.ENAMETOOLONG
        remedy = "choose a shorter name" if too_long else "free some space or choose another place"
        raise OutputError(f"{name}: cannot write: {error.strerror or error}; {remedy}") from error


def _checksum(path: Path, size: int) -> int | None:
    """Of the first `size` bytes, if there are that many."""
    checksum = 0
    with path.open("rb") as file:
        while size and (block := file.read(min(size, _BLOCK_BYTES))):
            checksum, size = zlib.crc32(block, checksum), size - len(block)
    return None if size else checksum
