"""Getting labelled corpora read and parsed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from tqdm import tqdm

from idgen.config.schema import Settings
from idgen.document import Corpus, Document
from idgen.formats import read_corpus
from idgen.formats.inputs import corpus_inputs, with_annotations
from idgen.mentions.reading import Reading, read_document
from idgen.parsing.parser import load_spacy
from idgen.system.files import packaged
from idgen.system.processes import ProcessPool

CorpusSource = str | PathLike[str] | Corpus
SAMPLE = packaged("data/sample")


def load_corpora(
    sources: Iterable[CorpusSource], settings: Settings, encoding: str | None = None
) -> list[Corpus]:
    """The corpora given, else the config's, else the sample."""
    return [
        source
        if isinstance(source, Corpus)
        else read_corpus(Path(source), encoding=encoding, genres=settings.genres)
        for source in _or_default(sources, settings)
    ]


def corpus_files(sources: Iterable[CorpusSource], settings: Settings) -> Iterator[Path]:
    """The files that `load_corpora` may read."""
    paths = [source for source in _or_default(sources, settings) if not isinstance(source, Corpus)]
    return with_annotations(path for path, _ in corpus_inputs(paths))


def read_all(
    documents: Sequence[Document], settings: Settings, jobs: int = 1, progress: bool = False
) -> list[Reading]:
    """Parse through the cache. Other processes only fill it, so nothing large travels back."""
    load_spacy(settings.spacy_model)
    bar = partial(tqdm, desc="Parsing", total=len(documents), unit="doc", disable=not progress, leave=False)
    if jobs > 1 and len(documents) > jobs:
        with ProcessPool(settings, jobs) as pool:
            for future in bar([pool.submit(_fill_cache, document) for document in documents]):
                future.result()
    return [read_document(document, settings, use_cache=True) for document in bar(documents)]


def _or_default(sources: Iterable[CorpusSource], settings: Settings) -> Sequence[CorpusSource]:
    return list(sources) or settings.corpus or [SAMPLE]


def _fill_cache(settings: Settings, document: Document) -> None:
    read_document(document, settings, use_cache=True)
