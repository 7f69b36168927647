"""How far a job has come, kept on disk after every document. It holds counts and hashes, and no text."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from idgen.batch.outputs import Position, writing
from idgen.errors import OutputError

_RECORD_BYTES = 200  # one small write at one place, which a kill cannot tear


@dataclass(frozen=True, slots=True)
class Progress:
    done: int = 0  # documents, the failed among them
    failed: int = 0
    digest: str = ""  # of the job's settings and of those documents
    position: Position = field(default_factory=Position)


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._path = path

    def load(self) -> Progress:
        try:
            done, failed, digest, position = json.loads(self._path.read_bytes())
            return Progress(int(done), int(failed), str(digest), Position(*map(int, position)))
        except FileNotFoundError:
            return Progress()
        except (ValueError, TypeError) as error:
            if not self._path.stat().st_size:  # killed between making the file and filling it
                return Progress()
            raise OutputError(f"{self._path}: it is damaged; run without --resume") from error

    def save(self, progress: Progress) -> None:
        with writing(self._path), self._path.open("r+b" if self._path.exists() else "wb") as file:
            file.write(json.dumps(astuple(progress)).encode().ljust(_RECORD_BYTES))

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)


@contextmanager
def claim(path: Path, output: object) -> Iterator[Checkpoint]:
    """The checkpoint, for this job alone."""
    lock = FileLock(f"{path}.lock")
    with writing(output):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout as error:
            raise OutputError(f"{output}: another job is writing it; wait, or write elsewhere") from error
    try:
        yield Checkpoint(path)
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
