"""Which files the paths on a command line stand for."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from idgen.document import Document
from idgen.errors import IdgenWarning, InputError
from idgen.formats.checks import warn
from idgen.formats.corpora.signs import ace_text, annotated_text, is_annotated_text, sibling
from idgen.formats.fields import NoFieldError
from idgen.formats.readers import read_file
from idgen.formats.recognition import PROSE, format_by_name
from idgen.formats.source import STDIN, USUAL_FIELDS, Fields, open_source, unreadable

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
OnError = Callable[[InputError], object] | None

_ACE_STAGES = ("timex2norm", "adj", "fp1", "fp2")  # best first
_ABOUT_A_CORPUS = re.compile(r"(?i)readme.*|(\w+[-_])?licen[cs]e|copying|notice|changelog|citation")
_NOT_DOCUMENTS = {"__pycache__", "__MACOSX", "node_modules"}
_OWN_WORKING_FILE = re.compile(r"\.idgen-progress.*|\..*\.(partial|progress|progress\.lock)")
_OFTEN_NO_DOCUMENTS = (".json", ".csv", ".tsv", ".parquet")
_NAMED_SKIPS = 5


def find_inputs(paths: Paths) -> Iterator[Path]:
    """Files as given, `-`, and the documents in folders, sorted and at any depth."""
    return (path for path, _ in named_inputs(paths, None))


def named_inputs(
    paths: Paths, on_error: OnError, encoding: str | None = None, fields: Fields = USUAL_FIELDS
) -> Iterator[tuple[Path, str]]:
    """Each file with the id of its text: its name, or its path within the folder given."""
    for path in _given(paths):
        walk = _Walk(on_error, encoding, fields)
        yield from walk.named(path)
        _announce_skipped(path, walk.skipped)


def corpus_inputs(paths: Paths, encoding: str | None = None) -> list[tuple[Path, str]]:
    """A labelled corpus has other files, which are no part of it and need no remark."""
    return [entry for path in _given(paths) for entry in _Walk(None, encoding, USUAL_FIELDS).named(path)]


def _announce_skipped(folder: Path, skipped: list[Path]) -> None:
    if skipped:
        names = [_printable(path.relative_to(folder).as_posix()) for path in skipped[:_NAMED_SKIPS]]
        listed = ", ".join(names + ["..."] * (len(skipped) > len(names)))
        remedy = "to read one, name it outright, with --text-field if it is a table or JSON"
        warn(folder, None, f"skipped {len(skipped):,} file(s) or folder(s): {listed}; {remedy}")


def with_annotations(files: Iterable[Path]) -> Iterator[Path]:
    """The files, and those that are read along with them, such as each ACE text's .apf.xml."""
    for file in files:
        yield file
        if format_by_name(file) == "ace":
            yield sibling(file, ".sgm", ".apf.xml")
        elif text := annotated_text(file):
            yield text


def report(error: InputError, on_error: OnError) -> None:
    if on_error is None:
        raise error
    on_error(error)


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def _given(paths: Paths) -> Iterable[Path]:
    given = [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
    return dict.fromkeys(ace_text(path) for path in given)


class _Walk:
    """Each entry of a folder is given out, is read with another or joins `skipped`, but for ACE's copies."""

    def __init__(self, on_error: OnError, encoding: str | None, fields: Fields) -> None:
        self.skipped: list[Path] = []
        self._on_error, self._encoding, self._fields = on_error, encoding, fields

    def named(self, path: Path) -> Iterator[tuple[Path, str]]:
        if path == STDIN:
            yield path, "stdin"
        elif os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            for file in self._walk(path, frozenset()):
                yield file, _printable(file.relative_to(path).as_posix())
        else:
            yield path, _printable(path.name)

    def _walk(self, folder: Path, above: frozenset[Path]) -> Iterator[Path]:
        if (real := folder.resolve()) in above:
            return
        try:
            entries = sorted(
                entry for entry in folder.iterdir() if not _OWN_WORKING_FILE.fullmatch(entry.name)
            )
            folders = {entry for entry in entries if entry.is_dir()}
        except OSError as error:
            report(unreadable(folder, error), self._on_error)
            return
        ace_copy = _one_ace_copy(folder, {entry.name.lower(): entry for entry in sorted(folders)})
        holds_corpus = cache(lambda: any(map(self._is_labelled, _files(folder))))
        for entry in ace_copy or entries:
            if _is_hidden(entry):
                self.skipped.append(entry)
            elif entry in folders:
                yield from self._walk(entry, above | {real})
            elif ace_text(entry) != entry:
                if not ace_text(entry).exists():
                    yield ace_text(entry)  # reading it reports that it is missing
            elif not self._holds_documents(entry) or (_is_about_a_corpus(entry) and holds_corpus()):
                self.skipped.append(entry)
            elif not is_annotated_text(entry):
                yield entry

    def _holds_documents(self, file: Path) -> bool:
        """True also of a file that was meant to, so that reading it says what is wrong."""
        if not format_by_name(file) or (file.exists() and not file.is_file()):
            return False
        if not file.name.lower().removesuffix(".gz").endswith(_OFTEN_NO_DOCUMENTS):
            return True
        is_faulty = False
        with warnings.catch_warnings(action="ignore", category=IdgenWarning):
            for item in read_file(file, file.name, self._encoding, self._fields):
                if isinstance(item, Document):
                    return True
                is_faulty |= not isinstance(item, NoFieldError) or "--id-field" in str(item)
        return is_faulty and (format_by_name(file) != "jsonl" or self._names_a_text(file))

    def _names_a_text(self, file: Path) -> bool:
        keys = [self._fields.text.split(".")[-1]] if self._fields.text else ["text", "sentences", "messages"]
        try:
            with open_source(file, file.name, None) as source:
                return any(f'"{key}"'.encode() in source.start.replace(b"\0", b"") for key in keys)
        except InputError:
            return True

    def _is_labelled(self, file: Path) -> bool:
        if format_by_name(file) in (*PROSE, "mbox", None) or not file.is_file():
            return False
        with warnings.catch_warnings(action="ignore", category=IdgenWarning):
            first = next(read_file(file, file.name, self._encoding), None)
        return isinstance(first, Document) and first.labelled


def _is_hidden(entry: Path) -> bool:
    return entry.name.startswith((".", "~$")) or entry.name in _NOT_DOCUMENTS


def _is_about_a_corpus(file: Path) -> bool:
    return bool(_ABOUT_A_CORPUS.fullmatch(file.stem)) and format_by_name(file) in PROSE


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
