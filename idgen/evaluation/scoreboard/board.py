"""Runs a model over the sets, and gives each measure its interval."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from tqdm import tqdm

from idgen.document import Corpus, Document
from idgen.errors import ConfigError, InputError
from idgen.evaluation.running import count_seen
from idgen.evaluation.scoreboard.measures import Measure, Measures
from idgen.evaluation.scoreboard.sets import AVERAGED, SETS
from idgen.evaluation.scoring import Figures
from idgen.evaluation.signature import corpus_mark, system_fields
from idgen.metrics.bootstrap import mean_bootstrap, paired_bootstrap
from idgen.resolution.model import Model
from idgen.resolution.pipeline import resolve
from idgen.training.corpora import read_all
from idgen.version import __version__


def scoreboard(
    model: Model,
    names: Collection[str] = (),
    corpora: str | PathLike[str] = "corpora",
    *,
    limit: int | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> Figures:
    """The figures that `idgen scoreboard --json` prints: for the sets named, or for all that are present.

    `limit` takes only so many documents of each set, for a quick look.
    """
    folder = Path(corpora)
    chosen, absent = _choose(names, folder)
    sets: dict[str, Figures] = {}
    measured: dict[str, Measures] = {}
    for name in chosen:
        keys = SETS[name].read(folder, limit)
        seen = count_seen(model.library, keys, "the library")
        measured[name] = SETS[name].measure(keys, partial(_resolve_all, model, name, jobs, progress))
        mark = corpus_mark([Corpus(name, tuple(keys))])
        sets[name] = _figures(SETS[name].title, len(keys), measured[name]) | {"corpus": mark, "seen": seen}
        if name == AVERAGED[-1] and measured.keys() >= set(AVERAGED):
            title = "Mean of " + " and ".join(SETS[part].title for part in AVERAGED)
            documents = sum(sets[part]["documents"] for part in AVERAGED)
            sets["mean"] = _figures(title, documents, _mean_rewrites([measured[part] for part in AVERAGED]))
    fields = system_fields(model.settings, [model.library.fingerprint], gold_mentions=False, raw=True)
    signature = "|".join(f"{key}:{value}" for key, value in (fields | {"idgen": __version__}).items())
    return {"sets": sets, "absent": absent, "signature": signature}


def _choose(names: Collection[str], folder: Path) -> tuple[list[str], list[str]]:
    if unknown := [name for name in names if name not in SETS]:
        raise ConfigError(f'unknown set "{unknown[0]}"; choose from {", ".join(SETS)}')
    wanted = [name for name, entry in SETS.items() if name in names or not (names or entry.on_request)]
    absent = [name for name in wanted if not SETS[name].is_in(folder)]
    if absent and (names or absent == wanted):
        cause = f"it lacks {' or '.join(SETS[absent[0]].paths)}"
        remedy = "run `make data` in a clone of idgen, and name the folder that it fills with --corpora"
        raise InputError.at(folder, None, cause, remedy)
    return [name for name in wanted if name not in absent], absent


def _resolve_all(
    model: Model, name: str, jobs: int, progress: bool, documents: Sequence[Document]
) -> Iterator[Document]:
    readings = read_all(documents, model.settings, jobs, progress)
    bar = tqdm(documents, name, unit="doc", disable=not progress, leave=False)
    for document, reading in zip(bar, readings, strict=True):
        yield resolve(document, model, reading=reading).document


def _mean_rewrites(parts: Sequence[Measures]) -> Measures:
    return {
        name: Measure(measure.statistic, [part[name].counts[0] for part in parts])
        for name, measure in parts[0].items()
        if name.startswith("rewrite_")
    }


def _figures(title: str, documents: int, measures: Measures) -> Figures:
    return {
        "title": title,
        "documents": documents,
        "measures": {n: _estimate(m) for n, m in measures.items()},
    }


def _estimate(measure: Measure) -> Figures:
    statistic, counts, is_difference = measure
    value, low, high = (
        paired_bootstrap(counts[0], counts[1], statistic)
        if is_difference
        else mean_bootstrap(counts, statistic)
    )
    if math.isnan(value):
        return {"value": None, "interval": None}
    return {"value": value, "interval": [low, high] if min(map(len, counts)) > 1 else None}
