"""Web pages, as the text that a browser shows. Nothing is fetched or run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from idgen.document import Document
from idgen.formats.checks import warn
from idgen.formats.source import Source, longest_markup
from idgen.formats.texts.blocks import Blocks
from idgen.formats.texts.code import is_name
from idgen.formats.texts.inline import SUPERSCRIPT, Inline
from idgen.system.decoding import decode

_BLOCK_TAGS = """address article aside blockquote body caption center dd details dialog div dl dt fieldset
figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section
summary table td th tr ul"""
_UNSEEN_TAGS = (
    "annotation audio canvas datalist iframe noscript rp rt script select style svg template title video"
)
_BLOCKS, _UNSEEN = frozenset(_BLOCK_TAGS.split()), frozenset(_UNSEEN_TAGS.split())
_CODE = frozenset(("code", "kbd", "samp", "tt"))
_NOT_PROSE = frozenset(("button", "del", "math", "nav", "pre", "textarea"))
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_CHARSET = re.compile(rb"(?i)<(?:meta[^<>]{0,200}?charset|\?xml[^<>]{0,40}?encoding)\s*=\s*[\"']?([\w-]+)")
_HEAD_BYTES = 8192
_MOST_QUOTE_MARKS = 20


def read_html(source: Source) -> Iterator[Document]:
    data = source.data(longest_markup())
    charset = _CHARSET.search(data, 0, _HEAD_BYTES)
    markup = decode(
        data, source.name, source.given_encoding, declared=charset[1].decode() if charset else None
    )
    blocks = Blocks(source.name)
    title = add_html(blocks, markup)
    if markup.strip() and not blocks.end:
        warn(source.name, None, "the page shows no text; if scripts write it, save it from a browser")
    yield blocks.document(source.id, "html", {"title": title} if title else {})


def add_html(blocks: Blocks, markup: str, mark_quotes: bool = False) -> str:
    """Returns the page's title. `mark_quotes` puts ">" before quoted lines, as in an email."""
    from lxml import etree

    page = _Page(blocks, mark_quotes)
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)  # type: ignore[arg-type]
    parser.feed(markup.encode(errors="replace") or b" ")
    parser.close()
    return page.title.text


@dataclass(slots=True)
class _Row:
    """A table's row is one line, unless a cell has several blocks: then the table only lays out the page."""

    cells: list[Inline] = field(default_factory=list)
    is_layout: bool = False
    is_cell_filled: bool = False


@dataclass(frozen=True, slots=True)
class _Context:
    """What the open elements make of the text inside them."""

    tag: str = ""
    is_seen: bool = True
    is_prose: bool = True
    is_code: bool = False
    is_raised: bool = False
    is_preformatted: bool = False
    quotes: int = 0
    numbers: list[int] | None = None  # the next number of the enclosing ordered list
    row: _Row | None = None


class _Page:
    """Takes the parser's events, so that no depth of nesting is too much."""

    def __init__(self, blocks: Blocks, mark_quotes: bool) -> None:
        self.title = Inline()
        self._blocks, self._mark_quotes = blocks, mark_quotes
        self._open = [_Context()]
        self._inline = Inline()
        self._run: list[str] = []
        self._marker = ""
        self._last_row: tuple[int, int] | None = None  # where it ends, and its depth

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer = self._open[-1]
        if not outer.is_code or tag in _BLOCKS or tag == "br":
            self._end_run()
        inner = self._within(outer, tag, attributes)
        if inner.is_seen and tag == "br":
            self._break_line()
        elif inner.is_seen and tag in _BLOCKS:
            self._end_block()
            if tag == "li":
                self._marker = f"{outer.numbers[0]}. " if outer.numbers else "- "
                if outer.numbers:
                    outer.numbers[0] += 1
            elif tag == "table":
                self._last_row = None
                self._give_up(outer.row)
            elif tag in ("td", "th") and outer.row:
                outer.row.is_cell_filled = False
        self._open.append(inner)

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.is_seen:
            self._run.append(text)
        elif context.tag == "title" and self._open[-2].is_seen:
            self.title.write(text)

    def end(self, _tag: str) -> None:
        if len(self._open) == 1:
            return
        context = self._open[-1]
        if not self._open[-2].is_code or context.tag in _BLOCKS:
            self._end_run()
        if context.is_seen and context.tag in _BLOCKS:
            self._end_block()
            if context.tag == "li":
                self._marker = ""
            elif context.tag == "tr" and context.row:
                self._end_row(context.row)
        self._open.pop()

    def close(self) -> None:
        self._end_run()
        self._end_block()

    def _within(self, outer: _Context, tag: str, attributes: Mapping[str, str]) -> _Context:
        is_hidden = attributes.get("hidden", "until-found") != "until-found" or bool(
            tag != "body" and _HIDING_STYLE.search(attributes.get("style", ""))
        )
        is_control = tag in _NOT_PROSE or attributes.get("role") == "navigation"
        is_note_mark = attributes.get("role") == "doc-noteref" or "footnote-ref" in attributes.get(
            "class", ""
        )
        inner = _Context(
            tag,
            is_seen=outer.is_seen and not is_hidden and tag not in _UNSEEN,
            is_prose=outer.is_prose and not is_control,
            is_code=outer.is_code or tag in _CODE,
            is_raised=outer.is_raised or tag == "sup" or is_note_mark,
            is_preformatted=outer.is_preformatted or tag == "pre",
            quotes=outer.quotes + (tag == "blockquote" and self._mark_quotes),
            numbers=None if tag in ("ul", "menu") else outer.numbers,
            row=_Row() if tag == "tr" else None if tag == "table" else outer.row,
        )
        if tag == "ol":
            first = attributes.get("start", "")[:9]
            return replace(inner, numbers=[int(first) if first.isdecimal() else 1])
        return inner

    def _end_run(self) -> None:
        run, context = "".join(self._run), self._open[-1]
        self._run.clear()
        if not run:
            return
        if context.is_preformatted:
            run = run if self._inline else run.lstrip("\n")
            self._inline.append(run, [(0, len(run))])
        elif context.is_raised and run.strip().isdecimal():
            self._inline.write(run.translate(SUPERSCRIPT), context.is_prose)
        elif run.strip() != "¶":  # the link that manuals put after each heading
            self._inline.write(run, context.is_prose and (not context.is_code or is_name(run.strip())))

    def _break_line(self) -> None:
        if self._inline.gap.startswith("\n") and not self._open[-1].is_preformatted:
            self._end_block()
        else:
            self._inline.gap = "\n" + self._quote_marks()

    def _end_block(self) -> None:
        block, self._inline, row = self._inline, Inline(), self._open[-1].row
        if not block.text.strip():
            return
        if row and (row.is_cell_filled or self._marker or "\n" in block.text):
            self._give_up(row)
        if row and not row.is_layout:
            row.cells.append(block)
            row.is_cell_filled = True
        else:
            self._add(block, self._marker)
            self._marker = ""

    def _give_up(self, row: _Row | None) -> None:
        if row:
            for cell in row.cells:
                self._add(cell)
            row.cells, row.is_layout = [], True

    def _end_row(self, row: _Row) -> None:
        if len(row.cells) < 2:
            return self._give_up(row)
        line = Inline()
        for cell in row.cells:
            line.gap = " | "
            line.append(cell.text, cell.ignored)
        line.append(" |", [])
        follows_row = self._last_row == (self._blocks.end, len(self._open))
        self._add(line, "| ", "\n" if follows_row else "\n\n")
        self._last_row = (self._blocks.end, len(self._open))

    def _add(self, block: Inline, marker: str = "", joint: str = "\n\n") -> None:
        before, text = self._quote_marks() + marker, block.text.rstrip()
        ignored = [(len(before) + start, len(before) + min(end, len(text))) for start, end in block.ignored]
        self._blocks.add(before + text, ignored, joint)

    def _quote_marks(self) -> str:
        return "> " * min(self._open[-1].quotes, _MOST_QUOTE_MARKS)
