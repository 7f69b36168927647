"""Annotations that lie in one file and count the characters of another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from idgen.document import Span
from idgen.errors import InputError
from idgen.formats.checks import composed
from idgen.formats.source import Source, open_source


@dataclass(frozen=True, slots=True)
class Quoted:
    """Offsets, with the words that the annotation file says stand there."""

    start: int
    end: int
    words: str
    line: int | None


def text_id(source: Source) -> str:
    """The id that the text has when it is read by itself."""
    return source.id.rpartition(".")[0] + ".txt"


def text_beside(source: Source) -> str:
    path = Path(source.name)
    found = [file for file in (path.with_suffix(".txt"), path.with_suffix(".TXT")) if file.is_file()]
    if not found:
        remedy = f"put {path.with_suffix('.txt').name} beside it"
        raise InputError.at(source.name, None, "the text that it annotates is missing", remedy)
    with open_source(found[0], source.id, source.given_encoding) as text:
        return text.text()


def located(text: str, quoted: Sequence[Quoted], name: str) -> tuple[str, dict[Quoted, Span]]:
    """The text as its offsets were counted, and each span in code points."""
    faults = []
    for form, places in _countings(text):
        spans = {item: span for item in quoted if (span := _span(item, form, places))}
        faults.append([item for item in quoted if item not in spans])
        if not faults[-1]:
            return form, spans
    fault = min(faults, key=len)[0]
    cause = f"{fault.words[:40]!r} is not at {fault.start}-{fault.end} of the text"
    raise InputError.at(name, fault.line, cause, "use the text as it was when it was annotated")


def _countings(text: str) -> Iterator[tuple[str, Sequence[int]]]:
    """Saving changes line ends, accents and the BOM, and Java and JavaScript count an emoji as two."""
    folded = re.sub(r"\r\n?", "\n", text)
    for form in dict.fromkeys([text, folded, composed(text), folded.replace("\n", "\r\n")]):
        places = range(len(form) + 1)
        yield form, places
        yield form, [0, *places]
        yield form, [at for at in places for _ in range(1 + (form[at : at + 1] > "\uffff"))]


def _span(item: Quoted, text: str, places: Sequence[int]) -> Span | None:
    if not 0 <= item.start < item.end < len(places):
        return None
    start, found = places[item.start], text[places[item.start] : places[item.end]]
    if not found.strip() or composed(found).split() != composed(item.words).split():
        return None
    return start + len(found) - len(found.lstrip()), start + len(found.rstrip())
