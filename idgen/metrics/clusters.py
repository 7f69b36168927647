"""The coreference metrics, counted on two partitions of numbered mentions as the reference scorer counts."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from idgen.metrics.counts import Tally

Clusters = list[set[int]]

# scorch is quadratic in the clusters of a call, but a call also has a fixed cost.
_CLUSTERS_PER_CALL = 12


class Comparison:
    """A key and a response, each of disjoint, non-empty clusters."""

    def __init__(self, key: Clusters, response: Clusters) -> None:
        self.key, self.response = key, response
        owners = {mention: index for index, cluster in enumerate(response) for mention in cluster}
        # How many mentions each key cluster shares with each response cluster.
        self.overlaps = Counter(
            (index, owners[mention])
            for index, cluster in enumerate(key)
            for mention in cluster
            if mention in owners
        )

    @cached_property
    def identical(self) -> Clusters:
        return [self.key[k] for k, r in self.overlaps if self.key[k] == self.response[r]]

    @cached_property
    def differing(self) -> list[tuple[Clusters, Clusters]]:
        """The other clusters that overlap, in groups that share no mention and so can be scored apart."""
        groups: list[tuple[Clusters, Clusters]] = []
        for keys, responses in self._components():
            if not groups or len(groups[-1][0]) + len(groups[-1][1]) >= _CLUSTERS_PER_CALL:
                groups.append(([], []))
            groups[-1][0].extend(self.key[k] for k in keys)
            groups[-1][1].extend(self.response[r] for r in responses)
        return groups

    def _components(self) -> Iterator[tuple[list[int], list[int]]]:
        neighbours: dict[int, list[int]] = {}  # response cluster r is node ~r
        for k, r in self.overlaps:
            if self.key[k] != self.response[r]:
                neighbours.setdefault(k, []).append(~r)
                neighbours.setdefault(~r, []).append(k)
        while neighbours:
            reached, waiting = [], [next(reversed(neighbours))]
            while waiting:
                if (node := waiting.pop()) in neighbours:
                    reached.append(node)
                    waiting += neighbours.pop(node)
            yield [node for node in reached if node >= 0], [~node for node in reached if node < 0]


def _mentions(clusters: Clusters) -> int:
    return sum(map(len, clusters))


def _links(clusters: Clusters) -> int:
    return _mentions(clusters) - len(clusters)


def _pairs(count: int) -> int:
    return count * (count - 1) // 2


def _through_scorch(function: str, denominator: Callable[[Clusters], int]) -> Callable[[Comparison], Tally]:
    """scorch returns ratios, so multiplying by their denominators gives counts that can be added."""

    def count(sides: Comparison) -> Tally:
        from scorch import scores

        recalled = right = float(denominator(sides.identical))
        for key, response in sides.differing:
            recall, precision, _ = getattr(scores, function)(key, response)
            recalled += recall * denominator(key)
            right += precision * denominator(response)
        return Tally(recalled, denominator(sides.key), right, denominator(sides.response))

    return count


def _lea(sides: Comparison) -> Tally:
    def credit(size: int, shared: int, other_size: int) -> float:
        return size * _pairs(shared) / _pairs(size) if size > 1 else float(other_size == 1)

    sizes = [(len(sides.key[k]), shared, len(sides.response[r])) for (k, r), shared in sides.overlaps.items()]
    recalled = sum(credit(key, shared, response) for key, shared, response in sizes)
    right = sum(credit(response, shared, key) for key, shared, response in sizes)
    return Tally(recalled, _mentions(sides.key), right, _mentions(sides.response))


def _found_mentions(sides: Comparison) -> Tally:
    shared = sides.overlaps.total()
    return Tally(shared, _mentions(sides.key), shared, _mentions(sides.response))


# scorch's BLANC averages its two halves within a document, and averages cannot be added up.
def _pairs_together(sides: Comparison) -> Tally:
    right = sum(map(_pairs, sides.overlaps.values()))
    gold, made = (sum(_pairs(len(cluster)) for cluster in side) for side in (sides.key, sides.response))
    return Tally(right, gold, right, made)


def _pairs_apart(sides: Comparison) -> Tally:
    together = _pairs_together(sides)
    shared_in: Counter[int] = Counter()
    for (k, r), shared in sides.overlaps.items():
        shared_in.update({k: shared, ~r: shared})
    right = _pairs(sides.overlaps.total()) - sum(map(_pairs, shared_in.values())) + together.right
    gold, made = (_pairs(_mentions(side)) for side in (sides.key, sides.response))
    return Tally(right, gold - together.gold, right, made - together.made)


TALLIES: dict[str, Callable[[Comparison], Tally]] = {
    "muc": _through_scorch("muc", _links),
    "b3": _through_scorch("b_cubed", _mentions),
    "ceafm": _through_scorch("ceaf_m", _mentions),
    "ceafe": _through_scorch("ceaf_e", len),
    "blanc.together": _pairs_together,
    "blanc.apart": _pairs_apart,
    "lea": _lea,
    "mentions": _found_mentions,
}
