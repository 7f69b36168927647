"""Making corrections bind pairs of a text's mentions."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from idgen.document import Mention, Span
from idgen.linking.chains import CORRECTION, Entities
from idgen.linking.linkers import settles
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording
from idgen.resolution.model import Model
from idgen.resolution.pointing import exact_mention, meant_mention
from idgen.teaching.aliases import carried
from idgen.teaching.anchoring import Locator
from idgen.teaching.corrections import Correction


class Fit(IntEnum):
    """How much of a correction a text holds."""

    NAMES = 0
    EDITED = 1
    WHOLE = 2


class Bound(NamedTuple):
    """A correction on two mentions of a table. Of two that contradict each other, the greater wins."""

    fit: Fit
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
    """The text's mentions, with any that the detector missed, and the corrections that apply to it."""
    locator, found, elsewhere = Locator(wording), [], []
    for correction in corrections:
        if place := locator.locate(correction):
            found.append((Fit.EDITED if place.is_edited else Fit.WHOLE, correction, place[:2]))
        else:
            elsewhere.append(correction)
    named = [(Fit.NAMES, pair.correction, pair[1:]) for pair in carried(elsewhere, reading, wording)]
    exact = [*(span for *_, spans in found for span in spans), *also]
    table = _table_with(model, reading, exact, [span for *_, spans in named for span in spans])
    bound = []
    for fit, correction, spans in found + named:
        a, b = (meant_mention(table, span) for span in spans)
        if a is not None and b is not None and a != b:
            bound.append(Bound(fit, correction.id, correction.corefer, min(a, b), max(a, b)))
    return table, bound


def _table_with(model: Model, reading: Reading, exact: Sequence[Span], names: Sequence[Span]) -> MentionTable:
    """The detector's mentions, with one at each `exact` span and one around each name."""
    table, given = model.mentions(reading), set[Span]()
    # An added mention displaces any found with its head, which must then be given too.
    while missed := {
        *(span for span in set(exact) - given if exact_mention(table, span) is None),
        *(span for span in set(names) - given if meant_mention(table, span) is None),
    }:
        given |= missed
        table = model.mentions(reading, given=[Mention(*span, "") for span in sorted(given)])
    return table


def consistent(table: MentionTable, bound: Sequence[Bound]) -> list[Bound]:
    """Those that no stronger ones contradict, the strongest first. A second antecedent replaces the first."""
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
            settled.update([pair.b] if exclusive and pair.fit != Fit.NAMES else [])
        kept.append(pair)
    return kept
