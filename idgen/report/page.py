"""A self-contained HTML page: PAGE_OPENING, a section for each document, PAGE_CLOSING."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from idgen.document import Document, Span
from idgen.explaining.explained import Explained
from idgen.explaining.records import Verdict
from idgen.report.marks import entity_name, marked_mentions, runs_and_edges
from idgen.report.terminal import printable

_ASSETS = Path(__file__).parent / "assets"
_FILLER = "\u200b"  # keeps the offsets where a line break was longer than its space
_COLOURS = 12  # as in page.css
_PARAGRAPH_END = re.compile(r"\n\n+")
_BREAK_IN_PARAGRAPH = re.compile(r"(?<=\S) ?\r?\n(?=\S)")


def _digest(source: str) -> str:
    """How the page's security policy names the only style and script that may run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


_TEMPLATES = Environment(
    loader=FileSystemLoader(_ASSETS),
    autoescape=True,
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters["digest"] = _digest
_TEMPLATES.filters["counted"] = lambda count, one, many: f"{count:,} {one if count == 1 else many}"
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}

PAGE_OPENING = _TEMPLATES.get_template("opening.html").render(
    style=(_ASSETS / "page.css").read_text("utf-8"), script=(_ASSETS / "page.js").read_text("utf-8")
)
PAGE_CLOSING = "</main>\n</body>\n</html>\n"


class _Entity(NamedTuple):
    number: int
    name: str
    mentions: int
    colour: int


class _Shared:
    """Values that many links repeat, each written once and named by its place."""

    def __init__(self) -> None:
        self.values: list[object] = []
        self._places: dict[str, int] = {}

    def place(self, value: object) -> int:
        place = self._places.setdefault(json.dumps(value), len(self.values))
        if place == len(self.values):
            self.values.append(value)
        return place


def render_section(explained: Explained) -> str:
    """One document, with the evidence for each of its links."""
    document, shared = explained.document, _Shared()
    entities, mentions = _entities(document), marked_mentions(document)
    numbers = {marked.mention.span: number for number, marked in enumerate(mentions)}
    verdicts = (explained.link(marked.mention) for marked in mentions)
    return _TEMPLATES.get_template("section.html").render(
        title=printable(document.id),
        entities=list(entities.values()),
        text=Markup("".join(_marked_text(_unwrapped(document), entities, numbers))),
        links=[verdict and _link(verdict, numbers, shared) for verdict in verdicts],
        shared=shared.values,
    )


def _entities(document: Document) -> dict[int, _Entity]:
    """By chain, the most mentioned first, so that the main entities never share a colour."""
    ranked = sorted(enumerate(document.chains), key=lambda item: -len(item[1].mentions))
    return {
        index: _Entity(index + 1, printable(entity_name(chain)), len(chain.mentions), rank % _COLOURS)
        for rank, (index, chain) in enumerate(ranked)
    }


def _unwrapped(document: Document) -> Document:
    """Hard-wrapped prose with spaces for its line breaks, so that it flows to the page's width."""
    text = document.text
    line_starts = [text[found.end()] for found in _BREAK_IN_PARAGRAPH.finditer(text)]
    if document.ignored or 2 * sum(map(str.islower, line_starts)) <= len(line_starts):
        return document
    return replace(
        document, text=_BREAK_IN_PARAGRAPH.sub(lambda found: " ".ljust(len(found[0]), _FILLER), text)
    )


def _marked_text(
    document: Document, entities: Mapping[int, _Entity], numbers: Mapping[Span, int]
) -> Iterator[str]:
    depth = 0
    for item in runs_and_edges(document):
        if isinstance(item, str):
            words = str(escape(printable(item.replace(_FILLER, ""))))
            # A browser redraws a long text much sooner when it is in paragraphs.
            yield words if depth else _PARAGRAPH_END.sub(r"\g<0></p><p>", words)
        elif item.action in ("open", "resume"):
            entity, number = entities[item.marked.chain], numbers[item.marked.mention.span]
            yield f"<mark class=c{entity.colour} data-m={number} data-e={entity.number}>"
            depth += 1
        else:
            depth -= 1
            yield "</mark>"


def _link(verdict: Verdict, numbers: Mapping[Span, int], shared: _Shared) -> list[Any]:
    """The row that page.js unpacks."""
    descent = {
        "levels": [(level.point, round(level.instances), round(level.share, 3)) for level in verdict.levels],
        "stop": verdict.stop,
        "estimate": round(verdict.share, 3),
        "formula": verdict.formula,
    }
    row: list[Any] = [numbers[verdict.antecedent.span], round(verdict.confidence, 4)]
    row += [shared.place(verdict.reason), shared.place(descent)]
    if learned := verdict.learned:
        facts = [
            (shared.place(influence.fact), round(influence.weight, 2)) for influence in learned.influences
        ]
        row += [round(learned.pair, 2), round(learned.chain, 2), facts]
    return row
