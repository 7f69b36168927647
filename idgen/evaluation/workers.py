"""Running one job for each split, here or in other processes."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import TypeVar

from tqdm import tqdm

from idgen.document import Document
from idgen.evaluation.splits import Split
from idgen.mentions.reading import Reading
from idgen.resolution.corpora import read_all
from idgen.settings import Settings

Readings = Mapping[Document, Reading]
Result = TypeVar("Result")


def map_splits(
    job: Callable[[Split, Readings], Result],
    splits: Sequence[Split],
    settings: Settings,
    jobs: int,
    progress: bool,
) -> list[Result]:
    """`job` must be picklable. Each process takes its parses from the cache, which is filled first."""
    bar = partial(tqdm, desc="Folds", total=len(splits), disable=not progress or len(splits) < 2, leave=False)
    readings = _read(splits, settings, jobs, progress)
    if min(jobs, len(splits)) == 1:
        return [job(split, readings) for split in bar(splits)]
    del readings
    with ProcessPoolExecutor(min(jobs, len(splits)), get_context("spawn")) as pool:
        return list(bar(pool.map(partial(_read_and_run, job, settings), splits)))


def _read_and_run(job: Callable[[Split, Readings], Result], settings: Settings, split: Split) -> Result:
    return job(split, _read([split], settings))


def _read(splits: Sequence[Split], settings: Settings, jobs: int = 1, progress: bool = False) -> Readings:
    documents = list(dict.fromkeys(d for split in splits for d in (*split.training_documents, *split.test)))
    return dict(zip(documents, read_all(documents, settings, jobs, progress), strict=True))
