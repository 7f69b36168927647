"""Making corrections bind their own pairs. Where they contradict each other, the newer wins."""

from collections.abc import Sequence
from typing import NamedTuple

from idgen.document import Mention, Span
from idgen.linking.chains import CORRECTION, Entities
from idgen.linking.linkers import Bindings, settles
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording
from idgen.resolution.model import Model
from idgen.resolution.pointing import exact_mention, meant_mention
from idgen.teaching.anchoring import locate
from idgen.teaching.corrections import Correction


class Bound(NamedTuple):
    """A correction's own pair, as mentions of a table."""

    id: int
    corefer: bool
    a: int
    b: int


def bind(
    model: Model,
    reading: Reading,
    wording: Wording,
    corrections: Sequence[Correction],
    also: Sequence[Span] = (),
) -> tuple[MentionTable, list[Bound]]:
    """The text's mentions, with any that the detector missed, and the corrections made on this text."""
    located = [(c, spans) for c in corrections if (spans := locate(c, wording))]
    table = table_with(model, reading, [*(span for _, spans in located for span in spans), *also])
    bound = []
    for correction, spans in located:
        a, b = (meant_mention(table, span) for span in spans)
        if a is not None and b is not None and a != b:
            bound.append(Bound(correction.id, correction.corefer, min(a, b), max(a, b)))
    return table, bound


def table_with(model: Model, reading: Reading, spans: Sequence[Span]) -> MentionTable:
    """The detector's mentions, and those of the spans that are not among them."""
    table = model.mentions(reading)
    missed = [Mention(*span, "") for span in spans if exact_mention(table, span) is None]
    return model.mentions(reading, given=missed) if missed else table


def consistent(table: MentionTable, bound: Sequence[Bound]) -> list[Bound]:
    """Those that no newer ones contradict, the oldest first. A second antecedent replaces the first."""
    entities, kept = Entities(table.phrases), []
    settled: set[int] = set()
    for pair in sorted(bound, reverse=True):
        joined = entities.of[pair.a] == entities.of[pair.b]
        if not pair.corefer:
            if joined:
                continue
            entities.bar([(pair.a, pair.b, CORRECTION)])
        elif not joined:
            exclusive = settles(table.phrases[pair.a], table.phrases[pair.b])
            if entities.objection(pair.a, pair.b) or (exclusive and pair.b in settled):
                continue
            entities.join(pair.a, pair.b)
            settled.update([pair.b] if exclusive else [])
        kept.append(pair)
    return kept[::-1]


def bindings_of(table: MentionTable, bound: Sequence[Bound]) -> Bindings:
    kept = consistent(table, bound)
    together = [(pair.a, pair.b) for pair in reversed(kept) if pair.corefer]
    return Bindings(together, [(pair.a, pair.b) for pair in kept if not pair.corefer])
