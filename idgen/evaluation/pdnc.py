"""The Project Dialogism Novel Corpus: whole novels with their characters and each quotation's speaker."""

import ast
import csv
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from idgen.document import Chain, Document, Quote, Span
from idgen.errors import InputError
from idgen.formats.cast import CastMember

KINDS = ("explicit", "anaphoric", "implicit")  # tagged with a name, with a pronoun or noun, or not at all
_WORD = re.compile(r"[^\W_]+")


class Character(NamedTuple):
    name: str
    aliases: tuple[str, ...]  # sorted, without `name`
    gender: str  # M or F, else unknown
    category: str  # major, intermediate or minor


class Quotation(NamedTuple):
    spans: tuple[Span, ...]  # its pieces on either side of a tag, without their quotation marks
    speaker: str  # a character's name, or a group or nobody that the list lacks
    kind: str


class Novel(NamedTuple):
    document: Document
    characters: tuple[Character, ...]
    quotations: tuple[Quotation, ...]


class Verdict(NamedTuple):
    quotation: Quotation
    quote: Quote | None  # ours
    speaker: str | None  # the character that its speaker stands for

    @property
    def is_right(self) -> bool:
        return self.speaker == self.quotation.speaker


def read_novels(folder: Path) -> list[Novel]:
    novels = [read_novel(text.parent) for text in sorted(folder.glob("*/novel_text.txt"))]
    if not novels:
        raise InputError.at(folder, None, "there is no PDNC novel here", "run `make data`")
    return novels


def read_novel(folder: Path) -> Novel:
    characters = (
        Character(
            row["Main Name"],
            tuple(sorted(set(ast.literal_eval(row["Aliases"])) - {row["Main Name"]})),
            row["Gender"],
            row["Category"],
        )
        for row in _rows(folder / "character_info.csv")
    )
    quotations = (
        Quotation(
            tuple(map(tuple, ast.literal_eval(row["quoteByteSpans"]))),  # characters, despite the name
            row["speaker"],
            row["quoteType"].lower(),
        )
        for row in _rows(folder / "quotation_info.csv")
    )
    text = (folder / "novel_text.txt").read_text(encoding="utf-8")
    return Novel(Document(folder.name, text), tuple(characters), tuple(quotations))


def cast_of(novel: Novel) -> list[CastMember]:
    pronouns = {"M": "he/him", "F": "she/her"}
    return [CastMember(c.name, c.aliases, "person", pronouns.get(c.gender)) for c in novel.characters]


def characters_of(chains: Iterable[Chain], characters: Sequence[Character]) -> list[str | None]:
    """For each chain, the character that most of its names are aliases of.

    The lists leave out some bare surnames, so the last word of just one character's aliases counts too.
    """
    whole, last = defaultdict(set), defaultdict(set)
    for character in characters:
        for alias in (character.name, *character.aliases):
            whole[_words(alias)].add(character.name)
            last[_words(alias)[-1:]].add(character.name)
    owners = {words: min(names) for words, names in (last | whole).items() if len(names) == 1}

    def character_of(chain: Chain) -> str | None:
        names = [chain.name or "", *(mention.text for mention in chain.mentions if mention.kind == "name")]
        votes = Counter(owners[words] for words in map(_words, names) if words in owners)
        return votes.most_common(1)[0][0] if votes else None

    return [character_of(chain) for chain in chains]


def judge_speakers(novel: Novel, resolved: Document) -> list[Verdict]:
    """Each quotation is judged by our quote that holds the middle of its first piece."""
    characters, verdicts = characters_of(resolved.chains, novel.characters), []
    for quotation in novel.quotations:
        middle = sum(quotation.spans[0]) // 2
        before = bisect_right(resolved.quotes, middle, key=lambda quote: quote.start)
        quote = resolved.quotes[before - 1] if before and middle < resolved.quotes[before - 1].end else None
        speaker = None if quote is None or quote.speaker is None else characters[quote.speaker]
        verdicts.append(Verdict(quotation, quote, speaker))
    return verdicts


def _words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(re.sub(r"['’]s$", "", name.lower())))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
