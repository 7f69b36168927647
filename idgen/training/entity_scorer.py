"""Fitting the entity scorer, on documents that the pair scorer and the encoder did not train on."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from idgen.learning import softmax_with_none
from idgen.learning.threads import one_thread
from idgen.linking.entity_options import KINDS, EntityOptions, entity_options
from idgen.linking.entity_scorer import EntityScorer
from idgen.linking.linkers import Bindings, chain_scores
from idgen.linking.questions import ScoredPairs
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.training.examples import SCHEMES, Example, label_pairs

_SHARED_PENALTY, _KIND_PENALTY = 3.0, 15.0
_OTHER_SCHEME_WEIGHT = 0.6
_ENOUGH_ANAPHORS = 1000


@one_thread()
def fit_entity_scorer(
    scored: Sequence[tuple[Example, ScoredPairs]], start: EntityScorer | None = None
) -> EntityScorer | None:
    """Each kind of anaphor departs a little from shared weights, and those from `start`'s.

    With too little to learn from, the result is `start`.
    """
    labelled = []
    for example, found in scored:
        provisional = chain_scores(found.pairs, found.opinions.scores, found.grammar, Bindings())
        if not provisional.settled.all():
            labelled.append(
                (example, entity_options(found.pairs, found.opinions, provisional, found.grammar))
            )
    names = sorted(
        {name for _, options in labelled for name in options.inputs}.union(start.weights if start else ())
    )
    parts = [_rows(example, options, names) for example, options in labelled]
    if sum(len(sizes) for *_, sizes, _ in parts) < (1 if start else _ENOUGH_ANAPHORS):
        return start
    inputs, kinds, right, sizes, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
    starts, by_kind = np.cumsum(sizes) - sizes, kinds[:, None] == np.arange(len(KINDS))
    nothing = np.where(np.logical_or.reduceat(right, starts), -1e4, 0)
    judges = np.array([name.endswith(": odds") for name in names] + [False] * (len(SCHEMES) - 1))
    prior = np.outer(judges / judges.sum(), np.ones(len(KINDS)))  # with no evidence, the judges' mean
    if start:
        prior[: len(names)] = [start.weights.get(name, np.zeros(len(KINDS))) for name in names]
    penalties = np.array([_SHARED_PENALTY, *[_KIND_PENALTY] * len(KINDS)])

    def table_of(flat: np.ndarray) -> np.ndarray:
        changes = flat.reshape(len(prior), -1)
        return prior + changes[:, :1] + changes[:, 1:]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        odds = (inputs @ table_of(flat))[np.arange(len(kinds)), kinds]
        predicted = softmax_with_none(odds, sizes)
        wanted = softmax_with_none(np.where(right, odds, -1e4), sizes, nothing)
        chance = np.where(
            nothing < 0, np.add.reduceat(predicted * right, starts), 1 - np.add.reduceat(predicted, starts)
        )
        slopes = inputs.T @ (((predicted - wanted) * np.repeat(weights, sizes))[:, None] * by_kind)
        changes = flat.reshape(len(prior), -1)
        value = -weights @ np.log(chance.clip(min=1e-12)) + (penalties * changes**2).sum() / 2
        return value, (np.c_[slopes.sum(1), slopes] + penalties * changes).ravel()

    found = minimize(
        loss, np.zeros(len(prior) * len(penalties)), jac=True, method="L-BFGS-B", options={"maxiter": 200}
    )
    return EntityScorer(dict(zip(names, table_of(found.x).round(4), strict=False)))


def _rows(example: Example, options: EntityOptions, names: Sequence[str]) -> tuple[np.ndarray, ...]:
    """Inputs, kinds and labels by option; sizes and weights by anaphor. Other schemes have a bias each."""
    right, known = label_pairs(example, options.links)
    columns = [options.inputs.get(name, np.zeros(len(right))) for name in names]
    columns += [np.full(len(right), 3.0 * (example.scheme == scheme)) for scheme in SCHEMES[1:]]
    sizes = options.links.take_plain(np.flatnonzero(known)).groups()[1]
    weights = np.full(len(sizes), 1 if example.scheme == MAIN_SCHEME else _OTHER_SCHEME_WEIGHT)
    return np.stack(columns, axis=1)[known], options.kinds[known], right[known], sizes, weights
