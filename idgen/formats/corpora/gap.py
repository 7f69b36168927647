"""GAP: a table of passages, each with one pronoun judged against two names."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from idgen.document import Document, Judgement, Span
from idgen.errors import InputError
from idgen.formats.checks import checked, composed
from idgen.formats.source import Source

_COLUMNS = ("ID", "Text", "Pronoun", "Pronoun-offset", "A", "A-offset", "A-coref", "B", "B-offset", "B-coref")
TRUTH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
SEPARATORS = "\t,;|"


class Question(NamedTuple):
    """What a passage asks, without the answers."""

    pronoun: Span
    names: tuple[Span, ...]


def is_gap_header(line: str) -> bool:
    return len(line) < 500 and any({"text", "pronoun-offset"} <= set(_names(line, s)) for s in SEPARATORS)


def read_gap(source: Source) -> Iterator[Document | InputError]:
    lines = ((number, line) for number, line in source.lines() if line.strip(f' "{SEPARATORS}'))
    number, header = next(lines, (1, ""))
    separator = max(SEPARATORS, key=header.count)
    names = _names(header, separator)
    if missing := [column for column in _COLUMNS if column.lower() not in names]:
        remedy = "start a GAP table with its header row, or give other texts as .txt or JSON Lines"
        raise InputError.at(source.name, number, f"no column {', '.join(missing)}", remedy)
    for number, line in lines:
        try:
            yield checked(_passage(names, line, separator), source.name, number)
        except (ValueError, csv.Error) as error:
            yield InputError.at(source.name, number, str(error), "mend this row")


def _passage(names: list[str], line: str, separator: str) -> Document:
    try:
        return _document(dict(zip(names, _cells(line, separator), strict=False)))
    except ValueError:
        if composed(line) == line:
            raise
        return _passage(names, composed(line), separator)


def _names(header: str, separator: str) -> list[str]:
    return [name.strip(' "').lower().replace("_", "-").replace(" ", "-") for name in header.split(separator)]


def _cells(line: str, separator: str) -> list[str]:
    """GAP itself has no quoting, but a spreadsheet that saves it adds some."""
    cells = line.split(separator)
    quoted = [cell for cell in cells if '"' in cell]
    if separator == "\t" and not all(cell[0] == cell[-1] == '"' and _doubles_quotes(cell) for cell in quoted):
        return cells
    return next(csv.reader([line], delimiter=separator))


def _doubles_quotes(cell: str) -> bool:
    return '"' not in cell[1:-1].replace('""', "")


def _document(row: dict[str, str]) -> Document:
    if missing := [column for column in _COLUMNS if not row.get(column.lower(), "").strip()]:
        raise ValueError(f"no value for {', '.join(missing)}")
    pronoun = _span(row, "pronoun")
    judgements = tuple(Judgement(pronoun, _span(row, name), _truth(row, name)) for name in "ab")
    question = Question(pronoun, tuple(judgement.name for judgement in judgements))
    id = row["id"].strip()
    return Document(id, row["text"], judgements=judgements, labelled=True, format="gap", original=question)


def _span(row: dict[str, str], column: str) -> Span:
    words, offset = row[column].strip(), row[f"{column}-offset"].strip().removesuffix(".0")
    if not (offset.isdecimal() and len(offset) < 10 and row["text"].startswith(words, int(offset))):
        raise ValueError(f"{words[:40]!r} is not at offset {offset[:40]} of the text")
    return (int(offset), int(offset) + len(words))


def _truth(row: dict[str, str], column: str) -> bool:
    value = row[f"{column}-coref"].strip()
    if value.lower() not in TRUTH:
        raise ValueError(f"{column.upper()}-coref is {value[:40]!r}, not TRUE or FALSE")
    return TRUTH[value.lower()]
