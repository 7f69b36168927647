"""Which files a job reads and writes. All is settled before the first write, so the two never meet."""

import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePath

from idgen.errors import InputError, OutputError
from idgen.formats.checks import warn
from idgen.formats.inputs import named_inputs, with_annotations
from idgen.formats.recognition import format_by_name
from idgen.formats.source import STDIN, USUAL_FIELDS, Fields
from idgen.report.page import PAGE_OPENING
from idgen.system.files import identity, refuse_overwriting

_FOLDER_CHECKPOINT = ".idgen-progress"
_LONGEST_NAME_BYTES = 255
_PAGE_TITLE = PAGE_OPENING[PAGE_OPENING.index("<title>") : PAGE_OPENING.index("</title>")].encode()


@dataclass(frozen=True, slots=True)
class Input:
    path: Path
    id: str
    target: Path | None = None  # None: standard output


@dataclass(frozen=True)
class Plan:
    inputs: Sequence[Input]
    unreadable: Sequence[InputError]  # folders that could not be listed
    output: Path | None = None
    is_folder: bool = False
    keeps_checkpoint: bool = False  # as the sign that a folder among the inputs holds only results

    @property
    def checkpoint(self) -> Path | None:
        """Where progress is kept. None for a stream, such as a pipe or a device, which cannot be resumed."""
        if self.output is None:
            return None
        if self.is_folder:
            return self.output / _FOLDER_CHECKPOINT
        return None if self.output.exists() and not self.output.is_file() else beside(self.output, "progress")


def beside(target: Path, ending: str) -> Path:
    """A hidden working file, which no job takes for a document."""
    real = target.resolve()
    return real.with_name(_fitted(f".{real.name}", f".{ending}", spare=len(".lock")))


def _fitted(stem: str, ending: str, spare: int = 0) -> str:
    """A name that a file system takes. One that has to be cut gets a checksum, to stay distinct."""
    data, room = os.fsencode(stem), _LONGEST_NAME_BYTES - spare - len(os.fsencode(ending))
    if len(data) <= room:
        return stem + ending
    return f"{data[: room - 9].decode(errors='ignore')}-{zlib.crc32(data):08x}{ending}"


def make_plan(
    paths: Sequence[Path],
    output: str | None,
    format: str,
    suffix: str,
    also_read: Iterable[Path] = (),
    encoding: str | None = None,
    fields: Fields = USUAL_FIELDS,
) -> Plan:
    """`output` is a string, because a closing slash says that it is a folder."""
    unreadable: list[InputError] = []
    inputs = [Input(path, id) for path, id in named_inputs(paths, unreadable.append, encoding, fields)]
    inputs = _without_pages(inputs, paths)
    if output in (None, "-"):
        plan = Plan(_without_stdout(inputs, paths), unreadable)
    elif _means_folder(str(output), paths):
        folder = Path(str(output))
        inputs, inside = _without_results(inputs, paths, folder)
        plan = Plan(list(_into_folder(inputs, folder, format, suffix)), unreadable, folder, True, inside)
    else:
        file = Path(str(output))
        plan = Plan([replace(entry, target=file) for entry in inputs], unreadable, file)
    if not plan.inputs and not unreadable:
        remedy = "name a file, or a folder with files such as .txt, .md, .html, .pdf, .docx, .csv or .jsonl"
        raise InputError.at(", ".join(map(str, paths)), None, "no documents found", remedy)
    if plan.output:
        read = [0 if file == STDIN else file for file in with_annotations(entry.path for entry in inputs)]
        refuse_overwriting({entry.target for entry in plan.inputs if entry.target}, [*read, *also_read])
    return replace(plan, inputs=_with_distinct_ids(plan.inputs))


def _means_folder(output: str, paths: Sequence[Path]) -> bool:
    path = Path(output)
    if path.exists():
        if output.endswith(("/", os.sep)) and not path.is_dir():
            raise OutputError(f"{output}: it is a file, not a folder; choose another name")
        return path.is_dir()
    several = len(paths) > 1 or paths[0].is_dir()
    return output.endswith(("/", os.sep)) or (several and not path.suffix)


def _without_pages(inputs: list[Input], paths: Sequence[Path]) -> list[Input]:
    """A page of results that an earlier job left in a folder is no document."""
    pages = {entry.path for entry in inputs if entry.path.suffix == ".html" and _is_own_page(entry.path)} - {
        *paths
    }
    if pages:
        warn(min(pages), None, f"skipped {len(pages):,} page(s) that idgen wrote, such as this one")
    return [entry for entry in inputs if entry.path not in pages]


def _is_own_page(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return _PAGE_TITLE in file.read(1024)
    return False


def _without_stdout(inputs: list[Input], paths: Sequence[Path]) -> list[Input]:
    """`idgen resolve docs > docs/all.jsonl` must not read what it writes."""
    stdout = identity(1)
    if stdout and stdout in {identity(0 if path == STDIN else path) for path in paths}:
        raise OutputError("standard output is one of the inputs; redirect it to another file")
    return [entry for entry in inputs if not stdout or identity(entry.path) != stdout]


def _without_results(inputs: list[Input], paths: Sequence[Path], folder: Path) -> tuple[list[Input], bool]:
    """The inputs without an earlier job's results, and whether `folder` lies inside an input folder."""
    real = folder.resolve()
    inside = any(path.resolve() in real.parents for path in paths)
    if not inside:
        return inputs, False
    named = any(path.resolve().is_relative_to(real) for path in paths)
    others = [entry for entry in inputs if not entry.path.resolve().is_relative_to(real)]
    if len(others) < len(inputs) and (named or not (folder / _FOLDER_CHECKPOINT).exists()):
        raise OutputError(f"{folder}: it holds some of the inputs; write to another folder")
    return others, True


def _into_folder(inputs: Iterable[Input], folder: Path, format: str, suffix: str) -> Iterator[Input]:
    """One output for each input file, at the same place in the tree. A name that is taken gets a number."""
    taken: set[str] = set()
    for entry in inputs:
        name = PurePath(entry.id.removesuffix(".gz") or entry.id)
        kind = format_by_name(Path(name))
        ending = name.suffix if format == "resolved" and kind == "markdown" else suffix
        stem = name.stem if kind else name.name
        for number in count(1):
            candidate = str(name.parent / _fitted(stem, f"-{number}" * (number > 1) + ending))
            if candidate.casefold() not in taken:  # some file systems ignore case
                break
        taken.add(candidate.casefold())
        yield replace(entry, target=folder / candidate)


def _with_distinct_ids(inputs: Sequence[Input]) -> list[Input]:
    """Files that share a name go by their paths."""
    uses = Counter(entry.id for entry in inputs)
    return [replace(entry, id=entry.path.as_posix()) if uses[entry.id] > 1 else entry for entry in inputs]
