"""Fit the weights that decide who says each quotation, on LitBank, GUM and one long novel."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from idgen.config import load_config
from idgen.entities.speakers import WEIGHTS_FILE, characters_in, quotations_in, sureness_of
from idgen.entities.speech.characters import Characters
from idgen.entities.speech.weighing import Weights
from idgen.formats import read_documents
from idgen.linking.analysis import decide
from idgen.mentions.reading import Reading, read_document
from idgen.resolution.model import Model, open_model
from idgen.training.gum_speakers import read_gum
from idgen.training.quotations import Attributed, paragraph_starts, read_novels
from idgen.training.speakers import Example, calibrate, example_of, example_without_tags, fit, joined, judged

MEASURED = "1342_pride_and_prejudice"  # one of PDNC's novels
LONG_NOVEL, LONG_CHARACTERS = "novels/1023_bleak_house.txt", 800_000


def litbank_example(novel: Attributed, model: Model) -> Example:
    document = novel.document.unlabelled().raw()
    reading = read_document(document, model.settings, use_cache=True)
    places = np.searchsorted(paragraph_starts(novel), reading.parse.starts, "right")
    paragraphs = np.unique(places, return_inverse=True)[1].tolist()
    parse = replace(reading.parse, paragraphs=paragraphs, block_kinds=["paragraph"] * len(paragraphs))
    return example_of(novel, *linked(replace(reading, parse=parse), model))


def gum_example(text: Attributed, model: Model) -> Example:
    document = text.document.unlabelled().raw()
    return example_of(text, *linked(read_document(document, model.settings, use_cache=True), model))


def long_example(path: Path, model: Model) -> Example:
    whole = next(read_documents(path))
    document = replace(whole, text=whole.text[:LONG_CHARACTERS])
    reading = read_document(document, model.settings, use_cache=True)
    return example_without_tags(*linked(reading, model))


def linked(reading: Reading, model: Model) -> tuple[Characters, dict[int, float]]:
    """By the first pass, which is all that `find_speakers` sees."""
    questions = model.questioner.ask(model.scored_pairs(model.mentions(reading)))
    analysis = decide(questions, model.descent.shares(questions.codes), model.settings)
    characters = characters_in(analysis.table, analysis.groups, quotations_in(analysis.table))
    return characters, sureness_of(analysis)


def trained(written: Sequence[Example], transcripts: Sequence[Example]) -> Weights:
    """Transcripts have plainer tags than any author's, and would make it too sure."""
    return calibrate(fit(joined([*written, *transcripts])), joined(written))


def summary(verdicts: Iterable[tuple[np.ndarray, np.ndarray]], texts: Sequence[Attributed]) -> str:
    """A quotation that was not taken for speech counts as wrong."""
    is_right, confidence = map(np.concatenate, zip(*verdicts, strict=True))
    count = sum(len(text.quotations) for text in texts)
    return (
        f"{is_right.sum() / count:.1%} of {count:,} right; of the {len(is_right):,} taken for speech "
        f"{is_right.mean():.1%}, at a mean confidence of {confidence.mean():.1%}"
    )


@click.command(help=__doc__)
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
@click.option("--genre", "genres", multiple=True, required=True, help="A genre of GUM to train on.")
@click.option("--folds", type=click.IntRange(2), help="Also cross-validate, by document.")
@click.option("-o", "--output", type=click.Path(path_type=Path), default=WEIGHTS_FILE)
def main(corpora: Path, genres: tuple[str, ...], folds: int | None, output: Path) -> None:
    config = load_config(None, None)
    model = open_model(config, config.library_path)
    novels = [novel for novel in read_novels(corpora / "litbank") if MEASURED not in novel.document.id]
    articles, dialogues = read_gum(corpora / "gum" / "train", genres)
    openings = [litbank_example(novel, model) for novel in tqdm(novels, leave=False, disable=None)]
    quoting, transcripts = ([gum_example(text, model) for text in own] for own in (articles, dialogues))
    long = long_example(corpora / LONG_NOVEL, model)
    weights = trained([*openings, *quoting, long], transcripts)
    output.write_text(json.dumps(weights._asdict(), indent=2) + "\n", encoding="utf-8")
    if folds:
        by_fold = []
        for fold in range(folds):
            seen = [e for own in (openings, quoting) for place, e in enumerate(own) if place % folds != fold]
            by_fold.append(trained([*seen, long], transcripts))
        for name, texts, examples in (("LitBank", novels, openings), ("GUM's articles", articles, quoting)):
            verdicts = (judged(joined(examples[fold::folds]), own) for fold, own in enumerate(by_fold))
            click.echo(f"{name}: {summary(verdicts, texts)}")


if __name__ == "__main__":
    main()
