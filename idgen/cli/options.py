"""Options that several commands share."""

import codecs
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from idgen.cli.console import announce
from idgen.errors import InputError

if TYPE_CHECKING:
    from idgen.config.schema import Settings

# Never checked by Click: a missing file is bad input (exit code 1), and its reader says what to do.
PATH = click.Path(path_type=Path, readable=False)
DEFAULT_CORRECTIONS, CORRECTIONS_VARIABLE = "idgen-corrections.jsonl", "IDGEN_CORRECTIONS"


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        if name is not None:
            "".encode(codecs.lookup(name).name)
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not a text encoding; try utf-8, utf-16 or cp1252") from None
    return name


config = click.option(
    "-c", "--config", metavar="CONFIG", help="A YAML file, or a packaged config: default, paper, accurate."
)
assignments = click.option(
    "--set", "assignments", multiple=True, metavar="KEY=VALUE", help="Override one setting. Repeatable."
)
library = click.option(
    "-l", "--library", type=PATH, metavar="LIBRARY", help="The library to use, in place of the config's."
)
cast = click.option(
    "--cast", type=PATH, metavar="FILE", help="Your own entities, with their aliases, in YAML or CSV."
)
encoding = click.option(
    "--encoding", metavar="NAME", callback=_known_encoding, help="The input's encoding, if not detected."
)
genres = click.option(
    "--genre", "genres", multiple=True, metavar="NAME", help="Keep only this genre of a corpus. Repeatable."
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Use N processes."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def corrections(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument: the file of corrections in use, or None."""

    @click.option(
        "--corrections",
        type=PATH,
        metavar="FILE",
        help=f"From `idgen teach`. Default: ${CORRECTIONS_VARIABLE}, else any ./{DEFAULT_CORRECTIONS}.",
    )
    @click.option("--no-corrections", is_flag=True, help="Use the library alone.")
    @wraps(command)
    def with_corrections(corrections: Path | None, no_corrections: bool, **others: Any) -> None:
        if corrections and no_corrections:
            raise click.UsageError("--corrections and --no-corrections exclude each other")
        if corrections and not corrections.exists():
            raise InputError.at(corrections, None, "no such file", "name one that `idgen teach` wrote")
        path = corrections or Path(os.environ.get(CORRECTIONS_VARIABLE) or DEFAULT_CORRECTIONS)
        command(corrections=path if path.exists() and not no_corrections else None, **others)

    return with_corrections


def fields(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument: where a table's rows or JSON records have their text and id."""

    @click.option("--text-field", metavar="NAME", help="The column or key with the text. Default: text.")
    @click.option("--id-field", metavar="NAME", help="The column or key with the id. Default: id.")
    @wraps(command)
    def with_fields(text_field: str | None, id_field: str | None, **others: Any) -> None:
        from idgen.formats.source import Fields

        command(fields=Fields(text_field, id_field), **others)

    return with_fields


def overrides(assignments: Iterable[str], flags: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The `--set` values, then those of the `flags` (by dotted key) that are not None."""
    from idgen.config import parse_overrides

    given = {key: value for key, value in (flags or {}).items() if value is not None}
    return {**parse_overrides(assignments), **given}


def announce_default_corpus(corpora: Sequence[object], settings: "Settings") -> None:
    """Say which corpus stands in when none is named."""
    if corpora:
        return
    if settings.corpus:
        announce(f"No corpus given: using the config's, {', '.join(map(str, settings.corpus))}.")
    else:
        announce("No corpus given: using the packaged sample, which is model-labelled and only for trying.")
