"""How right entity types and split antecedents are on GUM, from raw text."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import mode

import click
from tqdm import tqdm

from idgen import Document, Resolver
from idgen.document import Span
from idgen.english.wordlists import PRONOUNS
from idgen.formats import read_corpus
from idgen.metrics import match_mentions
from idgen.metrics.bootstrap import bootstrap
from idgen.metrics.counts import Counts, total

TYPE_ROWS = (
    "entities",
    "named entities",
    "mentions",
    "entities, with singletons",
    "mentions, with singletons",
)
PART_ROWS = ("all groups", "groups that a pronoun begins")


def gold_by_span(key: Document, response: Document) -> dict[Span, int]:
    """The key's chain for each mention of the response that matches by head."""
    owners = {mention.span: number for number, c in enumerate(key.chains) for mention in c.mentions}
    gold, found = (chain.from_iterable(c.mentions for c in side.chains) for side in (key, response))
    return {span: owners[match] for span, match in match_mentions(gold, found, "head").items()}


def gold_chains(key: Document, response: Document) -> list[list[int]]:
    """For each chain of the response, the key's chains of its mentions."""
    owners = gold_by_span(key, response)
    return [[owners[m.span] for m in c.mentions if m.span in owners] for c in response.chains]


def stands_for(key: Document, response: Document) -> list[int | None]:
    """For each chain of the response, the key's chain that has most of its mentions."""
    return [mode(owners) if owners else None for owners in gold_chains(key, response)]


def gold_types(key: Document, response: Document) -> list[list[str]]:
    """For each chain of the response, the types of its mentions in GUM."""
    types = [(own.type or "").replace("organization", "organisation") for own in key.chains]
    return [[types[owner] for owner in owners] for owners in gold_chains(key, response)]


def count_types(key: Document, response: Document) -> Counts:
    """An entity's true type is that of most of its matched mentions."""
    verdicts: dict[str, list[bool]] = {row: [] for row in TYPE_ROWS}
    for found, types in zip(response.chains, gold_types(key, response), strict=True):
        if not types:
            continue
        whole, each = [found.type == mode(types)], [found.type == type for type in types]
        verdicts["entities, with singletons"] += whole
        verdicts["mentions, with singletons"] += each
        if len(found.mentions) > 1:
            verdicts["entities"] += whole
            verdicts["mentions"] += each
            verdicts["named entities"] += whole * any(m.kind == "name" for m in found.mentions)
    return Counts.of({row: (sum(own), len(own), 0, 0) for row, own in verdicts.items()})


def count_parts(key: Document, response: Document) -> Counts:
    """Pairs of a group and one part."""
    owners, tallies = stands_for(key, response), {}
    for row in PART_ROWS:
        gold, found = (
            [
                (group, part)
                for group, c in enumerate(side.chains)
                for part in c.parts
                if row == PART_ROWS[0] or c.mentions[0].text.lower() in PRONOUNS
            ]
            for side in (key, response)
        )
        right = len({(owners[group], owners[part]) for group, part in found} & set(gold))
        tallies[row] = (right, len(gold), right, len(found))
    return Counts.of(tallies)


def _figure(counts: Sequence[Counts], row: str, score: str) -> str:
    value, low, high = bootstrap(counts, lambda some: 100 * total(some, [row])[row].scores()[score])
    return f"{value:.1f} ({low:.0f}–{high:.0f})"


def type_rows(counts: Sequence[Counts]) -> Iterator[str]:
    yield "| Types of | Right | Of |\n|---|---|---|"
    for row in TYPE_ROWS:
        yield f"| {row} | {_figure(counts, row, 'recall')} | {total(counts, [row])[row].gold:.0f} |"


def part_rows(counts: Sequence[Counts]) -> Iterator[str]:
    yield "| Parts of | Precision | Recall | F1 | In the key |\n|---|---|---|---|---|"
    for row in PART_ROWS:
        figures = " | ".join(_figure(counts, row, score) for score in ("precision", "recall", "f1"))
        yield f"| {row} | {figures} | {total(counts, [row])[row].gold:.0f} |"


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path), default="corpora/gum/dev")
@click.option("-c", "--config", default="default")
def main(corpus: Path, config: str) -> None:
    resolver = Resolver(config)
    keys = tqdm(read_corpus(corpus).documents, leave=False, disable=None)
    pairs = [(key, resolver.resolve(key.unlabelled().raw(), singletons=True)) for key in keys]
    click.echo(resolver.description)
    click.echo("\n".join(type_rows([count_types(*pair) for pair in pairs])) + "\n")
    click.echo("\n".join(part_rows([count_parts(*pair) for pair in pairs])))


if __name__ == "__main__":
    main()
