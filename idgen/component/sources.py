"""The files and settings behind a component, and their copy in a saved pipeline."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from idgen.config import PACKAGED_CONFIGS, load_config
from idgen.config.schema import BUILD_TIME
from idgen.errors import InputError
from idgen.formats.cast import CastSource, read_cast, write_cast
from idgen.resolver import Resolver

FILE_NAMES = ("settings.json", "library.pkl", "corrections.jsonl", "cast.yaml")
SETTINGS, LIBRARY, CORRECTIONS, CAST = FILE_NAMES
_PATH_KEYS = ("library", "corpus")


@dataclass(frozen=True)
class Sources:
    """As the user named them. Nothing is read until it is needed, since a saved pipeline brings copies."""

    config: str | Path | None
    library: Path | None
    corrections: Path | None
    overrides: Mapping[str, Any]
    cast: CastSource | None = None

    @classmethod
    def named(
        cls,
        config: str | None,
        library: str | None,
        corrections: str | None,
        overrides: Mapping[str, Any],
        cast: str | list[Any] | None = None,
    ) -> "Sources":
        source = config if config in PACKAGED_CONFIGS else _absolute(config)
        return cls(
            source,
            _absolute(library),
            _absolute(corrections),
            overrides,
            _absolute(cast) if isinstance(cast, str) else cast,
        )

    def resolver(self) -> Resolver:
        if self.corrections and not self.corrections.exists():
            raise InputError.at(self.corrections, None, "no such file", "name one that `idgen teach` wrote")
        return Resolver(
            self.config,
            library=self.library,
            overrides=self.overrides,
            corrections=self.corrections,
            cast=self.cast,
        )

    def files(self) -> dict[str, bytes]:
        """All that another machine with idgen needs. It has the packaged libraries already."""
        asked = load_config(self.config, self.overrides)
        changes = {key: change.value for key, change in asked.changes.items() if key not in _PATH_KEYS}
        settings = json.dumps({"base": asked.base, "changes": changes}, indent=2).encode()
        own = {LIBRARY: self.library or asked.settings.library, CORRECTIONS: self.corrections}
        files = {SETTINGS: settings} | {name: read_file(Path(path)) for name, path in own.items() if path}
        return files | ({CAST: write_cast(read_cast(self.cast)).encode()} if self.cast else {})


@dataclass(frozen=True)
class SavedSources:
    """What `Sources.files` gave, by file name."""

    contents: Mapping[str, bytes]

    def resolver(self) -> Resolver:
        try:
            settings = json.loads(self.contents[SETTINGS])
            packaged, changes = load_config(settings["base"]).library_path, dict(settings["changes"])
        except (KeyError, TypeError, ValueError) as error:
            cause = "the saved idgen component is damaged"
            raise InputError.at(SETTINGS, None, cause, "save the pipeline again") from error
        # The library has its own, and a packaged one may have been rebuilt with others since.
        changes = {key: value for key, value in changes.items() if key.partition(".")[0] not in BUILD_TIME}
        with tempfile.TemporaryDirectory(prefix="idgen-component-") as folder:
            paths = {
                name: Path(folder, name) for name in (LIBRARY, CORRECTIONS, CAST) if name in self.contents
            }
            for name, path in paths.items():
                path.write_bytes(self.contents[name])
            library = paths.get(LIBRARY, packaged)
            return Sources(None, library, paths.get(CORRECTIONS), changes, paths.get(CAST)).resolver()

    def files(self) -> dict[str, bytes]:
        return dict(self.contents)


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError.at(path, None, f"cannot read: {error.strerror}", "check the path") from error


def _absolute(path: str | None) -> Path | None:
    return Path(path).expanduser().absolute() if path else None
