"""The keys of a record that describe its text: which are ours, and whether they fit the text."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from idgen.document import Chain, Document, Judgement, Mention, Rewrite, Span
from idgen.formats.checks import composed, merged
from idgen.formats.fields import check_in_order, shown, span
from idgen.formats.schema import Annotations, ChainRecord, MentionRecord, described


def take_annotations(record: dict[str, Any]) -> Annotations:
    """Remove our keys from `record`. Unless it is labelled, a key with another shape is the user's."""
    ours = {key: record[key] for key in Annotations.model_fields if key in record}
    if not _is_labelled(record):
        ours = {key: value for key, value in ours.items() if value or key == "rewrites"}
        if not _fits("sentences", ours.get("sentences", False)):
            ours.pop("speakers", None)
        ours = {key: value for key, value in ours.items() if _fits(key, value)}
    try:
        annotations = Annotations.model_validate(ours)
    except ValidationError as error:
        raise ValueError(described(error)) from None
    if isinstance(record.get("resolved"), str) and ("rewrites" in ours or "chains" in ours):
        del record["resolved"]
    for key in ours:
        del record[key]
    return annotations


def annotated(id: str, text: str, given: Annotations) -> Document:
    """Offsets that do not fit raise ValueError."""
    try:
        return _document(id, text, given)
    except ValueError:
        with suppress(ValueError):
            return _document(id, composed(text), given)
        raise


def _is_labelled(record: dict[str, Any]) -> bool:
    """Faulty labels must give an error, and not pass as the user's own data."""
    chains, judgements = record.get("chains"), record.get("judgements")
    if isinstance(chains, list | tuple) and not all(isinstance(chain, str) for chain in chains or [None]):
        return True
    return isinstance(judgements, list) and any(isinstance(j, dict) and "pronoun" in j for j in judgements)


def _fits(key: str, value: Any) -> bool:
    try:
        Annotations.model_validate({key: value})
    except ValidationError:
        return False
    return True


def _document(id: str, text: str, given: Annotations) -> Document:
    rewrites = tuple(
        Rewrite(
            *span((r.start, r.end), "a rewrite", text), r.text, span(r.source, "a source", text), r.confidence
        )
        for r in given.rewrites or ()
    )
    check_in_order(tuple((rewrite.start, rewrite.end) for rewrite in rewrites), "rewrites")
    if given.speakers and len(given.speakers) != len(given.sentences or ()):
        raise ValueError(f'{len(given.speakers)} "speakers" for {len(given.sentences or ())} "sentences"')
    judgements = tuple(
        Judgement(span(j.pronoun, "a pronoun", text), span(j.name, "a name", text), j.corefer)
        for j in given.judgements or ()
    )
    return Document(
        id,
        text,
        chains=tuple(_chain(chain, text) for chain in given.chains or ()),
        rewrites=rewrites,
        tokens=_spans(given.tokens, "tokens", text),
        sentences=_spans(given.sentences, "sentences", text),
        speakers=tuple(given.speakers) if given.speakers else None,
        genre=given.genre,
        ignored=merged(span(item, '"ignored"', text) for item in given.ignored or ()),
        judgements=judgements,
        labelled=given.chains is not None or bool(judgements),
        format="jsonl",
    )


def _spans(pairs: list[Span] | None, key: str, text: str) -> tuple[Span, ...] | None:
    if pairs is None:
        return None
    spans = tuple(span(pair, f'one of "{key}"', text) for pair in pairs)
    check_in_order(spans, key)
    return spans


def _chain(chain: ChainRecord, text: str) -> Chain:
    mentions = tuple(_mention(mention, text, len(chain.mentions)) for mention in chain.mentions)
    return Chain(mentions, chain.name, chain.type)


def _mention(given: MentionRecord, text: str, chain_length: int) -> Mention:
    start, end = span((given.start, given.end), "a mention", text)
    if given.text is not None and composed(given.text) != composed(text[start:end]):
        found = f"{start}-{end} holds {shown(text[start:end])}, not {shown(given.text)}"
        raise ValueError(f"{found} (offsets count code points, and the end is exclusive)")
    if given.antecedent is not None and not 0 <= given.antecedent < chain_length:
        raise ValueError(f"antecedent {given.antecedent} is not an index into {chain_length} mentions")
    head = given.head and span(given.head, "a head", text)
    return Mention(start, end, "", head, given.kind, given.antecedent, given.confidence)
