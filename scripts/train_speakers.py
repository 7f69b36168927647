"""Fit the weights that decide who says each quotation, on LitBank and on one long novel."""

import json
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from idgen.config import load_config
from idgen.document import Document
from idgen.entities.speakers import WEIGHTS_FILE, characters_in, quotations_in, sureness_of
from idgen.entities.speech.characters import Characters
from idgen.formats import read_documents
from idgen.mentions.reading import Reading, read_document
from idgen.resolution.model import Model, open_model
from idgen.resolution.pipeline import resolve
from idgen.training.quotations import Novel, paragraph_starts, read_novels
from idgen.training.speakers import Example, example_of, example_without_tags, fit, joined, judged

MEASURED = "1342_pride_and_prejudice"  # one of PDNC's novels
LONG_NOVEL, LONG_CHARACTERS = "novels/1023_bleak_house.txt", 800_000


def litbank_example(novel: Novel, model: Model) -> Example:
    document = novel.document.unlabelled().raw()
    reading = read_document(document, model.settings, use_cache=True)
    places = np.searchsorted(paragraph_starts(novel), reading.parse.starts, "right")
    paragraphs = np.unique(places, return_inverse=True)[1].tolist()
    parse = replace(reading.parse, paragraphs=paragraphs, block_kinds=["paragraph"] * len(paragraphs))
    return example_of(novel, *resolved(document, replace(reading, parse=parse), model))


def long_example(path: Path, model: Model) -> Example:
    whole = next(read_documents(path))
    document = replace(whole, text=whole.text[:LONG_CHARACTERS])
    reading = read_document(document, model.settings, use_cache=True)
    return example_without_tags(*resolved(document, reading, model))


def resolved(document: Document, reading: Reading, model: Model) -> tuple[Characters, dict[int, float]]:
    analysis = resolve(document, model, reading=reading).analysis
    characters = characters_in(analysis.table, analysis.groups, quotations_in(analysis.table))
    return characters, sureness_of(analysis)


def cross_validated(examples: list[Example], long: Example, folds: int) -> str:
    verdicts = []
    for fold in range(folds):
        others = [example for place, example in enumerate(examples) if place % folds != fold]
        verdicts.append(judged(joined(examples[fold::folds]), fit(joined([*others, long]))))
    is_right, confidence = map(np.concatenate, zip(*verdicts, strict=True))
    return f"{is_right.mean():.1%} of {len(is_right):,} right; mean confidence {confidence.mean():.1%}"


@click.command(help=__doc__)
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
@click.option("--folds", type=click.IntRange(2), help="Also cross-validate on LitBank, by novel.")
@click.option("-o", "--output", type=click.Path(path_type=Path), default=WEIGHTS_FILE)
def main(corpora: Path, folds: int | None, output: Path) -> None:
    config = load_config(None, None)
    model = open_model(config, config.library_path)
    novels = [novel for novel in read_novels(corpora / "litbank") if MEASURED not in novel.document.id]
    examples = [litbank_example(novel, model) for novel in tqdm(novels, leave=False, disable=None)]
    long = long_example(corpora / LONG_NOVEL, model)
    output.write_text(json.dumps(fit(joined([*examples, long])), indent=2) + "\n", encoding="utf-8")
    if folds:
        click.echo(cross_validated(examples, long, folds))


if __name__ == "__main__":
    main()
