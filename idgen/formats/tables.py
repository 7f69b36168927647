"""Tables of texts, one document a row: CSV and TSV as spreadsheets save them, and Parquet."""

import csv
import json
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice, repeat
from typing import Any

from pydantic_core import to_json

from idgen import limits
from idgen.document import Document
from idgen.errors import InputError
from idgen.formats.checks import warn
from idgen.formats.fields import NoFieldError, shown
from idgen.formats.records import documents_of
from idgen.formats.source import Fields, Source, check_size, longest_markup
from idgen.formats.texts.libraries import library

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # in a table of one column, commas are text
_UNNAMED = "unnamed column "
_TITLE_LINES = 30
_BATCH_ROWS = 64

_Line = tuple[int, str | InputError]


def read_table(source: Source) -> Iterator[Document | InputError]:
    csv.field_size_limit(max(csv.field_size_limit(), longest_markup()))
    lines = source.raw_lines()
    top = list(islice(lines, _TITLE_LINES))
    if not any(_is_filled(line) for _, line in top):
        return iter(())
    place, separator, names = _header(top, source)
    if titles := [line for _, line in top[:place] if _is_filled(line) and not str(line).startswith("sep=")]:
        warn(source.name, place + 1, f"took this line for the header, and left out {len(titles)} above it")
    text = str(_column(names, source.fields.text or "text"))
    fields = Fields(text, _column(names, source.fields.id or "id"))
    if source.fields.id and not fields.id:
        raise _no_column(source, source.fields.id, names, "--id-field")
    rows = _rows(chain(top[place + 1 :], lines), separator, source.name)
    records = ((line, _record(cells, names, text, source.name, line)) for line, cells in rows)
    return documents_of(records, source, fields)


def read_parquet(source: Source) -> Iterator[Document | InputError]:
    arrow, parquet = library("pyarrow", source.name), library("pyarrow.parquet", source.name)
    try:
        file = parquet.ParquetFile(source.seekable())
        for group in range(file.num_row_groups):
            check_size(
                file.metadata.row_group(group).total_byte_size, limits.MAX_WHOLE_FILE_BYTES, source.name
            )
        names = file.schema_arrow.names
        wanted = source.fields.text or "text"
        text = _column(names, wanted)
        if not (text or wanted.partition(".")[0] in names or {"messages", "sentences"} & set(names)):
            raise _no_column(source, wanted, names, "--text-field")
        id = _column(names, source.fields.id or "id") or source.fields.id
        batches = file.iter_batches(_BATCH_ROWS, use_threads=False)
        rows = (row for batch in batches for row in _plain_rows(batch, arrow))
        records = (
            row | {text: ""} if text and row[text] is None and not row.get("messages") else row
            for row in rows
        )
        fields = Fields(source.fields.text if text in (None, "text") else text, id)
        yield from documents_of(enumerate(records, 1), source, fields)
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        cause = f"cannot read the Parquet file ({str(error).strip():.100})"
        raise InputError.at(source.name, None, cause, "copy or export it again") from None


def _plain_rows(batch: Any, arrow: Any) -> list[dict[str, Any]]:
    """As JSON can hold them. Python's times have no nanoseconds, so Arrow writes those out."""
    columns = [
        column.cast(arrow.string()) if arrow.types.is_timestamp(column.type) else column
        for column in batch.columns
    ]
    rows = arrow.RecordBatch.from_arrays(columns, names=batch.schema.names).to_pylist()
    return json.loads(to_json(rows, bytes_mode="base64", inf_nan_mode="null", fallback=str))


def _is_filled(line: str | InputError) -> bool:
    return isinstance(line, InputError) or bool(line.strip(f' "\r\n{_SEPARATORS}'))


def _header(top: list[_Line], source: Source) -> tuple[int, str, list[str]]:
    """The place, separator and names of the first line that has the text's column."""
    wanted, first = source.fields.text or "text", None
    for place, (_, line) in enumerate(top):
        if isinstance(line, InputError):
            raise line
        splits = [
            (s, next(csv.reader([line.rstrip("\r\n")], delimiter=s, skipinitialspace=True), []))
            for s in _SEPARATORS
        ]
        splits.sort(key=lambda split: -len(split[1]))
        for separator, cells in splits:
            if _column(cells, wanted):
                return place, separator if len(cells) > 1 else _NO_SEPARATOR, _distinct(cells)
        first = first or (splits[0][1] if _is_filled(line) else None)
    raise _no_column(source, wanted, first or [], "--text-field")


def _column(names: list[str], wanted: str) -> str | None:
    alike = (name for name in names if name.strip().casefold() == wanted.strip().casefold())
    return wanted if wanted in names else next(alike, None)


def _no_column(source: Source, wanted: str, names: list[str], option: str) -> InputError:
    cause = f'no column "{wanted}" among {shown(names, 300)}'
    return NoFieldError.at(source.name, None, cause, f"name the right one with {option}")


def _distinct(cells: list[str]) -> list[str]:
    """An empty or repeated name gets a number."""
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        name = cell.strip() or f"{_UNNAMED}{place}"
        numbered = (f"{name} {number}" for number in count(2))
        names[next(other for other in chain([name], numbered) if other not in names)] = None
    return list(names)


def _rows(lines: Iterable[_Line], separator: str, name: str) -> Iterator[tuple[int, list[str] | InputError]]:
    """A stray quote spoils its own line, and not those that it would swallow."""
    lines, again = iter(lines), deque[_Line]()

    def feed(taken: list[_Line]) -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            if isinstance(line[1], InputError):
                raise csv.Error
            yield line[1]

    while True:
        taken: list[_Line] = []
        cells: list[str] | InputError | None
        try:
            reader = csv.reader(
                feed(taken), delimiter=separator, skipinitialspace=separator in ",;|", strict=True
            )
            cells = next(reader, None)
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            cells = _unquoted(*taken[0], separator, name)
        if cells is None:
            return
        if isinstance(cells, InputError) or any(cell.strip() for cell in cells):
            yield taken[0][0], cells


def _unquoted(number: int, line: str | InputError, separator: str, name: str) -> list[str] | InputError:
    """Many programs write TSV with no quoting at all."""
    if isinstance(line, InputError):
        return line
    if separator in ("\t", _NO_SEPARATOR):
        return line.rstrip("\r\n").split(separator)
    remedy = 'put the whole cell in quotes, and write each quote within it as ""'
    return InputError.at(name, number, "a quoted cell does not end where its cell does", remedy)


def _record(
    cells: list[str] | InputError, names: list[str], text: str, name: str, line: int
) -> dict[str, str] | InputError:
    if isinstance(cells, InputError):
        return cells
    if any(cell.strip() for cell in cells[len(names) :]):
        cause = f"{len(cells)} cells under {len(names)} column names"
        return InputError.at(name, line, cause, "put quotes around a cell that holds the separator")
    if len(cells) <= names.index(text):
        return InputError.at(name, line, f'the row ends before the column "{text}"', "mend or remove it")
    pairs = zip(names, chain(cells, repeat("")), strict=False)
    return {column: cell for column, cell in pairs if cell or not column.startswith(_UNNAMED)}
