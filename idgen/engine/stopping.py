"""The settings of a descent, and what they make of a reference set's counts."""

from dataclasses import dataclass

import numpy as np

from idgen.engine.criteria import CRITERIA, TOLERANCE, Retrievals
from idgen.engine.nodes import UNUSABLE, Node
from idgen.errors import ConfigError

_WEIGHT_ROUNDING = 1e-6  # weights are float32, and ten tenths must still make one


@dataclass(frozen=True)
class Rules:
    criterion: str
    min_support: float
    confidence: str
    prior: float
    min_gain: float
    min_documents: int
    max_depth: int | None

    def __post_init__(self) -> None:
        for name, choices in (("criterion", tuple(CRITERIA)), ("confidence", ("final", "path"))):
            if getattr(self, name) not in choices:
                raise ConfigError(f'unknown {name} "{getattr(self, name)}"; choose from {", ".join(choices)}')
        minima = {"min_support": 0, "prior": 0, "min_gain": 0, "min_documents": 1, "max_depth": 1}
        for name, least in minima.items():
            value = getattr(self, name)
            if value is not None and not value >= least:
                raise ConfigError(f"{name} is {value}; choose at least {least}")

    def estimate(self, negatives: float, positives: float, above: float, *, forced: bool) -> float:
        """A set's positive share; under path confidence, shrunk toward the estimate `above` it."""
        prior = 0.0 if self.confidence == "final" else min(self.prior, 1.0) if forced else self.prior
        return (positives + prior * above) / (negatives + positives + prior)

    def ends_at(self, node: Node) -> str | None:
        """Why no descent goes on from this set, whatever its points."""
        if not node.weight:
            return "the library is empty"
        if not node.negatives:
            return "all the instances left corefer"
        if not node.positives:
            return "none of the instances left corefers"
        if len(node.points) == self.max_depth:
            return f"the depth limit of {self.max_depth} is reached"
        return None

    def why_unusable(self) -> str:
        wanted = f"at least {self.min_support:g} instances" if self.min_support > 1 else "instances"
        if self.min_documents > 1:
            wanted += f" from {self.min_documents} or more documents"
        if self.criterion == "max_gain":
            wanted += " and changes the share significantly"
        return f"no unused point retrieves {wanted}"

    def ranks(self, histograms: np.ndarray, classes: np.ndarray, unused: np.ndarray) -> np.ndarray:
        """Each set's order of preference over the points. Tied points share a rank."""
        negatives, positives = histograms[:, 0], histograms[:, 1]
        support = negatives + positives
        usable = unused & (support > 0) & (support >= self.min_support * (1 - _WEIGHT_ROUNDING))
        sets, points = np.nonzero(usable)
        negatives, positives = negatives[usable], positives[usable]
        scores = CRITERIA[self.criterion](
            Retrievals(positives, negatives, classes[sets, 1] - positives, classes[sets, 0] - negatives)
        )
        if self.criterion == "max_gain":
            significant = scores > self.min_gain + TOLERANCE
            sets, points, scores = sets[significant], points[significant], scores[significant]

        order = np.lexsort((-scores, sets))
        sets, points, scores = sets[order], points[order], scores[order]
        drops = -np.diff(scores, prepend=scores[:1])
        places = np.cumsum(drops > TOLERANCE * np.maximum(1, np.abs(scores)))
        ranks = np.full(usable.shape, UNUSABLE, np.uint16)
        ranks[sets, points] = places - places[np.searchsorted(sets, sets)]
        return ranks
