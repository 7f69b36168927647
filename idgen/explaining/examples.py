"""The labelled pairs that are most like a given one, with their words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from idgen.engine import Descent, Library
from idgen.explaining.corpus_texts import CorpusTexts
from idgen.explaining.excerpts import passage_of, sentence_of
from idgen.explaining.records import TrainingInstance, TrainingMention
from idgen.resolution.folding import fold
from idgen.resolution.precedents import Precedents, scorer_mark

_SEARCHED = 10  # for each example wanted, in the hope of one whose text can be shown
_FORMS = ("A form", "B form", "A type", "B type")
_FORM_POINTS = 6  # any other shared point or head word counts for one
_FORM_COSINE = 0.1  # to a reader, "Ana … she" is not like "her … she", however alike they score


class Query(NamedTuple):
    descent: Descent
    codes: np.ndarray
    kind: int  # of anaphor
    heads: tuple[str, str]
    vector: np.ndarray | None  # in the pair scorer


class _Shelf(NamedTuple):
    """The precedents of one kind of anaphor."""

    rows: np.ndarray
    vectors: np.ndarray
    forms: np.ndarray  # [form point, row]


class ExampleFinder:
    """Among a library's precedents or, if it has none, in the descent's final set."""

    def __init__(self, library: Library, given: Sequence[Path], configured: Sequence[str]) -> None:
        self._library, self._texts = library, CorpusTexts(given, configured)
        self._is_form = np.isin(library.instances.features, _FORMS)
        self._shelves: dict[tuple[int, bool], _Shelf] = {}
        self._shown: dict[int, TrainingInstance] = {}

    def nearest(self, query: Query, count: int) -> tuple[TrainingInstance, ...]:
        """One from a document, and those that can be read before those that cannot."""
        found, unread = list[TrainingInstance](), list[TrainingInstance]()
        for instance in _varied(self._ranked(query, count * _SEARCHED, carried=False)):
            instance = instance if instance.anaphor.sentence else self._from_disk(instance)
            (found if instance.anaphor.sentence else unread).append(instance)
            if len(found) == count:
                break
        return tuple([*found, *unread][:count])

    def carried(self, query: Query, count: int) -> tuple[TrainingInstance, ...]:
        """Only those whose text is in the library, and so may be passed on with a page."""
        if not self._precedents:
            return ()
        return tuple(islice(_varied(self._ranked(query, 3 * count, carried=True)), count))

    def _ranked(self, query: Query, count: int, carried: bool) -> Iterator[TrainingInstance]:
        kept = self._precedents
        if kept and len((shelf := self._shelf(kept, query.kind, carried)).rows):
            if query.vector is not None and self._has_same_scorer:
                same_forms = (shelf.forms == query.codes[self._is_form, None]).sum(0)
                likeness = shelf.vectors @ query.vector + _FORM_COSINE * same_forms
            else:
                likeness = self._likeness(query, kept.codes[shelf.rows], self._precedent_heads[shelf.rows])
            rows = shelf.rows[_highest(likeness, count)]
            for row, shared in zip(
                rows.tolist(), (kept.codes[rows] == query.codes[1:]).sum(1).tolist(), strict=True
            ):
                yield replace(self._precedent(kept, row), shared_points=shared)
        elif not carried:
            instances, rows = self._library.instances, query.descent.trace(query.codes).rows
            heads = self._mention_heads[np.c_[instances.antecedents[rows], instances.anaphors[rows]]]
            for row in rows[_highest(self._likeness(query, instances.codes[rows], heads), count)].tolist():
                yield self._instance(row, int((instances.codes[row] == query.codes).sum()))

    def _likeness(self, query: Query, codes: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """By points and head words. `codes` may lack the first point."""
        worth, last = np.where(self._is_form, _FORM_POINTS, 1), slice(-codes.shape[1], None)
        return (codes == query.codes[last]) @ worth[last] + (heads == _hashed(query.heads)).sum(1)

    def _shelf(self, kept: Precedents, kind: int, carried: bool) -> _Shelf:
        if (kind, carried) not in self._shelves:
            usable = np.array([source.text is not None or not carried for source in kept.sources])
            rows = np.flatnonzero((kept.kinds == kind) & usable[kept.documents])
            forms = kept.codes[rows].T[self._is_form[1:]]
            self._shelves[kind, carried] = _Shelf(rows, kept.vectors[rows] / np.float32(255), forms)
        return self._shelves[kind, carried]

    def _precedent(self, kept: Precedents, row: int) -> TrainingInstance:
        if row not in self._shown:
            source = kept.sources[kept.documents[row]]
            antecedent, anaphor = map(TrainingMention, kept.heads[row], map(tuple, kept.spans[row].tolist()))
            instance = TrainingInstance(
                bool(kept.labels[row]), antecedent, anaphor, source.corpus, source.id, 0
            )
            self._shown[row] = instance if source.text is None else _with_words(instance, source.text)
        return self._shown[row]

    def _instance(self, row: int, shared: int) -> TrainingInstance:
        library, instances = self._library, self._library.instances
        number = instances.documents[row]
        antecedent, anaphor = (
            TrainingMention(library.mention_heads[mention], tuple(library.mention_spans[mention].tolist()))
            for mention in (instances.antecedents[row], instances.anaphors[row])
        )
        corpus = str(library.sources[library.document_sources[number]].get("name"))
        return TrainingInstance(
            bool(instances.labels[row]), antecedent, anaphor, corpus, library.documents[number], shared
        )

    def _from_disk(self, instance: TrainingInstance) -> TrainingInstance:
        """Another release of the corpus may have other offsets."""
        for text in self._texts.versions(instance.document, instance.corpus):
            if all(_stands_in(mention, text) for mention in (instance.antecedent, instance.anaphor)):
                return _with_words(instance, text)
        return instance

    @cached_property
    def _precedents(self) -> Precedents | None:
        return Precedents.from_parts(self._library.parts)

    @cached_property
    def _has_same_scorer(self) -> bool:
        """Adapting a library changes its scorer."""
        kept = self._precedents
        return bool(kept and np.array_equal(scorer_mark(self._library.parts), kept.scorer_mark))

    @cached_property
    def _precedent_heads(self) -> np.ndarray:
        assert self._precedents
        return _hashed(head for pair in self._precedents.heads for head in pair).reshape(-1, 2)

    @cached_property
    def _mention_heads(self) -> np.ndarray:
        return _hashed(self._library.mention_heads)


def _hashed(words: Iterable[str]) -> np.ndarray:
    return np.array([hash(fold(word)) for word in words], np.int64)


def _highest(values: np.ndarray, count: int) -> np.ndarray:
    places = (
        np.sort(np.argpartition(-values, count)[:count]) if count < len(values) else np.arange(len(values))
    )
    return places[np.argsort(-values[places], kind="stable")]


def _varied(instances: Iterable[TrainingInstance]) -> Iterator[TrainingInstance]:
    """A document's second instance waits until each document has given one."""
    seen, waiting = set(), []
    for instance in instances:
        if instance.document in seen:
            waiting.append(instance)
        else:
            seen.add(instance.document)
            yield instance
    yield from waiting


def _stands_in(mention: TrainingMention, text: str) -> bool:
    words = text[slice(*mention.span)]
    return fold(mention.head) in fold(words) and words == words.strip()


def _with_words(instance: TrainingInstance, text: str) -> TrainingInstance:
    first, second = instance.antecedent, instance.anaphor
    return replace(
        instance,
        antecedent=replace(first, sentence=sentence_of(text, first.span)),
        anaphor=replace(second, sentence=sentence_of(text, second.span)),
        passage=passage_of(text, first.span, second.span),
    )
