"""Choosing the precedents that a library keeps for its explanations."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from idgen.document import Corpus
from idgen.learning import softmax_with_none
from idgen.linking.entity_options import anaphor_kinds
from idgen.linking.questions import Questioner
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs, candidate_blocks, encode
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.resolution.precedents import QUOTABLE, Precedents, ScorerView, Source, scorer_mark
from idgen.training.examples import Example, label_pairs

_QUOTED_CHARACTERS, _ALL_CHARACTERS = 240_000, 300_000
_LONGEST_DOCUMENT = 30_000  # characters; the rest of a longer one is left out
_CHOICES, _LEAST_SCORE = 2, 0.05


def precedent_parts(
    corpora: Sequence[Corpus],
    examples: Sequence[Example],
    folds: Sequence[int],
    mentions_of: Callable[[int], MentionTable],
    questioner: Questioner,
) -> dict[str, dict[str, np.ndarray]]:
    """Each anaphor's likeliest pairs, right or wrong, since those are the ones that get explained."""
    assert questioner.scorer
    blocks, heads, sources = [], list[Sequence[str]](), list[Source]()
    for number in _sample(examples, questioner.settings.seed):
        example, table, fold = examples[number], mentions_of(number), folds[number]
        if len(table) < 2:
            continue
        view, parse = ScorerView(questioner.scorer, table), table.parse
        spans = np.c_[np.take(parse.starts, table.firsts), np.take(parse.ends, table.lasts)].astype(np.int32)
        for candidates in candidate_blocks(table, questioner.settings.pairs.window):
            if spans[candidates.b[0], 0] > _LONGEST_DOCUMENT:
                break
            if not len(pairs := _likeliest(candidates, view, fold)):
                continue
            mentions = np.c_[pairs.a, pairs.b]
            blocks.append(
                {
                    "vectors": np.round(255 * view.vectors(pairs)).astype(np.uint8),
                    "kinds": anaphor_kinds(table)[pairs.b].astype(np.uint8),
                    "codes": encode(pairs, questioner.features),
                    "labels": label_pairs(example, pairs)[0],
                    "spans": spans[mentions],
                    "documents": np.full(len(pairs), len(sources), np.int32),
                }
            )
            heads += [(parse.words[a], parse.words[b]) for a, b in table.heads[mentions].tolist()]
        text = example.document.text if _is_quotable(example) else None
        sources.append(Source(example.document.id, corpora[example.source].name, text))
    if not blocks:
        return {}
    arrays = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    mark = scorer_mark(questioner.scorer.to_parts())
    return Precedents(**arrays, scorer_mark=mark, heads=heads, sources=sources).to_parts()


def _is_quotable(example: Example) -> bool:
    return example.document.metadata.get(QUOTABLE) is True


def _sample(examples: Sequence[Example], seed: int) -> Iterator[int]:
    """Quotable documents first, as they can always be read. Others take the room that is left."""
    order, size = np.random.default_rng(seed).permutation(len(examples)).tolist(), 0
    for quotable, room in ((True, _QUOTED_CHARACTERS), (False, _ALL_CHARACTERS)):
        for number in order:
            example = examples[number]
            if size < room and example.scheme == MAIN_SCHEME and _is_quotable(example) == quotable:
                size += min(len(example.document.text), _LONGEST_DOCUMENT)
                yield number


def _likeliest(pairs: Pairs, view: ScorerView, fold: int) -> Pairs:
    """By the ranker that never saw them, so that its usual mistakes are among them. None is nested."""
    scores = softmax_with_none(view.scorer.rankers[fold].scores(view.choices(pairs)), pairs.groups()[1])
    best = np.lexsort((-scores, pairs.b))[pairs.count_closer(np.ones(len(pairs), bool)) < _CHOICES]
    apart = pairs.table.lasts[pairs.a[best]] < pairs.table.firsts[pairs.b[best]]
    return pairs.take(np.sort(best[apart & (scores[best] > _LEAST_SCORE)]))
