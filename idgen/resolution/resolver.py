"""The public face of resolving and of building a library."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from idgen.config import Config, load_config
from idgen.document import Document
from idgen.engine import load_library, save_library
from idgen.files import PACKAGE, refuse_overwriting
from idgen.formats import warn_unless_english
from idgen.mentions.reading import Reading, load_models, read_document
from idgen.resolution.building import build, extend
from idgen.resolution.corpora import CorpusSource, corpus_files, load_corpora, read_all
from idgen.resolution.evidence import Evidence
from idgen.resolution.explaining import Explained
from idgen.resolution.pipeline import Pipeline, check_names

PathName = str | PathLike[str]


class Resolver:
    """Loads a library once, and resolves any number of texts with it."""

    def __init__(
        self,
        config: PathName | None = None,
        *,
        library: PathName | None = None,
        overrides: Mapping[str, Any] | None = None,
        corrections: PathName | None = None,
    ) -> None:
        asked = load_config(config, overrides)
        self.library_path = Path(library) if library else asked.library_path
        self._pipeline = open_pipeline(asked, self.library_path)
        load_models(self._pipeline.settings)

    @property
    def description(self) -> str:
        """One line naming the library, its fingerprint and any corrections."""
        packaged = self.library_path.parent == PACKAGE / "libraries"
        name = self.library_path.stem if packaged else self.library_path
        return f"library {name} ({self._pipeline.library.fingerprint})"

    def explained(self, text: str | Document, *, singletons: bool = False) -> Explained:
        document = Document("text", text) if isinstance(text, str) else text
        warn_unless_english(document)
        return self._explained_reading(document, read_document(document, self._pipeline.settings), singletons)

    def _explained_reading(self, document: Document, reading: Reading, singletons: bool = False) -> Explained:
        pipeline = self._pipeline
        analysis = pipeline.analyse(pipeline.mentions(reading))
        resolved = pipeline.resolved(document, analysis, singletons)
        return Explained(resolved, analysis, pipeline, Evidence(pipeline.library, (), ()))

    def resolve(self, text: str | Document, *, singletons: bool = False) -> Document:
        """The document with predicted chains and rewrites. Any labels that it came with are not seen."""
        document = Document("text", text) if isinstance(text, str) else text
        warn_unless_english(document)
        pipeline = self._pipeline
        table = pipeline.mentions(read_document(document, pipeline.settings))
        return pipeline.resolved(document, pipeline.analyse(table), singletons)

    def resolve_many(
        self, texts: Iterable[str | Document], *, singletons: bool = False
    ) -> Iterator[Document]:
        """One result for each text, in order, holding one at a time."""
        return (self.resolve(text, singletons=singletons) for text in texts)


def open_pipeline(config: Config, path: Path) -> Pipeline:
    library = load_library(path)
    return Pipeline(library, config.settings_over(library.settings, str(path)))


def build_library(
    *corpora: CorpusSource,
    config: PathName | None = None,
    output: PathName | None = None,
    extends: PathName | None = None,
    overrides: Mapping[str, Any] | None = None,
    encoding: str | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> Path:
    """Build a library, or add the corpora to the library `extends`, and return where it was written."""
    asked = load_config(config, overrides)
    base = open_pipeline(asked, Path(extends)) if extends else None
    settings = base.settings if base else asked.settings
    check_names(settings)
    path = Path(output or settings.library or "library.pkl")
    named = [Path(file) for file in (config, extends) if file]
    refuse_overwriting([path], [*named, *corpus_files(corpora, settings)])
    loaded = load_corpora(corpora, settings, encoding)
    readings = read_all(
        [document for corpus in loaded for document in corpus.documents], settings, jobs, progress
    )
    save_library(
        extend(base, loaded, readings) if base else build(loaded, readings, settings, progress).library, path
    )
    return path
