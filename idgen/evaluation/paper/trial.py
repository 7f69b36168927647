"""Everything that is measured on one fold."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from idgen.config.schema import Settings
from idgen.engine import Instances
from idgen.evaluation.paper.bench import Bench
from idgen.evaluation.paper.classifiers import fitter
from idgen.evaluation.paper.printed import BASELINES, DESCENTS, FOCUS
from idgen.evaluation.scoring import Policy
from idgen.evaluation.splits import Split
from idgen.evaluation.workers import Readings
from idgen.metrics import Counts
from idgen.resolution.model import Model
from idgen.training.building import build
from idgen.training.tuning import tune_r

_R_VALUES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
_MIN_SUPPORTS = (1, 4, 16, 32, 64, 256, 1024, 4096)
_TRAINING_SHARES = (1 / 32, 1 / 8, 1 / 2, 1)

Point = tuple[str, str, float]  # what is varied, for which system, and its value


@dataclass(frozen=True)
class Trial:
    """Each list has one entry for each test document."""

    fingerprint: str
    r: dict[str, float]
    chains: dict[str, list[Counts]]
    pairs: dict[str, list[Counts]]
    changes: dict[tuple[str, str], np.ndarray]  # by criterion and baseline
    curves: dict[Point, list[Counts]]


def run_trial(settings: Settings, policy: Policy, split: Split, readings: Readings) -> Trial:
    built = build(split.train, [readings[document] for document in split.training_documents], settings)
    model, instances = Model(built.library, built.settings), built.library.instances
    bench = Bench(model, split.test, [readings[document] for document in split.test], policy)

    fits = {system: fitter(system, settings) for system in (*BASELINES, *DESCENTS)}
    r = {system: tune_r(instances, built.held_out, fit, settings) for system, fit in fits.items()}
    shares = {system: bench.answer(fit(instances)) for system, fit in fits.items()}
    accepted = {system: bench.accepted(shares[system], r[system]) for system in fits}

    curves: dict[Point, list[Counts]] = {}
    for value in _R_VALUES:
        curves["r", FOCUS, value] = bench.chain_counts(shares[FOCUS], value)
    for support in _MIN_SUPPORTS:
        answers = bench.answer(fitter(FOCUS, settings, support)(instances))
        curves["min_support", FOCUS, support] = bench.chain_counts(answers, r[FOCUS])
    for system, share in product((*BASELINES, FOCUS), _TRAINING_SHARES):
        answers = (
            shares[system]
            if share == 1
            else bench.answer(fits[system](_some(instances, share, settings.seed)))
        )
        curves["training_share", system, share] = bench.chain_counts(answers, r[system])

    return Trial(
        built.library.fingerprint,
        r,
        {system: bench.chain_counts(shares[system], r[system]) for system in fits},
        {system: bench.pair_counts(accepted[system]) for system in fits},
        {(a, b): bench.changes(accepted[a], accepted[b]) for a, b in product(DESCENTS, BASELINES)},
        curves,
    )


def _some(instances: Instances, share: float, seed: int) -> Instances:
    """The instances of a share of the documents. A larger share holds every smaller one."""
    documents = np.random.default_rng(seed).permutation(np.unique(instances.documents))
    return instances.select(np.isin(instances.documents, documents[: max(1, round(share * len(documents)))]))
