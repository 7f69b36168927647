"""A user's corrections as an input to the pipeline."""

from collections.abc import Sequence

from idgen.linking.linkers import Bindings
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording
from idgen.resolution.guidance import Guidance
from idgen.resolution.model import Model
from idgen.teaching.binding import bind, consistent
from idgen.teaching.corrections import Correction


class Corrections(Guidance):
    """For one document."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        self._corrections = corrections
        self.taught: dict[tuple[int, int], int] = {}  # for explaining: the correction that binds each pair

    def mentions(self, model: Model, reading: Reading) -> tuple[MentionTable, Bindings]:
        table, bound = bind(model, reading, Wording(reading.parse.text), self._corrections)
        kept = consistent(table, bound)
        self.taught = {(pair.a, pair.b): pair.id for pair in reversed(kept)}
        together, apart = ([(p.a, p.b) for p in kept if p.corefer == side] for side in (True, False))
        return table, Bindings(together, apart)
