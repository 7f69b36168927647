"""How many of PDNC's major and intermediate characters come out whole and alone, from raw text.

    python scripts/characters.py corpora/measure/pdnc

An alias is a main one if it makes up a twentieth of a character's names in the text, and has five uses.
Its entity is the chain that holds most of its uses. A character is right if all their main aliases have
one entity, and that is the entity of nobody else's main alias.

PDNC also says whom the pronouns inside quotations mean, which shows how far chains drift.
"""

import ast
import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click

from idgen import Document, Resolver
from idgen.evaluation.pdnc import Novel, characters_of, read_novels

FEWEST_USES, SMALLEST_SHARE = 5, 0.05
PRONOUNS = {"he or she": ("he", "him", "his", "she", "her"), "you": ("you", "your"), "I": ("i", "me", "my")}
_I = re.compile(r"\b(?:I|me|[Mm]y)\b")
_LONGER = re.compile(r"(?:\b(?:Mrs?\.|Miss)|(?<=[a-z,]\s)[A-HJ-Z][a-z]+)\s+$")


def chains_by_alias(novel: Novel, resolved: Document) -> dict[str, Counter[int]]:
    """Where each alias's uses went. One that is inside a longer name is not a use."""
    aliases = {alias for character in novel.characters for alias in (character.name, *character.aliases)}
    patterns = (r"\s+".join(map(re.escape, alias.split())) for alias in sorted(aliases, key=len)[::-1])
    chain_ending_at = {
        mention.head[1]: number
        for number, own in enumerate(resolved.chains)
        for mention in own.mentions
        if mention.kind == "name" and mention.head
    }
    found = defaultdict[str, Counter[int]](Counter)
    for match in re.finditer(rf"\b(?:{'|'.join(patterns)})\b", resolved.text):
        is_inside = _LONGER.search(resolved.text, max(match.start() - 30, 0), match.start())
        if match.end() in chain_ending_at and not is_inside:
            found[" ".join(match[0].split())][chain_ending_at[match.end()]] += 1
    return found


def faults(novel: Novel, resolved: Document) -> Iterator[tuple[str, str]]:
    """Each character's name, with what is wrong, or ""."""
    uses, entities = chains_by_alias(novel, resolved), dict[str, dict[str, int]]()
    for character in novel.characters:
        own = {alias: uses[alias] for alias in (character.name, *character.aliases)}
        fewest = max(FEWEST_USES, SMALLEST_SHARE * sum(chains.total() for chains in own.values()))
        entities[character.name] = {a: c.most_common(1)[0][0] for a, c in own.items() if c.total() >= fewest}
    for name in (character.name for character in novel.characters if character.category != "minor"):
        chains = set(entities[name].values())
        others = [other for other in entities if other != name and chains & set(entities[other].values())]
        if len(chains) != 1:
            yield name, f"in {len(chains)} entities: {entities[name]}"
        else:
            yield name, f"with {', '.join(others)}" if others else ""


def pronouns(folder: Path, novel: Novel, resolved: Document) -> dict[str, Counter[str]]:
    """By person, how many that mean one character are in that one's chain, in another's, or in nobody's."""
    owners = zip(resolved.chains, characters_of(resolved.chains, novel.characters), strict=True)
    ours = {mention.span: owner for own, owner in owners for mention in own.mentions}
    found, meant = {person: Counter[str]() for person in PRONOUNS}, dict[tuple[int, ...], str]()
    with (folder / novel.document.id / "quotation_info.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            spans, names = (chain(*ast.literal_eval(row[f"mention{c}List"])) for c in ("Spans", "Entities"))
            meant |= {tuple(span): own[0] for span, own in zip(spans, names, strict=True) if len(own) == 1}
    for quotation in novel.quotations:
        said = (word for span in quotation.spans for word in _I.finditer(resolved.text, *span))
        meant |= {word.span(): quotation.speaker for word in said}
    for (start, end), name in meant.items():
        for person, words in PRONOUNS.items():
            if resolved.text[start:end].lower() in words:
                owner = ours.get((start, end))
                found[person]["right" if owner == name else "wrong" if owner else "nobody's"] += 1
    return found


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("-c", "--config", default="default")
def main(folder: Path, config: str) -> None:
    resolver = Resolver(config)
    for novel in read_novels(folder):
        resolved = resolver.resolve(novel.document)
        found = dict(faults(novel, resolved))
        click.echo(f"{novel.document.id}: {sum(not fault for fault in found.values())} of {len(found)}")
        for name in filter(found.get, found):
            click.echo(f"  {name} is {found[name]}")
        for person, counts in pronouns(folder, novel, resolved).items():
            click.echo(f"  {person}: " + ", ".join(f"{n} {verdict}" for verdict, n in sorted(counts.items())))


if __name__ == "__main__":
    main()
