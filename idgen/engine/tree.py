"""Many queries descending together, through a tree of reference sets that grows as they need it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from idgen.engine.counting import LARGE_SET, PointTable
from idgen.engine.grouping import blocks, runs
from idgen.engine.nodes import UNUSABLE, Node, NodeCache, Visit
from idgen.engine.stopping import Rules

# These bound what one level of the walk holds in memory.
_BATCH_ROWS = 2**20
_BATCH_NODES = 1024


class Group(NamedTuple):
    """Query `queries[i]` stands at `visits[places[i]]`."""

    visits: list[Visit]
    queries: np.ndarray
    places: np.ndarray


class Tree:
    def __init__(self, table: PointTable, rules: Rules, first: int | None) -> None:
        self._table = table
        self._rules = rules
        self._first = first
        self._cache = NodeCache()

    def walk(self, codes: np.ndarray) -> Iterator[Group]:
        """Where the queries stop. Each comes up once."""
        queries = np.arange(len(codes))
        if self._first is not None:
            retrieves = self._first_counts[codes[:, self._first]] > 0
            yield from self._walk_from(self._forced_root, codes, queries[retrieves])
            queries = queries[~retrieves]
        if len(queries):
            yield from self._walk_from(self._free_root, codes, queries)

    @cached_property
    def _first_counts(self) -> np.ndarray:
        assert self._first is not None
        return self._table.value_counts(self._first)

    @cached_property
    def _forced_root(self) -> Node:
        """The whole library, offering only the points of the first feature."""
        root = self._new_root()
        root.ranks = np.where(self._table.feature_of == self._first, 0, UNUSABLE).astype(np.uint16).tobytes()
        return root

    @cached_property
    def _free_root(self) -> Node:
        root = self._new_root()
        self._rank_points([Visit(root, None)])
        return root

    def _new_root(self) -> Node:
        rows = self._table.all_rows
        negatives, positives = self._table.class_weights([rows])[0].tolist()
        root = Node((), len(rows), negatives, positives, positives / (negatives + positives or 1))
        self._cache.roots.append(root)
        return root

    def _walk_from(self, root: Node, codes: np.ndarray, queries: np.ndarray) -> Iterator[Group]:
        return self._descend(Group([Visit(root, None)], queries, np.zeros_like(queries)), codes)

    def _descend(self, group: Group, codes: np.ndarray) -> Iterator[Group]:
        visits, queries, places = group
        width = self._table.width
        # A query goes round again only if its point turned out to span too few documents.
        while len(queries):
            points = self._best_points(Group(visits, queries, places), codes)
            stops = points < 0
            if stops.any():
                yield Group(visits, queries[stops], places[stops])
            moving = np.flatnonzero(~stops)
            keys = places[moving] * width + points[moving]
            order = np.argsort(keys)
            keys, queries, places = keys[order], queries[moving[order]], places[moving[order]]
            starts = np.flatnonzero(np.diff(keys, prepend=-1))
            moves = [(visits[key // width], key % width) for key in keys[starts].tolist()]
            bounds = np.append(starts, len(keys))

            again = np.zeros(len(queries), bool)
            costs = (max(visit.node.size, _BATCH_ROWS // _BATCH_NODES) for visit, _ in moves)
            for run in runs(costs, _BATCH_ROWS):
                children = self._retrieve(moves[run])
                edges = bounds[run.start : run.stop + 1]
                members, counts = slice(edges[0], edges[-1]), np.diff(edges)
                accepted = np.array([child is not None for child in children])
                again[members] = ~accepted.repeat(counts)
                below = Group(
                    [child for child in children if child is not None],
                    queries[members][~again[members]],
                    np.arange(accepted.sum()).repeat(counts[accepted]),
                )
                yield from self._descend(below, codes)
            queries, places = queries[again], places[again]

    def _best_points(self, group: Group, codes: np.ndarray) -> np.ndarray:
        """The point that each query retrieves by next, or -1."""
        table = self._table
        best = np.full(len(group.queries), -1)
        goes_on = np.array([visit.node.ranks is not None for visit in group.visits])
        ranks = np.frombuffer(b"".join(visit.node.ranks or b"" for visit in group.visits), np.uint16)
        starts = (np.cumsum(goes_on) - 1) * table.width
        choosing = np.flatnonzero(goes_on[group.places])
        for block in blocks(len(choosing)):
            members = choosing[block]
            start = starts[group.places[members]]
            slots = start[:, None] + table.offsets
            slots += codes.take(group.queries[members], axis=0)
            # argmin takes the first of equal ranks, which is the feature listed first.
            chosen = slots[np.arange(len(slots)), ranks.take(slots).argmin(axis=1)]
            best[members] = np.where(ranks[chosen] == UNUSABLE, -1, chosen - start)
        return best

    def _retrieve(self, moves: list[tuple[Visit, int]]) -> list[Visit | None]:
        """The set that each point retrieves from its parent, or None if it spans too few documents."""
        table, min_documents = self._table, self._rules.min_documents
        children: list[Visit | None] = []
        new: list[tuple[Visit, Visit]] = []
        for parent, point in moves:
            if node := parent.node.children.get(point):
                children.append(Visit(node, parent))
                continue
            child = Visit(Node((*parent.node.points, point)), parent)
            rows = child.rows(table)
            child.node.size = len(rows)
            if min_documents == 1 or self._forces(parent) or table.spans_documents(rows, min_documents):
                children.append(child)
                new.append((parent, child))
            else:
                children.append(None)
                parent.node.rule_out(point)
        if new:
            self._weigh(new)
            self._rank_points([child for _, child in new])
            for parent, child in new:
                self._cache.add(parent.node, child.node)
        return children

    def _forces(self, visit: Visit) -> bool:
        return self._first is not None and visit.node is self._forced_root

    def _weigh(self, new: list[tuple[Visit, Visit]]) -> None:
        uncounted = [child.rows(self._table) for parent, child in new if parent.node.histogram is None]
        counted = iter(self._table.class_weights(uncounted).tolist() if uncounted else ())
        for parent, child in new:
            node, histogram = child.node, parent.node.histogram
            classes = next(counted) if histogram is None else histogram[:, node.points[-1]].tolist()
            node.negatives, node.positives = classes
            node.estimate = self._rules.estimate(
                node.negatives, node.positives, parent.node.estimate, forced=self._forces(parent)
            )

    def _rank_points(self, visits: list[Visit]) -> None:
        """Give each of these nodes, all of one depth, its order of preference over the points."""
        visits = [visit for visit in visits if not self._rules.ends_at(visit.node)]
        if not visits:
            return
        table = self._table
        nodes = [visit.node for visit in visits]
        histograms = self._histograms(visits)
        unused = np.ones((len(nodes), len(table.sizes)), bool)
        used_points = np.array([node.points for node in nodes], np.intp)
        np.put_along_axis(unused, table.feature_of[used_points], False, axis=1)
        classes = np.array([(node.negatives, node.positives) for node in nodes])
        ranks = self._rules.ranks(histograms, classes, unused[:, table.feature_of])
        goes_on = (ranks != UNUSABLE).any(axis=1)
        for index in np.flatnonzero(goes_on).tolist():
            nodes[index].ranks = ranks[index].tobytes()
            if nodes[index].size >= LARGE_SET:
                nodes[index].histogram = histograms[index].copy()

    def _histograms(self, visits: list[Visit]) -> np.ndarray:
        """A set that holds most of its parent is counted as the parent less the rest."""
        table = self._table
        row_sets, wholes = [], {}
        for index, visit in enumerate(visits):
            parent = visit.parent
            if parent and parent.node.histogram is not None and 2 * visit.node.size > parent.node.size:
                above = parent.rows(table)
                row_sets.append(above.compress(~table.having(visit.node.points[-1], above)))
                wholes[index] = parent.node.histogram
            else:
                row_sets.append(visit.rows(table))
        histograms = table.histograms(row_sets)
        for index, whole in wholes.items():
            histograms[index] = whole - histograms[index]
        return histograms
