"""Which response mention stands for which key mention."""

import re
from collections import defaultdict
from collections.abc import Iterable

from idgen.document import Document, Mention, Span
from idgen.errors import ConfigError
from idgen.metrics.words import head_of

_CONJUNCTION = re.compile(r"[\s,]*(?:(?:and|or|nor)\s|&)", re.IGNORECASE)


def scored_chains(document: Document, *, singletons: bool) -> list[list[Mention]]:
    """Disjoint chains: as in the reference scorer, a repeated span stays with the first chain that has it."""
    seen: set[Span] = set()
    chains = []
    for chain in document.chains:
        mentions = {span: mention for mention in chain.mentions if (span := mention.span) not in seen}
        seen.update(mentions)
        if len(mentions) >= (1 if singletons else 2):
            chains.append(list(mentions.values()))
    return chains


def match_mentions(key: Iterable[Mention], response: Iterable[Mention], match: str) -> dict[Span, Span]:
    """From response spans to key spans, one to one.

    Equal spans always match. With "head", so do mentions whose heads end together, as "Ruiz" does with
    ACE's head "Ana Ruiz"; where several could, those whose extents overlap most go first.
    With "corefud", as in CorefUD's scorer, the heads must end together even where the spans are equal.
    """
    if match not in ("exact", "head", "corefud"):
        raise ConfigError(f'unknown match "{match}"; choose from exact, head, corefud')
    gold = {mention.span: mention for mention in key}
    found = {mention.span: mention for mention in response}
    head_key = _head_end if match == "corefud" else _head_key
    matched = {
        span: span
        for span in found
        if span in gold and (match != "corefud" or head_key(found[span]) == head_key(gold[span]))
    }
    if match == "exact":
        return matched

    taken = set(matched)
    by_head = defaultdict(list)
    for span, mention in gold.items():
        if span not in taken:
            by_head[head_key(mention)].append(span)
    candidates = [
        (-_overlap(span, other), span[0] - span[1], span, other)
        for span, mention in found.items()
        if span not in matched
        for other in by_head.get(head_key(mention), ())
    ]
    for *_, span, other in sorted(candidates):
        if span not in matched and other not in taken:
            matched[span] = other
            taken.add(other)
    return matched


def _head_end(mention: Mention) -> object:
    return head_of(mention)[1]


def _head_key(mention: Mention) -> object:
    """Where the head ends, and whether a conjunct follows: "Ana and Bo" has Ana's head but is not Ana."""
    end = head_of(mention)[1]
    return (end, bool(_CONJUNCTION.match(mention.text, end - mention.start)))


def _overlap(a: Span, b: Span) -> float:
    return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))
