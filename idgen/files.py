"""Where idgen's own files are, and how they are written."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from idgen.errors import OutputError

PACKAGE = Path(__file__).parent


def packaged(relative: str) -> Path:
    """A shipped file: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / relative
    return inside if (PACKAGE / Path(relative).parts[0]).exists() else PACKAGE.parent / relative


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("IDGEN_CACHE") or user_cache_path("idgen"))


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
