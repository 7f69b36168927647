"""Files to documents, and documents to files."""

from collections.abc import Callable

from idgen.document import Document
from idgen.formats.corpora.conll import write_conll
from idgen.formats.corpora.conllu_writer import write_conllu
from idgen.formats.inputs import find_inputs
from idgen.formats.jsonl import write_jsonl
from idgen.formats.language import warn_unless_english
from idgen.formats.reading import read_corpus, read_documents
from idgen.formats.records import from_record, to_record
from idgen.system.decoding import decode

# Each output stands alone, so outputs can be joined into one file.
WRITERS: dict[str, Callable[[Document], str]] = {
    "jsonl": write_jsonl,
    "conll": write_conll,
    "conllu": write_conllu,
}

__all__ = [
    "WRITERS",
    "decode",
    "find_inputs",
    "from_record",
    "read_corpus",
    "read_documents",
    "to_record",
    "warn_unless_english",
]
