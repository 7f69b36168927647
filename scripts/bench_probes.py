"""The parts of bench.py that look inside a process. Each prints JSON."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np

from idgen import resolver
from idgen.config import load_config
from idgen.document import Corpus, Document
from idgen.engine import Descent, Instances
from idgen.formats import WRITERS, read_corpus, read_documents
from idgen.linking.questions import Questioner
from idgen.mentions import reading
from idgen.mentions.encoding import Encoding
from idgen.resolution import pipeline
from idgen.resolution.model import Model, make_descent
from idgen.training.building import build
from idgen.training.corpora import read_all


class Stopwatch:
    """Charges each moment to the innermost watched function."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._stages, self._since = ["other"], process_time()

    def watch(self, stage: str, owner: object, name: str) -> None:
        function = getattr(owner, name)

        def watched(*args: Any, **keywords: Any) -> Any:
            self.charge()
            self._stages.append(stage)
            try:
                return function(*args, **keywords)
            finally:
                self.charge()
                self._stages.pop()

        setattr(owner, name, watched)
        self.seconds[stage] = 0

    def charge(self) -> None:
        now = process_time()
        self.seconds[self._stages[-1]] += now - self._since
        self._since = now


def stages(config: str, text: str) -> dict[str, float]:
    stopwatch = Stopwatch()
    for stage, owner, name in (
        ("load library", resolver, "open_model"),
        ("load models", Model, "load_models"),
        ("parse", reading, "parse_document"),
        ("heads, encoder", reading, "read_parse"),
        ("heads, encoder", Encoding, "__call__"),
        ("mentions", Model, "mentions"),
        ("pairs, scorer", Model, "scored_pairs"),
        ("descent", Descent, "shares"),
        ("linking", Questioner, "ask"),
        ("linking", pipeline, "decide"),
        ("entities, rewrites", resolver, "resolve"),
    ):
        stopwatch.watch(stage, owner, name)
    WRITERS["jsonl"](resolver.Resolver(config).resolve(_document(text)))
    stopwatch.charge()
    return {**stopwatch.seconds, "total": sum(stopwatch.seconds.values())}


def classifiers(config: str, text: str, sample_size: str) -> list[dict[str, Any]]:
    from tests.engine.oracle import descend

    asked = load_config(config)
    model = resolver.open_model(asked, asked.library_path)
    instances, settings, queries = model.library.instances, model.settings, _queries(model, text)
    sample = np.random.default_rng(0).permutation(queries)[: int(sample_size)]
    options = settings.descent.model_dump(exclude={"r"}) | {"first": 0 if settings.learned.enabled else None}

    def shipped(pairs: np.ndarray) -> np.ndarray:
        return make_descent(instances, settings).shares(pairs)

    def literal(pairs: np.ndarray) -> np.ndarray:
        return np.array([descend(instances, pair, **options)[0] for pair in pairs])

    model.descent.shares(queries)
    rivals = {"the same, a second time": model.descent.shares, **_fitted(instances)}
    rows = []
    for pairs, others in ((queries, rivals), (sample, {"literal descent": literal})):
        runs = {name: _timed(run, pairs) for name, run in {"shipped descent": shipped, **others}.items()}
        baseline, shares = runs["shipped descent"]
        if "literal descent" in runs and not np.allclose(shares, runs["literal descent"][1], atol=1e-5):
            raise SystemExit("the shipped descent disagrees with the literal one")
        rows += [
            {"classifier": name, "pairs": len(pairs), "ms": 1000 * seconds, "ratio": seconds / baseline}
            for name, (seconds, _) in runs.items()
        ]
    return rows


def library(config: str, corpus: str, count: str, text: str) -> dict[str, float]:
    settings, documents = load_config(config).settings, read_corpus(corpus).documents[: int(count)]
    seconds, built = _timed(build, [Corpus(corpus, documents)], read_all(documents, settings), settings)
    model = Model(built.library, built.settings)
    queries = _queries(model, text)
    return {
        "documents": len(documents),
        "instances": len(built.library.instances),
        "build seconds": seconds,
        "pairs": len(queries),
        "query seconds": _timed(lambda: model.descent.shares(queries))[0],
    }


def _fitted(instances: Instances) -> dict[str, Callable[[np.ndarray], np.ndarray]]:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder
    from sklearn.tree import DecisionTreeClassifier

    models = {
        "logistic regression": make_pipeline(OneHotEncoder(handle_unknown="ignore"), LogisticRegression()),
        "decision tree": DecisionTreeClassifier(min_samples_leaf=32, random_state=0),
        "boosted trees": HistGradientBoostingClassifier(random_state=0),
    }
    return {
        f"scikit-learn {name}": model.fit(instances.codes, instances.labels).predict_proba
        for name, model in models.items()
    }


def _document(path: str) -> Document:
    return next(read_documents(Path(path)))


def _queries(model: Model, text: str) -> np.ndarray:
    table = model.mentions(reading.read_document(_document(text), model.settings))
    return model.questioner.ask(model.scored_pairs(table)).codes


def _timed(function: Callable[..., Any], *args: object) -> tuple[float, Any]:
    started = process_time()
    result = function(*args)
    return process_time() - started, result


if __name__ == "__main__":
    probes: dict[str, Callable[..., object]] = {p.__name__: p for p in (stages, classifiers, library)}
    json.dump(probes[sys.argv[1]](*sys.argv[2:]), sys.stdout)
