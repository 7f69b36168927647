"""Training a library's networks further. As in a build, each stays blind to one fold of the documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from idgen.config.schema import Settings
from idgen.learning import Choices, Ranker, Vocabulary
from idgen.learning.choices import Columns
from idgen.learning.training import adapt_ranker
from idgen.mentions.detector import Detector
from idgen.mentions.table import MentionTable
from idgen.pairs.scorer import MAIN_SCHEME, PairScorer, mention_columns
from idgen.training.detector import head_lessons, span_columns, span_lessons
from idgen.training.examples import Example
from idgen.training.scorer import pair_lessons

_HEAD_EPOCHS, _SPAN_EPOCHS, _PAIR_EPOCHS = 4, 6, 3
_NEW_WORD_DOCUMENTS = 2  # a word of one document would only be memorised


def retrain_detector(
    detector: Detector, examples: Sequence[Example], folds: Sequence[int | None], seed: int
) -> Detector:
    main = [number for number, example in enumerate(examples) if example.scheme == MAIN_SCHEME]
    readings, golds = [examples[n].reading for n in main], [examples[n].gold for n in main]
    head_words, scorers = _with_words(
        detector.head_words, detector.scorers, [reading.head_columns for reading in readings]
    )
    lessons = head_lessons(readings, golds, head_words)
    scorers = _by_fold(scorers, *lessons, [folds[n] for n in main], _HEAD_EPOCHS, seed)
    span_words, (span_scorer,) = _with_words(
        detector.span_words, [detector.span_scorer], [span_columns(reading) for reading in readings]
    )
    span_scorer = adapt_ranker(span_scorer, *span_lessons(readings, golds, span_words), _SPAN_EPOCHS, seed)
    return replace(
        detector, head_words=head_words, scorers=scorers, span_words=span_words, span_scorer=span_scorer
    )


def retrain_scorer(
    scorer: PairScorer,
    examples: Sequence[Example],
    tables: Sequence[MentionTable],
    folds: Sequence[int | None],
    settings: Settings,
) -> PairScorer:
    described = [
        mention_columns(table, scorer.mention_features, example.scheme)
        for example, table in zip(examples, tables, strict=True)
    ]
    words, rankers = _with_words(scorer.words, scorer.rankers, described)
    scorer = replace(scorer, words=words)
    lessons = pair_lessons(examples, tables, described, scorer, settings.pairs.window)
    return replace(scorer, rankers=_by_fold(rankers, *lessons, folds, _PAIR_EPOCHS, settings.seed))


def _by_fold(
    rankers: Sequence[Ranker],
    choices: Choices,
    right: np.ndarray,
    documents: np.ndarray,
    folds: Sequence[int | None],
    epochs: int,
    seed: int,
) -> list[Ranker]:
    fold_of = np.array(folds, object)[documents]
    return [
        adapt_ranker(ranker, choices, right, np.flatnonzero(fold_of != fold), epochs, seed + fold)
        for fold, ranker in enumerate(rankers)
    ]


def _with_words(
    words: Vocabulary, rankers: Sequence[Ranker], documents: Sequence[Columns]
) -> tuple[Vocabulary, list[Ranker]]:
    """Add the words that several documents share. Each starts with the weights of a rare word."""
    places = {entry: place for place, entry in enumerate(words.entries)}
    columns = {entry.partition("\t")[0] for entry in words.entries}
    counts = Counter(
        f"{column}\t{value}"
        for document in documents
        for column in columns
        for value in set(map(str, document[column]))
        if value.isprintable()
    )
    new = sorted(entry for entry, n in counts.items() if n >= _NEW_WORD_DOCUMENTS and entry not in places)
    rows = [*range(len(words.entries)), *(places[entry.partition("\t")[0] + "\t\x01"] for entry in new)]
    grown = [Ranker(r.weights | {"item_codes": r.weights["item_codes"][rows]}) for r in rankers]
    return Vocabulary([*words.entries, *new]), grown
