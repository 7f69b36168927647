"""Writes CoNLL-U that the CorefUD scorer accepts: the input's own lines, if it was CoNLL-U."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from idgen.document import Document
from idgen.formats.checks import warn
from idgen.formats.corpora.conllu import ENTITY_FIELDS, Original, syntactic_head
from idgen.formats.corpora.grid import PARAGRAPH_BREAK, Bracket, Grid, Sentence, lay_out, one_line
from idgen.formats.corpora.singletons import without_stray_singletons

_NODE = re.compile(r"[0-9]+(\.[0-9]+)?\t")
_OPENING = re.compile(r"#\s*(newdoc|global\.Entity)\b")
_DETERMINERS = {"the", "a", "an", "this", "that", "my", "our", "your", "his", "her", "its", "their"}
_RESERVED = re.compile(r"[-()\[\]|=%\s]")


def write_conllu(document: Document) -> str:
    """Empty for a document without words, which the format cannot hold."""
    document = without_stray_singletons(document, keep_parts=True)
    grid = lay_out(document)
    if not grid.tokens:
        return ""
    original = document.original
    if isinstance(original, Original) and document.tokens:
        if len(grid.tokens) == len(original.words) and len(grid.sentences) == len(document.sentences or ()):
            return "\n".join([*_original_lines(document, grid, original), ""])
        warn(
            document.id,
            None,
            "a mention cuts a word or crosses sentences, so the input's columns are not kept",
        )
    return "\n".join([*_new_lines(document, grid), ""])


def _original_lines(document: Document, grid: Grid, original: Original) -> Iterator[str]:
    if not document.labelled:
        brackets = [replace(b, head=_universal_head(document, grid, b, original)) for b in grid.brackets]
        grid = replace(grid, brackets=brackets)
    lines = original.lines()
    nodes = [(place, node) for place, line in enumerate(lines) if (node := _NODE.match(line))]
    ranks = [rank for rank, (_, node) in enumerate(nodes) if not node[1]]
    for word, attributes in _coreference(document, grid, ranks).items():
        place = nodes[ranks[word]][0]
        columns, _, misc = lines[place].rpartition("\t")
        items = [item for item in misc.split("|") if item != "_"]
        for attribute in attributes:
            key = attribute.partition("=")[0].lower()
            items.insert(
                next((n for n, item in enumerate(items) if item.lower() > key), len(items)), attribute
            )
        lines[place] = f"{columns}\t{'|'.join(items)}"
    yield from _opening(document)
    yield from (line for line in lines if not _OPENING.match(line))


def _universal_head(document: Document, grid: Grid, bracket: Bracket, original: Original) -> int | None:
    """Keys are headed by their own trees, which head "Ana Ruiz" by its first word, and not as spaCy does."""
    if head := syntactic_head(original.words[bracket.first : bracket.last + 1]):
        return head.token
    if bracket.head is None:
        return None
    words = [document.text[start:end] for start, end in grid.tokens[bracket.first : bracket.head + 1]]
    is_bare_name = all(word[0].isupper() for word in words) and words[0].lower() not in _DETERMINERS
    return bracket.first if is_bare_name else bracket.head


def _new_lines(document: Document, grid: Grid) -> Iterator[str]:
    """With no parse to give, every word hangs from its sentence's first."""
    coreference = _coreference(document, grid, range(len(grid.tokens)))
    yield from _opening(document)
    if document.genre:
        yield f"# meta::genre = {one_line(document.genre)}"
    for number, sentence in enumerate(grid.sentences, 1):
        yield from _comments(document, grid, sentence, number)
        for position, word in enumerate(sentence.words, 1):
            start, end = grid.tokens[word]
            misc = coreference.get(word, [])
            if word + 1 in sentence.words and grid.tokens[word + 1][0] == end:
                misc = sorted([*misc, "SpaceAfter=No"])
            form, tree = one_line(document.text[start:end]), ("0", "root") if position == 1 else ("1", "dep")
            yield "\t".join([str(position), form, *"____", *tree, "_", "|".join(misc) or "_"])
        yield ""


def _opening(document: Document) -> list[str]:
    return [f"# newdoc id = {one_line(document.id)}", f"# global.Entity = {ENTITY_FIELDS}"]


def _coreference(document: Document, grid: Grid, ranks: Sequence[int]) -> dict[int, list[str]]:
    """Each word's `Entity` and `SplitAnte`. `ranks` number the words with the empty nodes counted in."""
    # Entity ids must be unique in a file that may join many documents.
    prefix = hashlib.sha256(document.id.encode(errors="replace")).hexdigest()[:10]

    def id_of(chain: int) -> str:
        return f"d{prefix}e{chain + 1}"

    def opener(bracket: Bracket) -> str:
        head = "" if bracket.head is None else ranks[bracket.head] - ranks[bracket.first] + 1
        type = _escaped(document.chains[bracket.chain].type or "")
        return f"{id_of(bracket.chain)}-{type}-{head}".rstrip("-")

    cells = grid.cells(opener, lambda bracket: id_of(bracket.chain))
    attributes = {word: [f"Entity={''.join(cell)}"] for word, cell in cells.items() if cell}
    for word, links in _parts_and_groups(document, grid).items():
        attributes[word].append("SplitAnte=" + ",".join(f"{id_of(a)}<{id_of(b)}" for a, b in links))
    return attributes


def _parts_and_groups(document: Document, grid: Grid) -> dict[int, list[tuple[int, int]]]:
    """By the word that opens the group's first mention. Only chains that have brackets can be named."""
    first_words = {bracket.chain: bracket.first for bracket in reversed(grid.brackets)}
    links: dict[int, list[tuple[int, int]]] = {}
    for group, word in sorted(first_words.items()):
        parts = document.chains[group].parts
        if parts and all(part in first_words for part in parts):
            links.setdefault(word, []).extend((part, group) for part in parts)
    return links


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
