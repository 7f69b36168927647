"""A folder that brat opens: a text and its annotations for each document, and their configuration."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path

from idgen.document import Document
from idgen.errors import InputError, OutputError
from idgen.formats import read_documents
from idgen.formats.corpora.brat import brat_configuration, brat_type, write_brat
from idgen.formats.source import Fields
from idgen.system.files import atomic_write

_LONGEST_NAME_BYTES = 200


def export_brat(
    paths: Sequence[Path], folder: Path, encoding: str | None, genres: Collection[str], fields: Fields
) -> list[InputError]:
    """Returns the faults of the documents that were skipped."""
    # People edit these files by hand, so none is ever replaced.
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise OutputError(f"{folder}: it is in use; name a new or empty folder with -o")
    if any(folder.resolve().is_relative_to(path.resolve()) for path in paths):
        raise OutputError(f"{folder}: it lies among the inputs; write to another folder")
    errors: list[InputError] = []
    types, taken = set(), set()
    documents = read_documents(
        paths,
        encoding=encoding,
        genres=genres,
        on_error=errors.append,
        text_field=fields.text,
        id_field=fields.id,
    )
    for document in documents:
        stem = next(stem for stem in _stems(document) if stem.casefold() not in taken)
        taken.add(stem.casefold())
        types |= set(map(brat_type, document.chains))
        _write(folder / f"{stem}.txt", document.text)
        _write(folder / f"{stem}.ann", write_brat(document))
    if taken:
        _write(folder / "annotation.conf", brat_configuration(types))
    elif not errors:
        raise InputError.at(
            ", ".join(map(str, paths)), None, "no documents found", "check the path and any --genre"
        )
    return errors


def _stems(document: Document) -> Iterator[str]:
    safe = re.sub(r"[^\w .,;()-]|^[ .]", "_", document.id.removesuffix(".txt")) or "_"
    stem = safe.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def _write(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode(errors="replace"))
