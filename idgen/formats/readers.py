"""From one file to its documents."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from idgen.document import Document
from idgen.errors import InputError
from idgen.formats.corpora.ace import read_ace
from idgen.formats.corpora.brat import read_brat
from idgen.formats.corpora.conll import read_conll
from idgen.formats.corpora.conllu import read_conllu
from idgen.formats.corpora.gap import read_gap
from idgen.formats.corpora.knowtator import read_knowtator
from idgen.formats.corpora.winobias import read_winobias
from idgen.formats.jsonl import read_jsonl
from idgen.formats.recognition import recognise
from idgen.formats.source import USUAL_FIELDS, Fields, Source, open_source
from idgen.formats.tables import read_parquet, read_table
from idgen.formats.texts.html import read_html
from idgen.formats.texts.mail import read_mail, read_mbox
from idgen.formats.texts.pdf import read_pdf
from idgen.formats.texts.plain import read_markdown, read_text
from idgen.formats.texts.subtitles import read_subtitles
from idgen.formats.texts.word import read_word

READERS: dict[str, Callable[[Source], Iterable[Document | InputError]]] = {
    "ace": read_ace,
    "brat": read_brat,
    "conll": read_conll,
    "conllu": read_conllu,
    "gap": read_gap,
    "html": read_html,
    "jsonl": read_jsonl,
    "knowtator": read_knowtator,
    "mail": read_mail,
    "markdown": read_markdown,
    "mbox": read_mbox,
    "parquet": read_parquet,
    "pdf": read_pdf,
    "subtitles": read_subtitles,
    "table": read_table,
    "text": read_text,
    "winobias": read_winobias,
    "word": read_word,
}


def read_file(
    path: Path, id: str, encoding: str | None, fields: Fields = USUAL_FIELDS
) -> Iterator[Document | InputError]:
    """With an error in the place of each document that cannot be read."""
    try:
        with open_source(path, id, encoding, fields) as source:
            yield from READERS[recognise(path, source)](source)
    except InputError as error:
        yield error
