"""Building a library from labelled corpora, and adding documents to one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from tqdm import tqdm

from idgen.config.schema import Settings
from idgen.document import Corpus, Document
from idgen.engine import Instances, Library, concatenate
from idgen.errors import InputError
from idgen.linking.entity_scorer import ENTITY_PART
from idgen.linking.questions import Questioner, Questions
from idgen.mentions.detector import Detector, with_mentions
from idgen.mentions.encoding import Encoding
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs, soon_rows
from idgen.pairs.scorer import MAIN_SCHEME, PairScorer
from idgen.parsing.parser import load_spacy
from idgen.resolution.model import Model, check_names, make_descent, precisions
from idgen.resolution.provenance import Provenance, current_values
from idgen.training.constraints import count_constraints, hard_constraints
from idgen.training.detector import train_detector
from idgen.training.encoding import choose_encoding
from idgen.training.entity_scorer import fit_entity_scorer
from idgen.training.examples import JUDGED_PAIRS, Example, examples_of, label_pairs, marks_singletons
from idgen.training.precedents import precedent_parts
from idgen.training.rewrites import train_rewriting
from idgen.training.scorer import train_scorer
from idgen.training.tuning import tune_r, with_r

_HELD_OUT_SHARE, _HELD_OUT_MENTIONS = 0.25, 8000
_EDGE_WEIGHT = 1.0
_OTHER_SCHEME_CHARACTERS = 300_000  # of each such corpus: plenty for the linear models that judge scorers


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
    examples = examples_of(corpora, readings, marks_singletons(corpora[0].documents))
    require_chains(corpora[0], [example for example in examples if example.scheme == MAIN_SCHEME])
    encoding, folds = choose_encoding(settings, corpora[0].documents), _folds(examples, settings)
    if encoding.shows_states:
        examples = encoded(examples, encoding, progress)
    detector, scorer, counts = _train_scorers(corpora[0].name, examples, folds, settings, progress)
    if encoding.tuned and not encoding.shows_states:  # the encoder has learned this scheme's spans
        detector = replace(detector, edge_weight=_EDGE_WEIGHT)

    # All that follows judges the scorers, so it learns from documents that they did not train on.
    unseen = _unseen(examples, encoding, corpora[0], with_other_schemes=scorer is not None)
    for number, example in zip(
        unseen, encoded([examples[n] for n in unseen], encoding, progress), strict=True
    ):
        examples[number] = example
    tables = {n: training_mentions(examples[n], detector, settings, folds[n]) for n in unseen}
    main = {n: table for n, table in tables.items() if examples[n].scheme == MAIN_SCHEME}
    hard = hard_constraints(counts)
    questioner = Questioner(settings, scorer, precisions(hard, counts))
    parts = detector.to_parts() | {"rules": counts} | (encoding.tuned.to_parts() if encoding.tuned else {})
    if scorer:
        scored = [(examples[n], questioner.score(table, fold=folds[n])) for n, table in tables.items()]
        questioner = replace(questioner, entity_scorer=fit_entity_scorer(scored))
        parts |= scorer.to_parts()
        parts |= {ENTITY_PART: dict(questioner.entity_scorer.weights)} if questioner.entity_scorer else {}
    library = with_documents(_empty(questioner), corpora, examples, main, questioner, folds)

    held_out = {}
    if settings.descent.r == "auto":
        for n in _held_out(main, settings.seed):
            held_out[n] = (examples[n].document, questioner.ask(questioner.score(main[n], fold=folds[n])))
        r = tune_r(library.instances, held_out, lambda rest: make_descent(rest, settings), settings)
        settings = with_r(settings, r)
    if scorer:
        asked = [
            (example, questioner.ask(pairs)) for example, pairs in scored if example.scheme != JUDGED_PAIRS
        ]
        parts |= train_rewriting(asked, library.instances, settings)
        parts |= precedent_parts(
            corpora,
            examples,
            folds,
            lambda n: tables.get(n) or training_mentions(examples[n], detector, settings, folds[n]),
            questioner,
        )

    recorded = settings.model_dump(mode="json", exclude={"corpus", "genres", "library", "evaluation"})
    recorded["encoder"]["tuned"] = encoding.tuned and encoding.tuned.body_fingerprint
    version = load_spacy(settings.spacy_model).meta["version"]
    provenance = Provenance(current_values(), hard, version, encoding.revision, encoding.shows_states)
    library = replace(library, settings=recorded, parts=parts, provenance=provenance.to_record())
    return Build(library, settings, held_out)


def _train_scorers(
    name: str, examples: Sequence[Example], folds: Sequence[int], settings: Settings, progress: bool
) -> tuple[Detector, PairScorer | None, dict[str, np.ndarray]]:
    """The detector, the pair scorer, and the constraints' counts."""
    main = [number for number, example in enumerate(examples) if example.scheme == MAIN_SCHEME]
    readings, golds = [examples[n].reading for n in main], [examples[n].gold for n in main]
    detector = train_detector(readings, golds, [folds[n] for n in main], settings)
    tables = [training_mentions(e, detector, settings, fold) for e, fold in zip(examples, folds, strict=True)]
    if not any(len(tables[number]) > 1 for number in main):
        raise InputError(f"{name}: too few mentions to learn from; add more labelled documents")
    scorer = train_scorer(examples, tables, folds, settings, progress) if settings.learned.enabled else None
    labelled = list(zip(examples, tables, strict=True))
    return (
        detector,
        scorer,
        count_constraints(labelled, settings.pairs.window) if settings.linking.constraints else {},
    )


def encoded(examples: Sequence[Example], encoding: Encoding, progress: bool) -> list[Example]:
    bar = tqdm(examples, "Encoding", unit="doc", disable=not progress, leave=False, delay=1)
    return [replace(example, reading=encoding(example.reading)) for example in bar]


def _unseen(
    examples: Sequence[Example], encoding: Encoding, corpus: Corpus, with_other_schemes: bool
) -> list[int]:
    """A transcript may be made from a text that the encoder saw."""
    tuned = encoding.tuned
    unseen = [
        number
        for number, example in enumerate(examples)
        if (with_other_schemes or example.scheme == MAIN_SCHEME)
        and not (tuned and (tuned.has_seen(example.document.text) or example.document.format == "transcript"))
    ]
    if not any(examples[number].scheme == MAIN_SCHEME for number in unseen):
        remedy = "add documents that it has not seen, or build with --set encoder.tuned=null"
        raise InputError(
            f"{corpus.name}: the encoder was trained on all of it, so no confidence can be learned; {remedy}"
        )
    sizes: Counter[int] = Counter()
    enough = []
    for number in unseen:
        example = examples[number]
        if example.scheme == MAIN_SCHEME or sizes[example.source] < _OTHER_SCHEME_CHARACTERS:
            sizes[example.source] += len(example.document.text)
            enough.append(number)
    return enough


def extend(model: Model, corpora: Sequence[Corpus], readings: Sequence[Reading]) -> Library:
    """Add the documents' instances. The detector and the scorer stay as they are."""
    examples = examples_of(corpora, readings, model.library.sources[0]["singletons"])
    if judged := [corpora[example.source].name for example in examples if example.scheme == JUDGED_PAIRS]:
        raise InputError(f"{judged[0]}: it has judged pairs but no chains; build a new library to use it")
    examples = encoded(examples, model.encoding, progress=False)
    tables = {
        n: training_mentions(example, model.detector, model.settings, None)
        for n, example in enumerate(examples)
    }
    library = replace(model.library, provenance=model.provenance.to_record())
    return with_documents(library, corpora, examples, tables, model.questioner, [None] * len(tables))


def require_chains(corpus: Corpus, examples: Sequence[Example]) -> None:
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


def training_mentions(
    example: Example, detector: Detector, settings: Settings, fold: int | None
) -> MentionTable:
    found = detector.detect(example.reading, settings.mentions.threshold, fold)
    if settings.mentions.gold and example.scheme != JUDGED_PAIRS:
        given = [mention for chain in example.document.chains for mention in chain.mentions]
        found = with_mentions(found, example.reading.parse, given, only=True)
    return MentionTable(example.reading, found)


def _held_out(tables: Mapping[int, MentionTable], seed: int) -> list[int]:
    chosen = np.random.default_rng(seed).permutation(list(tables))[: int(len(tables) * _HELD_OUT_SHARE)]
    sizes = np.array([len(tables[number]) for number in chosen])
    return chosen[np.cumsum(sizes) - sizes < _HELD_OUT_MENTIONS].tolist()


def _empty(questioner: Questioner) -> Library:
    features, values = questioner.columns()
    instances = Instances(features, values, np.zeros((0, len(features)), np.uint8), *np.zeros((5, 0)))
    return Library(instances, {}, {}, (), (), np.zeros(0), np.zeros((0, 2)), ())


def with_documents(
    library: Library,
    corpora: Sequence[Corpus],
    examples: Sequence[Example],
    tables: Mapping[int, MentionTable],
    questioner: Questioner,
    folds: Sequence[int | None],
) -> Library:
    """Every example is listed, and those in `tables` give instances."""
    instances, spans, heads = [library.instances], [library.mention_spans], list(library.mention_heads)
    for number, table in tables.items():
        if len(table) < 2:
            continue
        pairs, codes, labels, weights = _training_pairs(examples[number], table, questioner, folds[number])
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
