"""What a tuned encoder says of words: which are mentions, where those end, and which corefer.

`idgen.training.finetuning.heads` trains these same weights.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import erf

from idgen.learning.threads import one_thread

DISTANCES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)  # in words
EDGE_REACH = 48
INNER, MATCH, PAIR, EDGE = 384, 128, 128, 64
_BLOCK = 500  # words at once, so that a long text's temporaries stay small
_HOPELESS = -11.0  # rough log odds below which a pair gets no closer look


@dataclass(frozen=True, eq=False)
class TunedHeads:
    weights: Mapping[str, np.ndarray]  # float32

    @one_thread()
    def mention_odds(self, states: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        odds = np.empty(len(tokens), np.float32)
        for start in range(0, len(tokens), _BLOCK):
            inner = self._inner(self._normalised(states[tokens[start : start + _BLOCK]]), slice(INNER))
            odds[start : start + _BLOCK] = self._linear("mention", inner)[:, 0]
        return odds

    @one_thread()
    def link_odds(
        self, states: np.ndarray, words: Sequence[str], tokens: np.ndarray, a: np.ndarray, b: np.ndarray
    ) -> np.ndarray:
        """Against having no antecedent. `a` and `b` index `tokens`, whose lower-case `words` are given."""
        own, codes = self._normalised(states[tokens]), pair_codes(words, tokens, a, b)
        inner, alike = self._inner(own, slice(None)), own @ self.weights["alike.weight"].T
        query, match_b, pair_b, bias_b = _parts(self._linear("anaphor", inner[:, :INNER]), alike)
        key, match_a, pair_a, bias_a = _parts(self._linear("antecedent", inner[:, INNER:]), alike)
        odds = (query @ key.T)[b, a] * MATCH**-0.5
        odds += bias_b[b] + bias_a[a] + self.weights["codes"][codes, 0]
        rows = (odds > _HOPELESS).nonzero()[0]
        a, b = a[rows], b[rows]
        hidden = self._linear("match", match_b[b] * match_a[a])
        hidden += pair_b[b] + pair_a[a] + self.weights["codes"][codes[rows], 1:]
        odds[rows] += self._linear("output", np.maximum(hidden, 0))[:, 0]
        return odds

    @one_thread()
    def edge_odds(self, states: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """[token, side, distance]: the log probability of its mention's first (side 0) or last word."""
        queries = self._linear("edge_query", self._inner(self._normalised(states[tokens]), slice(None)))
        start, end = max(tokens.min() - EDGE_REACH, 0), min(tokens.max() + EDGE_REACH + 1, len(states))
        near = np.zeros((end - start + 2, states.shape[1]), np.float32)
        near[1:-1] = self._normalised(states[start:end])
        scores = np.empty((len(tokens), 2, EDGE_REACH), np.float32)
        for side, step in enumerate((-1, 1)):
            own = slice(side * EDGE, (side + 1) * EDGE)
            with_next = np.concatenate([near[1:-1], near[1 + step : len(near) - 1 + step]], axis=1)
            keys = self._linear("edge_key", with_next, own)
            places = tokens[:, None] - start + step * np.arange(EDGE_REACH)
            fits = (keys.take(places, 0, mode="clip") @ queries[:, own, None])[:, :, 0]
            fits = fits * EDGE**-0.5 + self.weights["edge_distance"][side] * 10
            scores[:, side] = np.where((places >= 0) & (places < len(keys)), fits, -1e4)
        scores -= scores.max(2, keepdims=True)
        return scores - np.log(np.exp(scores).sum(2, keepdims=True))

    def _normalised(self, states: np.ndarray) -> np.ndarray:
        return normalised(states * self.weights["scale"])

    def _inner(self, own: np.ndarray, units: slice) -> np.ndarray:
        inner = self._linear("inner", own, units) + self.weights["scheme"][0, units]
        return inner * (1 + erf(inner * np.float32(0.5**0.5))) / 2

    def _linear(self, name: str, value: np.ndarray, units: slice = slice(None)) -> np.ndarray:
        return value @ self.weights[f"{name}.weight"][units].T + self.weights[f"{name}.bias"][units]


def _parts(projected: np.ndarray, alike: np.ndarray) -> tuple[np.ndarray, ...]:
    """A mention's vectors for the rough score, for the closer look and for the pair, and its bias."""
    rough = np.concatenate([projected[:, :MATCH], alike], axis=1)
    close = np.concatenate([projected[:, MATCH : 2 * MATCH], alike], axis=1)
    return rough, close, projected[:, 2 * MATCH : 2 * MATCH + PAIR], projected[:, 2 * MATCH + PAIR]


def normalised(values: np.ndarray) -> np.ndarray:
    width = values.shape[-1]  # `mean` takes longer to call than a sentence takes to add up
    centred = values - np.add.reduce(values, -1, keepdims=True) / width
    return centred / np.sqrt(np.add.reduce(centred * centred, -1, keepdims=True) / width + 1e-5)


def pair_codes(words: Sequence[str], tokens: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For pairs of heads: their distance, and whether their words are equal (3), begin alike (1) or not."""
    ids: dict[str, int] = {}
    whole = np.array([ids.setdefault(word, len(ids)) for word in words])
    start = np.array([ids.setdefault(word[:4], len(ids)) for word in words])
    likeness = (start[a] == start[b]) + 2 * (whole[a] == whole[b])
    return 4 * np.searchsorted(DISTANCES, tokens[b] - tokens[a]) + likeness
