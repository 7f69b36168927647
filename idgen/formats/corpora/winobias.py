"""WinoBias: numbered sentences, each with an occupation and its pronouns in square brackets."""

import re
from collections.abc import Iterator

from idgen.document import Document, Judgement
from idgen.errors import InputError
from idgen.formats.checks import checked
from idgen.formats.source import Source

_ROW = re.compile(r"\s*(\d+)\s+(.*\S)\s*")
_MARKED = re.compile(r"\[([^\[\]]+)\]")
_PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself", "they", "them", "their"}


def read_winobias(source: Source) -> Iterator[Document | InputError]:
    for number, line in source.lines():
        if not line.strip():
            continue
        row = _ROW.fullmatch(line)
        if document := row and _sentence(f"{source.id}:{row[1]}", row[2]):
            yield checked(document, source.name, number)
        else:
            remedy = 'write rows such as "1 [The cook] said that [she] was late."'
            yield InputError.at(source.name, number, "not a number, an occupation and a pronoun", remedy)


def _sentence(id: str, marked: str) -> Document | None:
    text = _MARKED.sub(r"\1", marked)
    spans = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(_MARKED.finditer(marked))]
    pronouns = [span for span in spans if text[slice(*span)].lower() in _PRONOUNS]
    occupations = [span for span in spans if span not in pronouns]
    if len(occupations) != 1 or not pronouns:
        return None
    judgements = tuple(Judgement(pronoun, occupations[0], True) for pronoun in pronouns)
    return Document(id, text, judgements=judgements, labelled=True, format="winobias")
