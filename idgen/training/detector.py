"""Training the mention detector."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from idgen.config.schema import Settings
from idgen.learning import Choices, Items, Ranker, Vocabulary, train_ranker
from idgen.mentions.boundaries import CODE_SIZES, edge_options
from idgen.mentions.detector import Detector, class_choices, span_choices
from idgen.mentions.heads import Heads, word_columns
from idgen.mentions.reading import Reading


class GoldHead(NamedTuple):
    first: int
    last: int
    chain: int
    refers_back: bool


Gold = Mapping[tuple[int, bool], GoldHead]


def train_detector(
    readings: Sequence[Reading], golds: Sequence[Gold], folds: Sequence[int], settings: Settings
) -> Detector:
    """With several folds, one head scorer is trained without each."""
    head_words = Vocabulary.fit([reading.head_columns for reading in readings])
    choices, right, documents = head_lessons(readings, golds, head_words)
    fold_of, width = np.take(folds, documents), settings.mentions.width
    scorers = []
    for fold in range(max(folds) + 1):
        groups = np.flatnonzero((fold_of != fold) | (max(folds) == 0))
        scorer = Ranker.untrained(choices, len(head_words.entries), [2], width, settings.seed + fold)
        scorers.append(
            train_ranker(scorer, choices, right, groups, settings.mentions.epochs, settings.seed + fold)
        )
    del choices
    return Detector(head_words, scorers, *_train_span_scorer(readings, golds, settings))


def _train_span_scorer(
    readings: Sequence[Reading], golds: Sequence[Gold], settings: Settings
) -> tuple[Vocabulary, Ranker]:
    words = Vocabulary.fit([span_columns(reading) for reading in readings], 12)
    choices, labels, answerable = span_lessons(readings, golds, words)
    scorer = Ranker.untrained(choices, len(words.entries), CODE_SIZES, settings.mentions.width, settings.seed)
    return words, train_ranker(scorer, choices, labels, answerable, settings.mentions.epochs, settings.seed)


def head_lessons(
    readings: Sequence[Reading], golds: Sequence[Gold], words: Vocabulary
) -> tuple[Choices, np.ndarray, np.ndarray]:
    """The head scorer's choices, which rows are right, and each chooser's document."""
    parts, right = [], []
    for reading, gold in zip(readings, golds, strict=True):
        items = Items(words.encode(reading.head_columns), reading.head_dense(reading.heads.tokens))
        parts.append(class_choices(items))
        for key in reading.heads.keys():  # noqa: SIM118
            right += [key in gold and gold[key].refers_back == back for back in (False, True)]
    documents = np.repeat(np.arange(len(parts)), [len(part.sizes) for part in parts])
    return Choices.concatenate(parts), np.array(right), documents


def span_columns(reading: Reading) -> dict[str, list]:
    return word_columns(reading.parse, list(range(len(reading.parse))))


def span_lessons(
    readings: Sequence[Reading], golds: Sequence[Gold], words: Vocabulary
) -> tuple[Choices, np.ndarray, np.ndarray]:
    """The span scorer's choices, which rows are right, and the choosers that have a real choice."""
    parts, right = [], []
    for reading, gold in zip(readings, golds, strict=True):
        keys = [key for key in reading.heads.keys() if key in gold]  # noqa: SIM118
        if keys:
            heads = Heads(*(np.array(column) for column in zip(*keys, strict=True)))
            (options,) = edge_options([reading.parse], [heads])
            edges = np.array([gold[key][:2] for key in keys]).ravel()
            parts.append(span_choices(reading, heads, options, words))
            right.append(options.tokens == np.repeat(edges, options.sizes))
    choices, labels = Choices.concatenate(parts), np.concatenate(right)
    del parts
    answerable = np.logical_or.reduceat(labels, np.cumsum(choices.sizes) - choices.sizes) & (
        choices.sizes > 1
    )
    return choices, labels, np.flatnonzero(answerable)
