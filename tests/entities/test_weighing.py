import json
from itertools import product

import numpy as np

from idgen.entities.speakers import WEIGHTS_FILE
from idgen.entities.speech.cues import Evidence
from idgen.entities.speech.stage import NOBODY
from idgen.entities.speech.weighing import Weights, option_scores, weigh
from idgen.training.speakers import EXPECTED, Example, calibrate, fit, judged


def random_evidence(turns, cues):
    random = np.random.default_rng(0)
    options = np.array([[NOBODY, *random.permutation(3)[:2]] for _ in range(turns)])
    return Evidence(options, random.normal(size=(turns, 3, cues)), *random.normal(size=(2, turns, cues)))


def test_beliefs_equal_a_sum_over_every_path():
    evidence, weights = random_evidence(5, 2), np.array([0.5, -1.0])
    scores = option_scores(evidence, weights)
    options, repeats = np.zeros((5, 3)), np.zeros((2, 5))
    for path in product(range(3), repeat=5):
        who = evidence.options[range(5), path]
        same = np.array([[t >= d and who[t] == who[t - d] != NOBODY for t in range(5)] for d in (1, 2)])
        linked = (same[0] @ evidence.last + same[1] @ evidence.before_last) @ weights
        odds = np.exp(scores[range(5), path].sum() + linked)
        options[range(5), path] += odds
        repeats += odds * same
    beliefs, total = weigh(evidence, weights, scores), options[0].sum()
    assert np.allclose(beliefs.options, options / total)
    assert np.allclose([beliefs.last, beliefs.before_last], repeats / total)
    assert np.isclose(beliefs.log_total, np.log(total))


def test_fitting_finds_the_cue_that_tells():
    evidence = random_evidence(60, len(EXPECTED))
    evidence = Evidence(evidence.options, evidence.cues, 0 * evidence.last, 0 * evidence.last)
    evidence.cues[:, :, 1:] = 0
    evidence.cues[:, 0] = 0
    is_right = np.eye(3, dtype=bool)[evidence.cues[:, 1:, 0].argmax(1) + 1]
    example = Example(evidence, is_right, np.ones(60, bool), np.ones(60, int))
    assert not judged(example, Weights(EXPECTED, (1, 0)))[0].all()
    assert judged(example, Weights(fit(example), (1, 0)))[0].all()


def test_calibration_brings_confidence_down_to_accuracy():
    evidence = random_evidence(200, len(EXPECTED))
    is_right = np.eye(3, dtype=bool)[np.arange(200) % 2 + 1]
    example = Example(evidence, is_right, np.ones(200, bool), np.ones(200, int))
    is_right, confidence = judged(example, calibrate(EXPECTED, example))
    assert abs(confidence.mean() - is_right.mean()) < 0.03
    assert judged(example, Weights(EXPECTED, (1, 0)))[1].mean() > is_right.mean() + 0.1


def test_every_cue_has_a_packaged_weight():
    assert list(json.loads(WEIGHTS_FILE.read_bytes())["cues"]) == list(EXPECTED)
