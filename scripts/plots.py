"""Draw the manual's plots of calibration and of accuracy against speed. Run `make bench` first."""

import json
from pathlib import Path

import click
import numpy as np
from matplotlib.figure import Figure

from idgen.config import PACKAGED_CONFIGS, load_config
from idgen.document import Corpus
from idgen.formats import read_corpus
from idgen.mentions.reading import read_document
from idgen.metrics import CONLL, count_document, summarise
from idgen.pairs import Pairs
from idgen.resolution.model import open_model
from idgen.resolution.pipeline import resolve
from idgen.training.examples import Example, label_pairs

BIN_EDGES = (0.45, 0.55, 0.65, 0.75, 0.85, 0.95)


def measure(name: str, corpus: Corpus) -> tuple[float, np.ndarray, np.ndarray]:
    """CoNLL F1 from raw text, each link's confidence, and whether the link is right."""
    config = load_config(name)
    model = open_model(config, config.library_path)
    counts, confidences, right = [], [], []
    for document in corpus.documents:
        reading = read_document(document.raw(), model.settings, use_cache=True)
        response, analysis, _ = resolve(document, model, reading=reading)
        counts.append(count_document(document, response, singletons=False, metrics=CONLL))
        a, b = np.array([link[:2] for link in analysis.link_of.values()]).T
        confidences += [link.confidence for link in analysis.link_of.values()]
        right += label_pairs(Example(document, reading), Pairs(analysis.table, a, b))[0].tolist()
    return summarise(counts)["conll"], np.array(confidences), np.array(right)


@click.command(help=__doc__)
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
@click.option("--bench", type=click.Path(exists=True, path_type=Path), default="results/bench.json")
@click.option("--output", type=click.Path(path_type=Path), default="docs/images")
def main(corpora: Path, bench: Path, output: Path) -> None:
    speeds = {row["run"]: row["words/s"] for row in json.loads(bench.read_bytes())["speed"]["rows"]}
    corpus = read_corpus(corpora / "ontogum/dev")
    figures = {name: Figure((5, 3.6), layout="constrained") for name in ("calibration", "accuracy-speed")}
    calibration, trade = (figure.subplots() for figure in figures.values())
    calibration.plot([0.3, 1], [0.3, 1], color="lightgrey", linestyle="--")
    for name in PACKAGED_CONFIGS:
        conll, confidences, right = measure(name, corpus)
        trade.scatter(speeds[name], 100 * conll)
        trade.annotate(name, (speeds[name], 100 * conll), xytext=(6, 4), textcoords="offset points")
        bins = np.searchsorted(BIN_EDGES, confidences)
        means = np.array([(confidences[bins == k].mean(), right[bins == k].mean()) for k in np.unique(bins)])
        calibration.plot(*means.T, marker="o", label=name)
        error = np.average(abs(means[:, 0] - means[:, 1]), weights=np.unique(bins, return_counts=True)[1])
        click.echo(f"{name}: CoNLL {100 * conll:.1f}, expected calibration error {error:.3f}")
    calibration.set(
        xlabel="Confidence of a link", ylabel="Share that are right", title="OntoGUM dev, raw text"
    )
    calibration.legend()
    trade.set(xlabel="Words a second, one core, with start-up", ylabel="CoNLL F1, OntoGUM dev, raw")
    trade.margins(0.25)
    trade.set_xlim(left=0)
    for name, figure in figures.items():
        figure.savefig(output / f"{name}.png", dpi=110)


if __name__ == "__main__":
    main()
