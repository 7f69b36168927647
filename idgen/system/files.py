"""Where idgen's own files are, and how they are written."""

import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from idgen.errors import OutputError

PACKAGE = Path(__file__).parent.parent


def packaged(relative: str) -> Path:
    """A shipped file: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / relative
    return inside if (PACKAGE / Path(relative).parts[0]).exists() else PACKAGE.parent / relative


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("IDGEN_CACHE") or user_cache_path("idgen"))


def identity(file: Path | int) -> tuple[int, int] | None:
    """What all names and descriptors of a regular file have in common. None for anything else."""
    try:
        status = os.fstat(file) if isinstance(file, int) else file.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path | int]) -> None:
    """No output may replace an input or a packaged library, under any of its names."""
    read = set(map(identity, inputs)) - {None}
    libraries = (PACKAGE / "libraries").resolve()
    for output in outputs:
        if identity(output) in read:
            raise OutputError(f"{output}: it is one of the inputs; write somewhere else with -o")
        if output.is_dir():
            raise OutputError(f"{output}: it is a folder; name a file with -o")
        if output.resolve().is_relative_to(libraries):
            raise OutputError(f"{output}: the packaged libraries stay as they are; write elsewhere with -o")


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    target = path.resolve()
    partial = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(
            f"{path}: cannot write: {error.strerror or error}; nothing was changed, so free some space "
            "or choose another place and run again"
        ) from error
