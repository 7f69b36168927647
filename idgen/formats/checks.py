"""What every document goes through, whichever reader made it."""

import heapq
import re
import unicodedata
import warnings
from collections.abc import Iterable
from dataclasses import replace

from idgen import limits
from idgen.document import Chain, Document, Mention, Span, text_order, with_chains
from idgen.errors import IdgenWarning, LimitError
from idgen.formats.source import check_length

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def checked(document: Document, name: str, line: int | None = None) -> Document:
    """Within the limits, with disjoint chains in text order, and with each mention's text filled in."""
    check_length(len(document.text), name, line)
    document = replace(document, text=_writable(document.text, name, line))
    seen: set[Span] = set()
    chains = [_without_repeats(chain, seen) for chain in document.chains]
    _check_spans(seen, name, line)
    if repeats := sum(len(chain.mentions) for chain in document.chains) - len(seen):
        warn(name, line, f"{repeats} span(s) marked twice in {document.id}; each stays in its first chain")
    filled = [
        _filled(kept, given, document.text) for kept, given in zip(chains, document.chains, strict=True)
    ]
    return with_chains(document, filled)


def check_nesting(depth: int, name: str, line: int | None) -> None:
    if depth > limits.MAX_MENTION_NESTING:
        cause = f"mentions nest deeper than the limit of {limits.MAX_MENTION_NESTING}"
        raise LimitError.at(name, line, cause, "look for mentions that end too late or never")


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same characters as sorted spans that do not touch."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return tuple(result)


def composed(text: str) -> str:
    """Some systems decompose accents on saving, which shifts the offsets that were counted before."""
    return unicodedata.normalize("NFC", text)


def warn(name: object, line: int | None, message: str) -> None:
    place = f"{name}:{line}" if line else name
    warnings.warn(f"{place}: {message}", IdgenWarning, stacklevel=2)


def _writable(text: str, name: str, line: int | None) -> str:
    """At the same length, without the characters that break other programs."""
    if count := text.count("\0"):
        warn(name, line, f"read {count} NUL character(s) as spaces")
        text = text.replace("\0", " ")
    if not text.isascii() and _HALF_A_CHARACTER.search(text):
        warn(name, line, "read half of a surrogate pair, as left by a cut emoji, as U+FFFD")
        text = _HALF_A_CHARACTER.sub("\ufffd", text)
    return text


def _without_repeats(chain: Chain, seen: set[Span]) -> list[Mention]:
    kept = []
    for mention in chain.mentions:
        if mention.span not in seen:
            seen.add(mention.span)
            kept.append(mention)
    return sorted(kept, key=text_order)


def _check_spans(spans: set[Span], name: str, line: int | None) -> None:
    open_ends: list[int] = []
    for start, end in sorted(spans):
        while open_ends and open_ends[0] <= start:
            heapq.heappop(open_ends)
        heapq.heappush(open_ends, end)
        check_nesting(len(open_ends), name, line)


def _filled(kept: list[Mention], given: Chain, text: str) -> Chain:
    """Dropping and sorting mentions moves them, so antecedents are numbered again."""
    places = {mention.span: index for index, mention in enumerate(kept)}
    mentions = tuple(
        replace(
            mention,
            text=text[mention.start : mention.end],
            antecedent=None
            if mention.antecedent is None
            else places.get(given.mentions[mention.antecedent].span),
        )
        for mention in kept
    )
    return replace(given, mentions=mentions)
