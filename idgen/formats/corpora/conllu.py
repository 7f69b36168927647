"""Reads CoNLL-U with CorefUD's `Entity` brackets, as CorefUD and GUM write them."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from idgen.document import Chain, Document, Kind, Mention
from idgen.errors import InputError
from idgen.formats.checks import checked, warn
from idgen.formats.corpora.assembly import Brackets, TextBuilder, default_id, genre_of
from idgen.formats.source import Source, check_length

ENTITY_FIELDS = "eid-etype-head-other"

_WORD_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NUMBER = re.compile(r"[0-9]{1,9}")
_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_PART = re.compile(r"(.+)\[([0-9]+)/([0-9]+)\]")
_PART_OF = re.compile(r"([^<]+)<([^<]+)")
_KINDS: dict[str, Kind] = {"PRON": "pronoun", "PROPN": "name", "NOUN": "nominal"}
_COREFERENCE = re.compile(r"(?:Entity|Bridge|SplitAnte|Split)=")
_NO_TREE = {"_", "dep", "root"}
_MODIFIERS = {"punct", "case", "cc", "mark", "det", "amod", "nummod", "compound", "advmod", "aux", "cop"}


@dataclass(frozen=True, slots=True)
class Original:
    """A document's own lines without their coreference, to be written again with other chains."""

    packed: bytes  # a treebank's columns are fifty times the size of its text
    words: tuple["Node", ...]

    def lines(self) -> list[str]:
        return zlib.decompress(self.packed).decode().split("\n")


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    number: int
    mark: str | None  # "-" on a multiword token, "." on an empty node
    until: int
    columns: list[str]
    misc: dict[str, str]


@dataclass(frozen=True, slots=True)
class Node:
    token: int | None  # None for an empty node
    parent: int | None  # a token; -1 for a root, and None without a tree
    relation: str
    tag: str


def read_conllu(source: Source) -> Iterator[Document | InputError]:
    """A bad document gives its error, and reading goes on at the next one."""
    fields, current, count = None, None, 0
    for line, comment_lines, rows in _sentences(source):
        comments = {
            key.strip(): value.strip() for key, _, value in (c[1:].partition("=") for c in comment_lines)
        }
        fields = comments.get("global.Entity", fields)
        if "newdoc" in comments or "newdoc id" in comments or (rows and not count):
            yield from _finished(current)
            count += 1
            current = _Document(source.name, comments.get("newdoc id") or default_id(source.id, count), line)
        try:
            if current:
                parsed = [_row(row, source.name, number) for number, row in rows]
                current.add_sentence(comments, parsed, fields)
                current.keep_lines(comment_lines, parsed)
        except InputError as error:
            current = None
            yield error
    yield from _finished(current)


def _finished(document: "_Document | None") -> Iterator[Document | InputError]:
    try:
        if document:
            yield document.finish()
    except InputError as error:
        yield error


def _sentences(source: Source) -> Iterator[tuple[int, list[str], list[tuple[int, str]]]]:
    """Each sentence's first line number, comments and numbered rows."""
    comments: list[str] = []
    rows: list[tuple[int, str]] = []
    start = 1
    for number, line in source.lines():
        line = line.strip()
        is_row = bool(line) and not line.startswith("#")
        if rows and not is_row:
            yield start, comments, rows
            comments, rows = [], []
        if line and not comments and not rows:
            start = number
        if is_row:
            rows.append((number, line))
            check_length(len(rows), source.name, number)
        elif line:
            comments.append(line)
    yield start, comments, rows


def _row(line: str, name: str, number: int) -> _Row:
    columns = line.split("\t") if "\t" in line else line.split()
    if len(columns) != 10:
        cause = f"a row of {len(columns)} column(s)"
        raise InputError.at(name, number, cause, "CoNLL-U has 10, separated by tabs")
    if not (id := _WORD_ID.fullmatch(columns[0].strip())):
        cause = f"{columns[0][:40]!r} is not a word number"
        raise InputError.at(name, number, cause, 'start the row with one such as "3", "3-4" or "3.1"')
    misc = {key: value for key, _, value in (item.partition("=") for item in columns[9].split("|"))}
    return _Row(number, int(id[1]), id[2], int(id[3] or 0), columns, misc)


def _gaps(rows: list[_Row]) -> dict[int, str]:
    """What follows each word. The words of a multiword token touch if together they spell it."""
    words = {row.number: row for row in rows if not row.mark}
    gaps = {row.number: _gap(row) for row in words.values()}
    for token in rows:
        if token.mark == "-" and 0 < token.until - token.number < min(len(words), 20):
            parts = range(token.number, token.until + 1)
            spelt = "".join(words[number].columns[1] for number in parts if number in words)
            gaps |= dict.fromkeys(parts, "" if spelt == token.columns[1] else " ")
            gaps[token.until] = _gap(token)
    return gaps


def _gap(row: _Row) -> str:
    return "" if row.misc.get("SpaceAfter") == "No" else " "


def syntactic_head(words: Sequence[Node]) -> Node | None:
    """The word that depends on something outside the mention."""
    tokens = {word.token for word in words}
    tops = [word for word in words if word.parent is not None and word.parent not in tokens]
    content = [word for word in tops if word.relation not in _MODIFIERS]
    modifiers = [word for word in reversed(tops) if word.relation != "punct"]
    return next(iter(content or modifiers or tops), None)


class _Document:
    def __init__(self, name: str, id: str, line: int) -> None:
        self._name, self._id, self._line = name, id, line
        self._text = TextBuilder(name)
        self._brackets: Brackets[tuple[int, dict[str, str]]] = Brackets(name)
        self._nodes: list[Node] = []
        self._mentions: defaultdict[str, list[Mention]] = defaultdict(list)
        self._pieces: defaultdict[str, list[list[Node]]] = defaultdict(list)
        self._types: dict[str, str] = {}
        self._members: defaultdict[str, dict[str, int]] = defaultdict(dict)  # each with its line
        self._genre = genre_of(id)
        self._lines: list[str] = []
        self._labelled = False
        self._empty = self._discontinuous = 0

    def add_sentence(self, comments: dict[str, str], rows: list[_Row], fields: str | None) -> None:
        self._genre = comments.get("meta::genre") or self._genre
        self._labelled |= fields is not None
        if "newpar" in comments or "newpar id" in comments:
            self._text.gap = "\n\n"
        before, gaps = len(self._text.tokens) - 1, _gaps(rows)
        relations = [row.columns[7] for row in rows if not row.mark]
        has_tree = len(relations) == 1 or not _NO_TREE.issuperset(relations)
        for row in rows:
            if row.mark == "-":
                continue
            _, form, _, tag, _, _, head, relation, _, _ = row.columns
            if row.mark:
                self._nodes.append(Node(None, None, relation, tag))
            elif row.number != len(self._text.tokens) - before:
                cause = f"word {row.number} stands where word {len(self._text.tokens) - before} should"
                raise InputError.at(self._name, row.line, cause, "look for a missing row or blank line")
            else:
                self._text.add(form, row.line, gaps[row.number])
                parent = None
                if has_tree and relation != "_" and _NUMBER.fullmatch(head):
                    parent = before + int(head) if int(head) else -1
                self._nodes.append(Node(len(self._text.tokens) - 1, parent, relation.split(":")[0], tag))
            if "Entity" in row.misc:
                self._labelled = True
                self._add_brackets(row.misc["Entity"], (fields or ENTITY_FIELDS).split("-"), row.line)
            if links := row.misc.get("SplitAnte") or row.misc.get("Split"):
                self._add_members(links, row.line)
        self._text.end_sentence(comments.get("speaker"))

    def keep_lines(self, comments: list[str], rows: list[_Row]) -> None:
        self._lines += comments
        for row in rows:
            misc = "|".join(item for item in row.columns[9].split("|") if not _COREFERENCE.match(item))
            self._lines.append("\t".join([row.columns[0].strip(), *row.columns[1:9], misc or "_"]))
        self._lines += [""] if rows else []

    def finish(self) -> Document:
        self._brackets.check_closed()
        if unfinished := next(iter(self._pieces), None):
            cause = f"a discontinuous mention of chain {unfinished} lacks its last part"
            raise InputError.at(self._name, self._line, cause, "add the part, or renumber the others")
        if self._empty:
            warn(self._name, self._line, f"left out {self._empty} mention(s) that have no words")
        if self._discontinuous:
            message = f"cut {self._discontinuous} discontinuous mention(s) down to the part with the head"
            warn(self._name, self._line, message)
        places = {id: place for place, id in enumerate(self._mentions)}
        parts = self._parts_of_groups(places)
        chains = [
            Chain(tuple(found), type=self._types.get(id), parts=parts.get(id, ()))
            for id, found in self._mentions.items()
        ]
        document = self._text.document(self._id, "conllu", self._genre)
        words = tuple(node for node in self._nodes if node.token is not None)
        original = Original(zlib.compress("\n".join(self._lines).encode(), 1), words)
        document = replace(document, chains=tuple(chains), labelled=self._labelled, original=original)
        return checked(document, self._name, self._line)

    def _add_members(self, links: str, line: int) -> None:
        for link in links.split(","):
            if not (ends := _PART_OF.fullmatch(link)):
                remedy = 'write each part before its group, as in "e1<e3,e2<e3"'
                raise InputError.at(self._name, line, f"cannot read SplitAnte={links[:40]}", remedy)
            self._members[ends[2]].setdefault(ends[1], line)

    def _parts_of_groups(self, places: dict[str, int]) -> dict[str, tuple[int, ...]]:
        """A faulty link costs only its group's parts, since the chains do not depend on it."""
        parts = {}
        for group, members in self._members.items():
            if missing := [id for id in (group, *members) if id not in places]:
                cause = f"chain {missing[0][:40]} has no mention with words"
            elif group in members:
                cause = "it is named as one of them"
            else:
                parts[group] = tuple(places[id] for id in members)
                continue
            warn(self._name, min(members.values()), f"left out the parts of chain {group[:40]}, as {cause}")
        return parts

    def _add_brackets(self, cell: str, fields: list[str], line: int) -> None:
        position = 0
        while position < len(cell):
            match = _BRACKET.match(cell, position)
            if not match or not (match[1] or match[3]):
                remedy = 'write brackets such as "(e1-person-2", "e1)" or "(e1-person-1)"'
                raise InputError.at(self._name, line, f"cannot read Entity={cell[:40]}", remedy)
            opens, label, closes = match.groups()
            if opens:
                values = dict(zip(fields, label.split("-"), strict=False))
                label = values.get("eid") or values.get("GRP") or label
                self._brackets.open(label, (len(self._nodes) - 1, values), line)
            if closes:
                first, values = self._brackets.close(label, line)
                self._add_part(label, self._nodes[first:], values, line)
            position = match.end()

    def _add_part(self, label: str, nodes: list[Node], values: dict[str, str], line: int) -> None:
        chain, index, total = part.groups() if (part := _PART.fullmatch(label)) else (label, "1", "1")
        if type := values.get("etype") or values.get("entity"):
            self._types.setdefault(chain, unquote(type))
        if total == "1":
            self._add_mention(chain, [nodes], values.get("head"), line)
            return
        self._pieces[chain].append(nodes)
        if index == total:
            self._discontinuous += 1
            self._add_mention(chain, self._pieces.pop(chain), values.get("head"), line)

    def _add_mention(self, chain: str, parts: list[list[Node]], position: str | None, line: int) -> None:
        nodes = [node for part in parts for node in part]
        if position and not (_NUMBER.fullmatch(position) and 1 <= int(position) <= len(nodes)):
            cause = (
                f"head {position[:40]!r} is not one of the {len(nodes)} word(s) of the mention ending here"
            )
            raise InputError.at(self._name, line, cause, 'check it, and the fields in "# global.Entity"')
        words = [node for node in nodes if node.token is not None]
        if not words:
            self._empty += 1
            return
        head = nodes[int(position) - 1] if position else None
        if head is None or head.token is None:
            head = syntactic_head(words)
        part = next(part for part in parts if any(node is (head or words[0]) for node in part))
        tokens = [node.token for node in part if node.token is not None]
        mention = Mention(*self._text.span(tokens[0], tokens[-1]), "")
        if head and head.token is not None:
            mention = replace(mention, head=self._text.tokens[head.token], kind=_KINDS.get(head.tag))
        self._mentions[chain].append(mention)
