"""How often an anaphor is linked to a right antecedent, by the anaphor's kind."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import get_args

import numpy as np

from idgen.document import Chain, Document, Kind, Mention, text_order
from idgen.metrics.alignment import align_response
from idgen.metrics.counts import Counts, total
from idgen.metrics.matching import match_mentions, scored_chains
from idgen.metrics.words import kind_of

_KINDS: tuple[str, ...] = get_args(Kind)


def count_links(key: Document, response: Document, *, match: str = "exact") -> Counts:
    """A gold anaphor is any mention but its chain's first. A link is right if one gold chain has both ends.

    A link counts under the kind of its gold anaphor, or of its own anaphor if the key lacks that mention.
    """
    response = align_response(key, response)
    chains = scored_chains(key, singletons=True)
    gold = {mention.span: (index, mention) for index, mentions in enumerate(chains) for mention in mentions}
    anaphors = {mention.span for mentions in chains for mention in sorted(mentions, key=text_order)[1:]}
    found = [mention for chain in response.chains for mention in chain.mentions]
    matched = match_mentions((mention for _, mention in gold.values()), found, match)
    links = {
        anaphor.span: (anaphor, other) for chain in response.chains for anaphor, other in links_of(chain)
    }

    def in_key(mention: Mention) -> tuple[int | None, Mention]:
        return gold[matched[mention.span]] if mention.span in matched else (None, mention)

    tallies = {kind: np.zeros(4) for kind in _KINDS}
    for span in anaphors:
        tallies[kind_of(gold[span][1])] += (0, 1, 0, 0)
    for anaphor, antecedent in links.values():
        entity, mention = in_key(anaphor)
        right = entity is not None and entity == in_key(antecedent)[0]
        tallies[kind_of(mention)] += (right and mention.span in anaphors, 0, right, 1)
    return Counts.of(tallies)


def summarise_links(counts: Iterable[Counts]) -> dict[str, dict[str, float]]:
    summed = total(counts, _KINDS)
    tallies = {kind: summed[kind] for kind in _KINDS}
    return {
        kind: {"anaphors": int(tally.gold), "right": int(tally.recalled), "made": int(tally.made)}
        | tally.scores()
        for kind, tally in tallies.items()
    }


def links_of(chain: Chain) -> Iterator[tuple[Mention, Mention]]:
    """Anaphor and antecedent. In a chain that records no links, each mention links to the one before."""
    mentions = chain.mentions
    if all(mention.antecedent is None for mention in mentions):
        return ((later, earlier) for earlier, later in pairwise(mentions))
    return ((mention, mentions[mention.antecedent]) for mention in mentions if mention.antecedent is not None)
