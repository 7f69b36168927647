"""A cast: the user's own entities, in YAML or CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

import yaml

from idgen.errors import InputError
from idgen.formats.checks import warn
from idgen.formats.fields import NoFieldError
from idgen.formats.source import Fields, open_source
from idgen.formats.tables import read_table

_KEYS = ("name", "aliases", "type", "pronouns")
_SPELLINGS = {"alias": "aliases", "pronoun": "pronouns"}
_TYPE_SPELLINGS = {"organization": "organisation", "org": "organisation", "per": "person", "people": "person"}
_OF_MENTIONS = frozenset(("mention", "start", "end"))  # columns of `-f csv`
_USUAL_PRONOUNS = frozenset(("he", "him", "she", "her", "it", "they", "them"))
_FORMULA = re.compile(r"(^|; )([=+\-@＝＋－＠])")  # a spreadsheet would run such a cell
_GUARDED_FORMULA = re.compile(r"(^|; )'([=+\-@＝＋－＠])")
_EXAMPLE = "write each entity as `- name: Ana Ruiz`, with any aliases, type and pronouns under it"

_Entry = tuple[str, Any]  # after its place


@dataclass(frozen=True, slots=True)
class CastMember:
    """One entity. `pronouns` are written as people state them: "she/her", "they/them", "he/they"."""

    name: str
    aliases: tuple[str, ...] = ()
    type: str | None = None
    pronouns: str | None = None


CastSource = str | PathLike[str] | Iterable[CastMember | Mapping[str, Any] | str]


def read_cast(source: CastSource) -> tuple[CastMember, ...]:
    """From a file, which is a table if its suffix says so and else YAML, or from such entries in Python."""
    if not isinstance(source, str | PathLike):
        return _members(((f"cast[{i}]", entry) for i, entry in enumerate(_listed(source))), "cast")
    path = Path(source)
    is_table = path.suffix.lower() in (".csv", ".tsv")
    members = _members(_table_entries(path) if is_table else _yaml_entries(path), str(path))
    if not members:
        warn(path, None, "the cast is empty")
    return members


def write_cast(members: Iterable[CastMember], format: str = "yaml") -> str:
    """As "yaml" or "csv"."""
    if format == "csv":
        rows = io.StringIO()
        writer = csv.writer(rows, lineterminator="\n")
        writer.writerow(_KEYS)
        for member in members:
            cells = (member.name, _joined(member.aliases), member.type or "", member.pronouns or "")
            writer.writerow(_FORMULA.sub(r"\1'\2", cell) for cell in cells)
        return rows.getvalue()
    values = ((m.name, list(m.aliases), m.type, m.pronouns) for m in members)
    entries = [{key: value for key, value in zip(_KEYS, own, strict=True) if value} for own in values]
    return yaml.safe_dump(entries, allow_unicode=True, sort_keys=False, width=1000)


def _joined(aliases: tuple[str, ...]) -> str:
    """A final semicolon shows that the comma in a lone "Acme, Inc." separates nothing."""
    return "; ".join(aliases) + ";" * (len(aliases) == 1 and "," in aliases[0])


def _table_entries(path: Path) -> Iterator[_Entry]:
    with open_source(path, "cast", None, Fields("name")) as source:
        try:
            rows = read_table(source)
        except NoFieldError:
            remedy = f"begin it with the line {','.join(_KEYS)}"
            raise InputError.at(path, None, 'it has no column "name"', remedy) from None
        for number, row in enumerate(rows, 1):
            if isinstance(row, InputError):
                raise row
            if row.metadata.keys() >= _OF_MENTIONS:
                remedy = "write one with `idgen entities PATH -f cast -o cast.csv`"
                raise InputError.at(path, None, "it is a table of mentions, and no cast", remedy)
            cells = {**row.metadata, "name": row.text}
            yield f"{path}, entity {number}", {k: _GUARDED_FORMULA.sub(r"\1\2", v) for k, v in cells.items()}


def _yaml_entries(path: Path) -> Iterator[_Entry]:
    """Every scalar is read as text, so that a product may be called "No" or "3.10"."""
    with open_source(path, "cast", None) as source:
        text = source.text()
    try:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
        root = loader.get_single_node()
        if root is None:
            return
        if isinstance(root, yaml.MappingNode) and [key.value for key, _ in root.value] == ["cast"]:
            root = root.value[0][1]
        if not isinstance(root, yaml.SequenceNode):
            raise InputError.at(path, root.start_mark.line + 1, "the cast is not a list", _EXAMPLE)
        for node in root.value:
            line, entry = node.start_mark.line + 1, loader.construct_object(node, deep=True)
            if isinstance(entry, dict) and len(entry) < len(node.value):
                raise InputError.at(path, line, "a key stands twice", 'begin each entity with "- "')
            yield f"{path}:{line}", entry
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None) or error
        remedy = "check indentation and quotes, and replace tabs and no-break spaces with spaces"
        raise InputError.at(path, mark and mark.line + 1, f"not valid YAML ({problem})", remedy) from None


def _listed(source: Any) -> Iterable[Any]:
    if isinstance(source, Mapping | CastMember | bytes):
        raise TypeError('expected a path or a list, as in cast=[{"name": "Ana Ruiz", "aliases": ["Nita"]}]')
    return source


def _members(entries: Iterable[_Entry], source: str) -> tuple[CastMember, ...]:
    members: dict[str, CastMember] = {}
    unknown: dict[str, None] = {}
    for place, entry in entries:
        fields = _fields(entry)
        unknown |= dict.fromkeys(key for key in fields if key not in _KEYS)
        try:
            member = _member(fields)
        except ValueError as error:
            raise InputError.at(place, None, *error.args) from None
        if members.setdefault(member.name, member) != member:
            remedy = "merge the two entries, or give each a fuller name and keep this one as an alias"
            raise InputError.at(place, None, f'"{member.name}" is listed twice', remedy)
    if unknown:
        left_out = ", ".join(f'"{key}"' for key in unknown)
        warn(source, None, f"left out {left_out}; a cast has {', '.join(_KEYS)}")
    return tuple(members.values())


def _fields(entry: Any) -> dict[str, Any]:
    if isinstance(entry, CastMember):
        return {key: getattr(entry, key) for key in _KEYS}
    if not isinstance(entry, Mapping):
        return {"name": entry}
    keys = (str(key).strip().casefold() for key in entry)
    return {_SPELLINGS.get(key, key): value for key, value in zip(keys, entry.values(), strict=True)}


def _member(fields: Mapping[str, Any]) -> CastMember:
    name = _text(fields.get("name"), "name")
    type = normalize("NFKC", _text(fields.get("type"), "type")).casefold().rstrip(".")
    if not any(map(str.isalnum, name)):
        raise ValueError("an entity has no name", "give it one, or remove it")
    given = fields.get("aliases") or ()
    if isinstance(given, str):
        given = re.split(r"[;|\n]" if re.search(r"[;|\n]", given.strip()) else ",", given)
    listed = given if isinstance(given, list | tuple | set | frozenset) else [given]
    aliases = dict.fromkeys(_text(alias, "alias") for alias in listed)
    return CastMember(
        name,
        tuple(alias for alias in aliases if alias and alias != name),
        _TYPE_SPELLINGS.get(type, type) or None,
        _pronouns(fields.get("pronouns")),
    )


def _pronouns(value: Any) -> str | None:
    parts = value if isinstance(value, list | tuple) else [value]
    words = re.findall(r"[^\W\d_]+", " ".join(_text(part, "pronouns") for part in parts).casefold())
    words = [word for word in words if word not in ("or", "and")]
    if len(words) == 1 and words[0] not in _USUAL_PRONOUNS:
        raise ValueError(f'"{words[0]}" is no set of pronouns', "write them as she/her, they/them or ze/hir")
    return "/".join(words) or None


def _text(value: Any, key: str) -> str:
    if value is not None and not isinstance(value, str):
        raise ValueError(f"the {key} {value!r:.60} is not text", "put it in quotes if it holds a colon")
    return "" if value in (None, "~", "null") else " ".join(value.split())
