"""How often the speaker is right in PDNC's whole novels, from raw text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import click

from idgen.config import load_config
from idgen.evaluation.pdnc import KINDS, Verdict, cast_of, judge_speakers, read_novels
from idgen.mentions.reading import read_document
from idgen.resolution.model import open_model
from idgen.resolution.pipeline import resolve

BANDS = (0, 0.5, 0.7, 0.9, 1.01)


def share(verdicts: Sequence[Verdict]) -> str:
    right = sum(verdict.is_right for verdict in verdicts)
    return f"{100 * right / max(len(verdicts), 1):.1f} of {len(verdicts):,}"


def tables(by_novel: dict[str, list[Verdict]]) -> Iterator[str]:
    everything = [verdict for verdicts in by_novel.values() for verdict in verdicts]
    yield f"| Novel | All | {' | '.join(map(str.capitalize, KINDS))} |\n|---|---|{'---|' * len(KINDS)}"
    for name, verdicts in (by_novel | {"All": everything}).items():
        kinds = [share([verdict for verdict in verdicts if verdict.quotation.kind == kind]) for kind in KINDS]
        yield f"| {name} | {share(verdicts)} | {' | '.join(kinds)} |"
    yield "\n| Confidence | Its mean | Right |\n|---|---|---|"
    sure = [(v.quote.confidence, v) for v in everything if v.quote and v.quote.confidence is not None]
    for low, high in pairwise(BANDS):
        if band := [(confidence, verdict) for confidence, verdict in sure if low <= confidence < high]:
            mean = 100 * sum(confidence for confidence, _ in band) / len(band)
            yield f"| {low} to {min(high, 1)} | {mean:.1f} | {share([verdict for _, verdict in band])} |"


@click.command(help=__doc__)
@click.option("-c", "--config", default="default")
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
@click.option("--cast", "with_cast", is_flag=True, help="Give each novel's list of characters as the cast.")
def main(config: str, corpora: Path, with_cast: bool) -> None:
    asked, by_novel = load_config(config, None), {}
    for novel in read_novels(corpora / "measure" / "pdnc"):
        model = open_model(asked, asked.library_path, cast_of(novel) if with_cast else ())
        reading = read_document(novel.document, model.settings, use_cache=True)
        by_novel[novel.document.id] = judge_speakers(
            novel, resolve(novel.document, model, reading=reading).document
        )
    click.echo("\n".join(tables(by_novel)))


if __name__ == "__main__":
    main()
