"""CoNLL-2012, in the forms of OntoNotes and LitBank, GUM's three columns, and two or four columns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from idgen.document import Chain, Document, Mention
from idgen.errors import InputError
from idgen.formats.checks import checked
from idgen.formats.corpora.assembly import Brackets, TextBuilder, default_id, genre_of, plain_word
from idgen.formats.corpora.grid import lay_out, one_line
from idgen.formats.corpora.singletons import without_stray_singletons
from idgen.formats.source import Source

BEGIN = re.compile(r"\s*#\s*begin document\b(.*)", re.IGNORECASE)

_END = re.compile(r"\s*#\s*end document(.*)", re.IGNORECASE)
_HEADER = re.compile(r"\((.+)\); part (\d+)")
_ID_WITH_PART = re.compile(r"(.+); part (\d+)")
_TYPED_LABEL = re.compile(r"([A-Za-z_]+)-(\d+)(?:-.*)?")
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)\|?")
_CELL = re.compile(r"[-_*]|\S*(\d\)|\(\d+)")
_SPEAKER_COLUMN = 9


class _Header(NamedTuple):
    """The Perl scorer pairs documents by this line, byte for byte."""

    line: str
    id: str


def read_conll(source: Source) -> Iterator[Document | InputError]:
    """A bad document gives its error, and reading goes on at the next one."""
    current, count, skipping = None, 0, False
    for number, line in source.lines():
        try:
            if begin := BEGIN.match(line):
                if current:
                    yield current.unfinished()
                count, skipping = count + 1, False
                id = _id_from(begin[1].strip()) or default_id(source.id, count)
                current = _Part(source.name, _Header(line, id), number)
            elif current and (end := _END.match(line)):
                yield current.finish(end[1].strip())
                current = None
            elif current:
                current.add_line(line, number)
            elif line.strip() and not line.lstrip().startswith("#") and not skipping:
                remedy = 'put words between "#begin document (NAME); part 0" and "#end document"'
                raise InputError.at(source.name, number, "a row outside any document", remedy)
        except InputError as error:
            current, skipping = None, True
            yield error
    if current:
        yield current.unfinished()


def write_conll(document: Document) -> str:
    grid = lay_out(without_stray_singletons(document))
    cells = grid.cells(lambda bracket: str(bracket.chain), lambda bracket: str(bracket.chain))
    id = one_line(document.id) or "_"
    name, part = match.groups() if (match := _ID_WITH_PART.fullmatch(id)) else (id, "0")
    header, footer = f"#begin document ({name}); part {part}", "#end document"
    if isinstance(document.original, _Header) and document.original.id == document.id:
        header = document.original.line
        if _is_nameless(header):
            footer += f" {id}"  # or the id would be lost in a file of several documents
    lines = [header]
    prefix = [re.sub(r"^#| ", "_", name), part.lstrip("0") or "0"]
    for sentence in grid.sentences:
        speaker = one_line(sentence.speaker or "", "_") or "-"
        for position, word in enumerate(sentence.words):
            form = one_line(document.text[slice(*grid.tokens[word])], "_")
            coreference = "|".join(cells[word]) or "-"
            lines.append("\t".join([*prefix, str(position), form, *"-*---", speaker, "*", coreference]))
        lines.append("")
    return "\n".join([*lines, footer, ""])


def _is_nameless(header: str) -> bool:
    return not BEGIN.sub(r"\1", header).strip()


def _id_from(header: str) -> str:
    """The scorer pairs documents by their whole header, so the id keeps any part but a plain 0."""
    if match := _HEADER.fullmatch(header):
        return match[1] if match[2] == "0" else f"{match[1]}; part {match[2]}"
    return header


class _Narrow(NamedTuple):
    """Where things stand in a document of two or four columns."""

    width: int
    word: int
    speaker: int | None = None
    number: int | None = None


def _narrow_layout(line: str) -> _Narrow | None:
    """From a document's first row, whose word number, if it has one, is 0 or 1."""
    columns = _columns(line.rstrip())
    if not _CELL.fullmatch(columns[-1].strip()):
        return None
    if len(columns) == 2 and not (columns[0].isdecimal() and line.count("\t") == 2):
        return _Narrow(2, word=0)
    if len(columns) != 4:
        return None
    number = next((place for place in (1, 0) if columns[place] in ("0", "1")), None)
    return _Narrow(4, word=0, speaker=1) if number is None else _Narrow(4, word=number + 1, number=number)


def _columns(line: str) -> list[str]:
    return line.split("\t") if "\t" in line.strip() else line.split()


class _Part:
    """The rows between "#begin document" and "#end document"."""

    def __init__(self, name: str, header: _Header, line: int) -> None:
        self._name, self._header, self._line = name, header, line
        self._text = TextBuilder(name)
        self._brackets: Brackets[int] = Brackets(name)
        self._mentions: defaultdict[str, list[Mention]] = defaultdict(list)
        self._types: dict[str, str] = {}
        self._speaker: str | None = None
        self._has_sentences = False
        self._narrow: _Narrow | None = None
        self._short = False
        self._width = 0  # of this sentence's rows

    def add_line(self, line: str, number: int) -> None:
        if not line.strip():
            self._has_sentences, self._width = True, 0
            self._text.end_sentence(self._speaker)
            return
        narrow = self._narrow if self._text.tokens else _narrow_layout(line)
        if line.lstrip().startswith("#") and not (
            narrow and narrow.word == 0 and _narrow_layout(line) == narrow
        ):
            return  # a comment, and not the word "#"
        self._narrow = narrow
        if narrow:
            self._add_narrow_row(narrow, _columns(line.rstrip()), number)
        else:
            self._add_row(_columns(line), number)

    def _add_narrow_row(self, layout: _Narrow, columns: list[str], number: int) -> None:
        if len(columns) != layout.width:
            remedy = f'give all rows of this document {layout.width} columns, with "-" in an empty one'
            raise InputError.at(self._name, number, f"a row of {len(columns)} column(s)", remedy)
        if layout.number is not None and not columns[layout.number].strip().isdecimal():
            cause = f"column {layout.number + 1} numbers the first word but not this one"
            raise InputError.at(self._name, number, cause, "number every word")
        self._text.add(plain_word(columns[layout.word]), number)
        if layout.speaker is not None:
            self._speaker = columns[layout.speaker].strip()
        self._add_cell(columns[-1].strip(), number)

    def _add_row(self, columns: list[str], number: int) -> None:
        while len(columns) > 3 and not columns[-1].strip() and columns[-2].strip() not in ("", "_", "-", "*"):
            columns.pop()  # a stray tab after the coreference column, unlike LitBank's empty cell
        self._width = self._width or len(columns)
        self._short = self._width == 3
        # LitBank's rows differ by one once an editor has trimmed their empty last cells.
        if abs(len(columns) - self._width) > 1 or (len(columns) != 3 if self._short else len(columns) < 5):
            remedy = (
                "give all rows of a sentence 2, 3 or 4 columns, or the same 12 or more with coreference last"
            )
            raise InputError.at(self._name, number, f"a row of {len(columns)} column(s)", remedy)
        self._text.add(plain_word(columns[1 if self._short else 3]), number)
        if len(columns) > _SPEAKER_COLUMN + 1:
            self._speaker = columns[_SPEAKER_COLUMN].strip()
        self._add_cell(columns[-1].strip(), number)

    def finish(self, closing_name: str) -> Document:
        self._brackets.check_closed()
        self._text.end_sentence(self._speaker)
        id = closing_name if closing_name and _is_nameless(self._header.line) else self._header.id
        document = self._text.document(id, "conll", genre_of(id))
        document = replace(document, original=self._header._replace(id=id))
        if (self._short or self._narrow) and not self._has_sentences:
            document = replace(document, sentences=None)
        chains = [Chain(tuple(found), type=self._types.get(id)) for id, found in self._mentions.items()]
        return checked(replace(document, chains=tuple(chains)), self._name, self._line)

    def unfinished(self) -> InputError:
        remedy = 'check that the file is whole, and add "#end document"'
        return InputError.at(self._name, self._line, "this document never ends", remedy)

    def _add_cell(self, cell: str, number: int) -> None:
        if cell in ("-", "_", "*"):
            return
        word, position = len(self._text.tokens) - 1, 0
        while position < len(cell):
            match = _BRACKET.match(cell, position)
            if not match or not (match[1] or match[3]):
                cause = f"cannot read the coreference cell {cell[:40]!r}"
                raise InputError.at(self._name, number, cause, 'write brackets such as "(7", "7)" or "(7)"')
            opens, chain, closes = match.groups()
            if typed := _TYPED_LABEL.fullmatch(chain):
                chain = typed[2]
                self._types.setdefault(chain, typed[1])
            if opens:
                self._brackets.open(chain, word, number)
                self._mentions.setdefault(chain, [])
            if closes:
                span = self._text.span(self._brackets.close(chain, number), word)
                self._mentions[chain].append(Mention(*span, ""))
            position = match.end()
