"""Which files the paths on a command line stand for."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from idgen.errors import InputError
from idgen.formats.checks import warn
from idgen.formats.corpora.signs import annotated_text, is_annotated_text
from idgen.formats.recognition import PROSE, format_by_name, format_in_folder
from idgen.formats.source import STDIN, unreadable

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
OnError = Callable[[InputError], object] | None

_ACE_STAGES = ("timex2norm", "adj", "fp1", "fp2")  # best first
_ABOUT_A_CORPUS = re.compile(r"(?i)readme.*|(\w+[-_])?licen[cs]e|copying|notice|changelog|citation")
_NOT_DOCUMENTS = {"__pycache__", "__MACOSX", "node_modules"}
_NEEDS_EXPORT = {".doc", ".docx", ".epub", ".odt", ".pdf", ".rtf"}


def find_inputs(paths: Paths) -> Iterator[Path]:
    """Files as given, `-`, and the documents in folders, sorted and at any depth."""
    return (path for path, _ in named_inputs(paths, None))


def named_inputs(paths: Paths, on_error: OnError) -> Iterator[tuple[Path, str]]:
    """Each file with the id of its text: its name, or its path within the folder given."""
    given = [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
    for path in dict.fromkeys(ace_text(path) for path in given):
        if path == STDIN:
            yield path, "stdin"
        elif os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            for file in _walk(path, frozenset(), on_error):
                yield file, _printable(file.relative_to(path).as_posix())
        else:
            yield path, _printable(path.name)


def with_annotations(files: Iterable[Path]) -> Iterator[Path]:
    """The files, and those that are read along with them, such as each ACE text's .apf.xml."""
    for file in files:
        yield file
        if format_by_name(file) == "ace":
            yield sibling(file, ".sgm", ".apf.xml")
        elif text := annotated_text(file):
            yield text


def ace_text(path: Path) -> Path:
    """The .sgm file that an .apf.xml file annotates; any other path as it is."""
    return sibling(path, ".apf.xml", ".sgm") if path.name.lower().endswith(".apf.xml") else path


def sibling(path: Path, suffix: str, other: str) -> Path:
    """`path` with `other`, in either case, in place of `suffix`. ACE names are full of dots."""
    stem = path.name[: -len(suffix)]
    spellings = [path.with_name(stem + s) for s in (other, other.upper(), other[:-3] + other[-3:].upper())]
    return next(filter(os.path.isfile, spellings), spellings[0])


def report(error: InputError, on_error: OnError) -> None:
    if on_error is None:
        raise error
    on_error(error)


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def _walk(folder: Path, above: frozenset[Path], on_error: OnError) -> Iterator[Path]:
    if (real := folder.resolve()) in above:
        return
    try:
        entries = _entries(folder)
        folders = {entry for entry in entries if entry.is_dir()}
    except OSError as error:
        report(unreadable(folder, error), on_error)
        return
    entries = _one_ace_copy(folder, {entry.name.lower(): entry for entry in sorted(folders)}) or entries
    if skipped := [entry for entry in entries if entry.suffix.lower() in _NEEDS_EXPORT]:
        warn(folder, None, f"skipped {len(skipped)} file(s) such as {skipped[0].name}; export them as text")
    in_corpus = None
    for entry in entries:
        if entry in folders:
            yield from _walk(entry, above | {real}, on_error)
        elif format_in_folder(entry) and not is_annotated_text(entry):
            if _ABOUT_A_CORPUS.fullmatch(entry.stem) and format_by_name(entry) in (*PROSE, None):
                in_corpus = _holds_corpus(folder) if in_corpus is None else in_corpus
                if in_corpus:
                    continue
            yield entry
        elif ace_text(entry) != entry and not ace_text(entry).exists():
            yield ace_text(entry)  # reading it reports that it is missing


def _entries(folder: Path) -> list[Path]:
    return sorted(
        entry
        for entry in folder.iterdir()
        if not entry.name.startswith((".", "~$")) and entry.name not in _NOT_DOCUMENTS
    )


def _one_ace_copy(folder: Path, subfolders: dict[str, Path]) -> list[Path]:
    """ACE has three languages and up to four annotations of each text. Empty outside an ACE tree."""
    stages = [subfolders[name] for name in _ACE_STAGES if name in subfolders]
    if stage := next(filter(_holds_ace, stages), None):
        if stage.name.lower() != _ACE_STAGES[0]:
            warn(
                folder, None, f"no timex2norm folder, so reading {stage.name}, which is not ACE's final stage"
            )
        return [stage]
    if "english" in subfolders and _holds_ace(subfolders["english"]):
        return [subfolders["english"]]
    if "data" in subfolders and _holds_ace(subfolders["data"] / "English"):
        return [subfolders["data"]]
    return []


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names)


def _holds_ace(folder: Path) -> bool:
    return any(format_by_name(file) == "ace" for file in _files(folder))


def _holds_corpus(folder: Path) -> bool:
    return any(format_in_folder(file) not in (*PROSE, None) for file in _files(folder))
