"""The network: it describes each item, then scores each option against choosing none."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from idgen.learning.choices import Choices
from idgen.learning.threads import one_thread

Weights = dict[str, np.ndarray]
_MATCH_WIDTH = 32
_BLOCK_ROWS = 768  # their temporaries stay in the processor's cache
_FEW_CODES = 1500  # up to here, making a sparse matrix takes longer than it saves
_SIGNAL_SCALE = np.float32(1 / 128)
_CODE_DROPOUT, _DENSE_DROPOUT, _STATE_DROPOUT = 0.2, 0.55, 0.3


class Ranker:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.weights = {name: array.astype(np.float32, copy=False) for name, array in weights.items()}
        self.offsets = weights["offsets"].astype(np.int32)

    @classmethod
    def untrained(
        cls, choices: Choices, vocabulary_size: int, code_sizes: Sequence[int], width: int, seed: int
    ) -> "Ranker":
        random = np.random.default_rng(seed)

        def matrix(rows: int, columns: int, inputs: int | None = None) -> np.ndarray:
            return random.normal(0, max(inputs or rows, 1) ** -0.5, (rows, columns))

        dense = choices.items.dense
        sample = dense[:: len(dense) // 5000 + 1].astype(np.float32)
        channels = 0 if choices.signals is None else choices.signals.shape[1]
        return cls(
            {
                "offsets": np.cumsum([0, *code_sizes])[:-1],
                "mean": sample.mean(0),
                "scale": 1 / (sample.std(0) + 0.1),
                "item_codes": matrix(vocabulary_size, width, 8 * choices.items.codes.shape[1]),
                "item_dense": matrix(dense.shape[1], width, 8 * dense.shape[1]),
                "option": matrix(width, width + _MATCH_WIDTH) / 2,
                "chooser": matrix(width, width + _MATCH_WIDTH) / 2,
                "pair_codes": matrix(sum(code_sizes), width, 2 * len(code_sizes)),
                "pair_dense": matrix(_MATCH_WIDTH + channels, width) / 2,
                "hidden": matrix(width, width // 2),
                "hidden_bias": np.zeros(width // 2),
                "output": matrix(width // 2, 1)[:, 0],
            }
        )

    def recoded(self, places: Sequence[Sequence[int | None]]) -> "Ranker":
        """For other pair codes: `places[feature][code]` is the code that it was trained as, if any."""
        codes = self.weights["pair_codes"]
        rows = [
            -1 if old is None else offset + old
            for offset, olds in zip(self.offsets, places, strict=True)
            for old in olds
        ]
        offsets = np.cumsum([0, *map(len, places)])[:-1]
        return Ranker(
            self.weights | {"offsets": offsets, "pair_codes": np.vstack([codes, codes[:1] * 0])[rows]}
        )

    def to_arrays(self) -> Weights:
        return {name: array.astype(np.float16) for name, array in self.weights.items()}

    @one_thread()
    def scores(self, choices: Choices, shown: np.ndarray | None = None) -> np.ndarray:
        """Log odds of each option against none. `shown` masks the pair codes, to see what each is worth."""
        w, width, items = self.weights, len(self.weights["option"]), choices.items
        dense = (items.dense - w["mean"]) * w["scale"]
        states = _summed_rows(w["item_codes"], items.codes) + dense @ w["item_dense"]
        np.maximum(states, 0, out=states)
        as_option, as_chooser = states @ w["option"], states.take(choices.choosers, 0) @ w["chooser"]
        owners = np.arange(len(as_chooser)).repeat(choices.sizes)
        scores = np.empty(len(owners), states.dtype)
        for start in range(0, len(scores), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            option, chooser = as_option.take(choices.options[rows], 0), as_chooser.take(owners[rows], 0)
            pair_dense = option[:, width:] * chooser[:, width:]
            if choices.signals is not None:
                pair_dense = np.hstack([pair_dense, choices.signals[rows] * _SIGNAL_SCALE])
            codes = choices.codes[rows] + self.offsets
            first = _summed_rows(w["pair_codes"], codes, None if shown is None else shown[rows])
            first += pair_dense @ w["pair_dense"]
            first += option[:, :width]
            first += chooser[:, :width]
            second = np.maximum(first, 0, out=first) @ w["hidden"] + w["hidden_bias"]
            scores[rows] = np.maximum(second, 0, out=second) @ w["output"]
        return scores

    def forward(
        self, choices: Choices, random: np.random.Generator | None
    ) -> tuple[np.ndarray, Callable[[np.ndarray], Weights]]:
        """For training: `scores` with dropout, and a function from their gradient to the weights'."""
        w, width = self.weights, len(self.weights["option"])

        def dropout(shape: tuple[int, ...], rate: float) -> np.ndarray:
            if random is None:
                return np.ones((), np.float32)
            return (random.integers(0, 256, shape, np.uint8) >= ceil(rate * 256)) * np.float32(1 / (1 - rate))

        items = choices.items
        item_codes = _one_hot(items.codes, len(w["item_codes"]), dropout(items.codes.shape, _CODE_DROPOUT))
        dense = items.dense.astype(np.float32)
        dense -= w["mean"]
        dense *= w["scale"]
        dense *= dropout(dense.shape, _DENSE_DROPOUT)
        states = item_codes @ w["item_codes"] + dense @ w["item_dense"]
        gate = (states > 0) * dropout(states.shape, _STATE_DROPOUT)
        states *= gate

        chooser_states = states[choices.choosers]
        option = (states @ w["option"])[choices.options]
        chooser = np.repeat(chooser_states @ w["chooser"], choices.sizes, axis=0)
        pair_dense = option[:, width:] * chooser[:, width:]
        if choices.signals is not None:
            pair_dense = np.hstack([pair_dense, choices.signals * _SIGNAL_SCALE])
        mask = dropout(choices.codes.shape, _CODE_DROPOUT / 3)
        pair_codes = _one_hot(choices.codes + self.offsets, len(w["pair_codes"]), mask)
        first = pair_codes @ w["pair_codes"]
        first += pair_dense @ w["pair_dense"]
        first += option[:, :width]
        first += chooser[:, :width]
        np.maximum(first, 0, out=first)
        second = np.maximum(first @ w["hidden"] + w["hidden_bias"], 0)

        def backward(d_scores: np.ndarray) -> Weights:
            d_second = d_scores[:, None] * w["output"] * (second > 0)
            d_first = d_second @ w["hidden"].T
            d_first *= first > 0
            d_match = d_first @ w["pair_dense"][:_MATCH_WIDTH].T
            owners = np.repeat(np.arange(len(choices.sizes)), choices.sizes)
            d_option = _sum_by(
                choices.options, np.hstack([d_first, d_match * chooser[:, width:]]), len(states)
            )
            d_chooser = _sum_by(owners, np.hstack([d_first, d_match * option[:, width:]]), len(choices.sizes))
            d_states = d_option @ w["option"].T
            d_states += _sum_by(choices.choosers, d_chooser @ w["chooser"].T, len(states))
            d_states *= gate
            return {
                "output": d_scores @ second,
                "hidden_bias": d_second.sum(0),
                "hidden": first.T @ d_second,
                "pair_dense": pair_dense.T @ d_first,
                "pair_codes": pair_codes.T @ d_first,
                "option": states.T @ d_option,
                "chooser": chooser_states.T @ d_chooser,
                "item_dense": dense.T @ d_states,
                "item_codes": item_codes.T @ d_states,
            }

        return second @ w["output"], backward


def _summed_rows(table: np.ndarray, codes: np.ndarray, shown: np.ndarray | None = None) -> np.ndarray:
    if shown is None and codes.size <= _FEW_CODES:
        return np.add.reduce(table.take(codes.T, 0))
    return _one_hot(codes, len(table), np.ones((), np.float32) if shown is None else shown) @ table


def _one_hot(codes: np.ndarray, size: int, values: np.ndarray) -> csr_array:
    rows, columns = codes.shape
    data = np.broadcast_to(values, codes.shape).astype(np.float32).ravel()
    pointers = np.arange(rows + 1, dtype=np.int32) * columns
    return csr_array((data, codes.astype(np.int32, copy=False).ravel(), pointers), (rows, size))


def _sum_by(targets: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.asarray(_one_hot(targets[:, None], size, np.ones((), np.float32)).T @ values)
