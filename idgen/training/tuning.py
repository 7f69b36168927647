"""Choosing `r` inside the training documents."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from idgen.config.schema import Settings
from idgen.document import Document
from idgen.engine import Instances
from idgen.entities.chains import chains_of
from idgen.linking.analysis import decide
from idgen.linking.questions import Questions
from idgen.metrics import CONLL, count_document, summarise
from idgen.resolution.model import Classifier
from idgen.training.examples import marks_singletons

_VALUES = (0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def with_r(settings: Settings, r: float) -> Settings:
    return settings.model_copy(update={"descent": settings.descent.model_copy(update={"r": r})})


def scoring_policy(documents: Sequence[Document], settings: Settings) -> tuple[str, bool]:
    """How mentions are matched and whether singletons count, with `auto` settled by the corpus."""
    match: str = settings.evaluation.match
    if match == "auto":
        match = "head" if all(document.format == "ace" for document in documents) else "exact"
    singletons = settings.evaluation.singletons
    return match, marks_singletons(documents) if singletons == "auto" else singletons


def tune_r(
    instances: Instances,
    held_out: dict[int, tuple[Document, Questions]],
    fit: Callable[[Instances], Classifier],
    settings: Settings,
) -> float:
    """Fit without the held-out documents, and climb to the `r` with the best CoNLL F1 on them."""
    rest = instances.select(~np.isin(instances.documents, list(held_out)))
    if not held_out or not rest.labels.any():
        return 0.5
    classifier = fit(rest)
    match, singletons = scoring_policy([document for document, _ in held_out.values()], settings)
    keys, questions = zip(*held_out.values(), strict=True)
    # One call, because documents share most of their queries.
    answers = classifier.shares(np.concatenate([asked.codes for asked in questions]))
    ends = np.cumsum([len(asked.codes) for asked in questions])
    judged = list(zip(keys, questions, np.split(answers, ends[:-1]), strict=True))
    scores: dict[int, float] = {}

    def conll(place: int) -> float:
        if place not in scores:
            trial, counts = with_r(settings, _VALUES[place]), []
            for key, asked, shares in judged:
                response = replace(key, chains=chains_of(decide(asked, shares, trial), singletons))
                counts.append(
                    count_document(key, response, match=match, singletons=singletons, metrics=CONLL)
                )
            scores[place] = summarise(counts)["conll"]
        return scores[place]

    best = max(range(1, len(_VALUES), 3), key=conll)
    while (better := max((best, max(best - 1, 0), min(best + 1, len(_VALUES) - 1)), key=conll)) != best:
        best = better
    return _VALUES[best]
