"""Getting labelled corpora read and parsed."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from os import PathLike
from pathlib import Path

from tqdm import tqdm

from idgen.document import Corpus, Document
from idgen.files import packaged
from idgen.formats import read_corpus
from idgen.mentions.reading import Reading, load_models, read_document
from idgen.settings import Settings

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
        for source in list(sources) or settings.corpus or [SAMPLE]
    ]


def read_all(
    documents: Sequence[Document], settings: Settings, jobs: int = 1, progress: bool = False
) -> list[Reading]:
    """Parse through the cache. Other processes only fill it, so nothing large travels back."""
    load_models(settings)
    bar = partial(tqdm, desc="Parsing", total=len(documents), unit="doc", disable=not progress, leave=False)
    if jobs > 1 and len(documents) > jobs:
        with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
            list(bar(pool.map(partial(_fill_cache, settings), documents)))
    return [read_document(document, settings, use_cache=True) for document in bar(documents)]


def _fill_cache(settings: Settings, document: Document) -> None:
    read_document(document, settings, use_cache=True)
