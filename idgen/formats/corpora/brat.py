"""brat's standoff format: an .ann file of marked spans and relations, beside its .txt."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from idgen.document import Chain, Document, Mention, Span
from idgen.errors import InputError
from idgen.formats.checks import checked, warn
from idgen.formats.corpora.litbank import is_litbank, litbank_document
from idgen.formats.corpora.standoff import Quoted, located, text_beside, text_id
from idgen.formats.source import Source

_SPANS = re.compile(r"(T\S*)\s+(\S+) ([0-9]{1,9} [0-9]{1,9}(?:;[0-9]{1,9} [0-9]{1,9})*)\s(.*)")
_OTHER = re.compile(r"(?:\*|[AEMNR#]\S*)\s+\S+.*")
_IDENTITY = re.compile(r"(?i)coref|ident|equiv|alias|anaphor|antecedent|^same")
_LINE = re.compile(r"\S(?:[^\r\n\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")
_UNTYPED = "Mention"


def read_brat(source: Source) -> Iterator[Document]:
    """brat makes an empty .ann for a text that nobody has annotated yet."""
    rows = [(number, line.strip()) for number, line in source.lines() if line.strip()]
    document = Document(text_id(source), text_beside(source), format="brat")
    if rows:
        document = (litbank_document if is_litbank(rows[0][1]) else _annotated)(document, rows, source.name)
    yield checked(document, source.name)


def write_brat(document: Document) -> str:
    """The .ann file for the document's text. brat wants a mention cut into its lines."""
    lines, count = [], 0
    for chain in document.chains:
        ids = []
        for mention in chain.mentions:
            if pieces := list(_LINE.finditer(document.text, mention.start, mention.end)):
                count += 1
                ids.append(f"T{count}")
                offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
                lines.append(f"{ids[-1]}\t{brat_type(chain)} {offsets}\t{' '.join(p[0] for p in pieces)}\n")
        if len(ids) > 1:
            lines.append(f"*\tCoreference {' '.join(ids)}\n")
    return "".join(lines)


def brat_type(chain: Chain) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", chain.type or _UNTYPED)


def brat_configuration(types: set[str]) -> str:
    """The annotation.conf under which brat shows and edits such files."""
    entities = "\n".join(sorted(types | {_UNTYPED}))
    relations = (
        "Coreference\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive\n"
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    )
    return f"[entities]\n{entities}\n\n[relations]\n{relations}\n\n[events]\n\n[attributes]\n"


def _annotated(document: Document, rows: list[tuple[int, str]], name: str) -> Document:
    pieces: dict[str, list[Quoted]] = {}
    types: dict[str, str] = {}
    for number, line in rows:
        if marked := _SPANS.fullmatch(line):
            if marked[1] in pieces:
                raise InputError.at(name, number, f"{marked[1]} is used twice", "give each span its own id")
            pieces[marked[1]], types[marked[1]] = _pieces(marked[3], marked[4], number), marked[2]
        elif not _OTHER.fullmatch(line):
            remedy = 'write rows such as "T1<tab>Person 0 3<tab>Ana" and "*<tab>Coreference T1 T2"'
            raise InputError.at(name, number, "not a row of brat's standoff format", remedy)
    text, spans = located(document.text, [piece for found in pieces.values() for piece in found], name)
    whole = {id: _joined(sorted(spans[piece] for piece in found), text) for id, found in pieces.items()}
    if broken := list(whole.values()).count(None):
        warn(name, None, f"left out {broken} discontinuous mention(s)")
    chains = []
    for ids in _entities(list(pieces), rows, name):
        type = Counter(types[id] for id in ids).most_common(1)[0][0]
        mentions = tuple(Mention(*span, "") for id in ids if (span := whole[id]))
        chains.append(Chain(mentions, type=None if type == _UNTYPED else type))
    return Document(document.id, text, tuple(chains), labelled=True, format="brat")


def _pieces(offsets: str, words: str, line: int) -> list[Quoted]:
    """The row's words are those of its pieces, with a space between each two."""
    pieces, position = [], 0
    for start, end in (map(int, piece.split()) for piece in offsets.split(";")):
        own = words[position : position + end - start] if ";" in offsets else words
        pieces.append(Quoted(start, end, own, line))
        position += end - start + 1
    return pieces


def _joined(spans: list[Span], text: str) -> Span | None:
    """None if there are words between the pieces."""
    if any(text[before[1] : after[0]].strip() for before, after in pairwise(spans)):
        return None
    return (spans[0][0], spans[-1][1])


def _entities(ids: list[str], rows: list[tuple[int, str]], name: str) -> list[list[str]]:
    """The spans that coreference relations join. An event stands for its trigger."""
    split = [(number, line.split()) for number, line in rows]
    triggers = {row[0]: row[1].rpartition(":")[2] for _, row in split if row[0][0] == "E"}
    groups = {id: [id] for id in ids}
    others = set()
    for number, (id, type, *arguments) in split:
        if id[0] not in "*R":
            continue
        if not _IDENTITY.search(type):
            others.add(type)
            continue
        ends = [triggers.get(end, end) for end in (argument.rpartition(":")[2] for argument in arguments)]
        if unknown := [end for end in ends if end not in groups]:
            raise InputError.at(
                name, number, f"no span has the id {unknown[0][:40]}", "add it, or drop the link"
            )
        for end in ends[1:]:
            small, large = sorted((groups[ends[0]], groups[end]), key=len)
            if small is not large:
                large += small
                groups |= dict.fromkeys(small, large)
    if others:
        warn(
            name, None, f"{', '.join(sorted(others))}: not read as coreference; if it is, call it Coreference"
        )
    return [group for id, group in groups.items() if group[0] == id]
