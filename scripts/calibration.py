"""Plot how often the packaged libraries' links are right against their confidence, on OntoGUM dev."""

from pathlib import Path

import click
import numpy as np
from matplotlib.figure import Figure

from idgen.config import PACKAGED_CONFIGS, load_config
from idgen.document import Corpus
from idgen.formats import read_corpus
from idgen.mentions.reading import read_document
from idgen.pairs import Pairs
from idgen.resolution.model import open_model
from idgen.resolution.pipeline import resolve
from idgen.training.examples import Example, label_pairs

BIN_EDGES = (0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95)


def measure(name: str, corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Each link's confidence, and whether it is right, from raw text."""
    config = load_config(name)
    model = open_model(config, config.library_path)
    confidences, right = [], []
    for document in corpus.documents:
        reading = read_document(document.raw(), model.settings, use_cache=True)
        analysis = resolve(document, model, reading=reading).analysis
        a, b = np.array([link[:2] for link in analysis.link_of.values()]).T
        confidences += [link.confidence for link in analysis.link_of.values()]
        right += label_pairs(Example(document, reading), Pairs(analysis.table, a, b))[0].tolist()
    return np.array(confidences), np.array(right)


@click.command(help=__doc__)
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
@click.option("--output", type=click.Path(path_type=Path), default="docs/images/calibration.png")
def main(corpora: Path, output: Path) -> None:
    corpus, figure = read_corpus(corpora / "ontogum/dev"), Figure((5, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0.3, 1], [0.3, 1], color="lightgrey", linestyle="--")
    for name in PACKAGED_CONFIGS:
        confidences, right = measure(name, corpus)
        bins = np.searchsorted(BIN_EDGES, confidences)
        means = np.array([(confidences[bins == k].mean(), right[bins == k].mean()) for k in np.unique(bins)])
        axes.plot(*means.T, marker="o", label=name)
        error = np.average(abs(means[:, 0] - means[:, 1]), weights=np.unique(bins, return_counts=True)[1])
        click.echo(f"{name}: expected calibration error {error:.3f}; top band {means[-1].round(2).tolist()}")
    axes.set(xlabel="Confidence of a link", ylabel="Share that are right", title="OntoGUM dev, raw text")
    axes.legend()
    figure.savefig(output, dpi=110)


if __name__ == "__main__":
    main()
