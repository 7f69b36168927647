"""Trains the packaged weights for split antecedents on GUM's commercial genres and our own texts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from score_types_and_parts import count_parts, gold_by_span, part_rows, stands_for
from written_corpus import marked_lines

from idgen import Chain, Document
from idgen.config import load_config
from idgen.document import with_chains
from idgen.entities.chains import chain_of, chains_and_quotes
from idgen.entities.group_features import Question, questions_of
from idgen.entities.groups import MODEL_FILE, with_groups
from idgen.formats import read_corpus
from idgen.learning.choices import softmax_with_none
from idgen.linking.analysis import Analysis, decide
from idgen.mentions.reading import read_document
from idgen.metrics.counts import Counts
from idgen.resolution.model import open_model
from idgen.system.storage import save_plain

WRITTEN = Path(__file__).parent.parent / "data/entities/groups.txt"
PENALTY, RAREST, FOLDS = 2.0, 3, 5


class Example(NamedTuple):
    question: Question
    right: list[bool]  # for each of its pairs


class Case(NamedTuple):
    key: Document
    analysis: Analysis
    examples: list[Example]


def case_of(key: Document, analysis: Analysis) -> Case:
    """The questions are about predicted chains, as they will be in use."""
    response = replace(key, chains=tuple(chain_of(analysis, group) for group in analysis.groups))
    marked, own, entities = gold_by_span(key, response), dict[int, int | None](), dict[int, int | None]()
    for group, chain, owner in zip(analysis.groups, response.chains, stands_for(key, response), strict=True):
        own |= {m: marked.get(mention.span) for m, mention in zip(group, chain.mentions, strict=True)}
        entities |= dict.fromkeys(group, owner)
    examples = []
    for question in questions_of(analysis):
        whole = own[question.anaphor]
        parts = () if whole is None else key.chains[whole].parts
        gold = {m: own[m] if own[m] in parts else entities[m] for m in question.members}
        right = [gold[a] != gold[b] and gold[a] in parts and gold[b] in parts for a, b in question.pairs]
        if any(right) or not parts:
            examples.append(Example(question, right))
    return Case(key, analysis, examples)


def fact_matrix(facts: Sequence[Mapping[str, float]], columns: Mapping[str, int]) -> csr_array:
    places, shares, ends = [], [], [0]
    for own in facts:
        for fact, share in own.items():
            if (place := columns.get(fact)) is not None:
                places.append(place)
                shares.append(share)
        ends.append(len(places))
    return csr_array((shares, places, ends), shape=(len(facts), len(columns)), dtype=np.float32)


def train(cases: Sequence[Case]) -> dict[str, float]:
    """A conditional logit, whose target is shared evenly among the right pairs, or else given to none."""
    examples = [example for case in cases for example in case.examples]
    rows = [
        Counter([*question.facts, *question.members[a], *question.members[b], *facts])
        for question, _ in examples
        for (a, b), facts in question.pairs.items()
    ]
    sizes = np.array([len(right) for _, right in examples])
    starts = sizes.cumsum() - sizes
    shown = Counter(
        f for n, size in zip(starts, sizes, strict=True) for f in set().union(*rows[n : n + size])
    )
    names = sorted(fact for fact, count in shown.items() if count >= RAREST)
    facts = fact_matrix(rows, {name: place for place, name in enumerate(names)}).astype(float)
    wanted = np.concatenate([np.array(right) / max(sum(right), 1) for _, right in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = facts @ weights
        totals = np.logaddexp(np.logaddexp.reduceat(scores, starts), 0)
        value = totals.sum() - wanted @ scores + PENALTY * weights @ weights / 2
        return value, (softmax_with_none(scores, sizes) - wanted) @ facts + PENALTY * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    return dict(zip(names, fitted.round(3).tolist(), strict=True))


def counted(case: Case, weights: dict[str, float]) -> Counts:
    analysis, parts = with_groups(case.analysis, weights)
    chains, _ = chains_and_quotes(analysis, [], parts)
    return count_parts(case.key, replace(case.key, chains=chains))


def written() -> Iterator[Document]:
    for document, entities in marked_lines(WRITTEN):
        places = {label: place for place, label in enumerate(entities)}
        parts = {label: tuple(map(places.__getitem__, label.split("+"))) for label in places if "+" in label}
        chains = (Chain(tuple(own), parts=parts.get(label, ())) for label, own in entities.items())
        yield with_chains(document, chains)


def cross_validate(gum: Sequence[Case], ours: Sequence[Case], genres: Sequence[str]) -> Iterator[str]:
    counts: dict[str, list[Counts]] = {"GUM train": [], "Our own texts": []}
    for fold in range(FOLDS):
        gum_rest, our_rest = (
            [case for n, case in enumerate(cases) if n % FOLDS != fold] for cases in (gum, ours)
        )
        weights = train(_learnable(gum_rest, our_rest, genres))
        for own, cases in zip(counts.values(), (gum, ours), strict=True):
            own += [counted(case, weights) for case in cases[fold::FOLDS]]
    for name, own in counts.items():
        yield "\n".join([name, *part_rows(own)])


def _learnable(gum: Sequence[Case], ours: Sequence[Case], genres: Sequence[str]) -> list[Case]:
    return [*(case for case in gum if case.key.genre in genres), *ours]


@click.command(help=__doc__)
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
@click.option("--genre", "genres", multiple=True, required=True, help="A genre of GUM to learn from.")
@click.option("-o", "--output", type=click.Path(path_type=Path), default=MODEL_FILE)
def main(corpora: Path, genres: tuple[str, ...], output: Path) -> None:
    config = load_config("default")
    model = open_model(config, Path(config.library_path))

    def case(key: Document) -> Case:
        reading = read_document(key.raw(), model.settings, use_cache=True)
        (questions,) = model.questions_of_each([reading])
        return case_of(key, decide(questions, model.descent.shares(questions.codes), model.settings))

    gum, ours = list(map(case, read_corpus(corpora / "gum/train").documents)), list(map(case, written()))
    save_plain(train(_learnable(gum, ours, genres)), output)
    click.echo("\n\n".join(cross_validate(gum, ours, genres)))


if __name__ == "__main__":
    main()
