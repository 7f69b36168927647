"""The entities of an ACE .apf.xml file, with their offsets as written."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from idgen.document import Kind
from idgen.errors import InputError
from idgen.formats.source import open_source

if TYPE_CHECKING:
    from lxml.etree import _Element

_KINDS: dict[str, Kind] = {"NAM": "name", "NOM": "nominal", "PRO": "pronoun"}
_OFFSET = re.compile(r"\s*-?[0-9]{1,9}\s*")


@dataclass(frozen=True, slots=True)
class Charseq:
    first: int
    last: int
    text: str


@dataclass(frozen=True, slots=True)
class EntityMention:
    extent: Charseq
    head: Charseq
    kind: Kind | None


@dataclass(frozen=True, slots=True)
class Entity:
    type: str | None
    mentions: list[EntityMention]


def read_apf(path: Path, encoding: str | None) -> list[Entity]:
    root = _parse(path, encoding)
    if root.find("document") is None:
        cause = "no <document> under the root element"
        raise InputError.at(path, _line(root), cause, "give an annotation file in ACE's APF format")
    return [
        Entity(entity.get("TYPE"), [_mention(mention, path) for mention in entity.iterfind("entity_mention")])
        for entity in root.iterfind("document/entity")
    ]


def _parse(path: Path, encoding: str | None) -> "_Element":
    from lxml import etree

    with open_source(path, path.name, encoding) as source:
        markup = source.text()
    # The text is decoded already, whatever its declaration says. Blank lines may not precede that.
    markup = re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", markup)
    parser = etree.XMLParser(
        load_dtd=False, no_network=True, resolve_entities=False, remove_comments=True, encoding="utf-8"
    )
    try:
        root = etree.fromstring(markup.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = f"malformed XML ({' '.join(str(error.msg).split())})"
        raise InputError.at(path, error.lineno or 1, cause, "mend it, or copy the file again") from None
    if re.search(r"<!ENTITY\s", markup):
        line = markup.count("\n", 0, markup.index("<!ENTITY")) + 1
        raise InputError.at(path, line, "it declares XML entities", "write out their text instead")
    return root


def _mention(element: "_Element", path: Path) -> EntityMention:
    extent, head = element.find("extent/charseq"), element.find("head/charseq")
    if extent is None:
        raise InputError.at(path, _line(element), "a mention has no extent/charseq", "add it")
    kind = _KINDS.get(element.get("TYPE", "").upper()[:3])
    return EntityMention(_charseq(extent, path), _charseq(extent if head is None else head, path), kind)


def _charseq(element: "_Element", path: Path) -> Charseq:
    first, last = element.get("START", ""), element.get("END", "")
    if not (_OFFSET.fullmatch(first) and _OFFSET.fullmatch(last)):
        cause = f"a charseq has START={first[:20]!r} and END={last[:20]!r}"
        raise InputError.at(path, _line(element), cause, "give both as whole numbers")
    return Charseq(int(first), int(last), element.text or "")


def _line(element: "_Element") -> int | None:
    line = element.sourceline
    return line if isinstance(line, int) else None
