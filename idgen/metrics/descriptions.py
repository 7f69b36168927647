"""Whether short descriptions, such as "the carmaker", are linked to their names."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from idgen.document import Document, Mention
from idgen.metrics.alignment import align_response
from idgen.metrics.counts import Counts, total
from idgen.metrics.matching import match_mentions, scored_chains
from idgen.metrics.words import head_of, kind_of

_ROW, _NAMED = "descriptions", "descriptions with a name"
_SHORT = re.compile(r"(?i:the|this)((?:\s+\S+){1,3})")
_WORD = re.compile(r"\w+")


def count_descriptions(key: Document, response: Document) -> Counts:
    """Only descriptions and names that the key marks are counted, and mentions match by head.

    One is due if its gold chain has an earlier name without its head word, and made if the response's has.
    It is right if the response's chain for it holds one of its gold chain's names.
    """
    gold = scored_chains(key, singletons=True)
    found = scored_chains(align_response(key, response), singletons=False)
    matched = match_mentions(chain(*gold), chain(*found), "head")
    found_with = {matched[m.span]: mentions for mentions in found for m in mentions if m.span in matched}
    by_span = {mention.span: mention for mention in chain(*gold)}
    tally, named = np.zeros(4), np.zeros(4)
    for mentions in gold:
        names = {mention.span for mention in mentions if kind_of(mention) == "name"}
        for description in filter(is_short_description, mentions):
            ours = found_with.get(description.span, [])
            right = any(matched.get(mention.span) in names for mention in ours)
            marked = [by_span[matched[mention.span]] for mention in ours if mention.span in matched]
            due, made = (_follows_other_name(description, group) for group in (mentions, marked))
            tally += (due and right, due, made and right, made)
            named += (due and right, due, due and made and right, due and made)
    return Counts.of({_ROW: tally, _NAMED: named})


def summarise_descriptions(counts: Iterable[Counts]) -> dict[str, float]:
    """`named_precision` leaves out descriptions that the key gives no name, since keys miss many."""
    rows = total(counts, [_ROW, _NAMED])
    return rows[_ROW].scores() | {"named_precision": rows[_NAMED].scores()["precision"]}


def is_short_description(mention: Mention) -> bool:
    match = _SHORT.fullmatch(mention.text)
    return bool(match and match[1].islower())


def _follows_other_name(description: Mention, mentions: Sequence[Mention]) -> bool:
    start, end = head_of(description)
    head = description.text[start - description.start : end - description.start].lower()
    return any(
        other.end <= description.start
        and kind_of(other) == "name"
        and head not in _WORD.findall(other.text.lower())
        for other in mentions
    )
