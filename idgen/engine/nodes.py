"""The reference sets that descents have reached, remembered within a budget of memory."""

from dataclasses import dataclass, field

import numpy as np

from idgen.engine.counting import PointTable

CACHE_BYTES = 96 * 1024**2
UNUSABLE = np.iinfo(np.uint16).max
_NODE_OVERHEAD_BYTES = 600


@dataclass(slots=True, eq=False)
class Node:
    """A summary of one reference set. It depends on the library alone, so every query can share it."""

    points: tuple[int, ...]  # those that retrieved it, in order
    size: int = 0  # rows of the table
    negatives: float = 0.0
    positives: float = 0.0
    estimate: float = 0.0
    ranks: bytes | None = None  # a uint16 for each point, the best lowest; None where every descent stops
    histogram: np.ndarray | None = None  # of large sets only
    children: dict[int, "Node"] = field(default_factory=dict)

    @property
    def weight(self) -> float:
        return self.negatives + self.positives

    @property
    def memory(self) -> int:
        histogram = 0 if self.histogram is None else self.histogram.nbytes
        return _NODE_OVERHEAD_BYTES + len(self.ranks or b"") + histogram

    def rule_out(self, point: int) -> None:
        ranks = np.frombuffer(self.ranks or b"", np.uint16).copy()
        ranks[point] = UNUSABLE
        self.ranks = ranks.tobytes()


@dataclass(slots=True, eq=False)
class Visit:
    """A node on the way of one call. Its rows are found only if a new node below needs them."""

    node: Node
    parent: "Visit | None"
    known_rows: np.ndarray | None = None

    def rows(self, table: PointTable) -> np.ndarray:
        if self.parent is None:
            return table.all_rows
        if self.known_rows is None:
            above = self.parent.rows(table)
            self.known_rows = above.compress(table.having(self.node.points[-1], above))
        return self.known_rows


class NodeCache:
    """Keeps nodes under their parents. When it is full the smaller sets go, being the cheapest to recount."""

    def __init__(self) -> None:
        self.roots: list[Node] = []
        self._memory = 0
        self._min_size = 0

    def add(self, parent: Node, child: Node) -> None:
        if child.size >= self._min_size:
            parent.children[child.points[-1]] = child
            self._memory += child.memory
            if self._memory > CACHE_BYTES:
                self._drop_smaller_half()

    def _nodes(self) -> list[Node]:
        nodes = list(self.roots)
        for node in nodes:
            nodes.extend(node.children.values())
        return nodes

    def _drop_smaller_half(self) -> None:
        nodes = self._nodes()
        self._min_size = int(np.median([node.size for node in nodes])) + 1
        for node in nodes:
            node.children = {p: child for p, child in node.children.items() if child.size >= self._min_size}
        self._memory = sum(node.memory for node in self._nodes())
