"""The chance that a rewrite is right: one logistic regression for each kind of rewrite."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from idgen.rewriting.inputs import LINKS, Case
from idgen.rewriting.proposals import KINDS, PRONOUN

Parts = dict[str, dict[str, np.ndarray]]
# The first libraries stored one array, for pronouns alone, in this order.
_UNNAMED_INPUTS = (
    *(LINKS, "direct", "steps", "mixed pronouns", "spoken", "constant", "own link", "refers back"),
    *("source's likelihood", "sentences from anchor", "anchor's sentences from source", "text length"),
    *("source follows", "he or she", "they", "possessive", "subject", "source is a name"),
    *("source is a coordination", "source is bare", "source is a subject", "source is a modifier"),
    *("he or she, no sure person", "same gender", "number differs"),
)


@dataclass(frozen=True)
class Trust:
    weights: Mapping[str, Mapping[str, float]]  # by kind of rewrite, then by input

    def of(self, case: Case) -> float:
        """A kind that has no weights is trusted as far as its links are."""
        weights = self.weights.get(case.proposal.kind)
        if case.inputs.get("second choice") and "second choice" not in (weights or {}):
            return 0.0  # only weights that have met second choices can tell the good ones
        if weights is None:
            return case.links
        return float(expit(sum(weights.get(name, 0) * value for name, value in case.inputs.items())))

    def to_parts(self) -> Parts:
        return {
            f"rewriting {kind}": {name: np.array(weight) for name, weight in weights.items()}
            for kind, weights in self.weights.items()
        }

    @classmethod
    def from_parts(cls, parts: Parts) -> "Trust":
        if "rewriting" in parts:
            return cls(
                {PRONOUN: dict(zip(_UNNAMED_INPUTS, parts["rewriting"]["trust"].tolist(), strict=True))}
            )
        stored = {kind: parts[f"rewriting {kind}"] for kind in KINDS if f"rewriting {kind}" in parts}
        return cls({kind: {name: float(w) for name, w in part.items()} for kind, part in stored.items()})
