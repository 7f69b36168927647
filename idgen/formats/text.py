"""Plain text, kept character for character."""

from collections.abc import Iterator

from idgen.document import Document
from idgen.formats.checks import checked
from idgen.formats.source import Source


def read_text(source: Source) -> Iterator[Document]:
    yield checked(Document(source.id, source.text()), source.name)
