"""From paths to documents and corpora."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from idgen.document import Corpus, Document
from idgen.errors import InputError
from idgen.formats.checks import warn
from idgen.formats.corpora.ace import folder_genre
from idgen.formats.corpora.signs import without_copies
from idgen.formats.inputs import OnError, Paths, corpus_inputs, named_inputs, report
from idgen.formats.readers import read_file
from idgen.formats.recognition import PROSE, format_by_name, recognise
from idgen.formats.source import USUAL_FIELDS, Fields, open_source

_CORPUS_FORMATS = "give ACE, CoNLL-2012, CoNLL-U with Entity brackets, GAP, or JSON Lines with chains"


def read_documents(
    paths: Paths,
    *,
    encoding: str | None = None,
    genres: Collection[str] = (),
    on_error: OnError = None,
    text_field: str | None = None,
    id_field: str | None = None,
) -> Iterator[Document]:
    """Documents one at a time. With `on_error`, a bad file or JSON line goes to it and is skipped."""
    fields = Fields(text_field, id_field)
    for path, id in named_inputs(paths, on_error, encoding, fields):
        for item in read_input(path, id, encoding, genres, fields):
            if isinstance(item, InputError):
                report(item, on_error)
            else:
                yield item


def read_input(
    path: Path, id: str, encoding: str | None, genres: Collection[str], fields: Fields = USUAL_FIELDS
) -> Iterator[Document | InputError]:
    """One file's documents, with an error in the place of each that cannot be read."""
    for item in () if _skipped_genre(path, genres) else read_file(path, id, encoding, fields):
        if isinstance(item, InputError) or _is_wanted(item.genre, genres):
            yield item


def read_corpus(
    path: str | os.PathLike[str], *, encoding: str | None = None, genres: Collection[str] = ()
) -> Corpus:
    """The labelled documents of a file or folder."""
    inputs = corpus_inputs(path, encoding)
    annotated = [(file, id) for file, id in inputs if _may_have_labels(file, encoding)]
    found: dict[str, tuple[Path, Document]] = {}
    unlabelled: list[str] = []
    other_genres: set[str | None] = set()
    for file, id in without_copies(annotated) or inputs:
        if genre := _skipped_genre(file, genres):
            other_genres.add(genre)
            continue
        for item in read_file(file, id, encoding):
            if isinstance(item, InputError):
                raise item
            if not item.labelled:
                unlabelled.append(item.id)
            elif not _is_wanted(item.genre, genres):
                other_genres.add(item.genre)
            elif _is_masked(item):
                warn(file, None, f"left out {item.id}, whose words are masked with underscores")
            elif item.id in found:
                cause = f'the id "{item.id}" was already used in {found[item.id][0]}'
                raise InputError.at(file, None, cause, "give one copy of each document, each with its own id")
            else:
                found[item.id] = (file, item)
    if not found and other_genres:
        remedy = f"choose among {', '.join(sorted(filter(None, other_genres)))}"
        raise InputError.at(path, None, f"no document of genre {', '.join(genres)}", remedy)
    if not found:
        cause = f"none of its {len(unlabelled)} document(s) is labelled"
        raise InputError.at(path, None, cause if unlabelled else "the corpus is empty", _CORPUS_FORMATS)
    if unlabelled:
        warn(path, None, f"left out {len(unlabelled)} document(s) without labels, such as {unlabelled[0]}")
    return Corpus(str(path), tuple(document for _, document in found.values()))


def _may_have_labels(file: Path, encoding: str | None) -> bool:
    if (format := format_by_name(file)) != "table":
        return format not in (*PROSE, "mbox")
    with open_source(file, file.name, encoding) as source:
        return recognise(file, source) != "table"


def _is_wanted(genre: str | None, genres: Collection[str]) -> bool:
    """A document without a genre passes, so that one filter can serve corpora with and without genres."""
    return not genres or not genre or genre.lower() in {wanted.lower() for wanted in genres}


def _skipped_genre(path: Path, genres: Collection[str]) -> str | None:
    """An unwanted genre that is known from the path, so that the file need not be read."""
    genre = folder_genre(path) if format_by_name(path) == "ace" else None
    return None if _is_wanted(genre, genres) else genre


def _is_masked(document: Document) -> bool:
    return "_" in document.text and not document.text.strip("_ \n")
