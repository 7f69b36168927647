"""Where each token stands in its document's layout."""

from collections.abc import Sequence
from itertools import pairwise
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
    starts = np.array([start for start, _ in spans], np.int64)
    blocks = layout.blocks or [Block(0, 0, "paragraph")]
    own = np.maximum(np.searchsorted([block.start for block in blocks], starts, "right") - 1, 0)
    opens = [
        True,
        *(a.kind not in _LEADING or b.kind == "label" for a, b in pairwise(blocks)),
    ]
    paragraphs = np.unique(np.cumsum(opens)[own], return_inverse=True)[1].tolist()

    def tokens_in(start: int, end: int) -> range:
        return range(*starts.searchsorted((start, end)).tolist())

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
    return Places(paragraphs, [blocks[number].kind for number in own.tolist()], voices, addressees, parties)


def touching(spans: Sequence[Span], marked: Sequence[Span]) -> list[int]:
    """The tokens that overlap any of the marked spans."""
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    return [
        t for start, end in marked for t in range(ends.searchsorted(start, "right"), starts.searchsorted(end))
    ]
