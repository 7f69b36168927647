"""A collection's entities as a table, JSON Lines, CSV or a cast. Each is given piece by piece."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from unicodedata import combining, east_asian_width

from idgen.entities.collection.forms import spelling
from idgen.entities.collection.register import Entity
from idgen.formats.cast import CastMember, write_cast
from idgen.formats.jsonl import json_line
from idgen.report.table import cell
from idgen.report.terminal import printable

CSV_HEADER = "entity,name,type,document,start,end,mention,kind,sentence\n"

_LISTED_ALIASES = 5
_NAME_COLUMN = 36
_HEADINGS = ("Name", "Type", "Mentions", "Documents", "Quotes", "Words spoken", "Also called")


def entity_table(entities: Iterable[Entity]) -> Iterator[str]:
    """Without the columns that say nothing: documents if there is one, and speech if there is none."""
    rows: list[tuple[str, ...]] = []
    documents, has_speech, has_doubt = set[str](), False, False
    for entity in entities:
        own = entity.documents
        documents.update(own)
        has_speech, has_doubt = has_speech or entity.quotes > 0, has_doubt or entity.is_ambiguous
        counts = (len(entity.mentions), len(own), entity.quotes, entity.words_spoken)
        aliases = [*entity.aliases[:_LISTED_ALIASES], *"…" * (len(entity.aliases) > _LISTED_ALIASES)]
        texts = (entity.name + " ?" * entity.is_ambiguous, entity.type or "", " | ".join(aliases))
        name, type, others = map(printable, texts)
        rows.append((name, type, *(f"{count:,}" if count else "" for count in counts), others))
    if not rows:
        yield "No entities found.\n"
        return
    rows.insert(0, _HEADINGS)
    columns = [0, 1, 2, *[3] * (len(documents) > 1), *[4, 5] * has_speech]
    widths = {column: min(max(_width(row[column]) for row in rows), _NAME_COLUMN) for column in columns}
    for row in rows:
        cells = (_padded(row[column], widths[column], is_number=column > 1) for column in columns)
        yield "  ".join([*cells, row[-1]]).rstrip() + "\n"
    if has_doubt:
        yield "\n? This name fits several of the others, and the text does not say which.\n"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(letter) else 1 + (east_asian_width(letter) in "WF") for letter in text)


def _padded(text: str, width: int, is_number: bool) -> str:
    space = " " * (width - _width(text))
    return space + text if is_number else text + space


def entity_lines(entities: Iterable[Entity]) -> Iterator[str]:
    for entity in entities:
        mentions = [
            {"document": mention.document, "start": mention.start, "end": mention.end, "text": mention.text}
            for mention in entity.mentions
        ]
        yield json_line(
            {"name": entity.name, "type": entity.type, "aliases": entity.aliases, "mentions": mentions}
        )


def entity_rows(entities: Iterable[Entity]) -> Iterator[str]:
    yield CSV_HEADER
    for number, entity in enumerate(entities, 1):
        rows = io.StringIO()
        own = (number, cell(entity.name), cell(entity.type or ""))
        csv.writer(rows, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(
            (*own, cell(m.document), m.start, m.end, cell(m.text), m.kind, cell(m.sentence))
            for m in entity.mentions
        )
        yield rows.getvalue()


def entity_cast(entities: Iterable[Entity], format: str) -> Iterator[str]:
    """Without the ambiguous and the nameless, whom a cast would turn into entities everywhere."""
    members: dict[str, CastMember] = {}
    for entity in entities:
        if entity.is_named and not entity.is_ambiguous:
            member = CastMember(entity.name, entity.aliases, entity.type, entity.pronouns)
            members.setdefault(spelling(entity.name), member)
    yield write_cast(members.values(), format)


ENTITY_WRITERS: dict[str, Callable[[Iterable[Entity]], Iterator[str]]] = {
    "text": entity_table,
    "jsonl": entity_lines,
    "csv": entity_rows,
    "cast": partial(entity_cast, format="yaml"),
    "cast-csv": partial(entity_cast, format="csv"),
}
