"""Which passages each training step reads. A step depends only on the seed and its number."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from idgen.encoder.subwords import Splitter
from idgen.encoder.tuned import text_key
from idgen.training.examples import Example
from idgen.training.finetuning.passages import Passage, passage_of
from idgen.training.finetuning.swapping import Twins, swapped

_STEP_WORDS = 420
_HELD_OUT_SHARE, _HELD_OUT_CHARACTERS = 1 / 6, 150_000
_TWINS_FROM = 0.1  # of the steps


def without_held_out(examples: Sequence[Example]) -> list[Example]:
    """Some of each corpus stays unseen, so that a library can learn how far to trust the encoder."""
    ordered = sorted(examples, key=lambda example: text_key(example.document.text))
    before = np.cumsum([0, *(len(example.document.text) for example in ordered)])
    return ordered[int(np.searchsorted(before, min(before[-1] * _HELD_OUT_SHARE, _HELD_OUT_CHARACTERS))) :]


class Steps:
    def __init__(self, corpora: Sequence[Sequence[Example]], passes: Sequence[float], seed: int) -> None:
        self._seed, random = seed, np.random.default_rng(seed)
        documents = [[passage_of(example) for example in corpus] for corpus in corpora]
        self._twins = Twins([document for corpus in documents for document in corpus])
        timed = []
        for corpus, count in zip(documents, passes, strict=True):
            for number in range(ceil(count)):
                cuts = [(document, tokens) for document in corpus for tokens in document.cuts(random)]
                timed += [((number + random.random()) / count, *cut) for cut in cuts]
        self._steps: list[list[tuple[Passage, np.ndarray]]] = []
        size = _STEP_WORDS
        for time, document, tokens in sorted(timed, key=lambda entry: entry[0]):
            if time < 1 and np.isin(document.candidates["token"][document.candidates["asked"]], tokens).any():
                if size >= _STEP_WORDS:
                    self._steps.append([])
                    size = 0
                self._steps[-1].append((document, tokens))
                size += len(tokens)

    def __len__(self) -> int:
        return len(self._steps)

    def passages(self, step: int) -> tuple[list[Passage], bool]:
        """And whether the last two are twins."""
        random = np.random.default_rng([self._seed, step])
        own = [
            swapped(_with_some_speakers(d.take(tokens), random), random) for d, tokens in self._steps[step]
        ]
        twins = self._twins.draw(random) if step >= _TWINS_FROM * len(self) else []
        return own + twins, bool(twins)


def _with_some_speakers(passage: Passage, random: np.random.Generator) -> Passage:
    """Users' texts seldom say who speaks, so half the passages do not."""
    if random.random() < 0.5:
        return passage
    words = passage.words.copy()
    words["lead"] = [lead[:1] for lead in words["lead"]]
    return replace(passage, words=words)


class Subwords(NamedTuple):
    windows: list[np.ndarray]  # ids, between the opening and closing marks
    owners: np.ndarray  # each subword's word; one past the last word for a mark or a lead


def subwords_of(passages: Sequence[Passage], splitter: Splitter, window: int) -> Subwords:
    windows, owners, done, nobody = [], [], 0, sum(map(len, passages))
    for passage in passages:
        ids, bounds, is_lead = splitter.split(
            *(passage.words[name].tolist() for name in ("text", "space", "lead"))
        )
        words = np.where(is_lead, nobody, done + np.repeat(np.arange(len(passage)), np.diff(bounds)))
        for start, end in pairwise(np.linspace(0, len(ids), ceil(len(ids) / window) + 1).astype(int)):
            windows.append(np.r_[splitter.opening, ids[start:end], splitter.closing])
            owners.append(np.r_[nobody, words[start:end], nobody])
        done += len(passage)
    return Subwords(windows, np.concatenate(owners))
