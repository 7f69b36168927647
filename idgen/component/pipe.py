"""The component: it resolves the parse that the pipeline has made."""

from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from idgen.component.annotations import annotate, chains_on, speakers_of
from idgen.component.host import Host, check_annotations, check_model, check_order, check_widths
from idgen.component.sources import FILE_NAMES, SavedSources, Sources, read_file
from idgen.document import Document
from idgen.english.vocabulary import ENGLISH
from idgen.formats import warn_unless_english
from idgen.formats.source import check_length
from idgen.mentions.reading import read_parse
from idgen.metrics.coreference import CONLL, count_document, summarise
from idgen.parsing.parser import lending_spacy, parse_from_doc
from idgen.resolver import Resolver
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

    def predict(self, doc: Doc) -> Document:
        """The chains and rewrites, with nothing written to the Doc."""
        document = Document("Doc", doc.text)
        check_length(len(document.text), document.id)
        with lending_spacy(Host(self._nlp)):
            resolver = self._loaded()
            if not document.text.strip():
                return document
            model = resolver._model
            check_annotations(doc, model.settings.spacy_model)
            warn_unless_english(document)
            parse = parse_from_doc(doc, ENGLISH, speakers_of(doc))
            reading = read_parse(parse, np.asarray(doc.vocab.vectors.data))
            check_widths(reading, model)
            return resolver._resolved(document, reading, self._singletons)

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
