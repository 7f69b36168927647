"""Evaluating a config by training and testing it, or a library as it is."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tqdm import tqdm

from idgen.config import PACKAGED_CONFIGS, Config, load_config
from idgen.config.schema import Settings
from idgen.document import Corpus, Document, text_order
from idgen.engine import Library
from idgen.errors import ConfigError, IdgenWarning
from idgen.evaluation.scoring import Figures, Policy, Scored, figures_of, score_document
from idgen.evaluation.signature import corpus_mark, sign, system_fields
from idgen.evaluation.splits import (
    Split,
    documents_of,
    fixed_split,
    foldable,
    plan_folds,
    source_id,
)
from idgen.evaluation.workers import Readings, map_splits
from idgen.formats.cast import CastMember, CastSource, read_cast
from idgen.mentions.reading import Reading
from idgen.resolution.guidance import GivenMentions
from idgen.resolution.model import Model, check_names, open_model
from idgen.resolution.pipeline import resolve
from idgen.training.building import build
from idgen.training.corpora import CorpusSource, load_corpora, read_all
from idgen.training.encoding import blind_to
from idgen.training.tuning import scoring_policy

PathName = str | PathLike[str]


@dataclass(frozen=True)
class _Options:
    gold_mentions: bool
    raw: bool
    errors: bool
    encoding: str | None
    jobs: int | None
    progress: bool
    cast: tuple[CastMember, ...]


def evaluate(
    *corpora: CorpusSource,
    config: PathName | None = None,
    overrides: Mapping[str, Any] | None = None,
    folds: int | None = None,
    splits: PathName | None = None,
    only_folds: Collection[int | str] = (),
    test: CorpusSource | None = None,
    library: PathName | None = None,
    bundled: bool = False,
    gold_mentions: bool = False,
    raw: bool = False,
    errors: bool = False,
    encoding: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
    cast: CastSource | None = None,
) -> Figures:
    """The figures that `idgen evaluate --json` prints.

    It trains on `corpora` and tests by `folds`, by the published `splits` or on `test`. With `library`,
    `bundled`, or `test` alone, it trains nothing. Without `jobs`, light folds run in two processes.
    A `cast` is used in resolving the test documents, and never in training.
    """
    asked = load_config(
        config, {**(overrides or {}), **({} if folds is None else {"evaluation.folds": folds})}
    )
    members = () if cast is None else read_cast(cast)
    options = _Options(gold_mentions, raw, errors, encoding, jobs, progress, members)
    given = {"folds": folds, "splits": splits, "only_folds": only_folds, "test": test}
    if conflict := conflict_in(corpora=corpora, library=library, bundled=bundled, **given):
        raise ConfigError(conflict)
    if library or bundled or (test and not corpora):
        path = library_named(asked.base if bundled else library, asked)
        return _test_library(asked, path, [test] if test else corpora, options)

    settings = asked.settings
    check_names(settings)
    if gold_mentions:
        settings = settings.model_copy(
            update={"mentions": settings.mentions.model_copy(update={"gold": True})}
        )
    loaded = _load(corpora, settings, options)
    if test:
        tested = _load([test], settings, options)
        planned, name = [fixed_split(loaded, tested[0])], "test"
    else:
        tested = foldable(loaded)
        planned, name = plan_folds(loaded, settings, splits, only_folds)
    settings = blind_to(documents_of(tested), settings)
    policy = Policy(*scoring_policy(documents_of(tested), settings))
    job = partial(_train_and_test, settings, policy, options)
    fingerprints, scored = zip(*map_splits(job, planned, settings, jobs, progress), strict=True)
    system = system_fields(
        settings, fingerprints, gold_mentions=settings.mentions.gold, raw=raw, cast=members
    )
    training = {} if loaded == tested else {"train": corpus_mark(loaded)}
    documents = [replace(d, fold=None) if test else d for fold in scored for d in fold]
    return figures_of(documents, sign(tested, name, policy, **training, **system))


def conflict_in(**given: object) -> str | None:
    """Why these arguments of `evaluate` cannot go together, if they cannot."""
    used = {name for name, value in given.items() if value}
    folding, fixed = used & {"folds", "splits", "only_folds"}, used & {"library", "bundled"}
    if len(used & {"folds", "splits", "test"}) > 1 or (folding and "test" in used):
        return (
            "--folds, --splits and --test each choose the test documents; give one, and no --fold with --test"
        )
    if len(fixed) > 1:
        return "--library and --bundled each name a library; give one"
    if fixed and (folding or used >= {"corpora", "test"}):
        return "a library is scored as it is, without training; name only the corpus to score it on"
    return None


def library_named(name: PathName | None, config: Config) -> Path:
    """A file, a packaged config's library, or else `config`'s."""
    packaged = isinstance(name, str) and name in PACKAGED_CONFIGS
    return load_config(name).library_path if packaged else Path(name or config.library_path)


def count_seen(library: Library, keys: Sequence[Document], name: str) -> int:
    """How many of the keys the library was built from. Any at all give a warning."""
    trained_on = set(map(source_id, library.documents))
    if seen := [key.id for key in keys if source_id(key.id) in trained_on]:
        warnings.warn(
            f"{name} was built from {len(seen)} of the {len(keys)} test documents, such as {seen[0]}, "
            "so these scores are too high; test on documents that it has not seen",
            IdgenWarning,
            stacklevel=4,
        )
    return len(seen)


def _load(sources: Sequence[CorpusSource], settings: Settings, options: _Options) -> list[Corpus]:
    corpora = load_corpora(sources, settings, options.encoding)
    return [Corpus(c.name, tuple(d.raw() for d in c.documents)) for c in corpora] if options.raw else corpora


def _train_and_test(
    settings: Settings, policy: Policy, options: _Options, split: Split, readings: Readings
) -> tuple[str, list[Scored]]:
    training = [readings[document] for document in split.training_documents]
    built = build(split.train, training, settings, options.progress and (options.jobs or 1) == 1)
    model = Model(built.library, built.settings, options.cast)
    scored = [_test(model, key, readings[key], policy, options, split.name) for key in split.test]
    return built.library.fingerprint, scored


def _test_library(config: Config, path: Path, sources: Sequence[CorpusSource], options: _Options) -> Figures:
    model = open_model(config, path, options.cast)
    settings, library = model.settings, model.library
    tested = _load(sources, settings, options)
    keys = documents_of(tested)
    gold_mentions = options.gold_mentions or settings.mentions.gold
    libraries = [f"{path.name}@{library.fingerprint}"]
    system = system_fields(
        settings, libraries, gold_mentions=gold_mentions, raw=options.raw, cast=options.cast
    )
    if seen := count_seen(library, keys, path.name):
        system["seen"] = str(seen)
    policy = Policy(*scoring_policy(keys, settings))
    readings = read_all(keys, settings, options.jobs or 1, options.progress)
    bar = tqdm(keys, "Resolving", unit="doc", disable=not options.progress, leave=False)
    scored = [_test(model, key, read, policy, options) for key, read in zip(bar, readings, strict=True)]
    return figures_of(scored, sign(tested, "all", policy, **system))


def _test(
    model: Model,
    key: Document,
    reading: Reading,
    policy: Policy,
    options: _Options,
    fold: str | None = None,
) -> Scored:
    gold_mentions = options.gold_mentions or model.settings.mentions.gold
    if gold_mentions and key.judgements and not key.chains:
        raise ConfigError(f"{key.id}: it marks no mentions, only single pairs; drop --gold-mentions")
    # In text order, so that not even their order tells of the chains.
    given = (
        sorted((m for chain in key.chains for m in chain.mentions), key=text_order) if gold_mentions else []
    )
    guidance = GivenMentions(given, only=gold_mentions)
    response = resolve(key, model, guidance, reading=reading, singletons=policy.singletons).document
    return score_document(key, response, policy, fold=fold, errors=options.errors)
