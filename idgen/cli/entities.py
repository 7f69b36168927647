"""`idgen entities`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli import batches, options
from idgen.cli.console import announce

if TYPE_CHECKING:
    from idgen.formats.source import Fields

FORMATS = ("text", "jsonl", "csv", "cast")


@click.command("entities")
@batches.paths
@click.option(
    "-f",
    "--format",
    type=click.Choice(FORMATS),
    help="A table, one line an entity, one row a mention, or a cast to edit. Default: as FILE's suffix says.",
)
@click.option(
    "-o", "--output", type=click.Path(readable=False), metavar="FILE", help="Default: standard output."
)
@options.cast
@options.config
@options.library
@options.assignments
@options.corrections
@options.encoding
@options.fields
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
def command(
    paths: tuple[Path, ...],
    format: str | None,
    output: str | None,
    cast: Path | None,
    config: str | None,
    library: Path | None,
    assignments: tuple[str, ...],
    corrections: Path | None,
    encoding: str | None,
    fields: "Fields",
    jobs: int,
    scheduler: str | None,
) -> None:
    """List who and what is named in documents, joined across them.

    A PATH is a file, a folder, or - for standard input. What `idgen resolve -f jsonl` saved is not
    resolved again.
    """
    if scheduler and jobs > 1:
        raise click.UsageError("-j and --scheduler exclude each other: a cluster has its own workers")
    from idgen.batch.listing import Gathering, Listing, WorkersOnDemand
    from idgen.batch.plan import make_plan
    from idgen.config import load_config
    from idgen.formats.cast import read_cast

    view, overrides = _view(format, output), options.overrides(assignments)
    library_path = library or load_config(config, overrides).library_path
    also_read = [Path(path) for path in (config, library_path, corrections, cast) if path]
    plan = make_plan(paths, output, view, "", also_read, encoding, fields)
    if plan.is_folder:
        raise click.UsageError(
            f"all entities go into one file; name it, as in -o {Path(str(output), 'entities.csv')}"
        )

    members = read_cast(cast) if cast else ()
    job = Gathering(view, config, library, overrides, corrections, cast=members)
    terminal = plan.output is None and sys.stdout.isatty()
    listing = Listing(
        plan, "jsonl", encoding=encoding, terminal=terminal, fields=fields, view=view, cast=members
    )
    with WorkersOnDemand(job, jobs, scheduler, announce) as workers:
        batches.run_batch(listing, workers)
    if workers.saved and (config or library or assignments or corrections):
        count = f"{workers.saved:,} document{'s' * (workers.saved > 1)}"
        announce(f"Warning: settings and corrections changed nothing in {count} that came with chains")


def _view(format: str | None, output: str | None) -> str:
    """A cast is written as `--cast` will read it: by its suffix."""
    by_suffix = batches.format_of(output, (*FORMATS, "yaml", "yml"))
    format = format or ("cast" if by_suffix in ("yaml", "yml") else by_suffix) or "text"
    if format == "cast" and Path(output or "").suffix.lower() == ".tsv":
        raise click.UsageError("a cast is written as YAML or CSV; end the file's name in .yaml or .csv")
    return "cast-csv" if (format, by_suffix) == ("cast", "csv") else format
