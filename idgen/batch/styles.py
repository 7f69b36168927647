"""The output formats: what each makes of a document, and what it puts around several."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from idgen.document import Document
from idgen.formats import WRITERS
from idgen.report.gap import render_gap
from idgen.report.page import PAGE_CLOSING, PAGE_OPENING
from idgen.report.table import CSV_HEADER, render_csv
from idgen.report.terminal import printable, render_text


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a document is shown."""

    alone: bool  # no other shares its output
    colour: bool


@dataclass(frozen=True, slots=True)
class Style:
    suffix: str
    render: Callable[[Document, Placement], str] | None  # None: it needs more than a Document holds
    opening: str = ""
    separator: str = ""
    closing: str = ""


def _marked(document: Document, placement: Placement) -> str:
    heading = "" if placement.alone else f"==> {printable(document.id)} <==\n"
    return heading + render_text(document, placement.colour)


def _resolved(document: Document, placement: Placement) -> str:
    text = document.resolved
    return text if placement.alone or text.endswith("\n") else text + "\n"


def _anywhere(write: Callable[[Document], str], document: Document, _placement: Placement) -> str:
    return write(document)


STYLES = {
    "text": Style(".txt", _marked, separator="\n"),
    "resolved": Style(".txt", _resolved, separator="\n"),
    "html": Style(".html", None, opening=PAGE_OPENING, closing=PAGE_CLOSING),
    "chunks": Style(".jsonl", None),
    "csv": Style(".csv", partial(_anywhere, render_csv), opening=CSV_HEADER),
    "gap": Style(".tsv", partial(_anywhere, render_gap)),
    **{name: Style(f".{name}", partial(_anywhere, write)) for name, write in WRITERS.items()},
}
