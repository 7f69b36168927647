"""Training the pair scorer, once for each fold that it must not see."""

from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from idgen.config.schema import Settings
from idgen.learning import Choices, Items, Ranker, Vocabulary, train_ranker
from idgen.learning.choices import Columns
from idgen.mentions.table import MentionTable
from idgen.pairs import candidate_blocks
from idgen.pairs.scorer import (
    PairScorer,
    anchors,
    choices_of,
    features_without,
    mention_columns,
    mention_dense,
)
from idgen.training.examples import JUDGED_PAIRS, Example, label_pairs


def train_scorer(
    examples: Sequence[Example],
    tables: Sequence[MentionTable],
    folds: Sequence[int],
    settings: Settings,
    progress: bool,
) -> PairScorer:
    learned = settings.learned
    pair_features, mention_features = features_without(learned.without)
    described = [
        mention_columns(t, mention_features, e.scheme) for e, t in zip(examples, tables, strict=True)
    ]
    words = Vocabulary.fit(described, 10)
    untrained = PairScorer(pair_features, mention_features, words, [])
    choices, labels, documents = pair_lessons(examples, tables, described, untrained, settings.pairs.window)
    fold_of = np.take(folds, documents)
    value_counts, rankers = [len(feature.values) for feature in pair_features], []
    for fold in tqdm(range(max(folds) + 1), "Training the pair scorer", disable=not progress, leave=False):
        seed, groups = settings.seed + fold, np.flatnonzero((fold_of != fold) | (max(folds) == 0))
        ranker = Ranker.untrained(choices, len(words.entries), value_counts, learned.width, seed)
        rankers.append(train_ranker(ranker, choices, labels, groups, learned.epochs, seed))
    return PairScorer(pair_features, mention_features, words, rankers)


def pair_lessons(
    examples: Sequence[Example],
    tables: Sequence[MentionTable],
    described: Sequence[Columns],
    scorer: PairScorer,
    window: int,
) -> tuple[Choices, np.ndarray, np.ndarray]:
    """The scorer's choices, which rows are right, and each chooser's document.

    A pronoun chooses twice, the second time among nouns alone: the last pronoun is too easy an answer.
    """
    parts, right, documents = [], [], []
    for number, (example, table, mentions) in enumerate(zip(examples, tables, described, strict=True)):
        dense = mention_dense(table, np.arange(len(table)), scorer.mention_features)
        items = Items(scorer.words.encode(mentions), dense)
        for pairs in candidate_blocks(table, window):
            labels, known = label_pairs(example, pairs)
            if not known.any():
                continue
            whole = choices_of(pairs, items, scorer.pair_features)
            starts, sizes = pairs.groups()
            is_anchor = known & anchors(pairs) & (example.scheme != JUDGED_PAIRS)
            is_anchor &= np.repeat(np.logical_or.reduceat(is_anchor & labels, starts), sizes)
            counts = np.r_[np.add.reduceat(known, starts), np.add.reduceat(is_anchor, starts)]
            rows, groups = np.r_[np.flatnonzero(known), np.flatnonzero(is_anchor)], np.flatnonzero(counts)
            parts.append(whole.select(groups % len(starts), counts[groups], rows))
            right.append(labels[rows])
            documents += [number] * len(groups)
    return Choices.concatenate(parts), np.concatenate(right), np.array(documents)
