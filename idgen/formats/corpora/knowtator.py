"""Knowtator 2's XML, as CRAFT uses it: each identity chain points at its mentions in a graph."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from idgen.document import Chain, Document, Mention
from idgen.errors import InputError
from idgen.formats.checks import checked, warn
from idgen.formats.corpora.markup import line_of, parse_xml
from idgen.formats.corpora.standoff import Quoted, located, text_beside, text_id
from idgen.formats.source import Source

if TYPE_CHECKING:
    from lxml.etree import _Element

_IDENTITY = "Coreferring strings"
_REMEDY = "export the project from Knowtator again"


def read_knowtator(source: Source) -> Iterator[Document]:
    """Appositions, and noun phrases that are in no chain, are not coreference."""
    root = parse_xml(source.text(), source.name)
    pieces = {
        annotation.get("id"): tuple(_quoted(span, source.name) for span in annotation.iter("span"))
        for annotation in root.iter("annotation")
    }
    vertices = {vertex.get("id"): vertex.get("annotation") for vertex in root.iter("vertex")}
    groups: defaultdict[str | None, list[tuple[Quoted, ...]]] = defaultdict(list)
    for triple in root.iterfind(f".//triple[@property='{_IDENTITY}']"):
        ends = [pieces.get(vertices.get(triple.get(end))) for end in ("subject", "object")]
        if ends[0] is None or ends[1] is None:
            raise InputError.at(source.name, line_of(triple), "a link to a missing annotation", _REMEDY)
        groups[triple.get("subject")] += [ends[0], ends[1]]
    whole = [[mention[0] for mention in group if len(mention) == 1] for group in groups.values()]
    text, spans = located(text_beside(source), [item for group in whole for item in group], source.name)
    members = {mention for group in groups.values() for mention in group if len(mention) > 1}
    broken = {tuple((item.start, item.end) for item in mention) for mention in members}
    # A mention whose partners were all left out would pass for a singleton, which the corpus never marks.
    distinct = ({spans[item] for item in group} for group in whole)
    chains = tuple(Chain(tuple(Mention(*at, "") for at in own)) for own in distinct if len(own) > 1)
    lost = {
        "discontinuous mention(s)": len(broken),
        "chain(s) without two whole mentions": len(groups) - len(chains),
    }
    if any(lost.values()):
        warn(source.name, None, "left out " + " and ".join(f"{n} {what}" for what, n in lost.items() if n))
    document = Document(text_id(source), text, chains, labelled=True, format="knowtator")
    yield checked(document, source.name)


def _quoted(span: "_Element", name: str) -> Quoted:
    try:
        return Quoted(int(span.get("start", "")), int(span.get("end", "")), span.text or "", line_of(span))
    except ValueError:
        raise InputError.at(name, line_of(span), "a span without its start and end", _REMEDY) from None
