"""The entity scorer. It divides one unit among the entities that an anaphor might join, and none.

It is linear, because it must learn from the few documents that no other learned part has seen.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from idgen.learning import softmax_with_none
from idgen.linking.entity_options import EntityOptions

ENTITY_PART = "entity scorer"


@dataclass(frozen=True)
class EntityScorer:
    weights: Mapping[str, np.ndarray]  # by input, for each kind of anaphor

    def odds(self, options: EntityOptions) -> np.ndarray:
        terms = (
            self.weights[name][options.kinds] * x for name, x in options.each_input() if name in self.weights
        )
        return sum(terms, np.zeros(len(options.kinds)))

    def scores(self, options: EntityOptions, settled_scores: np.ndarray) -> np.ndarray:
        """For each pair, its entity's share."""
        shares = softmax_with_none(self.odds(options), options.links.groups()[1])
        return np.where(options.of_pair >= 0, shares[options.of_pair], settled_scores)
