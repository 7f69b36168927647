"""Reading configs: a packaged name or a YAML file, what it extends, and overrides."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from idgen.config.schema import ADDED_LATER, BUILD_TIME, Settings
from idgen.errors import ConfigError, InputError
from idgen.system.decoding import decode
from idgen.system.files import PACKAGE, packaged

PACKAGED_CONFIGS = ("default", "paper", "accurate")
_LISTS = ("corpus", "genres", "pairs.features", "learned.without")


@dataclass(frozen=True)
class Change:
    """One key's value, and where it was asked for."""

    value: Any
    place: str


@dataclass(frozen=True)
class Config:
    """What was asked for, by dotted key, on top of the defaults or of a library's own settings."""

    name: str
    base: str  # the packaged config that it extends
    changes: Mapping[str, Change]

    @property
    def settings(self) -> Settings:
        """The settings for building a library."""
        return _validated({**_defaults(), **self.changes})

    @property
    def library_path(self) -> Path:
        """The library to read when no other is named."""
        named = self.settings.library
        return Path(named) if named else PACKAGE / "libraries" / f"{self.base}.pkl"

    def settings_over(self, recorded: Mapping[str, Any], library_name: str) -> Settings:
        """A library's recorded settings, with the run-time changes applied."""
        built = {
            key: Change(value, library_name) for key, value in [*ADDED_LATER.items(), *_flattened(recorded)]
        }
        changes = {k: c for k, c in self.changes.items() if (k, c.value) != ("descent.r", "auto")}
        if "encoder.tuned" in changes and changes["encoder.tuned"].value:
            del changes["encoder.tuned"]  # the library holds its own copy
        settings = _validated({**_defaults(), **built, **changes})
        for key, value in _flattened(settings.model_dump(mode="json", include=set(BUILD_TIME))):
            # An encoder may be read from a folder on one machine and by name on another.
            moved_encoder = key == "encoder.name" and value and built[key].value and Path(value).is_dir()
            if key in built and value != built[key].value and not moved_encoder:
                raise ConfigError(
                    f"{changes[key].place}: {key} is {_brief(value)}, but {library_name} was built with "
                    f"{_brief(built[key].value)}; drop that setting, or build a library with it"
                )
        return settings


def load_config(
    source: str | PathLike[str] | None = None, overrides: Mapping[str, Any] | None = None
) -> Config:
    """Read a packaged config or a YAML file. With no source, nothing but `overrides` is asked for."""
    base, changes = _read_with_parents(str(source), Path(), ()) if source else ("default", {})
    for key, value in _flattened(overrides or {}):
        changes[key] = _checked(key, value, "--set")
    config = Config(str(source or "default"), base, changes)
    _validated({**_defaults(), **changes})
    return config


def parse_overrides(assignments: Iterable[str]) -> dict[str, Any]:
    """`key=value` strings, each value read as YAML."""
    overrides = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise ConfigError(f'--set: "{assignment}" has no value; write key=value, as in descent.r=0.3')
        overrides[key.strip()] = _yaml(value, "--set")[0]
    return overrides


def _read_with_parents(source: str, folder: Path, seen: tuple[Path, ...]) -> tuple[str, dict[str, Change]]:
    is_packaged = source in PACKAGED_CONFIGS
    path = packaged(f"configs/{source}.yaml") if is_packaged else folder / source
    if path.resolve() in seen:
        raise ConfigError(f"{path}: it extends itself; remove one `extends`")
    own = _read(path)
    parent = own.pop("extends", None)
    base, inherited = "default", dict[str, Change]()
    if parent:
        name = str(parent.value)
        if name not in PACKAGED_CONFIGS and not (path.parent / name).is_file():
            problem = "is empty" if parent.value in (None, "") else f"names no file ({path.parent / name})"
            names = ", ".join(PACKAGED_CONFIGS)
            raise ConfigError(f"{parent.place}: extends {problem}; give a YAML file or one of {names}")
        base, inherited = _read_with_parents(name, path.parent, (*seen, path.resolve()))
    checked = {key: _checked(key, change.value, change.place) for key, change in own.items()}
    return source if is_packaged else base, {**inherited, **_anchored(checked, path.parent)}


def _anchored(changes: dict[str, Change], folder: Path) -> dict[str, Change]:
    """Paths in a config are relative to the config's own folder."""

    def anchor(path: Any) -> Any:
        return str(folder / Path(path).expanduser()) if isinstance(path, str) and path != "auto" else path

    for key in {"corpus", "library", "encoder.tuned"} & changes.keys():
        value, place = changes[key].value, changes[key].place
        changes[key] = Change([anchor(p) for p in value] if isinstance(value, list) else anchor(value), place)
    return changes


def _read(path: Path) -> dict[str, Change]:
    try:
        data, node = _yaml(decode(path.read_bytes(), str(path)), str(path))
    except OSError as error:
        names = ", ".join(PACKAGED_CONFIGS)
        raise ConfigError(f"{path}: {error.strerror}; give a YAML file or one of {names}") from error
    except InputError as error:
        raise ConfigError(f"{path}: not a text file in a known encoding; save it as UTF-8") from error
    if data is None:
        return {}
    if not isinstance(data, dict):
        raise ConfigError(f"{path}:1: not a list of settings; write one `key: value` a line")
    lines = dict(_key_lines(node))
    return {key: Change(value, f"{path}:{lines.get(key, 1)}") for key, value in _flattened(data)}


def _yaml(text: str, name: str) -> tuple[Any, Any]:
    """The data and its node tree, which knows line numbers."""
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text)
        node = loader.get_single_node()
        return (None if node is None else loader.construct_document(node)), node
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{name}:{mark.line + 1}" if mark else name
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        remedy = "check indentation and quotes, and replace tabs and no-break spaces with spaces"
        raise ConfigError(f"{place}: not valid YAML ({problem}); {remedy}") from error


def _key_lines(node: Any, prefix: str = "") -> Iterator[tuple[str, int]]:
    for key, value in node.value:
        yield f"{prefix}{key.value}", key.start_mark.line + 1
        if isinstance(value, yaml.MappingNode) and not prefix:
            yield from _key_lines(value, f"{key.value}.")


def _flattened(data: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from ((f"{key}.{inner}", leaf) for inner, leaf in value.items())
        else:
            yield str(key), value


@cache
def _defaults() -> dict[str, Change]:
    return _read(packaged("configs/default.yaml"))


def _checked(key: str, value: Any, place: str) -> Change:
    known = list(_defaults())
    if key not in known:
        close = [k for k in known if key in k.split(".")] or difflib.get_close_matches(key, known, 1)
        remedy = f'did you mean "{close[0]}"?' if close else "configs/default.yaml lists every key"
        raise ConfigError(f'{place}: unknown key "{key}"; {remedy}')
    return Change([value] if key in _LISTS and isinstance(value, str) else value, place)


def _validated(changes: Mapping[str, Change]) -> Settings:
    nested: dict[str, Any] = {}
    for key, change in changes.items():
        section, _, leaf = key.rpartition(".")
        (nested.setdefault(section, {}) if section else nested)[leaf] = change.value
    try:
        return Settings.model_validate(nested)
    except ValidationError as error:
        location = [str(part) for part in error.errors()[0]["loc"]]
        key = location[0] if location[0] in changes else ".".join(location[:2])
        wanted = [e["msg"].removeprefix("Input should be ") for e in error.errors()[:2]]
        same_key = len(wanted) == 2 and error.errors()[1]["loc"][:2] == error.errors()[0]["loc"][:2]
        raise ConfigError(
            f"{changes[key].place}: {key} cannot be {_brief(changes[key].value)}; "
            f"give {' or '.join(wanted if same_key else wanted[:1])}"
        ) from error


def _brief(value: Any) -> str:
    return f"a list of {len(value)}" if isinstance(value, list) else repr(value)[:60]
