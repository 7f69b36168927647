"""LitBank's .ann tables of mentions and quotations, which count the lines and words of their .txt."""

import re
from collections import defaultdict
from dataclasses import replace

from idgen.document import Chain, Document, Kind, Mention, Span
from idgen.errors import InputError
from idgen.formats.checks import composed

_KINDS: dict[str, Kind] = {"PROP": "name", "NOM": "nominal", "PRON": "pronoun"}
_SPANS, _OWNERS, _OTHERS = ("MENTION", "QUOTE"), ("COREF", "ATTRIB"), ("COP", "APPOS")


def is_litbank(line: str) -> bool:
    return line.partition("\t")[0] in (*_SPANS, *_OWNERS, *_OTHERS)


def litbank_document(document: Document, rows: list[tuple[int, str]], name: str) -> Document:
    """Predicatives and appositions are not coreference. Quotations go to `metadata`."""
    text = document.text
    lines = [
        [(line.start() + word.start(), line.start() + word.end()) for word in re.finditer(r"\S+", line[0])]
        for line in re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text)
    ]
    marked: dict[str, tuple[Span, list[str]]] = {}
    owners: dict[str, str] = {}
    for number, line in rows:
        row = line.split("\t")
        if row[0] in _SPANS and (span := _span(row, lines, text)):
            marked[row[1]] = (span, row)
        elif row[0] in _OWNERS and len(row) == 3:
            owners[row[1]] = row[2]
        elif row[0] not in _OTHERS:
            remedy = "use LitBank's .ann and .txt as they are published"
            raise InputError.at(
                name, number, "the row is not whole, or its words are not at its offsets", remedy
            )

    mentions, types, quotations = defaultdict(list), {}, []
    for id, (span, row) in marked.items():
        if row[0] == "QUOTE":
            quotations.append({"start": span[0], "end": span[1], "speaker": owners.get(id)})
        else:
            mentions[owners.get(id, id)].append(Mention(*span, "", kind=_KINDS.get(row[-1])))
            types[owners.get(id, id)] = row[-2]
    document = replace(document, format="litbank", metadata={"quotations": quotations} if quotations else {})
    if not mentions:
        return document
    return replace(
        document,
        chains=tuple(Chain(tuple(found), type=types[owner]) for owner, found in mentions.items()),
        tokens=tuple(word for words in lines for word in words),
        sentences=tuple((words[0][0], words[-1][1]) for words in lines if words),
        labelled=True,
    )


def _span(row: list[str], lines: list[list[Span]], text: str) -> Span | None:
    if len(row) != (7 if row[0] == "QUOTE" else 9) or not all(map(str.isdecimal, row[2:6])):
        return None
    try:
        first_line, first, last_line, last = map(int, row[2:6])
        start, end = lines[first_line][first][0], lines[last_line][last][1]
    except (IndexError, ValueError):
        return None
    return (
        (start, end)
        if start < end and composed(text[start:end]).split() == composed(row[6]).split()
        else None
    )
