"""Running one job for each split, here and in other processes."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from tqdm import tqdm

from idgen.config.schema import Settings
from idgen.document import Document
from idgen.evaluation.splits import Split
from idgen.mentions.reading import Reading
from idgen.system.processes import ProcessPool
from idgen.training.corpora import read_all

Readings = Mapping[Document, Reading]
Result = TypeVar("Result")
Job = Callable[[Split, Readings], Result]

# Below this a second process costs more time than it saves; above it, too much memory to take unasked.
_CHARACTERS_WORTH_SHARING = range(300_000, 1_500_000)


def map_splits(
    job: Job[Result], splits: Sequence[Split], settings: Settings, jobs: int | None, progress: bool
) -> list[Result]:
    """This process takes one share of the splits. The others get `job` pickled, and parses from the cache."""
    readings = _read(splits, settings, jobs or 1, progress)
    count = min(jobs or _safe_jobs(readings, settings), len(splits))
    with ProcessPool(settings, count) as pool:
        others = [pool.submit(_read_and_run, job, splits[share::count]) for share in range(1, count)]
        own = tqdm(splits[::count], "Folds", disable=not progress or len(splits) < 2, leave=False)
        shares = [[job(split, readings) for split in own], *(other.result() for other in others)]
    return [shares[number % count][number // count] for number in range(len(splits))]


def _safe_jobs(readings: Readings, settings: Settings) -> int:
    """Two processes where each stays under 1 GB, as it does without a learned scorer or an encoder."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    is_light = not settings.learned.enabled and not settings.encoder.name
    size = sum(len(document.text) for document in readings)
    return 2 if cores > 1 and is_light and size in _CHARACTERS_WORTH_SHARING else 1


def _read_and_run(settings: Settings, job: Job[Result], splits: Sequence[Split]) -> list[Result]:
    readings = _read(splits, settings)
    return [job(split, readings) for split in splits]


def _read(splits: Sequence[Split], settings: Settings, jobs: int = 1, progress: bool = False) -> Readings:
    documents = list(dict.fromkeys(d for split in splits for d in (*split.training_documents, *split.test)))
    return dict(zip(documents, read_all(documents, settings, jobs, progress), strict=True))
