"""What a tuned encoder says of words: which are mentions, where those end, and which corefer.

`idgen.training.finetuning.heads` trains these same weights.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import erf, log_softmax

from idgen.learning.threads import one_thread

DISTANCES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)  # in words
EDGE_REACH = 48
INNER, MATCH, PAIR, EDGE = 384, 128, 128, 64
_HOPELESS = -11.0  # rough log odds below which a pair gets no closer look


@dataclass(frozen=True, eq=False)
class TunedHeads:
    weights: Mapping[str, np.ndarray]  # float32

    @one_thread()
    def mention_odds(self, states: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        return self._linear("mention", self._inner(self._normalised(states[tokens]), slice(INNER)))[:, 0]

    @one_thread()
    def link_odds(
        self, states: np.ndarray, words: Sequence[str], tokens: np.ndarray, a: np.ndarray, b: np.ndarray
    ) -> np.ndarray:
        """Against having no antecedent. `a` and `b` index `tokens`, whose lower-case `words` are given."""
        own, codes = self._normalised(states[tokens]), pair_codes(words, tokens, a, b)
        inner, alike = self._inner(own, slice(None)), own @ self.weights["alike.weight"].T
        edges = [MATCH, 2 * MATCH, 2 * MATCH + PAIR]
        query, match_b, pair_b, bias_b = np.split(self._linear("anaphor", inner[:, :INNER]), edges, 1)
        key, match_a, pair_a, bias_a = np.split(self._linear("antecedent", inner[:, INNER:]), edges, 1)
        odds = (np.hstack([query, alike]) @ np.hstack([key, alike]).T)[b, a] * MATCH**-0.5
        odds += bias_b[b, 0] + bias_a[a, 0] + self.weights["codes"][codes, 0]
        rows = np.flatnonzero(odds > _HOPELESS)
        a, b = a[rows], b[rows]
        hidden = self._linear("match", np.hstack([match_b, alike])[b] * np.hstack([match_a, alike])[a])
        hidden += pair_b[b] + pair_a[a] + self.weights["codes"][codes[rows], 1:]
        odds[rows] += self._linear("output", np.maximum(hidden, 0))[:, 0]
        return odds

    @one_thread()
    def edge_odds(self, states: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """[token, side, distance]: the log probability of its mention's first (side 0) or last word."""
        queries = self._linear("edge_query", self._inner(self._normalised(states[tokens]), slice(None)))
        start, end = max(tokens.min() - EDGE_REACH, 0), min(tokens.max() + EDGE_REACH + 1, len(states))
        near, sides = np.pad(self._normalised(states[start:end]), ((1, 1), (0, 0))), []
        for side, step in enumerate((-1, 1)):
            own = slice(side * EDGE, (side + 1) * EDGE)
            keys = self._linear(
                "edge_key", np.hstack([near[1:-1], near[1 + step : len(near) - 1 + step]]), own
            )
            places = tokens[:, None] - start + step * np.arange(EDGE_REACH)
            scores = np.einsum("td,tkd->tk", queries[:, own], keys[places.clip(0, len(keys) - 1)])
            scores = scores * EDGE**-0.5 + self.weights["edge_distance"][side] * 10
            sides.append(log_softmax(np.where((places >= 0) & (places < len(keys)), scores, -1e4), axis=1))
        return np.stack(sides, axis=1)

    def _normalised(self, states: np.ndarray) -> np.ndarray:
        return normalised(states * self.weights["scale"])

    def _inner(self, own: np.ndarray, units: slice) -> np.ndarray:
        inner = self._linear("inner", own, units) + self.weights["scheme"][0, units]
        return inner * (1 + erf(inner * np.float32(0.5**0.5))) / 2

    def _linear(self, name: str, value: np.ndarray, units: slice = slice(None)) -> np.ndarray:
        return value @ self.weights[f"{name}.weight"][units].T + self.weights[f"{name}.bias"][units]


def normalised(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean(-1, keepdims=True)
    return centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-5)


def pair_codes(words: Sequence[str], tokens: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For pairs of heads: their distance, and whether their words are equal (3), begin alike (1) or not."""
    whole, start = (np.unique(keys, return_inverse=True)[1] for keys in (words, [word[:4] for word in words]))
    likeness = (start[a] == start[b]) + 2 * (whole[a] == whole[b])
    return 4 * np.searchsorted(DISTANCES, tokens[b] - tokens[a]) + likeness
