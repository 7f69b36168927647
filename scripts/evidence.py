"""Measure the examples and the track records that `idgen explain` shows, on the tuning genres."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from idgen import Document, Resolver, Verdict
from idgen.engine import Library
from idgen.evaluation.scoreboard.sets import SETS
from idgen.explaining.examples import ExampleFinder
from idgen.explaining.explained import Explained
from idgen.mentions.reading import read_document
from idgen.resolution.model import Model
from idgen.resolution.pipeline import resolve
from idgen.training.examples import Example, label_pairs

NEAREST, VOTERS = 5, 20


class Case(NamedTuple):
    verdict: Verdict
    is_right: bool
    nearest: list[bool]  # the labels of the precedents, the nearest first
    balanced: list[bool]  # and of the baseline's instances


def balanced_labels(library: Library, rows: np.ndarray, codes: np.ndarray) -> list[bool]:
    """The baseline: those of the final set that share most points with the pair, half from each class."""
    labels = library.instances.labels[rows[np.argsort(-(library.instances.codes[rows] == codes).sum(1))]]
    rank_in_class = np.where(labels, np.cumsum(labels), np.cumsum(~labels))
    return labels[np.argsort(rank_in_class, kind="stable")[:NEAREST]].tolist()


def cases(document: Document, model: Model, finder: ExampleFinder, step: int) -> Iterator[Case]:
    """Every `step`th link that no rule made."""
    reading = read_document(document, model.settings, use_cache=True)
    resolution = resolve(document, model, reading=reading)
    explained, analysis = Explained(resolution, None, model, finder), resolution.analysis
    pairs, parse = analysis.questions.pairs, analysis.table.parse
    labels = label_pairs(Example(document, reading), pairs)[0]
    rows = {pair: row for row, pair in enumerate(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True))}
    mentions = {mention.span: mention for chain in explained.document.chains for mention in chain.mentions}
    for link in [link for _, link in sorted(analysis.link_of.items()) if not link.rule][::step]:
        phrase, row = analysis.table.phrases[link.anaphor], rows[link[:2]]
        verdict = explained.link(mentions[parse.characters(phrase.first, phrase.last)])
        assert verdict
        codes = analysis.questions.codes[row]
        nearest = [example.corefer for example in explained.examples(verdict, VOTERS)]
        baseline = balanced_labels(model.library, model.descent.trace(codes).rows, codes)
        yield Case(verdict, bool(labels[row]), nearest, baseline)


def report(found: list[Case]) -> Iterator[str]:
    right, confidence = np.array([(case.is_right, case.verdict.confidence) for case in found]).T
    yield f"{len(found):,} links, {right.mean():.1%} of them right"
    yield f"Share of {NEAREST} examples with the link's true label, for all links, right ones and wrong ones:"
    for name, shown in (("nearest precedents", "nearest"), ("final set, half from each class", "balanced")):
        labels, truths = np.array([(x, c.is_right) for c in found for x in getattr(c, shown)[:NEAREST]]).T
        agrees = labels == truths
        yield f"  {agrees.mean():.1%}  {agrees[truths].mean():.1%}  {agrees[~truths].mean():.1%}  {name}"
    votes = np.array([np.mean(case.nearest) if case.nearest else case.verdict.confidence for case in found])
    yield f"Links judged rightly at the best threshold, by the weight of {VOTERS} precedents' vote:"
    for weight in (0, 0.25, 0.5, 1):
        mixed = (1 - weight) * confidence + weight * votes
        yield f"  {max(((mixed > cut) == right).mean() for cut in np.arange(0.3, 0.8, 0.02)):.1%}  {weight}"
    yield "Track record, stated and found:"
    by_band = defaultdict(list)
    for case in found:
        if record := case.verdict.track_record:
            stated = record.right / record.cases
            by_band[np.searchsorted((0.5, 0.7, 0.9), stated)].append((stated, case.is_right))
    for _, own in sorted(by_band.items()):
        yield "  {:.0%}  {:.0%}  ({:,} links)".format(*np.mean(own, axis=0), len(own))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("corpora"))
    parser.add_argument("--config")
    parser.add_argument("--library", type=Path)
    parser.add_argument("--documents", type=int, help="take only this many, at even steps")
    parser.add_argument("--step", type=int, default=2, help="take every STEPth link (2)")
    options = parser.parse_args()
    model = Resolver(options.config, library=options.library)._model
    finder, documents = (
        ExampleFinder(model.library, (), ()),
        SETS["tuning"].read(options.corpora, options.documents),
    )
    found = [case for document in documents for case in cases(document.raw(), model, finder, options.step)]
    print("\n".join(report(found)))


if __name__ == "__main__":
    main()
