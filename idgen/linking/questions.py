"""A document's candidate pairs as queries for the library, with the constraints on them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from idgen.config.schema import Settings
from idgen.linking.entity_options import entity_options
from idgen.linking.entity_scorer import EntityScorer
from idgen.linking.linkers import Bindings, Grammar, Provisional, chain_scores
from idgen.mentions.table import MentionTable
from idgen.pairs import Feature, Pairs, candidate_blocks, encode, features_named
from idgen.pairs.candidates import BLOCK_PAIRS
from idgen.pairs.grammar import BARS, RULES, matches
from idgen.pairs.scorer import BAND_FEATURE, BANDS, MAIN_SCHEME, Opinions, PairScorer, band_of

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

    @property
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
        keep: Callable[[Pairs, np.ndarray], np.ndarray] | None = None,
        fold: int | None = None,
        scheme: str = MAIN_SCHEME,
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
        for pairs in candidate_blocks(table, self.settings.pairs.window, size):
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

    def ask(self, scored: ScoredPairs, bindings: Bindings | None = None) -> Questions:
        pairs, codes, scores, grammar = scored.pairs, scored.codes, scored.opinions.scores, scored.grammar
        if not self.scorer:
            return Questions(
                pairs, codes, scores, scored.opinions, scores, np.zeros(len(pairs), bool), grammar
            )
        provisional = chain_scores(pairs, scores, grammar, bindings or Bindings())
        summed, overruled = provisional.summed, provisional.overruled
        if self.entity_scorer and not provisional.settled.all():
            summed = self.entity_scorer.scores(
                entity_options(pairs, scored.opinions, provisional, grammar), summed
            )
        codes = np.hstack([band_of(summed)[:, None], codes])
        return Questions(pairs, codes, scores, scored.opinions, summed, overruled, grammar, provisional)
