"""Where each token stands in its document's layout."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from idgen.document import Span
from idgen.layout import Block, Layout
from idgen.layout.talk import other_parties
from idgen.parsing.parse import NamedParty

_LEADING = ("label", "term")  # these share a paragraph with the block that follows


class Places(NamedTuple):
    """The columns of a Parse that come from the layout."""

    paragraphs: list[int]
    block_kinds: list[str]
    speakers: list[str | None]
    addressees: list[str | None]
    parties: list[NamedParty]


def place(layout: Layout, spans: Sequence[Span], speakers: Sequence[str | None] | None = None) -> Places:
    """`speakers`, one a token, outrank the layout's."""
    starts = [start for start, _ in spans]
    blocks = layout.blocks or [Block(0, 0, "paragraph")]
    later_starts = [block.start for block in blocks[1:]]
    own = [bisect_right(later_starts, start) for start in starts]
    opens = [
        True,
        *(a.kind not in _LEADING or b.kind == "label" for a, b in pairwise(blocks)),
    ]
    opened, numbers = list(accumulate(opens)), dict[int, int]()
    paragraphs = [numbers.setdefault(opened[block], len(numbers)) for block in own]

    def tokens_in(start: int, end: int) -> range:
        return range(bisect_left(starts, start), bisect_left(starts, end))

    voices: list[str | None] = [None] * len(spans)
    addressees = voices.copy()
    for turn in layout.turns:
        for token in tokens_in(turn.start, turn.end):
            voices[token], addressees[token] = turn.speaker, turn.addressee
    parties = [
        NamedParty(tokens[0], tokens[-1], party.name)
        for party in layout.parties
        if (tokens := tokens_in(party.start, party.end))
    ]
    if speakers and any(speakers):
        # The layout's name for whoever is first given as speaking in the same place.
        pairs = zip(voices[::-1], speakers[::-1], strict=True)
        given = {voice: speaker for voice, speaker in pairs if voice and speaker}
        other = {} if layout.turns else other_parties(speakers)
        addressees = [
            given.get(a, a) if a else other.get(s) for a, s in zip(addressees, speakers, strict=True)
        ]
        parties = [party._replace(name=given.get(party.name, party.name)) for party in parties]
        voices = list(speakers)
    return Places(paragraphs, [blocks[number].kind for number in own], voices, addressees, parties)


def touching(spans: Sequence[Span], marked: Sequence[Span]) -> list[int]:
    """The tokens that overlap any of the marked spans."""
    if not marked:
        return []
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    return [
        t for start, end in marked for t in range(ends.searchsorted(start, "right"), starts.searchsorted(end))
    ]
