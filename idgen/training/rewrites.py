"""Learning when a rewrite is right."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from idgen.config.schema import Settings
from idgen.engine import Instances
from idgen.linking.analysis import Analysis, decide
from idgen.linking.questions import Questions
from idgen.pairs import Pairs
from idgen.resolution.model import make_descent
from idgen.rewriting.inputs import LINKS, LOWERING, RAISING, Case, cases
from idgen.rewriting.proposals import KINDS, SHORT_NAME, referents
from idgen.rewriting.support import Support
from idgen.rewriting.trust import Parts, Trust
from idgen.training.examples import Example, label_pairs

_ENOUGH_TO_FIT = 20  # the weight of the right rewrites, and of the wrong ones
_PENALTY, _CONSTANT_PENALTY = 12.0, 0.5
_PRIOR_WEIGHT_OF_LINKS = 0.5


class Labelled(NamedTuple):
    case: Case
    is_right: bool
    weight: float  # one entity's rewrites are right or wrong together, so each counts for less


def train_rewriting(
    asked: Iterable[tuple[Example, Questions]],
    instances: Instances,
    settings: Settings,
    start: Trust | None = None,
) -> Parts:
    """A library's parts for rewriting, from training documents whose questions were scored out of fold.

    With `start`, they only adjust another library's.
    """
    descent, labelled = make_descent(instances, settings), []
    for example, questions in asked:
        labelled += labelled_cases(example, decide(questions, descent.shares(questions.codes), settings))
    return fit_trust(labelled, start).to_parts()


def labelled_cases(example: Example, analysis: Analysis) -> list[Labelled]:
    """The rewrites whose rightness the labels settle.

    Gold chains of one entity often split, so any mention in the source's words may make a rewrite right.
    """
    table, found = analysis.table, list(cases(Support(analysis, referents(analysis)), KINDS))
    alike = defaultdict(list)
    for mention, phrase in enumerate(table.phrases):
        alike[phrase.core, phrase.gender].append(mention)
    rows = []
    for number, (referent, (kind, mention, source, _), _, _) in enumerate(found):
        others = alike[table.phrases[source].core, table.phrases[source].gender]
        if kind != SHORT_NAME and referent.name:
            others = others + referent.anchors
        rows += [(number, other, mention) for other in others if other != mention]
    if not rows:
        return []
    numbers, sources, mentions = np.array(rows).T
    labels, known = label_pairs(example, Pairs(table, sources, mentions))
    right = set(numbers[labels & known].tolist())
    keys = {n: (found[n].proposal.kind, found[n].referent) for n in numbers[known].tolist()}
    sizes = Counter(keys.values())
    return [Labelled(found[number], number in right, sizes[key] ** -0.5) for number, key in keys.items()]


def fit_trust(labelled: Sequence[Labelled], start: Trust | None = None) -> Trust:
    """A kind with too few right or wrong rewrites keeps the weights of `start`, or gets none."""
    weights = dict(start.weights) if start else {}
    for kind in KINDS:
        own = [example for example in labelled if example.case.proposal.kind == kind]
        if min(sum(e.weight for e in own if e.is_right == side) for side in (True, False)) >= _ENOUGH_TO_FIT:
            weights[kind] = _regression(own, weights.get(kind))
    return Trust(weights)


def _regression(labelled: Sequence[Labelled], start: Mapping[str, float] | None) -> dict[str, float]:
    """Logistic, with a penalty that pulls toward `start`, or else toward judging by the links alone."""
    names = list(start or labelled[0].case.inputs)
    inputs = np.array([[example.case.inputs.get(name, 0) for name in names] for example in labelled], float)
    right, counts = np.array([(example.is_right, example.weight) for example in labelled]).T
    prior = np.array([(start or {LINKS: _PRIOR_WEIGHT_OF_LINKS}).get(name, 0) for name in names])
    penalty = np.array([_CONSTANT_PENALTY if name == "constant" else _PENALTY for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, pull = inputs @ weights, penalty * (weights - prior)
        value = counts @ (np.logaddexp(0, odds) - right * odds) + pull @ (weights - prior) / 2
        return value, inputs.T @ (counts * (expit(odds) - right)) + pull

    bounds = [(0 if name in RAISING else None, 0 if name in LOWERING else None) for name in names]
    weights = minimize(loss, prior, jac=True, bounds=bounds).x
    return dict(zip(names, weights.round(4).tolist(), strict=True))
