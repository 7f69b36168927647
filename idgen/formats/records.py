"""idgen's own JSON record of a document."""

from contextlib import suppress
from typing import Any, get_args

from idgen.document import Chain, Document, Judgement, Kind, Mention, Rewrite, Span
from idgen.errors import InputError
from idgen.formats.checks import checked, composed, merged
from idgen.formats.corpora.dialects import dialect_of
from idgen.formats.fields import check_in_order, expect, objects, optional, required, shown, span

Record = dict[str, Any]


def to_record(document: Document) -> Record:
    record: Record = {"id": document.id, "text": document.text}
    record["chains"] = [
        _present(name=chain.name, type=chain.type, mentions=[_mention_record(m) for m in chain.mentions])
        for chain in document.chains
    ]
    if document.rewrites or not document.labelled:
        record["rewrites"] = [rewrite_record(rewrite) for rewrite in document.rewrites]
        record["resolved"] = document.resolved
    judgements = [
        {"pronoun": list(judgement.pronoun), "name": list(judgement.name), "corefer": judgement.corefer}
        for judgement in document.judgements
    ]
    return record | _present(
        tokens=_lists(document.tokens),
        sentences=_lists(document.sentences),
        speakers=None if document.speakers is None else list(document.speakers),
        genre=document.genre,
        ignored=_lists(document.ignored) or None,
        judgements=judgements or None,
    )


def from_record(record: object, name: str = "record", line: int | None = None, *, id: str = "") -> Document:
    """A record of ours or of e2e-coref. Errors cite `name` and `line`; `id` stands in for a missing one."""
    try:
        fields = expect(record, dict, "a document")
        document = (dialect_of(fields) or _document_as_counted)(fields, id or name)
    except ValueError as error:
        raise InputError.at(name, line, str(error), "mend this record (see docs/formats.md)") from None
    return checked(document, name, line)


def rewrite_record(rewrite: Rewrite) -> Record:
    start, end, source = rewrite.start, rewrite.end, list(rewrite.source)
    return _present(start=start, end=end, text=rewrite.text, source=source, confidence=rewrite.confidence)


def _present(**values: Any) -> Record:
    return {key: value for key, value in values.items() if value is not None}


def _lists(spans: tuple[Span, ...] | None) -> list[list[int]] | None:
    return None if spans is None else [list(span) for span in spans]


def _mention_record(mention: Mention) -> Record:
    return _present(
        start=mention.start,
        end=mention.end,
        text=mention.text,
        head=list(mention.head) if mention.head else None,
        kind=mention.kind,
        antecedent=mention.antecedent,
        confidence=mention.confidence,
    )


def _document_as_counted(record: Record, default_id: str) -> Document:
    try:
        return _document(record, default_id)
    except ValueError:
        with suppress(ValueError):
            return _document(record | {"text": composed(required(record, "text", str))}, default_id)
        raise


def _document(record: Record, default_id: str) -> Document:
    text = required(record, "text", str)
    id = record.get("id")
    sentences = _spans(record, "sentences", text)
    rewrites = tuple(_rewrite(rewrite, text) for rewrite in objects(record, "rewrites"))
    check_in_order(tuple((rewrite.start, rewrite.end) for rewrite in rewrites), "rewrites")
    return Document(
        str(id) if type(id) in (int, float) else optional(record, "id", str) or default_id,
        text,
        chains=tuple(_chain(chain, text) for chain in objects(record, "chains")),
        rewrites=rewrites,
        tokens=_spans(record, "tokens", text),
        sentences=sentences,
        speakers=_speakers(record, len(sentences or ())),
        genre=optional(record, "genre", str),
        ignored=merged(span(item, '"ignored"', text) for item in optional(record, "ignored", list) or ()),
        judgements=tuple(_judgement(judgement, text) for judgement in objects(record, "judgements")),
        labelled=record.get("chains") is not None or bool(record.get("judgements")),
        format="jsonl",
    )


def _spans(record: Record, key: str, text: str) -> tuple[Span, ...] | None:
    if (items := optional(record, key, list)) is None:
        return None
    spans = tuple(span(item, f'one of "{key}"', text) for item in items)
    check_in_order(spans, key)
    return spans


def _speakers(record: Record, sentences: int) -> tuple[str | None, ...] | None:
    if not (speakers := optional(record, "speakers", list)):
        return None
    if len(speakers) != sentences:
        raise ValueError(f'{len(speakers)} "speakers" for {sentences} "sentences"')
    return tuple(None if speaker is None else expect(speaker, str, "a speaker") for speaker in speakers)


def _chain(record: Record, text: str) -> Chain:
    count = len(required(record, "mentions", list))
    mentions = tuple(_mention(mention, text, count) for mention in objects(record, "mentions"))
    return Chain(mentions, optional(record, "name", str), optional(record, "type", str))


def _mention(record: Record, text: str, chain_length: int) -> Mention:
    start, end = _own_span(record, "a mention", text)
    if (given := optional(record, "text", str)) is not None and composed(given) != composed(text[start:end]):
        found = f"{start}-{end} holds {shown(text[start:end])}, not {shown(given)}"
        raise ValueError(f"{found} (offsets count code points, and the end is exclusive)")
    kind, antecedent = optional(record, "kind", str), optional(record, "antecedent", int)
    if kind is not None and kind not in get_args(Kind):
        raise ValueError(f'"kind" is {shown(kind)}, not one of {", ".join(get_args(Kind))}')
    if antecedent is not None and not 0 <= antecedent < chain_length:
        raise ValueError(f"antecedent {antecedent} is not an index into its chain's {chain_length} mentions")
    head = None if record.get("head") is None else span(record["head"], "a head", text)
    return Mention(start, end, "", head, kind, antecedent, _confidence(record))


def _rewrite(record: Record, text: str) -> Rewrite:
    source = span(required(record, "source", list), "a source", text)
    start, end = _own_span(record, "a rewrite", text)
    return Rewrite(start, end, required(record, "text", str), source, _confidence(record))


def _judgement(record: Record, text: str) -> Judgement:
    pronoun, name = (span(required(record, key, list), f"a {key}", text) for key in ("pronoun", "name"))
    return Judgement(pronoun, name, required(record, "corefer", bool))


def _own_span(record: Record, what: str, text: str) -> Span:
    return span([required(record, "start", int), required(record, "end", int)], what, text)


def _confidence(record: Record) -> float | None:
    value = record.get("confidence")
    if value is not None and not (isinstance(value, int | float) and 0 <= value <= 1):
        raise ValueError(f'"confidence" must be a number from 0 to 1, not {shown(value)}')
    return None if value is None else float(value)
