"""What the component leaves on a Doc. All of it is in `doc.spans`, which every way of saving a Doc keeps."""

import re
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup, Token

from idgen.document import Document

_CLUSTER_KEY = re.compile(r"coref_clusters_\d+")
_OWN_KEY = "idgen"  # a group with no spans, whose attrs the extensions read


def register_extensions() -> None:
    Doc.set_extension("idgen_resolved", getter=_resolved, force=True)
    Span.set_extension("idgen_entity", getter=partial(_fact, "entity"), force=True)
    Span.set_extension("idgen_confidence", getter=partial(_fact, "confidence"), force=True)
    Span.set_extension("idgen_antecedent", getter=_antecedent, force=True)
    Token.set_extension("idgen_speaker", default=None, force=True)
    Span.set_extension("idgen_speaker", getter=_speaker, setter=_set_speaker, force=True)


def annotate(doc: Doc, resolved: Document) -> None:
    for key in [key for key in doc.spans if _CLUSTER_KEY.fullmatch(key)]:
        del doc.spans[key]
    facts = {}
    for number, chain in enumerate(resolved.chains, 1):
        key, spans = f"coref_clusters_{number}", [_span(doc, *mention.span) for mention in chain.mentions]
        doc.spans[key] = SpanGroup(doc, name=key, attrs={"entity": chain.name}, spans=spans)
        for mention in chain.mentions:
            antecedent = None if mention.antecedent is None else list(chain.mentions[mention.antecedent].span)
            facts[f"{mention.start}:{mention.end}"] = {
                "entity": chain.name,
                "confidence": mention.confidence,
                "antecedent": antecedent,
            }
    attrs = {"resolved": resolved.resolved, "mentions": facts}
    doc.spans[_OWN_KEY] = SpanGroup(doc, name=_OWN_KEY, attrs=attrs)


def speakers_of(doc: Doc) -> list[str | None]:
    """One label a token. Reading an unset extension would write its default into `doc.user_data`."""
    stored: dict[Any, Any] = doc.user_data
    labels = [stored.get(("._.", "idgen_speaker", token.idx, None)) for token in doc]
    return [None if label is None else str(label) for label in labels]


def _span(doc: Doc, start: int, end: int) -> Span:
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


def _attrs(doc: Doc) -> dict[str, Any]:
    return doc.spans[_OWN_KEY].attrs if _OWN_KEY in doc.spans else {}


def _resolved(doc: Doc) -> str | None:
    return _attrs(doc).get("resolved")


def _fact(name: str, span: Span) -> Any:
    return _attrs(span.doc).get("mentions", {}).get(f"{span.start_char}:{span.end_char}", {}).get(name)


def _antecedent(span: Span) -> Span | None:
    offsets = _fact("antecedent", span)
    return _span(span.doc, *offsets) if offsets else None


def _speaker(span: Span) -> str | None:
    return span[0]._.idgen_speaker if len(span) else None


def _set_speaker(span: Span, speaker: str | None) -> None:
    for token in span:
        token._.idgen_speaker = speaker
