"""Building a library from labelled corpora, and adding documents to one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from idgen.config.schema import Settings
from idgen.document import Corpus, Document
from idgen.engine import Instances, Library, concatenate
from idgen.errors import InputError
from idgen.linking.constraints import RULES, matches
from idgen.linking.questions import Questioner, Questions
from idgen.mentions.detector import Detector, with_mentions
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs, candidate_blocks, soon_rows
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.resolution.model import Model, check_names, make_descent, reliable_rules
from idgen.training.detector import train_detector
from idgen.training.examples import JUDGED_PAIRS, Example, label_pairs, marks_singletons, scheme_of
from idgen.training.rewrites import train_rewriting
from idgen.training.scorer import train_scorer
from idgen.training.tuning import tune_r, with_r

_HELD_OUT_SHARE, _HELD_OUT_MENTIONS = 0.25, 8000


@dataclass(frozen=True)
class Build:
    """A library, with some of its own documents made ready for tuning any classifier's `r`."""

    library: Library
    settings: Settings
    held_out: dict[int, tuple[Document, Questions]]


def build(
    corpora: Sequence[Corpus], readings: Sequence[Reading], settings: Settings, progress: bool = False
) -> Build:
    """`readings` has one entry for each document of each corpus. The first corpus sets the scheme."""
    check_names(settings)
    examples = _examples(corpora, readings, marks_singletons(corpora[0].documents))
    main = [number for number, example in enumerate(examples) if example.scheme == MAIN_SCHEME]
    _require_chains(corpora[0], [examples[number] for number in main])
    folds = _folds(examples, settings)

    detector = train_detector(
        [readings[n] for n in main], [examples[n].gold for n in main], [folds[n] for n in main], settings
    )
    tables = [_mentions(e, detector, settings, fold) for e, fold in zip(examples, folds, strict=True)]
    if not any(len(tables[number]) > 1 for number in main):
        raise InputError(f"{corpora[0].name}: too few mentions to learn from; add more labelled documents")
    scorer = train_scorer(examples, tables, folds, settings, progress) if settings.learned.enabled else None
    rules = _rule_counts([(examples[n], tables[n]) for n in main], settings)
    questioner = Questioner(settings, scorer, reliable_rules(rules))

    parts = detector.to_parts() | (scorer.to_parts() if scorer else {}) | {"rules": rules}
    library = _with_documents(_empty(questioner, parts), corpora, examples, tables, questioner, folds)
    held_out = {}
    if settings.descent.r == "auto":
        for number in _held_out(main, tables, settings.seed):
            held_out[number] = (
                examples[number].document,
                questioner.ask(questioner.score(tables[number], fold=folds[number])),
            )
        r = tune_r(library.instances, held_out, lambda rest: make_descent(rest, settings), settings)
        settings = with_r(settings, r)
    if scorer:
        asked = [(examples[n], questioner.ask(questioner.score(tables[n], fold=folds[n]))) for n in main]
        library = replace(library, parts=parts | train_rewriting(asked, library.instances, settings))
    recorded = settings.model_dump(mode="json", exclude={"corpus", "genres", "library", "evaluation"})
    return Build(replace(library, settings=recorded), settings, held_out)


def extend(model: Model, corpora: Sequence[Corpus], readings: Sequence[Reading]) -> Library:
    """Add the documents' instances. The detector and the scorer stay as they are."""
    examples = _examples(corpora, readings, model.library.sources[0]["singletons"])
    if judged := [corpora[example.source].name for example in examples if example.scheme == JUDGED_PAIRS]:
        raise InputError(f"{judged[0]}: it has judged pairs but no chains; build a new library to use it")
    tables = [_mentions(example, model.detector, model.settings, None) for example in examples]
    return _with_documents(model.library, corpora, examples, tables, model.questioner, [None] * len(tables))


def _examples(corpora: Sequence[Corpus], readings: Sequence[Reading], singletons: bool) -> list[Example]:
    schemes = [scheme_of(corpus.documents, singletons) for corpus in corpora]
    documents = [(document, source) for source, corpus in enumerate(corpora) for document in corpus.documents]
    return [
        Example(d, r, source, schemes[source]) for (d, source), r in zip(documents, readings, strict=True)
    ]


def _require_chains(corpus: Corpus, examples: Sequence[Example]) -> None:
    if not any(head.refers_back for example in examples for head in example.gold.values()):
        raise InputError(f"{corpus.name}: it has no chain of two mentions; give a corpus with chains first")


def _folds(examples: Sequence[Example], settings: Settings) -> list[int]:
    """Learned points must be out of fold, or the library would hold scores too good to meet again."""
    learned_points = {"refers back", "is a mention"} & {name[2:] for name in settings.pairs.features}
    main_documents = sum(example.scheme == MAIN_SCHEME for example in examples)
    count = min(settings.learned.folds, main_documents) if settings.learned.enabled or learned_points else 1
    order = np.random.default_rng(settings.seed).permutation(len(examples)).tolist()
    order.sort(key=lambda number: (examples[number].scheme, examples[number].source))
    return (np.argsort(order) % count).tolist()


def _mentions(example: Example, detector: Detector, settings: Settings, fold: int | None) -> MentionTable:
    found = detector.detect(example.reading, settings.mentions.threshold, fold)
    if settings.mentions.gold and example.scheme != JUDGED_PAIRS:
        given = [mention for chain in example.document.chains for mention in chain.mentions]
        found = with_mentions(found, example.reading.parse, given, only=True)
    return MentionTable(example.reading, found)


def _rule_counts(
    labelled: Sequence[tuple[Example, MentionTable]], settings: Settings
) -> dict[str, np.ndarray]:
    """How often each rule was right, and how often it applied."""
    counts = np.zeros((len(RULES), 2), np.int64)
    for example, table in labelled if settings.linking.constraints else ():
        for pairs in candidate_blocks(table, settings.pairs.window):
            a, b, rule = matches(RULES, pairs, 1).T
            np.add.at(counts[:, 0], rule, label_pairs(example, Pairs(table, a, b))[0])
            np.add.at(counts[:, 1], rule, 1)
    return dict(zip(RULES, counts, strict=True))


def _held_out(main: Sequence[int], tables: Sequence[MentionTable], seed: int) -> list[int]:
    chosen = np.random.default_rng(seed).permutation(main)[: int(len(main) * _HELD_OUT_SHARE)]
    sizes = np.array([len(tables[number]) for number in chosen])
    return chosen[np.cumsum(sizes) - sizes < _HELD_OUT_MENTIONS].tolist()


def _empty(questioner: Questioner, parts: dict[str, dict[str, np.ndarray]]) -> Library:
    features, values = questioner.columns()
    instances = Instances(features, values, np.zeros((0, len(features)), np.uint8), *np.zeros((5, 0)))
    return Library(instances, {}, parts, (), (), np.zeros(0), np.zeros((0, 2)), ())


def _with_documents(
    library: Library,
    corpora: Sequence[Corpus],
    examples: Sequence[Example],
    tables: Sequence[MentionTable],
    questioner: Questioner,
    folds: Sequence[int | None],
) -> Library:
    instances, spans, heads = [library.instances], [library.mention_spans], list(library.mention_heads)
    for number, (example, table, fold) in enumerate(zip(examples, tables, folds, strict=True)):
        # When building, another scheme only trains the scorer; when extending, it can only add instances.
        if (example.scheme != MAIN_SCHEME and fold is not None) or len(table) < 2:
            continue
        pairs, codes, labels, weights = _training_pairs(example, table, questioner, fold)
        used, rows = np.unique(np.r_[pairs.a, pairs.b], return_inverse=True)
        documents = np.full(len(pairs), len(library.documents) + number)
        antecedents, anaphors = rows.reshape(2, -1) + len(heads)
        instances.append(
            Instances(*questioner.columns(), codes, labels, weights, documents, antecedents, anaphors)
        )
        parse = table.parse
        spans.append(np.c_[np.take(parse.starts, table.firsts[used]), np.take(parse.ends, table.lasts[used])])
        heads += [parse.words[head] for head in table.heads[used].tolist()]
    sources = [
        {
            "name": corpus.name,
            "documents": len(corpus.documents),
            "singletons": marks_singletons(corpus.documents),
        }
        for corpus in corpora
    ]
    return replace(
        library,
        instances=concatenate(instances),
        documents=(*library.documents, *(example.document.id for example in examples)),
        sources=(*library.sources, *sources),
        document_sources=np.r_[library.document_sources, [len(library.sources) + e.source for e in examples]],
        mention_spans=np.concatenate(spans),
        mention_heads=tuple(heads),
    )


def _training_pairs(
    example: Example, table: MentionTable, questioner: Questioner, fold: int | None
) -> tuple[Pairs, np.ndarray, np.ndarray, np.ndarray]:
    """Pairs, their codes, their labels and their weights."""
    soon = questioner.settings.pairs.training == "soon"
    keep = (lambda pairs, _: soon_rows(pairs, label_pairs(example, pairs)[0])) if soon else None
    questions = questioner.ask(questioner.score(table, fold=fold, keep=keep))
    labels, known = label_pairs(example, questions.pairs)
    rows = known & ~questions.overruled
    pairs, codes, labels = questions.pairs.take_plain(rows), questions.codes[rows], labels[rows]
    weights = np.ones(len(pairs))
    if not soon and not questioner.scorer:
        # Long chains would otherwise supply most positives, though an anaphor needs only one.
        weights[labels] = np.bincount(pairs.b[labels])[pairs.b[labels]] ** -0.5
    return pairs, codes, labels, weights
