"""A document as the page's script reads it. Offsets count code points."""

import json
import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from idgen.document import Chain, Document, Mention, Span, ordered_chains
from idgen.formats import to_record
from idgen.report.marks import Marked, marked_mentions

_LINE = re.compile(r"(?<![^\r\n])[^\S\r\n]*+[^\r\n]+")
_OPENS_LINE = re.compile(r"\s*(?:[-*+•‣◦>#|]+\s|\(?\w{1,2}[.)]\s|[A-Z][\w .'-]{0,25}:\s)")
_WRAPS = range(40, 131)  # the widths at which prose is wrapped
_EDITED_KEYS = ("id", "text", "chains", "quotes", "judgements", "rewrites", "resolved")


def document_data(document: Document) -> dict[str, Any]:
    rest = {key: value for key, value in to_record(document).items() if key not in _EDITED_KEYS}
    if document.judgements and not document.chains:
        document = replace(document, chains=_judged_chains(document))
    mentions = marked_mentions(document)
    numbers = {(marked.chain, marked.mention.span): number for number, marked in enumerate(mentions)}
    has_singletons = document.labelled and any(len(chain.mentions) == 1 for chain in document.chains)
    return {
        "id": document.id,
        "text": document.text,
        "blocks": blocks_of(document.text),
        "mentions": [_mention(marked, document, numbers) for marked in mentions],
        "entities": [
            [c.name, c.type, c.aliases, c.parts, any(m.kind == "name" for m in c.mentions)]
            for c in document.chains
        ],
        "quotes": [[quote.start, quote.end, quote.speaker, quote.confidence] for quote in document.quotes],
        "judgements": [[judgement.pronoun, judgement.name] for judgement in document.judgements],
        "singletons": document.singletons or has_singletons,
        "rest": json.dumps(rest),  # as text, since JavaScript would round the user's long numbers
    }


def blocks_of(text: str) -> list[Span]:
    """Lines, with those of hard-wrapped prose joined, so that it flows to the page's width."""
    paragraphs: list[list[re.Match[str]]] = []
    for line in _LINE.finditer(text):
        if paragraphs and text[paragraphs[-1][-1].end() : line.start()] in ("\n", "\r\n", "\r"):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    runs_on = {}  # the starts of lines that follow a full one
    for lines in paragraphs:
        width = max(len(line[0]) for line in lines)
        for line, following in pairwise(lines if width in _WRAPS else ()):
            word = "".join(following[0].split()[:1])
            if len(line[0]) + len(word) > 0.8 * width and not _OPENS_LINE.match(following[0]):
                runs_on[following.start()] = word[:1].islower()
    is_wrapped = 2 * sum(runs_on.values()) > len(runs_on)
    blocks: list[Span] = []
    for line in (line for lines in paragraphs for line in lines):
        start = blocks.pop()[0] if is_wrapped and line.start() in runs_on else line.start()
        blocks.append((start, line.end()))
    return blocks


def _mention(marked: Marked, document: Document, numbers: dict[tuple[int, Span], int]) -> list[Any]:
    """The row that annotation.js unpacks."""
    mention, antecedent = marked.mention, None
    if mention.antecedent is not None:
        antecedent = numbers[marked.chain, document.chains[marked.chain].mentions[mention.antecedent].span]
    row: list[Any] = [mention.start, mention.end, marked.chain, antecedent, mention.confidence]
    labels = {key: value for key, value in (("head", mention.head), ("kind", mention.kind)) if value}
    return [*row, labels] if document.labelled and labels else row


def _judged_chains(document: Document) -> tuple[Chain, ...]:
    """A name that is judged not to be the pronoun's stands alone."""
    groups = {span: frozenset([span]) for pair in document.judgements for span in (pair.pronoun, pair.name)}
    for pair in document.judgements:
        if pair.corefer:
            joined = groups[pair.pronoun] | groups[pair.name]
            groups |= dict.fromkeys(joined, joined)
    return ordered_chains(
        Chain(tuple(Mention(*span, document.text[slice(*span)]) for span in sorted(group)))
        for group in set(groups.values())
    )
