"""LitBank's quotations with their speakers, and the paragraphs that its files have lost."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from idgen.document import Document, Span
from idgen.english.wordlists import SPEECH_VERBS
from idgen.errors import InputError
from idgen.formats import read_corpus

# How often a sentence of narration shares a quotation's paragraph: if it is about the speaker, and if not.
_BESIDE_SPEAKER, _BESIDE_ANOTHER = 0.6, 0.07
_SENTENCES_IN_PARAGRAPH = 4
_SENTENCES_WITHIN_TURN = 2


class Labelled(NamedTuple):
    span: Span
    who: str


class Attributed(NamedTuple):
    """A text whose speakers are known. Every list is in text order."""

    document: Document
    quotations: list[Labelled]
    people: list[Labelled]


def read_novels(litbank: Path) -> Iterator[Attributed]:
    """Those with quotations. Their speakers are the entities of `tsv`, whose rows count lines and words."""
    if not (litbank / "quotations").is_dir():
        raise InputError.at(str(litbank), None, 'there is no folder "quotations"', "run `make data`")
    for document in read_corpus(litbank / "conll").documents:
        stem = document.id.partition("_brat")[0] + "_brat"
        quotations = _labelled(litbank / "quotations" / stem, document, "QUOTE", "ATTRIB")
        if quotations:
            yield Attributed(
                document, quotations, _labelled(litbank / "tsv" / stem, document, "MENTION", "COREF")
            )


def _labelled(stem: Path, document: Document, span_row: str, owner_row: str) -> list[Labelled]:
    lines = stem.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    offsets, tokens = [0, *accumulate(len(line.split()) for line in lines)], document.tokens or ()
    if offsets[-1] != len(tokens):
        raise InputError.at(f"{stem}.txt", None, "its words are not those of conll/", "run `make data`")
    rows = [line.split("\t") for line in stem.with_suffix(".ann").read_text(encoding="utf-8").splitlines()]
    owners = {row[1]: row[2] for row in rows if row[0] == owner_row}
    found = []
    for row in rows:
        if row[0] == span_row and row[1] in owners and (span_row == "QUOTE" or row[7] == "PER"):
            first_line, first, last_line, last = map(int, row[2:6])
            span = (tokens[offsets[first_line] + first][0], tokens[offsets[last_line] + last][1])
            found.append(Labelled(span, owners[row[1]]))
    return sorted(found)


def paragraph_starts(novel: Attributed) -> list[int]:
    """As a printer would have set it: a new speaker has a new paragraph, with or without a line of action.

    This reads the labels, so accuracy on such paragraphs serves to compare models, and is no result.
    """
    text, chance = novel.document.text, random.Random(novel.document.id)
    sentences = [start for start, end in novel.document.sentences or () if _stands_alone(text, start, end)]

    def joins(sentence: int, speaker: str) -> bool:
        place = bisect_left(novel.people, sentence, key=lambda person: person.span[0])
        about = [person.who for person in novel.people[place : place + 1] if person.span[0] < sentence + 60]
        return chance.random() < (_BESIDE_SPEAKER if speaker in about else _BESIDE_ANOTHER)

    starts: list[int] = []
    edges = [Labelled((0, 0), ""), *novel.quotations, Labelled((len(text), len(text)), "")]
    for before, after in pairwise(edges):
        between = sentences[bisect_left(sentences, before.span[1]) : bisect_right(sentences, after.span[0])]
        narrated = [start for start in between if start < after.span[0]]
        is_adjacent = not text[before.span[1] : after.span[0]].strip()
        if before.who == after.who and not is_adjacent and len(narrated) <= _SENTENCES_WITHIN_TURN:
            continue
        if len(between) > 1 and joins(between[0], before.who):
            between = between[1:]
        if len(between) > 1 and between[-1] == after.span[0] and joins(between[-2], after.who):
            between = between[:-1]
        starts += {*between[::_SENTENCES_IN_PARAGRAPH], *between[-1:]}
    return sorted(starts)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """LitBank ends a sentence at a quoted question, and so cuts off its "asked Alice"."""
    words = text[start:end].split()
    is_tag = text[max(start - 4, 0) : start].lstrip().startswith(("?", "!")) and words[0].isalpha()
    return not words[0].islower() and not (is_tag and SPEECH_VERBS.intersection(words[:3]))
