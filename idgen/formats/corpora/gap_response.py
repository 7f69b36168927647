"""GAP's response file: an id and two answers a row. It has no text, so it is read against its key."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from idgen.document import Document
from idgen.errors import InputError
from idgen.formats.corpora.gap import SEPARATORS, TRUTH
from idgen.formats.source import open_source

FORMAT = "gap-response"

_HEADER = re.compile(r"(?i)\W*id\W+a.coref\W+b.coref\W*")
_REMEDY = 'write rows such as "test-1<tab>TRUE<tab>FALSE"'


def read_gap_response(path: Path, keys: Sequence[Document], encoding: str | None) -> list[Document]:
    """Each key that is answered, with the answers as its judgements. Empty for another kind of file."""
    asked = {key.id: key for key in keys if len(key.judgements) == 2}
    if not asked or not path.is_file():
        return []
    responses = []
    with open_source(path, path.name, encoding) as source:
        first = next(source.opening(), "")
        separator = max(SEPARATORS, key=first.count)
        if not _HEADER.fullmatch(first) and _cells(first, separator)[:1] not in ([id] for id in asked):
            return []
        for number, line in source.lines():
            if not (cells := _cells(line, separator)) or _HEADER.fullmatch(line):
                continue
            id, *answers = cells
            if len(answers) != 2 or not all(answer.lower() in TRUTH for answer in answers):
                raise InputError.at(path, number, "not an id and two answers", _REMEDY)
            if id not in asked:
                raise InputError.at(path, number, f"the key has no passage {id[:40]!r}", "use the key's ids")
            pairs = zip(asked[id].judgements, answers, strict=True)
            judgements = tuple(
                replace(judgement, corefer=TRUTH[answer.lower()]) for judgement, answer in pairs
            )
            responses.append(replace(asked[id], chains=(), judgements=judgements, format=FORMAT))
    return responses


def _cells(line: str, separator: str) -> list[str]:
    row = next(csv.reader([line[:1000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in row if cell.strip()]
