"""The keys of a record that describe its text: which are ours, and whether they fit the text."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from idgen.document import Chain, Document, Judgement, Mention, Quote, Rewrite, Span
from idgen.formats.checks import composed, merged
from idgen.formats.fields import check_in_order, shown, span
from idgen.formats.schema import Annotations, ChainRecord, MentionRecord, QuoteRecord, described


def take_annotations(record: dict[str, Any]) -> Annotations:
    """Remove our keys from `record`. Unless it is labelled, a key with another shape is the user's."""
    ours = {key: record[key] for key in Annotations.model_fields if key in record}
    if not _has_our_quotes(record):
        ours.pop("quotes", None)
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


def _has_our_quotes(record: dict[str, Any]) -> bool:
    """Many data sets have `quotes` of their own. Ours point into `chains`, and have no other keys."""
    quotes = record.get("quotes")
    if not (_is_labelled(record) and record.get("chains") is not None and isinstance(quotes, list | tuple)):
        return False
    if not quotes:
        return "rewrites" in record
    return all(
        isinstance(quote, dict)
        and {"start", "end", "speaker"} <= quote.keys() <= QuoteRecord.model_fields.keys()
        and not isinstance(quote["speaker"], str)
        for quote in quotes
    )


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
    chains = tuple(_chain(chain, text) for chain in given.chains or ())
    _check_parts(chains)
    quotes = tuple(_quote(quote, text, chains) for quote in given.quotes or ())
    check_in_order(tuple((quote.start, quote.end) for quote in quotes), "quotes")
    return Document(
        id,
        text,
        chains=chains,
        quotes=quotes,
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
    return Chain(mentions, chain.name, chain.type, tuple(chain.aliases or ()), tuple(chain.parts or ()))


def _check_parts(chains: tuple[Chain, ...]) -> None:
    for number, chain in enumerate(chains):
        for part in chain.parts:
            _check_index(part, "part", chains)
        if number in chain.parts or len(set(chain.parts)) < len(chain.parts):
            raise ValueError(f"the parts of chain {number} repeat a chain, or hold that chain itself")


def _quote(given: QuoteRecord, text: str, chains: tuple[Chain, ...]) -> Quote:
    if given.speaker is not None:
        _check_index(given.speaker, "speaker", chains)
    return Quote(*span((given.start, given.end), "a quote", text), given.speaker, given.confidence)


def _check_index(index: int, what: str, chains: tuple[Chain, ...]) -> None:
    if not 0 <= index < len(chains):
        raise ValueError(f"{what} {index} is not an index into {len(chains)} chains")
    if not chains[index].mentions:
        raise ValueError(f"{what} {index} is a chain without mentions")


def _mention(given: MentionRecord, text: str, chain_length: int) -> Mention:
    start, end = span((given.start, given.end), "a mention", text)
    if given.text is not None and composed(given.text) != composed(text[start:end]):
        found = f"{start}-{end} holds {shown(text[start:end])}, not {shown(given.text)}"
        raise ValueError(f"{found} (offsets count code points, and the end is exclusive)")
    if given.antecedent is not None and not 0 <= given.antecedent < chain_length:
        raise ValueError(f"antecedent {given.antecedent} is not an index into {chain_length} mentions")
    head = given.head and span(given.head, "a head", text)
    return Mention(start, end, "", head, given.kind, given.antecedent, given.confidence)
