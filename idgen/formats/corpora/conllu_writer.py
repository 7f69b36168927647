"""Writes CoNLL-U that the CorefUD scorer accepts. Only forms, spacing and entities are filled in."""

import hashlib
import re
from collections.abc import Iterator

from idgen.document import Document
from idgen.formats.corpora.conllu import ENTITY_FIELDS
from idgen.formats.corpora.grid import PARAGRAPH_BREAK, Bracket, Grid, Sentence, lay_out, one_line

_RESERVED = re.compile(r"[-()\[\]|=%\s]")


def write_conllu(document: Document) -> str:
    """Empty for a document without words, which the format cannot hold."""
    grid = lay_out(document)
    if not grid.tokens:
        return ""
    # Entity ids must be unique in a file that may join many documents.
    prefix = hashlib.sha256(document.id.encode(errors="replace")).hexdigest()[:10]

    def closer(bracket: Bracket) -> str:
        return f"d{prefix}e{bracket.chain + 1}"

    def opener(bracket: Bracket) -> str:
        head = "" if bracket.head is None else bracket.head - bracket.first + 1
        return f"{closer(bracket)}-{_escaped(document.chains[bracket.chain].type or '')}-{head}".rstrip("-")

    cells = grid.cells(opener, closer)
    lines = [f"# newdoc id = {one_line(document.id)}", f"# global.Entity = {ENTITY_FIELDS}"]
    if document.genre:
        lines.append(f"# meta::genre = {one_line(document.genre)}")
    for number, sentence in enumerate(grid.sentences, 1):
        lines += _comments(document, grid, sentence, number)
        for position, word in enumerate(sentence.words, 1):
            start, end = grid.tokens[word]
            misc = [f"Entity={''.join(cells[word])}"] if cells[word] else []
            if word + 1 in sentence.words and grid.tokens[word + 1][0] == end:
                misc.append("SpaceAfter=No")
            form = one_line(document.text[start:end])
            lines.append("\t".join([str(position), form, *"____0__", "|".join(misc) or "_"]))
        lines.append("")
    return "\n".join([*lines, ""])


def _comments(document: Document, grid: Grid, sentence: Sentence, number: int) -> Iterator[str]:
    first, last = sentence.words[0], sentence.words[-1]
    start, end = grid.tokens[first][0], grid.tokens[last][1]
    if first == 0 or PARAGRAPH_BREAK.search(document.text, grid.tokens[first - 1][1], start):
        yield "# newpar"
    yield f"# sent_id = {one_line(document.id, '_')}-{number}"
    if sentence.speaker:
        yield f"# speaker = {one_line(sentence.speaker)}"
    yield f"# text = {one_line(document.text[start:end])}"


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), value)
