"""The component: it resolves the parse that the pipeline has made."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from idgen.component.annotations import annotate, chains_on, speakers_of
from idgen.component.host import Host, check_annotations, check_model, check_order, check_widths
from idgen.component.sources import FILE_NAMES, SavedSources, Sources, read_file
from idgen.document import Document
from idgen.english.vocabulary import ENGLISH
from idgen.formats import warn_unless_english
from idgen.formats.source import check_length
from idgen.mentions.reading import Reading, read_parse
from idgen.metrics.coreference import CONLL, count_document, summarise
from idgen.parsing.parser import lending_spacy, parse_from_doc
from idgen.resolution.model import Model
from idgen.resolver import Resolver
from idgen.system.batching import batches
from idgen.system.files import atomic_write

_SCORES = {"coref_p": "precision", "coref_r": "recall", "coref_f": "f1"}


class Coreference:
    def __init__(self, nlp: Language, sources: Sources, singletons: bool) -> None:
        self._nlp, self._singletons = nlp, singletons
        self._sources: Sources | SavedSources = sources
        self._resolver: Resolver | None = None

    def __call__(self, doc: Doc) -> Doc:
        check_order(self._nlp, self)
        annotate(doc, self.predict(doc))
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        """Short Docs are resolved together, with the results that each has alone."""
        check_order(self._nlp, self)
        for some in minibatch(docs, batch_size):
            for batch in batches(some, lambda doc: doc[-1].idx if doc else 0):
                yield from self._annotated(batch)

    def _annotated(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        try:
            for doc, resolved in zip(docs, self._predict_each(docs), strict=True):
                annotate(doc, resolved)
        except Exception as error:  # the pipeline's error handler gets only the Doc to blame
            if len(docs) == 1:
                name = next((name for name, own in self._nlp.components if own is self), "idgen")
                self._nlp.default_error_handler(name, self, list(docs), error)
            else:
                yield from chain.from_iterable(self._annotated([doc]) for doc in docs)
        else:
            yield from docs

    def predict(self, doc: Doc) -> Document:
        """The chains and rewrites, with nothing written to the Doc."""
        return self._predict_each([doc])[0]

    def _predict_each(self, docs: Sequence[Doc]) -> list[Document]:
        documents = [Document("Doc", doc.text) for doc in docs]
        for document in documents:
            check_length(len(document.text), document.id)
        with lending_spacy(Host(self._nlp)):
            resolver = self._loaded()
            if worded := [n for n, document in enumerate(documents) if document.text.strip()]:
                readings = [_read(docs[n], documents[n], resolver._model) for n in worded]
                resolutions = resolver._together([documents[n] for n in worded], readings, self._singletons)
                for n, resolution in zip(worded, resolutions, strict=True):
                    documents[n] = resolution.document
        return documents

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
        """For `nlp.evaluate`: the means of MUC, B3 and CEAF-e, against the references' own cluster groups."""
        pairs = [(chains_on(example.reference), chains_on(example.predicted)) for example in examples]
        if not any(key.chains for key, _ in pairs):
            return dict.fromkeys(_SCORES)
        scores = summarise(
            count_document(*pair, singletons=self._singletons, metrics=CONLL) for pair in pairs
        )
        return {name: fmean(scores[metric][part] for metric in CONLL) for name, part in _SCORES.items()}

    def _loaded(self) -> Resolver:
        if self._resolver is None:
            resolver = self._sources.resolver()
            check_model(self._nlp, resolver._model.settings.spacy_model)
            self._resolver = resolver
        return self._resolver

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        files = self._sources.files()
        for name in FILE_NAMES:
            if name in files:
                with atomic_write(Path(path, name)) as file:
                    file.write(files[name])
            else:
                Path(path, name).unlink(missing_ok=True)  # from an earlier save to the same folder

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Coreference":
        paths = [Path(path, name) for name in FILE_NAMES]
        return self._restored({file.name: read_file(file) for file in paths if file.exists()})

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._sources.files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Coreference":
        return self._restored(srsly.msgpack_loads(data))

    def _restored(self, files: dict[str, bytes]) -> "Coreference":
        self._sources, self._resolver = SavedSources(files), None
        return self

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_sources": SavedSources(self._sources.files()), "_resolver": None}


def _read(doc: Doc, document: Document, model: Model) -> Reading:
    check_annotations(doc, model.settings.spacy_model)
    warn_unless_english(document)
    reading = read_parse(parse_from_doc(doc, ENGLISH, speakers_of(doc)), np.asarray(doc.vocab.vectors.data))
    check_widths(reading, model)
    return reading
