"""The entity scorer's work on several short texts at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from idgen.linking.entity_options import entity_options
from idgen.linking.entity_scorer import EntityScorer
from idgen.linking.linkers import Grammar, Provisional
from idgen.pairs import Pairs
from idgen.pairs.scorer import Opinions
from idgen.pairs.stacking import rows_of, stacked, starts_of


class FirstPass(NamedTuple):
    """All that the entity scorer reads of one document."""

    pairs: Pairs
    opinions: Opinions
    provisional: Provisional
    grammar: Grammar | None


def entity_scores(scorer: EntityScorer, passes: Sequence[FirstPass]) -> list[np.ndarray]:
    """For each document, its pairs' scores by entity."""
    if not passes:
        return []
    whole = passes[0] if len(passes) == 1 else _stacked(passes)
    scores = scorer.scores(entity_options(*whole), whole.provisional.summed)
    return [scores[rows] for rows in rows_of([own.pairs for own in passes])]


def _stacked(passes: Sequence[FirstPass]) -> FirstPass:
    parts, opinions, provisionals, grammars = zip(*passes, strict=True)
    starts = starts_of(parts)

    def shifted(arrays: Sequence[np.ndarray], mentions: np.ndarray | int = 1) -> np.ndarray:
        """`mentions` is 1 for each column that holds mentions' numbers."""
        return np.concatenate([array + start * mentions for array, start in zip(arrays, starts, strict=True)])

    provisional = Provisional(*map(np.concatenate, zip(*provisionals, strict=True)))
    pair_and_test = np.array([1, 1, 0])
    return FirstPass(
        stacked(parts),
        replace(opinions[0], columns=list(np.concatenate([own.columns for own in opinions], axis=1))),
        provisional._replace(entity_of=shifted([own.entity_of for own in provisionals])),
        grammars[0]
        and replace(
            grammars[0],
            rules=shifted([own.rules for own in grammars], pair_and_test),
            bars=shifted([own.bars for own in grammars], pair_and_test),
        ),
    )
