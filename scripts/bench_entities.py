"""Time `idgen entities` on 1,000 and 10,000 generated documents, in one run."""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench import IDGEN, Process, Row

DOCUMENTS = 10_000
# Given names with their nicknames, no two of which could be one person's.
MEN = {"Bernard": "Bernie", "Thomas": "Tom", "William": "Bill", "Michael": "Mike", "Peter": "Pete"}
WOMEN = {"Margaret": "Peggy", "Susan": "Sue", "Deborah": "Debbie", "Rebecca": "Becky", "Judith": "Judy"}
COMMON_SURNAMES = ("Smith", "Jones", "Garcia", "Chen")
SYLLABLES = ("bar", "del", "fen", "gor", "hal", "kes", "lun", "mor", "nev", "pol", "ras", "tov", "vik", "wen")
TRADES = ("Marine", "Logistics", "Foods", "Energy")
PARAGRAPHS = 4
# Each {field} is a mention of the person, the company or the town.
PARAGRAPH = (
    "{person} joined {company} in {town} last spring. {title} said that {he} had found the books in order, "
    "and that {short} would hire more staff before the winter. The staff trust {nickname}.\n\n"
)
FIELDS = {"person": 0, "title": 0, "he": 0, "nickname": 0, "company": 1, "short": 1, "town": 2}


def coined(number: int, ending: str) -> str:
    """Another word for each number."""
    digits = (number // len(SYLLABLES) ** place % len(SYLLABLES) for place in range(4))
    return ("".join(SYLLABLES[digit] for digit in digits) + ending).capitalize()


def wording(number: int) -> dict[str, str]:
    """Each coined surname is a man's and a woman's, and one person in ten has a very common one."""
    is_man, family = number % 2 == 0, number // 2
    given, nickname = list((MEN if is_man else WOMEN).items())[family % len(MEN)]
    surname, short = coined(family, "son"), coined(number // 3, "ex")
    if family % 10 == 9:
        given = nickname = coined(number, "o")
        surname = COMMON_SURNAMES[family // 10 % len(COMMON_SURNAMES)]
    return {
        "person": f"{given} {surname}",
        "nickname": f"{nickname} {surname}",
        "title": f"{'Mr' if is_man else 'Ms'} {surname}",
        "he": "he" if is_man else "she",
        "company": f"{short} {TRADES[number // 3 % len(TRADES)]} Ltd",
        "short": short,
        "town": coined(number // 20, "ton"),
    }


def record(id: str, people: list[int]) -> dict[str, Any]:
    """As `idgen resolve` would save it, but with the nickname left for the joining to find."""
    text, chains = "", []
    for number in people:
        words = wording(number)
        own: list[dict[str, Any]] = [
            {"type": type, "mentions": []} for type in ("person", "organisation", "place", "person")
        ]
        for piece in PARAGRAPH.split("{")[1:]:
            field, _, following = piece.partition("}")
            start, text = len(text), text + words[field]
            mention = {"start": start, "end": len(text), "kind": "pronoun" if field == "he" else "name"}
            own[3 if field == "nickname" else FIELDS[field]]["mentions"].append(mention)
            text += following
        chains += own
    return {"id": id, "text": text, "chains": chains}


def write_collection(path: Path, count: int, is_resolved: bool) -> int:
    """The number of people in it, which grows with it. A few are in very many documents, as in the news."""
    generator, seen = random.Random(0), set()
    weights = list(accumulate(1 / (rank + 10) for rank in range(3 * count)))
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            people = generator.choices(range(len(weights)), cum_weights=weights, k=PARAGRAPHS)
            seen.update(people)
            own = record(f"d{number}", people)
            print(json.dumps(own if is_resolved else {"id": own["id"], "text": own["text"]}), file=file)
    return len(seen)


def rows(scratch: Path, scale: float, is_resolved: bool) -> Iterator[Row]:
    """A collection of one document shows what starting costs, which the ratio leaves out."""
    tenth, runs = max(round(DOCUMENTS * scale / 10), 2), []
    for count in (1, tenth, 10 * tenth):
        path = scratch / f"collection-{count}.jsonl"
        people = write_collection(path, count, is_resolved)
        runs.append(Process((*IDGEN, "entities", path, "-f", "jsonl")))
        output = runs[-1].finish()
        if count > 1:
            entities = [json.loads(line) for line in output.splitlines()]
            yield {
                "documents": count,
                "seconds": runs[-1].seconds,
                "ratio": (runs[-1].seconds - runs[0].seconds) / (runs[1].seconds - runs[0].seconds),
                "peak MB": runs[-1].peak_mb,
                "people": people,
                "people found": sum(entity["type"] == "person" for entity in entities),
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="shrink the collections, to try the script")
    parser.add_argument("--raw", action="store_true", help="give plain texts, so that resolving is timed too")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        print(json.dumps(list(rows(Path(scratch), options.scale, not options.raw)), indent=2))


if __name__ == "__main__":
    main()
