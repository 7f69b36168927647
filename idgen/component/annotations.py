"""What the component leaves on a Doc. All of it is in `doc.spans`, which every way of saving a Doc keeps."""

import re
import warnings
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup, Token

from idgen.document import Chain, Document, Mention, ordered_chains
from idgen.errors import IdgenWarning

_CLUSTER_KEY = re.compile(r"coref_clusters_\d+")
_OWN_KEY = "idgen"  # a group with no spans, whose attrs the extensions read
_REWRITES_KEY = "idgen_rewrites"  # labelled with their new words, since to_json and from_docs drop attrs
_QUOTES_KEY = "idgen_quotes"  # labelled with their speakers' names
# The whole text, then each mention labelled with its chain's number. Joined Docs can be told apart by it.
_MENTIONS_KEY = "idgen_mentions"
_RUN_AGAIN = 'run nlp.get_pipe("idgen")(doc) on it, or the whole pipeline on its text'


def register_extensions() -> None:
    Doc.set_extension("idgen_resolved", getter=_resolved, force=True)
    Doc.set_extension("idgen_chains", getter=_chains, force=True)
    Span.set_extension("idgen_entity", getter=partial(_fact, "entity"), force=True)
    Span.set_extension("idgen_confidence", getter=partial(_fact, "confidence"), force=True)
    Span.set_extension("idgen_antecedent", getter=_antecedent, force=True)
    Token.set_extension("idgen_speaker", default=None, force=True)
    Span.set_extension("idgen_speaker", getter=_speaker, setter=_set_speaker, force=True)


def annotate(doc: Doc, resolved: Document) -> None:
    for key in [
        key for key in doc.spans if _CLUSTER_KEY.fullmatch(key) or key in (_REWRITES_KEY, _QUOTES_KEY)
    ]:
        del doc.spans[key]
    facts, numbered = {}, [doc[:]] if len(doc) else []
    for number, chain in enumerate(resolved.chains, 1):
        key, spans = _key(number - 1), [_span(doc, *mention.span) for mention in chain.mentions]
        parts = [_key(part) for part in chain.parts]
        own = {"entity": chain.name, "type": chain.type, "aliases": list(chain.aliases), "parts": parts}
        doc.spans[key] = SpanGroup(doc, name=key, attrs=own, spans=spans)
        name_id = doc.vocab.strings.add(chain.name or "")
        numbered += [Span(doc, span.start, span.end, str(number), kb_id=name_id) for span in spans]
        for mention in chain.mentions:
            antecedent = None if mention.antecedent is None else list(chain.mentions[mention.antecedent].span)
            facts[f"{mention.start}:{mention.end}"] = {
                "entity": chain.name,
                "confidence": mention.confidence,
                "antecedent": antecedent,
            }
    attrs = {"resolved": resolved.resolved, "mentions": facts, "tokens": len(doc)}
    doc.spans[_OWN_KEY] = SpanGroup(doc, name=_OWN_KEY, attrs=attrs)
    doc.spans[_MENTIONS_KEY] = numbered
    if resolved.rewrites:
        doc.spans[_REWRITES_KEY] = _rewritten_tokens(doc, resolved)
    if resolved.quotes:
        doc.spans[_QUOTES_KEY] = _quotes(doc, resolved)


def _key(chain: int) -> str:
    return f"coref_clusters_{chain + 1}"


def _quotes(doc: Doc, resolved: Document) -> SpanGroup:
    spans, speakers = [], []
    for quote in resolved.quotes:
        span, speaker = _span(doc, quote.start, quote.end), quote.speaker
        name = None if speaker is None else resolved.chains[speaker].name
        spans.append(Span(doc, span.start, span.end, name or ""))
        speakers.append(None if speaker is None else _key(speaker))
    attrs = {"speakers": speakers, "confidences": [quote.confidence for quote in resolved.quotes]}
    return SpanGroup(doc, name=_QUOTES_KEY, attrs=attrs, spans=spans)


def _chains(doc: Doc) -> list[SpanGroup] | None:
    """Where the attrs are gone, groups of one name may be fused, so they are made again."""
    if _OWN_KEY not in doc.spans:
        return None
    if doc.spans[_OWN_KEY].attrs:
        _attrs(doc)
        count = sum(bool(_CLUSTER_KEY.fullmatch(key)) for key in doc.spans)
        return [doc.spans[_key(chain)] for chain in range(count)]
    chains, label = list[SpanGroup](), ""
    for span in doc.spans.get(_MENTIONS_KEY, ()):
        if span.label_ and span.label_ != label:
            chains.append(SpanGroup(doc, name=_key(len(chains)), attrs={"entity": span.kb_id_ or None}))
        if label := span.label_:
            chains[-1].append(doc[span.start : span.end])
    return chains


def chains_on(doc: Doc) -> Document:
    """Whether they are idgen's or gold."""
    chains = (
        Chain(tuple(Mention(span.start_char, span.end_char, span.text) for span in group if span.text))
        for key, group in doc.spans.items()
        if _CLUSTER_KEY.fullmatch(key)
    )
    return Document("Doc", doc.text, ordered_chains(chains))


def _rewritten_tokens(doc: Doc, resolved: Document) -> list[Span]:
    """A rewrite may cover part of a token, and a token may hold several."""
    tokens = (_span(doc, rewrite.start, rewrite.end) for rewrite in resolved.rewrites)
    spans: list[Span] = []
    for span in tokens:
        start = spans.pop().start if spans and span.start < spans[-1].end else span.start
        whole = doc[start : span.end]
        spans.append(Span(doc, start, span.end, resolved.resolved_between(whole.start_char, whole.end_char)))
    return spans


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
    if _OWN_KEY not in doc.spans:
        return {}
    attrs = doc.spans[_OWN_KEY].attrs
    if not attrs:
        cause = (
            "from_json and from_docs drop names and links, and from_docs fuses chains of one number "
            "(doc._.idgen_chains has them apart)"
        )
    elif attrs.get("tokens", len(doc)) != len(doc):
        cause = (
            "tokens were merged or split after idgen ran, so its groups in doc.spans cover the wrong words"
        )
    else:
        return attrs
    warnings.warn(f"{cause}; {_RUN_AGAIN}", IdgenWarning, stacklevel=4)
    return attrs


def _resolved(doc: Doc) -> str | None:
    if _OWN_KEY not in doc.spans or doc.spans[_OWN_KEY].attrs:
        return _attrs(doc).get("resolved")
    text, parts, position = doc.text, [], 0
    for span in doc.spans.get(_REWRITES_KEY, ()):
        parts += [text[position : span.start_char], span.label_]
        position = span.end_char
    return "".join([*parts, text[position:]])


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
