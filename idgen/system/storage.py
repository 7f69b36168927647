"""Files of plain data: versioned, checksummed and written atomically."""

import hashlib
import pickle
from pathlib import Path
from typing import Any

from idgen import limits
from idgen.errors import LibraryError
from idgen.system import plain
from idgen.system.files import atomic_write

FORMAT = 2
REBUILD = "restore it from a copy, or make a new one with `idgen build-library`"

# How every file of every format opens: a pickled dict whose first entry is "application": "idgen".
_OPENING = b"\x80\x03}(X\x0b\x00\x00\x00applicationX\x05\x00\x00\x00idgen"


def save_plain(data: object, path: Path | str, *, compress: bool = True, sort_keys: bool = False) -> None:
    """Write nested dicts, lists, tuples, strings, bytes, numbers, None and numeric arrays."""
    content = plain.dumps(data, compress=compress, sort_keys=sort_keys)
    if len(content) >= limits.MAX_LIBRARY_BYTES:
        raise too_large(path)
    envelope = {"application": "idgen", "format": FORMAT, "checksum": _checksum(content), "content": content}
    with atomic_write(Path(path)) as file:
        file.write(plain.dumps(envelope))


def load_plain(path: Path | str) -> Any:
    """What `save_plain` wrote. Any other file raises a LibraryError that gives the cause."""
    envelope = _unpack(_read(Path(path)), path)
    version = envelope.get("format") if isinstance(envelope, dict) else None
    if type(version) is not int or version < 1:
        raise corrupt(path, "it has no format version")
    if version > FORMAT:
        raise LibraryError(
            f"{path}: written by a newer idgen, in format {version}, and this one reads up to {FORMAT}; "
            "upgrade idgen, or make a new one with `idgen build-library`"
        )
    content = envelope.get("content")
    if not isinstance(content, bytes) or _checksum(content) != envelope.get("checksum"):
        raise corrupt(path, "its checksum does not match")
    return _unpack(content, path)


def corrupt(path: Path | str, cause: object) -> LibraryError:
    return LibraryError(f"{path}: the file is corrupt ({' '.join(str(cause).split())[:200]}); {REBUILD}")


def foreign(path: Path | str) -> LibraryError:
    return LibraryError(f"{path}: not an idgen library; name a file that `idgen build-library` wrote")


def too_large(path: Path | str) -> LibraryError:
    limit = f"{limits.MAX_LIBRARY_BYTES / 1024**3:g} GiB"
    return LibraryError(f"{path}: larger than the limit of {limit}; build the library from fewer documents")


def _truncated(path: Path | str) -> LibraryError:
    return LibraryError(f"{path}: the file is truncated; {REBUILD}")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAX_LIBRARY_BYTES:
            raise too_large(path)
        with path.open("rb") as file:
            opening = file.read(len(_OPENING))
            if opening != _OPENING:
                raise _truncated(path) if _OPENING.startswith(opening) else foreign(path)
            return opening + file.read()
    except FileNotFoundError as error:
        raise LibraryError(
            f"{path}: no such file; check the path, or make a library with `idgen build-library`"
        ) from error
    except OSError as error:
        raise LibraryError(f"{path}: cannot read: {error.strerror}; name a readable library file") from error


def _unpack(content: bytes, path: Path | str) -> Any:
    try:
        return plain.loads(content)
    except plain.TooLargeError as error:
        raise too_large(path) from error
    except Exception as error:  # pickle documents no closed list of what damaged data raises
        cut_short = isinstance(error, pickle.UnpicklingError) and "truncated" in str(error)
        if cut_short or isinstance(error, EOFError):
            raise _truncated(path) from error
        raise corrupt(path, str(error) or type(error).__name__) from error
