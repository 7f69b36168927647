"""Learning when a rewrite is right."""

from collections.abc import Iterable

import numpy as np

from idgen.config.schema import Settings
from idgen.engine import Instances
from idgen.linking.analysis import decide
from idgen.linking.questions import Questions
from idgen.pairs import Pairs
from idgen.resolution.model import make_descent
from idgen.rewriting.trust import fit_trust, proposals
from idgen.training.examples import Example, label_pairs


def train_rewriting(
    asked: Iterable[tuple[Example, Questions]], instances: Instances, settings: Settings
) -> dict[str, dict[str, np.ndarray]]:
    """A library's parts for rewriting, from training documents whose questions were scored out of fold."""
    descent, found, right = make_descent(instances, settings), [], []
    for example, questions in asked:
        if own := list(proposals(decide(questions, descent.shares(questions.codes), settings))):
            pronouns, sources = np.array([proposal[:2] for proposal in own]).T
            right += label_pairs(example, Pairs(questions.pairs.table, sources, pronouns))[0].tolist()
            found += own
    weights = fit_trust(found, right)
    return {} if weights is None else {"rewriting": {"trust": weights}}
