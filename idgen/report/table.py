"""Entities as CSV, one row a mention."""

import csv
import io

from idgen.document import Document
from idgen.report.marks import entity_name, one_line
from idgen.report.terminal import printable

CSV_HEADER = "document,entity,name,mention,kind,start,end,antecedent_start,antecedent_end,confidence\n"

# A spreadsheet runs a cell that starts with one of these, or with its full-width form, as a formula.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def render_csv(document: Document) -> str:
    """The rows that go under CSV_HEADER, entity by entity. Entities count from 1 in each document."""
    rows = io.StringIO()
    writer = csv.writer(rows, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    for number, chain in enumerate(document.chains, 1):
        entity = (_cell(document.id), number, _cell(entity_name(chain)))
        for mention in chain.mentions:
            antecedent = ("", "") if mention.antecedent is None else chain.mentions[mention.antecedent].span
            confidence = "" if mention.confidence is None else round(mention.confidence, 4)
            writer.writerow(
                [*entity, _cell(mention.text), mention.kind, *mention.span, *antecedent, confidence]
            )
    return rows.getvalue()


def _cell(text: str) -> str:
    # Where the list separator is ";", a spreadsheet starts a new cell after each one, quoted or not.
    parts = printable(one_line(text)).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in parts)
