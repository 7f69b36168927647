"""Adapting a library to a few labelled documents, without the corpora that it was built from."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from idgen.document import Corpus
from idgen.engine import Library
from idgen.errors import IdgenWarning, InputError
from idgen.linking.entity_scorer import ENTITY_PART
from idgen.mentions.reading import Reading
from idgen.metrics import CONLL, count_document, summarise
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.resolution.model import Model
from idgen.resolution.pipeline import resolve
from idgen.resolution.provenance import current_values
from idgen.training.building import encoded, require_chains, training_mentions, with_documents
from idgen.training.entity_scorer import fit_entity_scorer
from idgen.training.examples import JUDGED_PAIRS, Example, examples_of, marks_singletons
from idgen.training.retraining import retrain_detector, retrain_scorer
from idgen.training.rewrites import train_rewriting
from idgen.training.tuning import scoring_policy

TRIAL = "trial"  # in the record of a library's source: how many documents were held out, and their scores
_HELD_OUT_EVERY = 4
_ENOUGH_INSTANCES = 10_000  # about 6,000 words; they put some hundred in each middle band of the score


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
    """`examples` are encoded."""
    settings, questioner = model.settings, model.questioner
    folds = _folds(examples, len(model.detector.scorers))
    with tqdm(desc=f"Adapting on {len(examples)}", total=3, disable=not progress, leave=False) as bar:
        detector = retrain_detector(model.detector, examples, folds, settings.seed)
        tables = [training_mentions(e, detector, settings, f) for e, f in zip(examples, folds, strict=True)]
        parts = model.library.parts | detector.to_parts()
        bar.update()
        if questioner.scorer:
            scorer = retrain_scorer(questioner.scorer, examples, tables, folds, settings)
            questioner, parts = replace(questioner, scorer=scorer), parts | scorer.to_parts()
        bar.update()

        # All that follows judges the scorer, so it learns only from scores that were given out of fold.
        unseen = [n for n, fold in enumerate(folds) if fold is not None] if questioner.scorer else []
        scored = [(examples[n], questioner.score(tables[n], fold=folds[n])) for n in unseen]
        if entity_scorer := fit_entity_scorer(scored, questioner.entity_scorer):
            questioner = replace(questioner, entity_scorer=entity_scorer)
            parts[ENTITY_PART] = dict(entity_scorer.weights)
        usable = unseen if questioner.scorer else range(len(examples))
        main = {n: tables[n] for n in usable if examples[n].scheme == MAIN_SCHEME}
        # The old instances say how often the old scorer was right, on other text, and would outvote the new.
        start = _without_instances(model.library) if questioner.scorer else model.library
        library = with_documents(start, corpora, examples, main, questioner, folds)
        if questioner.scorer and len(library.instances) < _ENOUGH_INSTANCES:
            library = with_documents(model.library, corpora, examples, main, questioner, folds)
        if asked := [(e, questioner.ask(pairs)) for e, pairs in scored if e.scheme != JUDGED_PAIRS]:
            parts = {name: part for name, part in parts.items() if not name.startswith("rewriting")}
            parts |= train_rewriting(asked, library.instances, settings, model.trust)
    # The scorer's weights were renumbered for today's features when it was opened.
    provenance = replace(model.provenance, values=current_values())
    return replace(library, parts=parts, provenance=provenance.to_record())


def _without_instances(library: Library) -> Library:
    none = library.instances.select(np.zeros(len(library.instances), bool))
    return replace(library, instances=none, mention_spans=np.zeros((0, 2)), mention_heads=())


def _folds(examples: Sequence[Example], networks: int) -> list[int | None]:
    """None where no network can spare a document: there is only one, or only one network."""
    if min(networks, sum(example.scheme == MAIN_SCHEME for example in examples)) < 2:
        return [None] * len(examples)
    keys = [(example.scheme != MAIN_SCHEME, -len(example.reading.parse)) for example in examples]
    return (np.argsort(sorted(range(len(keys)), key=keys.__getitem__)) % networks).tolist()


def _trial(
    model: Model, corpora: Sequence[Corpus], examples: Sequence[Example], progress: bool
) -> dict[str, float] | None:
    chained = [e for e in examples if e.scheme == MAIN_SCHEME and any(h.refers_back for h in e.gold.values())]
    if len(chained) < 2:
        return None
    order = np.random.default_rng(model.settings.seed).permutation(len(chained))
    held_out = [chained[n] for n in order[: max(len(chained) // _HELD_OUT_EVERY, 1)]]
    library = adapted(model, corpora, [e for e in examples if e not in held_out], progress)
    match, singletons = scoring_policy([example.document for example in chained], model.settings)

    def conll(tried: Model) -> float:
        counts = []
        for example in held_out:
            key = example.document
            response = resolve(key, tried, reading=example.reading, singletons=singletons).document
            counts.append(count_document(key, response, match=match, singletons=singletons, metrics=CONLL))
        return round(100 * float(summarise(counts)["conll"]), 2)

    return {
        "documents": len(held_out),
        "before": conll(model),
        "after": conll(Model(library, model.settings)),
    }
