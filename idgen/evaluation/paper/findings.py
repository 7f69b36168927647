"""The folds' counts, added up into plain data."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

import numpy as np

from idgen.evaluation.paper.bench import BANDS
from idgen.evaluation.paper.printed import BASELINES, DESCENTS, FOCUS, PRINTED
from idgen.evaluation.paper.trial import Trial
from idgen.evaluation.scoring import STATISTICS, Figures
from idgen.metrics import Counts, paired_bootstrap, summarise
from idgen.metrics.counts import total


def findings_of(trials: Sequence[Trial], table: int) -> Figures:
    chains = {system: _joined(trial.chains[system] for trial in trials) for system in PRINTED[table]}
    systems = {
        system: summarise(chains[system])
        | {
            "r": [trial.r[system] for trial in trials],
            "paper": dict(zip(("precision", "recall", "f1"), printed, strict=True)),
        }
        for system, printed in PRINTED[table].items()
    }
    differences = {
        name: {
            system: {
                baseline: paired_bootstrap(chains[system], chains[baseline], statistic)._asdict()
                for baseline in BASELINES
            }
            for system in DESCENTS
        }
        for name, statistic in STATISTICS.items()
    }
    return {
        "systems": systems,
        "differences": differences,
        "long_tail": _long_tail(trials),
        "curves": _curves(trials),
    }


def _long_tail(trials: Sequence[Trial]) -> Figures:
    pairs = {system: _joined(trial.pairs[system] for trial in trials) for system in trials[0].pairs}
    changes = {both: np.sum([t.changes[both] for t in trials], axis=0).tolist() for both in trials[0].changes}
    bands = {}
    for row, band in enumerate(BANDS):
        f1 = partial(_pair_f1, band)
        bands[band] = {
            "pairs": changes[FOCUS, BASELINES[0]][row][0],
            "positives": int(total(pairs[FOCUS], ())[band].gold),
            "f1": {system: f1(counts) for system, counts in pairs.items()},
            "differences": {b: paired_bootstrap(pairs[FOCUS], pairs[b], f1)._asdict() for b in BASELINES},
            "errors": {
                system: {
                    b: dict(zip(("corrected", "introduced"), changes[system, b][row][1:], strict=True))
                    for b in BASELINES
                }
                for system in DESCENTS
            },
        }
    return {name: band for name, band in bands.items() if band["pairs"]}


def _curves(trials: Sequence[Trial]) -> Figures:
    curves: Figures = {}
    for point in trials[0].curves:
        varied, system, value = point
        scores = summarise(_joined(trial.curves[point] for trial in trials))
        points = curves.setdefault(varied, {}).setdefault(system, [])
        points.append({"value": value, "muc": scores["muc"], "conll": scores["conll"]})
    return curves


def _pair_f1(band: str, counts: list[Counts]) -> float:
    return total(counts, ())[band].scores()["f1"]


def _joined(folds: Iterable[list[Counts]]) -> list[Counts]:
    return list(chain.from_iterable(folds))
