"""The training instances behind a verdict, with their sentences when their corpus is on disk."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path, PurePath

import numpy as np

from idgen.document import Document, Span
from idgen.engine import Library
from idgen.errors import IdgenWarning, InputError
from idgen.explaining.records import TrainingInstance, TrainingMention
from idgen.formats import read_documents
from idgen.resolution.folding import fold, in_context

_SENTENCE_WIDTH = 100  # characters shown on each side of a mention


class ExampleFinder:
    """Looks in the corpora given, the config's and the library's own, and then in the `CORPORA` folder."""

    def __init__(self, library: Library, given: Sequence[Path], configured: Sequence[str]) -> None:
        for path in given:
            if not path.exists():
                raise InputError.at(
                    path, None, "no such corpus", "give a file or folder that the library was built from"
                )
        self._library = library
        recorded = [str(source["name"]) for source in library.sources if source.get("name")]
        self._corpora = [path for path in (*given, *map(Path, [*configured, *recorded])) if path.exists()]
        self._read: dict[Path, dict[str, Document]] = {}

    def instances(
        self, rows: np.ndarray, query: np.ndarray, heads: tuple[str, str], count: int
    ) -> tuple[TrainingInstance, ...]:
        """The rows that share most points with the query, then head words; half from each class."""
        instances, words = self._library.instances, self._heads
        shared = (instances.codes[rows] == query).sum(1)
        same_heads = sum(
            words[mentions[rows]] == hash(fold(head))
            for mentions, head in zip((instances.antecedents, instances.anaphors), heads, strict=True)
        )
        order = np.argsort(-(3 * shared + same_heads), kind="stable")
        labels = instances.labels[rows[order]]
        rank_in_class = np.where(labels, np.cumsum(labels), np.cumsum(~labels))
        chosen = order[np.sort(np.argsort(rank_in_class, kind="stable")[:count])]
        return tuple(self._instance(int(rows[place]), int(shared[place])) for place in chosen)

    @cached_property
    def _heads(self) -> np.ndarray:
        return np.array([hash(fold(head)) for head in self._library.mention_heads], np.int64)

    def _instance(self, row: int, shared: int) -> TrainingInstance:
        library, instances = self._library, self._library.instances
        number = instances.documents[row]
        mentions = [
            (library.mention_heads[mention], tuple(library.mention_spans[mention].tolist()))
            for mention in (instances.antecedents[row], instances.anaphors[row])
        ]
        # Another release of the corpus may have other offsets.
        holders = (
            document
            for document in self._documents(library.documents[number])
            if all(fold(head) in fold(document.text[slice(*span)]) for head, span in mentions)
        )
        holder = next(holders, None)
        antecedent, anaphor = (
            TrainingMention(head, span, _sentence(holder, span) if holder else None)
            for head, span in mentions
        )
        corpus = str(library.sources[library.document_sources[number]].get("name"))
        return TrainingInstance(
            bool(instances.labels[row]), antecedent, anaphor, corpus, library.documents[number], shared
        )

    def _documents(self, id: str) -> Iterator[Document]:
        """Files named after the document come first, which spares reading a whole corpus."""
        for path in [*self._files.get(_stem(id), ()), *self._corpora]:
            if path not in self._read:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore", IdgenWarning)
                    self._read[path] = {d.id: d for d in read_documents(path, on_error=lambda _: None)}
            if id in self._read[path]:
                yield self._read[path][id]

    @cached_property
    def _files(self) -> dict[str, list[Path]]:
        files = defaultdict(list)
        for root in (*self._corpora, Path(os.environ.get("CORPORA") or "corpora")):
            for folder, _, names in sorted(os.walk(root)):
                for name in sorted(names):
                    files[_stem(name)].append(Path(folder, name))
        return files


def _stem(name: str) -> str:
    return PurePath(name).name.partition(".")[0]


def _sentence(document: Document, span: Span) -> str:
    around = (s for s in document.sentences or () if s[0] <= span[0] and span[1] <= s[1])
    start, end = next(around, (0, len(document.text)))
    return in_context(document.text[start:end], (span[0] - start, span[1] - start), _SENTENCE_WIDTH)
