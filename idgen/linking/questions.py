"""A document's candidate pairs as queries for the library, with the constraints on them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from idgen.config.schema import Settings
from idgen.linking.entity_scorer import EntityScorer
from idgen.linking.linkers import Bindings, Grammar, Provisional, chain_scores
from idgen.linking.stacking import FirstPass, entity_scores
from idgen.mentions.table import MentionTable
from idgen.pairs import Feature, Pairs, candidate_blocks, encode, features_named
from idgen.pairs.candidates import BLOCK_PAIRS
from idgen.pairs.grammar import BARS, RULES, holds, matches
from idgen.pairs.scorer import BAND_FEATURE, BANDS, MAIN_SCHEME, Opinions, PairScorer, band_of
from idgen.pairs.stacking import hand_back, stacked

Keep = Callable[[Pairs, np.ndarray], np.ndarray]
_RULED_PAIRS, _BARRED_PAIRS = 4, 40  # kept for each anaphor and constraint


@dataclass(frozen=True, eq=False)
class ScoredPairs:
    """The pairs worth a descent, with their points. Without a learned scorer, the scores are all zero."""

    pairs: Pairs
    codes: np.ndarray
    opinions: Opinions
    grammar: Grammar | None


@dataclass(frozen=True, eq=False)
class Questions:
    """Scored pairs as queries for the descent, which a learned score's band now leads."""

    pairs: Pairs
    codes: np.ndarray
    scores: np.ndarray
    opinions: Opinions
    chain_scores: np.ndarray  # the entity scorer's, where the library has one
    overruled: np.ndarray
    grammar: Grammar | None
    provisional: Provisional | None = None  # the entities that were scored, for explaining


@dataclass(frozen=True)
class Questioner:
    settings: Settings
    scorer: PairScorer | None
    hard: Mapping[str, float]
    entity_scorer: EntityScorer | None = None

    @cached_property
    def features(self) -> Sequence[Feature]:
        return features_named(self.settings.pairs.features)

    def columns(self) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
        """The name and the values of each column of a query. A learned score's band comes first."""
        names, values = [f.name for f in self.features], [f.values for f in self.features]
        return ((BAND_FEATURE, *names), (BANDS, *values)) if self.scorer else (tuple(names), tuple(values))

    def score(
        self,
        table: MentionTable,
        *,
        keep: Keep | None = None,
        fold: int | None = None,
        scheme: str = MAIN_SCHEME,
        blocks: Iterable[Pairs] | None = None,
    ) -> ScoredPairs:
        """`keep` picks rows from each block of pairs and codes, so that a long text's never pile up."""
        features, constrained = self.features, self.settings.linking.constraints
        item_codes = self.scorer.item_codes(table, scheme) if self.scorer and len(table) else None
        kept = [
            (
                *np.zeros((2, 0), np.int32),
                np.zeros((0, len(features)), np.uint8),
                *np.zeros((4, 0), np.float32),
            )
        ]
        rules, bars = [np.zeros((0, 3), np.int32)], [np.zeros((0, 3), np.int32)]
        # Descents share their work within a block, and without a scorer a pair takes little memory.
        size = BLOCK_PAIRS if self.scorer or constrained else 12 * BLOCK_PAIRS
        for pairs in blocks or candidate_blocks(table, self.settings.pairs.window, size):
            if constrained:
                rules.append(matches(RULES, pairs, _RULED_PAIRS))
                bars.append(matches(BARS, pairs, _BARRED_PAIRS))
            if self.scorer and item_codes is not None:
                pairs, scores = self.scorer.shortlist(pairs, item_codes, fold)
            else:
                scores = np.zeros((4, len(pairs)), np.float32)
            codes = encode(pairs, features)
            rows = keep(pairs, codes) if keep else slice(None)
            kept.append((pairs.a[rows], pairs.b[rows], codes[rows], *scores[:, rows]))
        a, b, codes, *judged = (np.concatenate(column) for column in zip(*kept, strict=True))
        pairs = Pairs(table, a, b)
        grammar = Grammar(np.concatenate(rules), np.concatenate(bars), self.hard) if constrained else None
        return ScoredPairs(pairs, codes, Opinions(judged, table.reading.tuned_heads is not None), grammar)

    def score_each(self, tables: Sequence[MentionTable], keep: Keep | None = None) -> list[ScoredPairs]:
        """For short texts, whose features are computed together."""
        blocks = [list(candidate_blocks(table, self.settings.pairs.window)) for table in tables]
        if parts := [pairs for own in blocks for pairs in own]:
            whole = stacked(parts)
            for feature in self.scorer.pair_features if self.scorer else self.features:
                feature(whole)
            for name, test in (RULES | BARS).items() if self.settings.linking.constraints else ():
                holds(name, test, whole)
            hand_back(whole, parts)
        return [self.score(table, keep=keep, blocks=own) for table, own in zip(tables, blocks, strict=True)]

    def ask(self, scored: ScoredPairs, bindings: Bindings | None = None) -> Questions:
        return self.ask_each([scored], bindings)[0]

    def ask_each(self, texts: Sequence[ScoredPairs], bindings: Bindings | None = None) -> list[Questions]:
        if not self.scorer:
            return [_unscored(scored) for scored in texts]
        passes = [_first_pass(scored, bindings or Bindings()) for scored in texts]
        summed = [own.provisional.summed for own in passes]
        if self.entity_scorer:
            unsettled = [n for n, own in enumerate(passes) if not own.provisional.settled.all()]
            rescored = entity_scores(self.entity_scorer, [passes[n] for n in unsettled])
            for n, scores in zip(unsettled, rescored, strict=True):
                summed[n] = scores
        return list(map(_banded, texts, passes, summed))


def _unscored(scored: ScoredPairs) -> Questions:
    pairs, zeros = scored.pairs, scored.opinions.scores
    return Questions(pairs, scored.codes, zeros, scored.opinions, zeros, zeros.astype(bool), scored.grammar)


def _first_pass(scored: ScoredPairs, bindings: Bindings) -> FirstPass:
    provisional = chain_scores(scored.pairs, scored.opinions.scores, scored.grammar, bindings)
    return FirstPass(scored.pairs, scored.opinions, provisional, scored.grammar)


def _banded(scored: ScoredPairs, first: FirstPass, summed: np.ndarray) -> Questions:
    pairs, opinions, provisional, grammar = first
    codes = np.concatenate([band_of(summed)[:, None], scored.codes], axis=1)
    return Questions(
        pairs, codes, opinions.scores, opinions, summed, provisional.overruled, grammar, provisional
    )
