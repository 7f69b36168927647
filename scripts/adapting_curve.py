"""Measure what `build-library --adapt` gains on CRAFT's biomedical papers, and what it costs on OntoGUM dev.

A library is adapted on the first few papers, and scored on those after the eighth. So is one that was built
from the eight alone.
"""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

from idgen.config import load_config
from idgen.document import Corpus, Document
from idgen.entities.chains import chains_of
from idgen.formats import read_corpus
from idgen.linking.analysis import decide
from idgen.mentions.reading import read_document
from idgen.metrics import CONLL, Counts, count_document, paired_bootstrap, summarise
from idgen.pairs import Pairs
from idgen.resolution.model import Model, open_model
from idgen.training.adapting import adapted
from idgen.training.building import build
from idgen.training.examples import Example, label_pairs

STEPS = (0, 1, 2, 4, 8)


class Scored(NamedTuple):
    counts: list[Counts]
    confidence: float  # the mean of all links
    precision: float  # of those links, by their head words


def scored(model: Model, examples: Sequence[Example]) -> Scored:
    counts, confidences, right = [], list[float](), list[bool]()
    for example in examples:
        questions = model.questioner.ask(model.scored_pairs(model.mentions(example.reading)))
        analysis, key = (
            decide(questions, model.descent.shares(questions.codes), model.settings),
            example.document,
        )
        counts.append(
            count_document(key, replace(key, chains=chains_of(analysis)), singletons=False, metrics=CONLL)
        )
        links = analysis.linking.links
        pairs = Pairs(analysis.table, *np.array([link[:2] for link in links], int).reshape(-1, 2).T)
        confidences += [link.confidence for link in links]
        right += label_pairs(example, pairs)[0].tolist()
    return Scored(counts, 100 * float(np.mean(confidences)), 100 * float(np.mean(right)))


def conll(counts: Sequence[Counts]) -> float:
    return 100 * float(summarise(counts)["conll"])


def _interval(change: Sequence[float]) -> str:
    return "{:+.1f} [{:+.1f}, {:+.1f}]".format(*change)


def figures_of(name: str, found: Scored, before: Scored) -> dict[str, Any]:
    change = paired_bootstrap(found.counts, before.counts, conll)
    click.echo(
        f"  {name:<12} CoNLL {conll(found.counts):.1f}, {_interval(change)}; "
        f"links {found.precision:.0f}% right at a mean confidence of {found.confidence:.0f}%"
    )
    return {
        "conll": conll(found.counts),
        "change": list(change),
        **dict(zip(Scored._fields[1:], found[1:], strict=True)),
    }


def plot(rows: Sequence[dict[str, Any]], alone: dict[str, Any], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for name, label in (("OntoGUM dev", "OntoGUM dev, adapted"), ("CRAFT", "16 other papers, adapted")):
        axes.plot(STEPS, [row[name]["conll"] for row in rows], marker="o", label=label)
    axes.plot(STEPS[-1], alone["conll"], "kx", label="16 other papers, built from the 8 alone")
    axes.set(xlabel="Labelled CRAFT papers", ylabel="CoNLL F1", xticks=STEPS)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=130)


@click.command(help=__doc__)
@click.option("--corpora", type=Path, default="corpora", help="The folder that holds craft/ and ontogum/.")
@click.option("-c", "--config")
@click.option("-l", "--library", type=Path)
@click.option("-o", "--output", type=Path, default="results", show_default=True)
def main(corpora: Path, config: str | None, library: Path | None, output: Path) -> None:
    asked = load_config(config)
    base = open_model(asked, library or asked.library_path)

    def examples_of(documents: Sequence[Document], encode: bool = True) -> list[Example]:
        readings = (read_document(document.raw(), base.settings, use_cache=True) for document in documents)
        return [
            Example(d.raw(), base.encoding(r) if encode else r)
            for d, r in zip(documents, readings, strict=True)
        ]

    papers = read_corpus(corpora / "craft").documents
    own, others = papers[: STEPS[-1]], papers[STEPS[-1] :]
    tested = {
        "CRAFT": examples_of(others),
        "OntoGUM dev": examples_of(read_corpus(corpora / "ontogum/dev").documents),
    }
    learned, before, rows = examples_of(own), dict[str, Scored](), []
    latest = dict[str, Scored]()
    for count in STEPS:
        start, corpus = time.process_time(), Corpus("craft", own[:count])
        model = Model(adapted(base, [corpus], learned[:count]), base.settings) if count else base
        seconds = time.process_time() - start
        click.echo(f"Adapted on {count}, in {seconds:.0f} s")
        row: dict[str, Any] = {"papers": count, "seconds": seconds}
        for name, examples in tested.items():
            found = latest[name] = scored(model, examples)
            row[name] = figures_of(name, found, before.setdefault(name, found))
        rows.append(row)

    click.echo(f"Built from the {len(own)} alone, against adapting on them")
    built = build([corpus], [example.reading for example in examples_of(own, encode=False)], asked.settings)
    alone = figures_of(
        "CRAFT",
        scored(Model(built.library, built.settings), examples_of(others, encode=False)),
        latest["CRAFT"],
    )
    output.mkdir(parents=True, exist_ok=True)
    figures = {"library": base.library.fingerprint, "adapted": rows, "alone": alone}
    (output / "adapting.json").write_text(json.dumps(figures, indent=2) + "\n")
    plot(rows, alone, output / "adapting.png")


if __name__ == "__main__":
    main()
