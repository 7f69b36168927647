"""For commands that work on one document."""

from pathlib import Path

import click

from idgen.document import Document
from idgen.errors import InputError

document_id = click.option("--id", metavar="ID", help="Which document, if PATH holds several.")


def one_document(path: Path, id: str | None, encoding: str | None) -> Document:
    from idgen.formats import read_documents

    documents = read_documents(path, encoding=encoding)
    found = next((document for document in documents if id in (None, document.id)), None)
    if found is None:
        cause = f'it has no document with the id "{id}"' if id else "it has no document"
        raise InputError.at(path, None, cause, "`idgen convert` shows what it holds")
    if id is None and next(documents, None):
        raise InputError.at(path, None, "it holds several documents", f'choose one, as in --id "{found.id}"')
    return found
