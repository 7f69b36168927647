"""`idgen convert`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli import batches, options
from idgen.cli.console import announce

if TYPE_CHECKING:
    from idgen.formats.source import Fields

FORMATS = ("jsonl", "conll", "conllu", "brat", "html")


@click.command("convert")
@batches.paths
@click.option("-f", "--format", type=click.Choice(FORMATS), help="Default: what OUT's suffix says.")
@batches.output
@options.genres
@options.encoding
@options.fields
def command(
    paths: tuple[Path, ...],
    format: str | None,
    output: str | None,
    genres: tuple[str, ...],
    encoding: str | None,
    fields: "Fields",
) -> None:
    """Write documents, with any chains of their own, in another format.

    With -f html, the chains open in a page on which they can be corrected.
    """
    format = format or batches.format_of(output, FORMATS)
    if not format:
        raise click.UsageError(f"choose a format with -f: {', '.join(FORMATS)}")
    if format == "brat":
        return _export_brat(paths, output, encoding, genres, fields)
    from idgen.batch.jobs import Conversion
    from idgen.batch.plan import make_plan
    from idgen.batch.running import Batch
    from idgen.batch.styles import STYLES
    from idgen.batch.workers import InProcess

    plan = make_plan(paths, output, format, STYLES[format].suffix, (), encoding, fields)
    terminal = plan.output is None and sys.stdout.isatty()
    batch = Batch(plan, format, encoding=encoding, genres=genres, terminal=terminal, fields=fields)
    batches.run_batch(batch, InProcess(Conversion(format)))


def _export_brat(
    paths: tuple[Path, ...],
    output: str | None,
    encoding: str | None,
    genres: tuple[str, ...],
    fields: "Fields",
) -> None:
    from idgen.batch.brat import export_brat

    if output in (None, "-"):
        raise click.UsageError("brat has two files a document; name a folder with -o")
    if errors := export_brat(paths, Path(str(output)), encoding, genres, fields):
        for error in errors:
            announce(f"Error: {error}")
        raise click.exceptions.Exit(1)
