"""IDGen's classifier: narrow the library, point by point, to the instances most like a query."""

from dataclasses import dataclass

import numpy as np

from idgen.engine.counting import PointTable
from idgen.engine.grouping import distinct, often_repeated, row_keys
from idgen.engine.instances import Instances, check_codes
from idgen.engine.nodes import Node, Visit
from idgen.engine.stopping import Rules
from idgen.engine.tree import Tree


@dataclass(frozen=True, slots=True)
class Step:
    """One retrieval, and the reference set that it left."""

    feature: int
    point: str
    instances: float  # weighted
    share: float  # of positives
    estimate: float  # what the descent would answer if it stopped here


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """One query's descent. `rows` are the instances of its final reference set."""

    steps: tuple[Step, ...]
    stop: str
    share: float
    rows: np.ndarray


class Descent:
    """Classifies queries, which are rows of codes. Keep one for many calls: each reuses the earlier work.

    A point is usable if it retrieves a weight of `min_support` from `min_documents` documents and, under
    `max_gain`, gains more than `min_gain` nats. Path confidence shrinks each level's share toward the one
    above, as if `prior` more instances had that share. Feature `first` is retrieved before any other and
    exempt from these conditions, with a prior of at most 1; it is skipped for a value that no instance has.
    `max_depth` counts every retrieval, that one included.
    """

    def __init__(
        self,
        instances: Instances,
        *,
        criterion: str,
        min_support: float = 1,
        confidence: str = "final",
        prior: float = 60.0,
        min_gain: float = 5.0,
        min_documents: int = 1,
        first: int | None = None,
        max_depth: int | None = None,
    ) -> None:
        if first is not None and not 0 <= first < len(instances.features):
            raise ValueError(f"first is {first}, but there are {len(instances.features)} features")
        self.instances = instances
        self._rules = Rules(criterion, min_support, confidence, prior, min_gain, min_documents, max_depth)
        self._table = PointTable(instances, keep_documents=min_documents > 1)
        self._tree = Tree(self._table, self._rules, first)

    def shares(self, queries: np.ndarray) -> np.ndarray:
        """The paper's `p` for each query."""
        sizes = self._table.sizes
        check_codes(queries, sizes)
        if not often_repeated(queries, sizes):
            return self._estimates(queries)
        examples, groups = distinct(row_keys(queries, sizes))
        return self._estimates(queries[examples])[groups]

    def trace(self, query: np.ndarray, *, rows: bool = True) -> Trace:
        """The descent of one query, step by step. Listing its `rows` takes a pass over the library."""
        codes = np.asarray(query)[None]
        check_codes(codes, self._table.sizes)
        (group,) = self._tree.walk(codes)
        visit: Visit = group.visits[group.places[0]]
        final = visit.node
        steps: list[Step] = []
        while visit.parent:
            steps.insert(0, self._step(visit.node))
            visit = visit.parent
        left = np.flatnonzero(self.instances.weights if rows else ())
        for step in steps:
            left = left[self.instances.codes[left, step.feature] == codes[0, step.feature]]
        return Trace(tuple(steps), self._why_stopped(final), final.estimate, left)

    def _estimates(self, queries: np.ndarray) -> np.ndarray:
        result = np.empty(len(queries))
        for visits, stopped, places in self._tree.walk(np.ascontiguousarray(queries, np.uint8)):
            result[stopped] = np.array([visit.node.estimate for visit in visits])[places]
        return result

    def _step(self, node: Node) -> Step:
        feature = int(self._table.feature_of[node.points[-1]])
        point = self.instances.point(feature, int(self._table.code_of[node.points[-1]]))
        return Step(feature, point, node.weight, node.positives / node.weight, node.estimate)

    def _why_stopped(self, node: Node) -> str:
        exhausted = len(node.points) == len(self.instances.features)
        return self._rules.ends_at(node) or (
            "every point is used" if exhausted else self._rules.why_unusable()
        )
