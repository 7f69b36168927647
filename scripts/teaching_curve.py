"""Measure what corrections do for other documents, on OntoGUM.

Each genre's documents are cut in two halves. Errors in one half are corrected from the gold chains and
the other half is scored, and then the halves swap. Then 50 corrections from each genre in turn are scored
on all the other genres.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from idgen.config import load_config
from idgen.document import Document
from idgen.entities.chains import chains_of
from idgen.formats import read_corpus
from idgen.linking.analysis import Analysis, decide
from idgen.mentions.reading import read_document
from idgen.metrics import CONLL, Counts, count_document, paired_bootstrap, summarise
from idgen.resolution.model import open_model
from idgen.resolution.pipeline import resolve
from idgen.resolution.pointing import mention_at
from idgen.teaching.corrections import Correction, CorrectionStore
from idgen.teaching.teacher import Claim, Teacher
from idgen.training.examples import Example

STEPS = (0, 5, 10, 20, 50)
SEED = 13


@dataclass(frozen=True, eq=False)
class Case:
    gold: Document
    untaught: Analysis


def errors(case: Case) -> Iterator[Claim]:
    """A missed link as the closest true antecedent, and a link where there should be none as "different"."""
    analysis, table = case.untaught, case.untaught.table
    gold, entity_of = Example(case.gold, table.reading).gold, analysis.linking.entities.of
    earlier: dict[int, list[int]] = defaultdict(list)
    for mention, phrase in enumerate(table.phrases):
        head = gold.get((phrase.head, phrase.form == "coordination"))
        mates, link = earlier[head.chain] if head else [], analysis.link_of.get(mention)
        span = mention_at(table, mention).span
        if mates and all(entity_of[mate] != entity_of[mention] for mate in mates):
            yield Claim(mention_at(table, mates[-1]).span, span, True)
        elif link and not mates:
            yield Claim(mention_at(table, link.antecedent).span, span, False)
        mates.append(mention)


def corrections_of(teacher: Teacher, cases: Sequence[Case], seed: int = SEED) -> list[Correction]:
    """Up to 50 of the cases' errors, in a random order."""
    found = [(case, claim) for case in cases for claim in errors(case)]
    random.Random(seed).shuffle(found)
    corrections: list[Correction] = []
    for case, claim in found[: STEPS[-1]]:
        teacher.add(corrections, 0, case.gold.id, case.untaught.table.reading, [claim])
    return corrections


def counts_after(teacher: Teacher, corrections: Sequence[Correction], cases: Sequence[Case]) -> list[Counts]:
    model = teacher.model
    answers = (teacher.guidance(corrections).descend(model, case.untaught.questions) for case in cases)
    analyses = (decide(questions, shares, model.settings) for questions, shares in answers)
    responses = (Document(c.gold.id, c.gold.text, chains_of(a)) for c, a in zip(cases, analyses, strict=True))
    return [
        count_document(case.gold, response, singletons=False, metrics=CONLL)
        for case, response in zip(cases, responses, strict=True)
    ]


def conll(counts: Sequence[Counts]) -> float:
    return 100 * float(summarise(counts)["conll"])


def same_genre(teacher: Teacher, genres: dict[str, list[Case]]) -> dict[str, Any]:
    counts: dict[str, list[list[Counts]]] = {genre: [[] for _ in STEPS] for genre in genres}
    made = []
    for genre, cases in genres.items():
        for taught, scored in ((cases[::2], cases[1::2]), (cases[1::2], cases[::2])):
            corrections = corrections_of(teacher, taught)
            made.append(len(corrections))
            for place, step in enumerate(STEPS):
                counts[genre][place] += counts_after(teacher, corrections[:step], scored)
    pooled = [[count for steps in counts.values() for count in steps[place]] for place in range(len(STEPS))]
    gains = [paired_bootstrap(step, pooled[0], conll) for step in pooled]
    return {
        "corrections": STEPS,
        "mean_corrections_available": fmean(made),
        "conll": [conll(step) for step in pooled],
        "gain": [{"value": gain.value, "low": gain.low, "high": gain.high} for gain in gains],
        "by_genre": {genre: [conll(step) for step in steps] for genre, steps in counts.items()},
    }


def other_genres(teacher: Teacher, genres: dict[str, list[Case]]) -> dict[str, Any]:
    untaught = {genre: counts_after(teacher, [], cases) for genre, cases in genres.items()}
    changes = {}
    for genre, cases in genres.items():
        others, corrections = [other for other in genres if other != genre], corrections_of(teacher, cases)
        after = counts_after(teacher, corrections, [case for other in others for case in genres[other]])
        before = [count for other in others for count in untaught[other]]
        changes[genre] = {"corrections": len(corrections), "change": conll(after) - conll(before)}
    values = [entry["change"] for entry in changes.values()]
    return {"mean_change": fmean(values), "worst_change": min(values), "by_taught_genre": changes}


def plot(curve: dict[str, Any], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for number, scores in enumerate(curve["by_genre"].values()):
        label = None if number else "one genre"
        axes.plot(STEPS, [score - scores[0] for score in scores], color="0.75", linewidth=0.8, label=label)
    value, low, high = ([gain[key] for gain in curve["gain"]] for key in ("value", "low", "high"))
    axes.fill_between(STEPS, low, high, alpha=0.25)
    axes.plot(STEPS, value, marker="o", label="all genres, with a 95% interval")
    axes.set(xlabel="Corrections on other documents of the genre", ylabel="Change in CoNLL F1")
    axes.legend()
    figure.savefig(path, dpi=130)


@click.command(help=__doc__)
@click.option("--corpora", type=Path, default="corpora", help="The folder that holds ontogum/.")
@click.option("--split", default="dev", show_default=True)
@click.option("--genre", "wanted", multiple=True, help="Only this genre. Repeatable.")
@click.option("-c", "--config")
@click.option("-o", "--output", type=Path, default="results", show_default=True)
def main(corpora: Path, split: str, wanted: tuple[str, ...], config: str | None, output: Path) -> None:
    asked = load_config(config)
    model = open_model(asked, asked.library_path)
    teacher, cases = Teacher(model, CorrectionStore(None)), defaultdict(list)
    for document in read_corpus(corpora / "ontogum" / split, genres=wanted).documents:
        reading = read_document(document, model.settings, use_cache=True)
        cases[str(document.genre)].append(Case(document, resolve(document, model, reading=reading).analysis))
    genres = {genre: own for genre, own in cases.items() if len(own) > 1}
    if len(genres) < 2:
        raise click.UsageError("it takes two genres of two documents each")
    curve, rest = same_genre(teacher, genres), other_genres(teacher, genres)
    figures = {"library": model.library.fingerprint, "split": split, "same_genre": curve, "rest": rest}
    output.mkdir(parents=True, exist_ok=True)
    (output / "teaching_curve.json").write_text(json.dumps(figures, indent=2) + "\n")
    plot(curve, output / "teaching_curve.png")
    for step, score, gain in zip(STEPS, curve["conll"], curve["gain"], strict=True):
        change = "{value:+.2f}, 95% interval {low:+.2f} to {high:+.2f}".format(**gain)
        click.echo(f"{step:>3} corrections: CoNLL {score:.2f} on the genre's other documents ({change})")
    click.echo(
        f"Other genres after 50: {rest['mean_change']:+.2f} on average, {rest['worst_change']:+.2f} at worst"
    )


if __name__ == "__main__":
    main()
