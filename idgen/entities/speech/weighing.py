"""Weighing all turns together: a conditional random field in which each sees the two before it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from idgen.entities.speech.cues import Evidence
from idgen.entities.speech.stage import NOBODY

_SUREST = 0.999


class Beliefs(NamedTuple):
    """Any leading axes are those of the scores."""

    options: np.ndarray  # [turn, option] probabilities
    last: np.ndarray  # [turn] that the speaker is the last turn's
    before_last: np.ndarray
    log_total: np.ndarray


class Weights(NamedTuple):
    cues: dict[str, float]
    calibration: Sequence[float]  # a slope and an intercept, in log odds


def likeliest(evidence: Evidence, weights: Weights) -> tuple[np.ndarray, np.ndarray]:
    """Each turn's best option that is somebody, and the confidence in it: 0 if there is none."""
    vector = np.array(list(weights.cues.values()))
    chances = weigh(evidence, vector, option_scores(evidence, vector)).options * (evidence.options > NOBODY)
    best = chances.max(1)
    return chances.argmax(1), calibrated(best, weights.calibration) * (best > 0)


def calibrated(chances: np.ndarray, calibration: Sequence[float]) -> np.ndarray:
    """The field takes the chains on trust, and so is too sure by itself."""
    slope, intercept = calibration
    chances = chances.clip(1 - _SUREST, _SUREST)
    return 1 / (1 + np.exp(-intercept) * (1 / chances - 1) ** slope)


def option_scores(evidence: Evidence, weights: np.ndarray) -> np.ndarray:
    return np.where(evidence.options >= NOBODY, evidence.cues @ weights.astype(np.float32), -np.inf)


def weigh(evidence: Evidence, weights: np.ndarray, scores: np.ndarray) -> Beliefs:
    """Forward and backward over pairs of neighbouring speakers. `scores` is [..., turn, option]."""
    is_last, is_before_last = _same(evidence.options, 1), _same(evidence.options, 2)
    own = np.exp(scores.astype(float))[..., None, :]
    steps = np.moveaxis(np.exp((evidence.last @ weights)[:, None, None] * is_last) * own, -3, 0)
    skips = np.exp((evidence.before_last @ weights)[:, None, None] * is_before_last)
    forward, backward = np.zeros((len(steps) + 1, *steps.shape[1:])), np.ones(steps.shape)
    forward[0, ..., 0, 0] = 1
    totals = np.empty((*steps.shape[:-2], 1, 1))
    for turn, (step, skip) in enumerate(zip(steps, skips, strict=True)):
        reached = (forward[turn].mT @ skip) * step
        totals[turn] = reached.sum((-1, -2), keepdims=True)
        forward[turn + 1] = reached / totals[turn]
    steps = steps / totals
    for turn in range(len(steps) - 1, 0, -1):
        backward[turn - 1] = skips[turn] @ (steps[turn] * backward[turn]).mT
    earlier, later, ahead = (
        np.moveaxis(a, 0, -3) for a in (forward[:-1], forward[1:] * backward, steps * backward)
    )
    return Beliefs(
        later.sum(-2),
        (later * is_last).sum((-1, -2)),
        ((earlier.mT @ (skips * is_before_last)) * ahead).sum((-1, -2)),
        np.log(totals).sum((0, -1, -2)),
    )


def _same(options: np.ndarray, distance: int) -> np.ndarray:
    """[turn, option of the turn so far before it, option]."""
    earlier = np.roll(options, distance, axis=0)
    earlier[:distance] = NOBODY
    return (earlier[:, :, None] == options[:, None, :]) & (options > NOBODY)[:, None, :]
