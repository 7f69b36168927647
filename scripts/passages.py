"""How well chunks and follow-up questions stand on their own, from raw text."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from idgen import Chunk, Document, Resolver
from idgen.evaluation.scoreboard.sets import SETS
from idgen.metrics.bootstrap import bootstrap
from idgen.metrics.counts import Counts, total
from idgen.metrics.passages import POINTING, REWRITE_KINDS, count_passages, judge_names
from idgen.metrics.words import THIRD_PERSON

Chunked = list[tuple[Document, list[Chunk]]]
_WORD = re.compile(r"\w+")


def options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("-c", "--config", default="default"),
        click.option("-l", "--library", type=click.Path(exists=True)),
        click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora"),
        click.option("--only", "sets", type=click.Choice(SETS), multiple=True, default=("ontogum", "tne")),
        click.option("--documents", type=click.IntRange(1), help="Take so many of a set, at even steps."),
    ):
        command = option(command)
    return command


def chunked(resolver: Resolver, name: str, corpora: Path, limit: int | None) -> Chunked:
    keys = tqdm(SETS[name].read(corpora, limit), name, leave=False, disable=None)
    return [(key, resolver.chunks(key.unlabelled().raw(), size=600)) for key in keys]


def figure(counts: Sequence[Counts], row: str, score: str) -> str:
    """A percentage, its 95% interval, and the number of cases."""
    value, low, high = bootstrap(counts, lambda some: 100 * total(some, [row])[row].scores()[score])
    tally = total(counts, [row])[row]
    return f"{value:.1f} ({low:.0f}–{high:.0f}) of {tally.gold if score == 'recall' else tally.made:.0f}"


def naming_rows(sets: dict[str, Chunked]) -> Iterator[str]:
    yield "| Chunks | Pointed to, and now named | Inserted names that are right |\n|---|---|---|"
    counts = {name: [count_passages(*pair) for pair in pairs] for name, pairs in sets.items()}
    counts["all"] = [count for own in counts.values() for count in own]
    for name, own in counts.items():
        yield f"| {name} | {figure(own, POINTING, 'recall')} | {figure(own, POINTING, 'precision')} |"
    yield "\n| Kind of rewrite | Inserted names that are right | Their mean confidence |\n|---|---|---|"
    verdicts = [verdict for pairs in sets.values() for pair in pairs for verdict in judge_names(*pair)]
    for kind in REWRITE_KINDS:
        if sure := [v.rewrite.confidence or 0 for v in verdicts if v.kind == kind]:
            right = figure(counts["all"], kind, "precision")
            yield f"| {kind} | {right} | {100 * sum(sure) / len(sure):.1f} |"


def follow_up_rows(resolver: Resolver, path: Path, limit: int | None, tuning: bool) -> Iterator[str]:
    """Over CANARD's questions that have a third-person pronoun, and to which people added a name.

    Those about a third of its articles are for choosing settings, and the rest for reporting.
    """
    records = [
        record
        for record in json.loads(path.read_bytes())
        if THIRD_PERSON & _words(record["Question"])
        and _added_names(record["Rewrite"], record)
        and (zlib.crc32(record["History"][0].encode()) % 3 == 0) == tuning
    ]
    step, counts = max(len(records) // limit, 1) if limit else 1, []
    for record in tqdm(records[::step][:limit], "canard", leave=False, disable=None):
        ours = _added_names(resolver.standalone(_messages(record)), record)
        is_right = bool(ours & _added_names(record["Rewrite"], record))
        is_wrong = bool(ours) and not ours & _words(record["Rewrite"])
        counts.append(Counts.of({"right": (is_right, 1, 0, 0), "wrong": (is_wrong, 1, 0, 0)}))
    yield "\n| Follow-up questions | Adds the name that people added | Adds another |\n|---|---|---|"
    yield f"| canard | {figure(counts, 'right', 'recall')} | {figure(counts, 'wrong', 'recall')} |"


def _messages(record: dict[str, Any]) -> list[dict[str, str]]:
    """The article's title and section open the conversation, and the two parties then alternate."""
    title, section, *turns = record["History"]
    said = [f"{title}. {section}.", *turns, record["Question"]]
    return [{"role": "user" if n % 2 else "assistant", "content": text} for n, text in enumerate(said)]


def _added_names(question: str, record: dict[str, Any]) -> set[str]:
    """New words that the conversation writes with a capital, and not only to open a sentence."""
    history = "\n".join(record["History"])
    proper = _WORD.findall(record["History"][0]) + re.findall(r"(?<=[\w,] )\w+", history)
    names = {word.lower() for word in proper if word[0].isupper() and len(word) > 1} - {"the"}
    return (names & _words(question)) - _words(record["Question"])


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


@click.command(help=__doc__)
@options
@click.option("--questions", type=click.IntRange(0), help="Take so many of CANARD's, at even steps.")
def main(
    config: str,
    library: str | None,
    corpora: Path,
    sets: tuple[str, ...],
    documents: int | None,
    questions: int | None,
) -> None:
    resolver = Resolver(config, library=library)
    click.echo(resolver.description)
    click.echo("\n".join(naming_rows({name: chunked(resolver, name, corpora, documents) for name in sets})))
    if questions != 0:
        rows = follow_up_rows(resolver, corpora / "measure/canard-dev.json", questions, "tuning" in sets)
        click.echo("\n".join(rows))


if __name__ == "__main__":
    main()
