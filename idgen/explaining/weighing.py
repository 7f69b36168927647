"""What the networks made of a document's pairs, taken apart."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from idgen.explaining.plain_words import Anaphor, input_sentence, point_sentence
from idgen.explaining.records import Influence, LearnedScore
from idgen.linking.entity_options import EntityOptions, entity_options
from idgen.linking.questions import Questioner, Questions
from idgen.pairs import Pairs, candidates_of, encode
from idgen.resolution.precedents import ScorerView
from idgen.resolution.probing import pair_keys, pairs_from_keys

_INFLUENCES = 5


class Weighed(NamedTuple):
    """One pair in the pair scorer."""

    influences: list[tuple[str, float]]  # each point, and the log odds that the score loses without it
    vector: np.ndarray


class Scales:
    def __init__(self, questioner: Questioner, questions: Questions) -> None:
        assert questioner.scorer
        self._questioner, self._questions, self._scorer = questioner, questions, questioner.scorer
        self._weights = questioner.entity_scorer.weights if questioner.entity_scorer else {}
        self._points = [[f"{f.name}: {value}" for value in f.values] for f in self._scorer.pair_features]

    @cached_property
    def view(self) -> ScorerView:
        return ScorerView(self._scorer, self._questions.pairs.table)

    def weigh(self, wanted: Pairs) -> Iterator[Weighed]:
        """Each pair is scored once without each of its points, and once whole."""
        pairs, count = self._described(wanted), len(self._points)
        choices = self.view.choices(pairs.take(np.arange(len(pairs)).repeat(count + 1)))
        shown = np.tile(1 - np.eye(count + 1, count, dtype=np.float32), (len(pairs), 1))
        odds = np.mean([ranker.scores(choices, shown) for ranker in self._scorer.rankers], axis=0)
        odds = odds.reshape(len(pairs), -1)
        vectors = self.view.vectors(pairs)
        codes, losses = choices.codes[:: count + 1].tolist(), (odds[:, -1:] - odds[:, :-1]).tolist()
        for own_codes, own_losses, vector in zip(codes, losses, vectors, strict=True):
            points = map(list.__getitem__, self._points, own_codes)
            yield Weighed(list(zip(points, own_losses, strict=True)), vector)

    def learned_score(self, row: int | None, pair: float, weighed: Weighed) -> LearnedScore:
        """`row` is the pair's place among the resolver's questions, if it was one of them."""
        influences = _weightiest(weighed.influences, _INFLUENCES)
        if row is None:
            return LearnedScore(pair, pair, influences)
        chain, (inputs, kind) = float(self._questions.chain_scores[row]), self._inputs(row)
        # `entity_options` doubles these shares.
        scorer, encoder = (
            inputs[name] / 2 if name in inputs else None for name in ("scorer: share", "encoder: share")
        )
        terms = _weightiest([(name, weight) for name, _, weight in self._terms(inputs, kind)])
        return LearnedScore(pair, chain, influences, scorer, encoder, terms)

    def sentences(
        self, row: int | None, weighed: Weighed, anaphor: Anaphor
    ) -> Iterator[tuple[str | None, float]]:
        """Facts of the pair and of the entity. The first count as much as the pair scorer's odds do."""
        inputs, kind = ({}, 0) if row is None else self._inputs(row)
        trust = float(self._weights["scorer: odds"][kind]) if inputs else 1.0
        for point, weight in weighed.influences:
            yield point_sentence(point, anaphor), trust * weight
        for name, value, weight in self._terms(inputs, kind):
            yield input_sentence(name, value, anaphor), weight

    def _described(self, wanted: Pairs) -> Pairs:
        """With the scorer's features, some of which count an anaphor's other candidates."""
        rivals = candidates_of(wanted.table, np.unique(wanted.b), self._questioner.settings.pairs.window)
        keys = np.union1d(pair_keys(rivals), pair_keys(wanted))
        pairs = pairs_from_keys(wanted.table, keys)
        encode(pairs, self._scorer.pair_features)
        return pairs.take(np.searchsorted(keys, pair_keys(wanted)))

    def _terms(self, inputs: dict[str, float], kind: int) -> Iterator[tuple[str, float, float]]:
        for name, value in inputs.items():
            if value and name in self._weights:
                yield name, value, value * float(self._weights[name][kind])

    def _inputs(self, row: int) -> tuple[dict[str, float], int]:
        """The entity scorer's, and the kind of anaphor. It has none for a pair that a constraint settled."""
        options = self._options
        if options is None or (option := options.of_pair[row]) < 0:
            return {}, 0
        values = self._input_table[option].tolist()
        return dict(zip(options.inputs, values, strict=True)), int(options.kinds[option])

    @cached_property
    def _options(self) -> EntityOptions | None:
        asked = self._questions
        first_pass = asked.provisional
        if not self._weights or not first_pass or first_pass.settled.all():
            return None
        return entity_options(asked.pairs, asked.opinions, first_pass, asked.grammar)

    @cached_property
    def _input_table(self) -> np.ndarray:
        assert self._options
        return np.stack(list(self._options.inputs.values()), axis=1, dtype=np.float32)


def _weightiest(facts: list[tuple[str, float]], count: int | None = None) -> tuple[Influence, ...]:
    return tuple(Influence(*fact) for fact in sorted(facts, key=lambda fact: -abs(fact[1]))[:count])
