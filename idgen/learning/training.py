"""Fitting a ranker: it should give its probability to any of the right options, or to none."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from idgen.learning.choices import Choices, ranges, softmax_with_none
from idgen.learning.ranker import Ranker, Weights
from idgen.learning.threads import one_thread

_RUN, _RUNS_IN_BATCH = 16, 8  # neighbours share items, so a batch is a few runs of them
_MIN_STEPS = 150
_RATE, _DECAY = 0.004, 0.3
_ADAPTING_RATE, _MIN_ADAPTING_STEPS = 0.0025, 40
_MOST_ADAPTING_EPOCHS = 12  # more would only memorise a few sentences
_EASY, _EASY_SHARE = 0.004, 0.15  # options already seen to be this unlikely are only sampled


def train_ranker(
    ranker: Ranker, choices: Choices, right: np.ndarray, groups: np.ndarray, epochs: int, seed: int
) -> Ranker:
    """Train on the choosers in `groups`; `right` marks rows. The result is rounded as it will be stored."""
    enough = _epochs_for(_MIN_STEPS, groups)
    return _fit(ranker, choices, right, groups, max(epochs, enough), seed, _RATE, _DECAY)


def adapt_ranker(
    ranker: Ranker, choices: Choices, right: np.ndarray, groups: np.ndarray, epochs: int, seed: int
) -> Ranker:
    """A copy of a trained ranker, trained further."""
    copy = Ranker({name: array.copy() for name, array in ranker.weights.items()})
    enough = min(_epochs_for(_MIN_ADAPTING_STEPS, groups), _MOST_ADAPTING_EPOCHS)
    return _fit(copy, choices, right, groups, max(epochs, enough), seed, _ADAPTING_RATE, 0)


def _epochs_for(steps: int, groups: np.ndarray) -> int:
    return steps // (ceil(len(groups) / _RUN) // _RUNS_IN_BATCH + 1)


@one_thread()
def _fit(
    ranker: Ranker,
    choices: Choices,
    right: np.ndarray,
    groups: np.ndarray,
    epochs: int,
    seed: int,
    top_rate: float,
    decay: float,
) -> Ranker:
    random = np.random.default_rng(seed)
    starts = np.cumsum(choices.sizes) - choices.sizes
    last_seen = np.ones(len(right), np.float32)
    batches = list(_batches(groups, epochs, random))
    optimiser = _Adam(ranker.weights, decay)
    for step, chosen in enumerate(batches):
        sizes = choices.sizes[chosen]
        rows, firsts = ranges(starts[chosen], sizes), np.cumsum(sizes) - sizes
        always = right[rows] | (last_seen[rows] > _EASY)
        always[firsts] = True
        kept = always | (random.random(len(rows)) < _EASY_SHARE)
        rows, sizes = rows[kept], np.add.reduceat(kept, firsts)
        correction = np.where(always[kept], 0, -np.log(_EASY_SHARE)).astype(np.float32)

        scores, backward = ranker.forward(choices.select(chosen, sizes, rows), random)
        predicted = softmax_with_none(scores + correction, sizes)
        has_right = np.logical_or.reduceat(right[rows], np.cumsum(sizes) - sizes)
        wanted = softmax_with_none(np.where(right[rows], scores, -1e4), sizes, np.where(has_right, -1e4, 0))
        last_seen[rows] = predicted * np.exp(-correction)
        progress = (step + 1) / len(batches)
        rate = top_rate * min(progress / 0.05, 1.02 - progress)
        optimiser.step(backward(((predicted - wanted) / len(chosen)).astype(np.float32)), rate)
    return Ranker(ranker.to_arrays())


def _batches(groups: np.ndarray, epochs: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    runs = [groups[start : start + _RUN] for start in range(0, len(groups), _RUN)]
    for _ in range(epochs):
        order = random.permutation(len(runs))
        for start in range(0, len(runs), _RUNS_IN_BATCH):
            yield np.concatenate([runs[i] for i in order[start : start + _RUNS_IN_BATCH]])


class _Adam:
    def __init__(self, weights: Weights, decay: float) -> None:
        self.weights, self.decay, self.steps = weights, decay, 0
        self.mean = {name: np.zeros_like(array) for name, array in weights.items()}
        self.square = {name: np.zeros_like(array) for name, array in weights.items()}

    def step(self, gradients: Weights, rate: float) -> None:
        self.steps += 1
        unbiased = rate * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, gradient in gradients.items():
            weight, mean, square = self.weights[name], self.mean[name], self.square[name]
            gradient += 1e-12  # keeps unused rows out of the slow subnormal range
            mean *= 0.9
            mean += 0.1 * gradient
            square *= 0.99
            square += 0.01 * gradient * gradient
            weight *= 1 - rate * self.decay
            weight -= unbiased * mean / (np.sqrt(square) + 3e-5)
