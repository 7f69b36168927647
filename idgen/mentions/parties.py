"""What the layout settles about mentions: that a party's name is one, and that none runs out of its block."""

import numpy as np

from idgen.parsing.parse import NamedParty, Parse


def party_heads(parse: Parse) -> dict[int, NamedParty]:
    def head(party: NamedParty) -> int:
        tokens = range(party.first, party.last + 1)
        return next(t for t in tokens if parse.heads[t] == t or parse.heads[t] not in tokens)

    return {head(party): party for party in parse.parties}


def fitted_spans(parse: Parse, heads: np.ndarray, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    """The first tokens and the last, once each span is kept to what is read of its own block."""
    stretches = 2 * np.array(parse.paragraphs, np.int64) + [kind != "label" for kind in parse.block_kinds]
    own = stretches[heads]
    edges = np.array(
        [
            np.maximum(firsts, stretches.searchsorted(own)),
            np.minimum(lasts, stretches.searchsorted(own, "right") - 1),
        ]
    )
    parties = party_heads(parse)
    for row, head in enumerate(heads.tolist() if parties or parse.unread else ()):
        if head in parties:
            edges[:, row] = parties[head][:2]
        while edges[1, row] > head and edges[1, row] in parse.unread:
            edges[1, row] -= 1
    return edges
