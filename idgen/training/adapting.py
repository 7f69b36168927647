"""Adapting a library to a few labelled documents, without the corpora that it was built from."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from idgen.config.schema import Settings
from idgen.document import Corpus, Document
from idgen.engine import Library
from idgen.entities.chains import chains_of
from idgen.errors import IdgenWarning, InputError
from idgen.linking.analysis import decide
from idgen.linking.entity_scorer import ENTITY_PART
from idgen.linking.questions import Questions
from idgen.mentions.reading import Reading
from idgen.metrics import CONLL, count_document, summarise
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.resolution.model import Model, make_descent
from idgen.resolution.pipeline import resolve
from idgen.resolution.provenance import current_values
from idgen.training.building import encoded, require_chains, training_mentions, with_documents
from idgen.training.entity_scorer import fit_entity_scorer
from idgen.training.examples import Example, examples_of, marks_singletons
from idgen.training.retraining import retrain_detector, retrain_scorer
from idgen.training.tuning import scoring_policy

TRIAL = "trial"  # in the record of a library's source: how many documents were held out, and their scores
_HELD_OUT_EVERY = 4
_THRESHOLDS = (0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)
_LINKS_WORTH_A_POINT = 1000  # with so many links to judge by, a threshold must gain one point of CoNLL F1


def adapt(
    model: Model, corpora: Sequence[Corpus], readings: Sequence[Reading], progress: bool = False
) -> Library:
    """Adapt without some documents to see what that does for them, and then on all."""
    examples = examples_of(corpora, readings, marks_singletons(corpora[0].documents))
    main = [example for example in examples if example.scheme == MAIN_SCHEME]
    require_chains(corpora[0], main)
    if not any(example.gold.keys() & set(example.reading.heads.keys()) for example in main):
        raise InputError(f"{corpora[0].name}: none of its mentions is a noun phrase; check their offsets")
    if seen := [
        e.document.id for e in main if model.encoding.tuned and model.encoding.tuned.has_seen(e.document.text)
    ]:
        message = (
            f"the library's encoder was trained on {seen[0]}, so scores and confidences will be too high"
        )
        warnings.warn(f"{message}; adapt on documents that are new to it", IdgenWarning, stacklevel=3)
    examples = encoded(examples, model.encoding, progress)
    trial = _trial(model, corpora, examples, progress)
    library = adapted(model, corpora, examples, progress)
    sources = list(library.sources)
    sources[-len(corpora)] |= {TRIAL: trial}
    return replace(library, sources=tuple(sources))


def adapted(
    model: Model, corpora: Sequence[Corpus], examples: Sequence[Example], progress: bool = False
) -> Library:
    """`examples` are encoded. What judges the networks learns only from scores given out of fold."""
    settings, questioner = model.settings, model.questioner
    folds = _folds(examples, len(model.detector.scorers))
    with tqdm(desc=f"Adapting on {len(examples)}", total=3, disable=not progress, leave=False) as bar:
        detector = retrain_detector(model.detector, examples, folds, settings.seed)
        tables = [training_mentions(e, detector, settings, f) for e, f in zip(examples, folds, strict=True)]
        parts = model.library.parts | detector.to_parts()
        bar.update()
        judged = [n for n, fold in enumerate(folds) if fold is not None or not questioner.scorer]
        if questioner.scorer:
            questioner = replace(
                questioner, scorer=retrain_scorer(questioner.scorer, examples, tables, folds, settings)
            )
        bar.update()
        asked = []
        if questioner.scorer:
            parts |= questioner.scorer.to_parts()
            scored = [(examples[n], questioner.score(tables[n], fold=folds[n])) for n in judged]
            if entity_scorer := fit_entity_scorer(scored, questioner.entity_scorer):
                questioner = replace(questioner, entity_scorer=entity_scorer)
                parts[ENTITY_PART] = dict(entity_scorer.weights)
            asked = [(e, questioner.ask(pairs)) for e, pairs in scored if e.scheme == MAIN_SCHEME]
        main = {n: tables[n] for n in judged if examples[n].scheme == MAIN_SCHEME}
        library = with_documents(model.library, corpora, examples, main, questioner, folds)
        if asked:
            settings = _with_best_threshold(asked, library, settings)
    return replace(
        library,
        parts=parts,
        settings=library.settings
        | settings.model_dump(mode="json", include={"descent", "linking", "rewriting"}),
        provenance=replace(model.provenance, values=current_values()).to_record(),
    )


def _folds(examples: Sequence[Example], networks: int) -> list[int | None]:
    """None where no network can spare a document: there is only one, or only one network."""
    if min(networks, sum(example.scheme == MAIN_SCHEME for example in examples)) < 2:
        return [None] * len(examples)
    keys = [(example.scheme != MAIN_SCHEME, -len(example.reading.parse)) for example in examples]
    return (np.argsort(sorted(range(len(keys)), key=keys.__getitem__)) % networks).tolist()


def _with_best_threshold(
    asked: Sequence[tuple[Example, Questions]], library: Library, settings: Settings
) -> Settings:
    """Where few links are sure, as in a new field, it pays to make less sure ones."""
    descent, examples = make_descent(library.instances, settings), [example for example, _ in asked]
    answered = [(questions, descent.shares(questions.codes)) for _, questions in asked]
    links = sum(head.refers_back for example in examples for head in example.gold.values())
    singletons = scoring_policy([example.document for example in examples], settings)[1]

    def merit(trial: Settings) -> float:
        analyses = (decide(questions, shares, trial) for questions, shares in answered)
        found = [
            replace(e.document, chains=chains_of(a, singletons))
            for e, a in zip(examples, analyses, strict=True)
        ]
        margin = 0 if trial is settings else (_LINKS_WORTH_A_POINT / max(links, 1)) ** 0.5
        return _conll(examples, found, settings) - margin

    return max([settings, *(_with_threshold(settings, value) for value in _THRESHOLDS)], key=merit)


def _trial(
    model: Model, corpora: Sequence[Corpus], examples: Sequence[Example], progress: bool
) -> dict[str, float] | None:
    chained = [e for e in examples if e.scheme == MAIN_SCHEME and any(h.refers_back for h in e.gold.values())]
    if len(chained) < 2:
        return None
    order = np.random.default_rng(model.settings.seed).permutation(len(chained))
    held_out = [chained[n] for n in order[: max(len(chained) // _HELD_OUT_EVERY, 1)]]
    library = adapted(model, corpora, [e for e in examples if e not in held_out], progress)
    singletons = scoring_policy([example.document for example in held_out], model.settings)[1]

    def score(tried: Model) -> float:
        found = [resolve(e.document, tried, reading=e.reading, singletons=singletons) for e in held_out]
        return round(_conll(held_out, [resolution.document for resolution in found], model.settings), 2)

    return {
        "documents": len(held_out),
        "before": score(model),
        "after": score(model_of(library, model.settings)),
    }


def model_of(library: Library, settings: Settings) -> Model:
    """For a library that was adapted under these settings."""
    return Model(library, _with_threshold(settings, library.settings["linking"]["threshold"]))


def _with_threshold(settings: Settings, threshold: float) -> Settings:
    return settings.model_copy(
        update={"linking": settings.linking.model_copy(update={"threshold": threshold})}
    )


def _conll(examples: Sequence[Example], responses: Sequence[Document], settings: Settings) -> float:
    keys = [example.document for example in examples]
    match, singletons = scoring_policy(keys, settings)
    counts = (
        count_document(key, response, match=match, singletons=singletons, metrics=CONLL)
        for key, response in zip(keys, responses, strict=True)
    )
    return 100 * float(summarise(counts)["conll"])
