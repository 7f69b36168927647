"""The evidence for a document's links, as the page's script reads it."""

from collections.abc import Hashable, Iterable
from typing import Any

from idgen.explaining.explained import Explained
from idgen.explaining.records import Influence, Verdict
from idgen.report.marks import marked_mentions
from idgen.report.phrases import summed_up, votes_sentence

_EXAMPLES = 3


class _Shared:
    """Values that many links repeat, each written once and named by its place."""

    def __init__(self) -> None:
        self.places: dict[Hashable, int] = {None: 0}

    def __call__(self, value: Hashable) -> int:
        return self.places.setdefault(value, len(self.places))

    def weighed(self, facts: Iterable[Influence]) -> list[float]:
        """Each fact's place, then its weight."""
        return [number for fact in facts for number in (self(fact.fact), round(fact.weight, 2))]


def evidence_data(explained: Explained) -> dict[str, Any]:
    shared = _Shared()
    verdicts = (explained.link(marked.mention) for marked in marked_mentions(explained.document))
    links = [verdict and _link(verdict, explained, shared) for verdict in verdicts]
    return {"links": links, "shared": list(shared.places)}


def _link(verdict: Verdict, explained: Explained, shared: _Shared) -> list[Any]:
    """The row that evidence.js unpacks. It ends early where a rule decided."""
    record, rival = verdict.track_record, verdict.runner_up
    row: list[Any] = [
        shared(verdict.reason),
        shared(record and (record.right, record.cases, record.of)),
        rival and [*rival.mention.span, round(rival.confidence, 2), shared(rival.constraint)],
    ]
    if verdict.rule:
        return row
    levels = tuple((level.point, round(level.instances), round(level.share, 3)) for level in verdict.levels)
    examples = explained.examples(verdict, _EXAMPLES)
    row += [
        shared((levels, verdict.stop, round(verdict.share, 3), verdict.formula)),
        shared.weighed(verdict.facts),
        [shared((example.corefer, *example.passage)) for example in examples if example.passage],
    ]
    if learned := verdict.learned:
        row += [shared(votes_sentence(verdict)), round(learned.chain, 2)]
        row += [shared.weighed(summed_up(learned.terms)), shared.weighed(learned.influences)]
    return row
