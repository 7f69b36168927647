"""For commands that work on one document."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.document import Document
from idgen.errors import InputError

if TYPE_CHECKING:
    from idgen.formats.source import Fields

document_id = click.option("--id", metavar="ID", help="Which document, if PATH holds several.")


def documents_in(path: Path, encoding: str | None, fields: "Fields") -> Iterator[Document]:
    from idgen.formats import read_documents

    return read_documents(path, encoding=encoding, text_field=fields.text, id_field=fields.id)


def one_document(path: Path, id: str | None, encoding: str | None, fields: "Fields") -> Document:
    documents = documents_in(path, encoding, fields)
    found = next((document for document in documents if id in (None, document.id)), None)
    if found is None:
        cause = f'it has no document with the id "{id}"' if id else "it has no document"
        raise InputError.at(path, None, cause, "`idgen convert` shows what it holds")
    if id is None and next(documents, None):
        raise InputError.at(path, None, "it holds several documents", f'choose one, as in --id "{found.id}"')
    return found
