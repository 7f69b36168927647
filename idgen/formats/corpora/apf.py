"""The entities of an ACE .apf.xml file, with their offsets as written."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from idgen.document import Kind
from idgen.errors import InputError
from idgen.formats.corpora.markup import line_of, parse_xml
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
    with open_source(path, path.name, encoding) as source:
        root = parse_xml(source.text(), path)
    if root.find("document") is None:
        cause = "no <document> under the root element"
        raise InputError.at(path, line_of(root), cause, "give an annotation file in ACE's APF format")
    return [
        Entity(entity.get("TYPE"), [_mention(mention, path) for mention in entity.iterfind("entity_mention")])
        for entity in root.iterfind("document/entity")
    ]


def _mention(element: "_Element", path: Path) -> EntityMention:
    extent, head = element.find("extent/charseq"), element.find("head/charseq")
    if extent is None:
        raise InputError.at(path, line_of(element), "a mention has no extent/charseq", "add it")
    kind = _KINDS.get(element.get("TYPE", "").upper()[:3])
    return EntityMention(_charseq(extent, path), _charseq(extent if head is None else head, path), kind)


def _charseq(element: "_Element", path: Path) -> Charseq:
    first, last = element.get("START", ""), element.get("END", "")
    if not (_OFFSET.fullmatch(first) and _OFFSET.fullmatch(last)):
        cause = f"a charseq has START={first[:20]!r} and END={last[:20]!r}"
        raise InputError.at(path, line_of(element), cause, "give both as whole numbers")
    return Charseq(int(first), int(last), element.text or "")
