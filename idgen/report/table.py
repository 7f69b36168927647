"""Entities as CSV, one row a mention."""

import csv
import io
from bisect import bisect_right

from idgen.document import Document, Mention
from idgen.report.marks import entity_name, one_line
from idgen.report.terminal import printable

CSV_HEADER = (
    "document,entity,name,mention,kind,start,end,antecedent_start,antecedent_end,confidence,"
    "type,aliases,parts,speaker,speaker_name\n"
)

# A spreadsheet runs a cell that starts with one of these, or with its full-width form, as a formula.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def render_csv(document: Document) -> str:
    """The rows that go under CSV_HEADER, entity by entity. Entities count from 1 in each document."""
    rows = io.StringIO()
    writer = csv.writer(rows, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    for number, chain in enumerate(document.chains, 1):
        entity = (cell(document.id), number, cell(entity_name(chain)))
        parts = " | ".join(str(part + 1) for part in chain.parts)
        details = (cell(chain.type or ""), cell(" | ".join(chain.aliases)), parts)
        for mention in chain.mentions:
            antecedent = ("", "") if mention.antecedent is None else chain.mentions[mention.antecedent].span
            confidence = "" if mention.confidence is None else round(mention.confidence, 4)
            own = (cell(mention.text), mention.kind, *mention.span, *antecedent, confidence)
            writer.writerow([*entity, *own, *details, *_speaker(document, mention)])
    return rows.getvalue()


def _speaker(document: Document, mention: Mention) -> tuple[int | str, str]:
    """The number and name of the entity in whose quotation the mention stands."""
    before = bisect_right(document.quotes, mention.start, key=lambda quote: quote.start)
    quote = document.quotes[before - 1] if before else None
    if quote is None or quote.speaker is None or quote.end <= mention.start:
        return ("", "")
    return (quote.speaker + 1, cell(entity_name(document.chains[quote.speaker])))


def cell(text: str) -> str:
    # Where the list separator is ";", a spreadsheet starts a new cell after each one, quoted or not.
    parts = printable(one_line(text)).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in parts)
