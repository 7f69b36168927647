"""A self-contained HTML page: PAGE_OPENING, a section of data for each document, PAGE_CLOSING."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from idgen.document import Document
from idgen.entities.types import TYPES
from idgen.explaining.explained import Explained
from idgen.report.page_data import document_data
from idgen.report.page_evidence import evidence_data
from idgen.report.phrases import DESCENT_KEY

_ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = ("elements", "words", "annotation", "saving", "text", "entities", "evidence", "dialogs", "app")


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
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}

PAGE_OPENING = _TEMPLATES.get_template("opening.html").render(
    style=(_ASSETS / "page.css").read_text("utf-8"),
    script='"use strict";\n' + "\n".join((_ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
    types=TYPES,
    descent_key=DESCENT_KEY,
)
PAGE_CLOSING = "</body>\n</html>\n"


def render_section(explained: Explained) -> str:
    """A resolved document, with the evidence for each of its links."""
    return _section(explained.document, evidence_data(explained))


def render_labelled(document: Document) -> str:
    """A document with whatever chains it came with."""
    return _section(document, None)


def _section(document: Document, evidence: dict[str, Any] | None) -> str:
    data = document_data(document)
    # The browser keeps edits under this key, so that they are only ever applied to the same chains.
    key = _digest(json.dumps([data["id"], data["text"], [mention[:3] for mention in data["mentions"]]]))
    return _TEMPLATES.get_template("section.html").render(key=key, data=data, evidence=evidence)
