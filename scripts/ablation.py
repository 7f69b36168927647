"""What each addition to the default resolver is worth, measured inside OntoGUM's training split.

Libraries are built from the commercially usable genres and scored on the other five.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from idgen import build_library, evaluate
from idgen.document import Corpus
from idgen.formats import read_corpus

HELD_OUT_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
RUN_TIME: dict[str, dict[str, Any]] = {
    "`default`, trained on OntoGUM alone": {},
    "descents stop at the learned band": {"descent.min_gain": 1e9},
    "final confidence, not path": {"descent.confidence": "final"},
    "closest-first linking": {"linking.linker": "closest_first"},
    "no rules, bars or chain agreement": {"linking.constraints": False},
}
PURE_RUN_TIME: dict[str, dict[str, Any]] = {
    "no learned pair point (`pure.yaml`)": {},
    "the same, with final confidence": {"descent.confidence": "final"},
}
PURE = Path(__file__).parent.parent / "configs/experiments/pure.yaml"


def rows(train: Corpus, test: Corpus, scratch: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "the packaged library (all its sources)", evaluate(test=test)
    for config, trials in ((None, RUN_TIME), (PURE, PURE_RUN_TIME)):
        library = build_library(train, config=config, output=scratch / "library.pkl")
        for name, overrides in trials.items():
            yield name, evaluate(test=test, library=library, overrides=overrides)
    yield "`paper`", evaluate(config="paper", test=test)


@click.command(help=__doc__)
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
def main(corpora: Path) -> None:
    documents = read_corpus(corpora / "ontogum/train").documents
    train = Corpus("train", tuple(d for d in documents if d.genre not in HELD_OUT_GENRES))
    test = Corpus("held out", tuple(d for d in documents if d.genre in HELD_OUT_GENRES))
    click.echo("| Resolver | CoNLL F1 |\n|---|---|")
    with TemporaryDirectory() as scratch:
        for name, figures in rows(train, test, Path(scratch)):
            click.echo(f"| {name} | {100 * figures['conll']:.1f} |")


if __name__ == "__main__":
    main()
