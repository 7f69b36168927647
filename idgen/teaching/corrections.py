"""A user's corrections, and the file that keeps them: a header line, then one correction a line."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from idgen.errors import InputError, OutputError
from idgen.system.decoding import decode
from idgen.system.files import atomic_write

FORMAT = 1
_KIND = "idgen corrections"
_LOCK_SECONDS = 120
_MEND = "mend or delete that line"


@dataclass(frozen=True, slots=True)
class Anchor:
    """A mention's words, within as much text as it takes to find them again."""

    before: str
    words: str
    after: str
    position: int  # words before it in the text; it only chooses among identical passages

    def __post_init__(self) -> None:
        if not self.words.strip():
            raise ValueError("a mention has no words")

    def __str__(self) -> str:
        return f"{self.before}[{self.words}]{self.after}"


@dataclass(frozen=True, slots=True)
class Correction:
    """Two mentions corefer, or do not."""

    id: int
    corefer: bool
    antecedent: Anchor
    anaphor: Anchor
    sentences_apart: int
    document: str  # for the reader: a correction applies wherever its anchors are found
    batch: int  # the first id of those taught together
    replaces: tuple[int, ...] = ()  # older ones that it contradicts; undoing it brings them back
    names: tuple[str, ...] | None = None  # the two for which it holds in other texts, or none


def in_force(corrections: Sequence[Correction]) -> list[Correction]:
    replaced = {id for correction in corrections for id in correction.replaces}
    return [correction for correction in corrections if correction.id not in replaced]


class CorrectionStore:
    """Corrections in a file, which need not exist yet; with no path, in memory alone."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.corrections = _read(path) if path else ()

    @contextmanager
    def editing(self) -> Iterator[list[Correction]]:
        """The latest corrections, to change in place. Other processes wait until they are saved."""
        with _locked(self.path):
            before = _read(self.path) if self.path else self.corrections
            edited = list(before)
            yield edited
            if self.path and tuple(edited) != before:
                _write(self.path, edited)
            self.corrections = tuple(edited)

    def undo(self, ids: Sequence[int] = ()) -> tuple[Correction, ...]:
        """Remove these corrections, or with no ids the latest batch, and return them."""
        name = self.path or "the corrections"
        with self.editing() as corrections:
            if not corrections:
                raise InputError.at(name, None, "there is nothing to undo", "teach a correction first")
            if unknown := set(ids) - {correction.id for correction in corrections}:
                cause = f"there is no correction {min(unknown)}"
                raise InputError.at(name, None, cause, "`idgen teach --list` shows the numbers")
            undone = tuple(
                c for c in corrections if (c.id in ids if ids else c.batch == corrections[-1].batch)
            )
            corrections[:] = [correction for correction in corrections if correction not in undone]
        return undone


@contextmanager
def _locked(path: Path | None) -> Iterator[None]:
    if path is None:
        yield
        return
    from filelock import FileLock, Timeout

    target = path.resolve()
    lock = FileLock(target.with_name(f".{target.name}.lock"), timeout=_LOCK_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise OutputError(
            f"{path}: another `idgen teach` is still using it; run again when that ends"
        ) from None
    except OSError as error:
        raise OutputError(f"{path}: cannot write: {error.strerror}; choose another place") from error
    try:
        yield
    finally:
        lock.release()


def _write(path: Path, corrections: Sequence[Correction]) -> None:
    records = [{"kind": _KIND, "format": FORMAT}, *map(asdict, corrections)]
    text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    with atomic_write(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def _read(path: Path) -> tuple[Correction, ...]:
    try:
        text = decode(path.read_bytes(), str(path))
    except FileNotFoundError:
        return ()
    except OSError as error:
        raise InputError.at(
            path, None, f"cannot read: {error.strerror}", "name a corrections file"
        ) from error
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if lines:
        _check_header(path, *lines[0])
    corrections: dict[int, Correction] = {}
    for number, line in lines[1:]:
        correction = _correction(path, number, line)
        if corrections.setdefault(correction.id, correction) is not correction:
            raise InputError.at(path, number, f"the id {correction.id} is used twice", "renumber one of them")
    return tuple(corrections[id] for id in sorted(corrections))


def _check_header(path: Path, number: int, line: str) -> None:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("kind") != _KIND or type(header.get("format")) is not int:
        remedy = (
            "name a file that `idgen teach` wrote; to learn from corrected chains, run `idgen teach FILE`"
        )
        raise InputError.at(path, number, "this is not the header of a corrections file", remedy)
    if header["format"] != FORMAT:
        cause = f"the corrections have format {header['format']}, and this idgen reads format {FORMAT}"
        raise InputError.at(path, number, cause, "upgrade idgen")


def _correction(path: Path, number: int, line: str) -> Correction:
    try:
        return _adapter().validate_python(json.loads(line))
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc'])) or 'the line'}: {first['msg'].lower()}"
        raise InputError.at(path, number, f"not a correction ({cause})", _MEND) from None
    except (ValueError, RecursionError):
        raise InputError.at(path, number, "not valid JSON, so damaged or cut short", _MEND) from None


@cache
def _adapter() -> TypeAdapter[Correction]:
    return TypeAdapter(Correction)
