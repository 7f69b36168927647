"""Plain text and Markdown, kept character for character."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from idgen.document import Document
from idgen.formats.checks import checked
from idgen.formats.source import Source
from idgen.formats.texts.markdown import as_markdown

MARKDOWN_SIGN = re.compile(r"^(?:```|~~~)|\w\]\([\w#./]", re.MULTILINE)


def read_text(source: Source) -> Iterator[Document]:
    """A text without a suffix, such as standard input, is Markdown if it has a code fence or a link."""
    document = checked(Document(source.id, source.text()), source.name)
    is_markdown = not PurePath(source.id.removesuffix(".gz")).suffix and MARKDOWN_SIGN.search(document.text)
    yield as_markdown(document) if is_markdown else document


def read_markdown(source: Source) -> Iterator[Document]:
    return map(as_markdown, read_text(source))
