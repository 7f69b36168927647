"""`idgen resolve`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli import batches, options
from idgen.cli.console import announce
from idgen.version import __version__

if TYPE_CHECKING:
    from idgen.formats.source import Fields

FORMATS = ("text", "jsonl", "resolved", "chunks", "conll", "conllu", "html", "csv", "gap")


@click.command("resolve")
@batches.paths
@click.option(
    "-f", "--format", type=click.Choice(FORMATS), help="Default: what OUT's suffix says, else text."
)
@batches.output
@options.config
@options.library
@options.assignments
@options.corrections
@options.cast
@click.option("--singletons", is_flag=True, help="Keep entities that are mentioned only once.")
@click.option("--threshold", type=click.FloatRange(0, 1), metavar="P", help="Rewrite only when this sure.")
@click.option(
    "--rewrite",
    type=click.Choice(("pronouns", "references")),
    help="Each third-person pronoun (the default), or each entity once a passage (the default in chunks).",
)
@click.option(
    "--chunk-size",
    type=click.IntRange(min=1),
    metavar="CHARACTERS",
    help="The longest passage. Default: 600.",
)
@options.encoding
@options.fields
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@click.option("--resume", is_flag=True, help="Go on from where the same command, with -o, was stopped.")
def command(
    paths: tuple[Path, ...],
    format: str | None,
    output: str | None,
    config: str | None,
    library: Path | None,
    assignments: tuple[str, ...],
    corrections: Path | None,
    cast: Path | None,
    singletons: bool,
    threshold: float | None,
    rewrite: str | None,
    chunk_size: int | None,
    encoding: str | None,
    fields: "Fields",
    jobs: int,
    scheduler: str | None,
    resume: bool,
) -> None:
    """Find the chains in texts, rewrite their references, or cut them into chunks.

    A PATH is a file, a folder, or - for standard input.
    """
    if scheduler and jobs > 1:
        raise click.UsageError("-j and --scheduler exclude each other: a cluster has its own workers")
    from idgen.batch.jobs import Resolution
    from idgen.batch.plan import make_plan
    from idgen.batch.running import Batch
    from idgen.batch.starting import start_workers
    from idgen.batch.styles import STYLES
    from idgen.config import load_config
    from idgen.formats.cast import read_cast

    format = format or batches.format_of(output, FORMATS) or "text"
    if chunk_size and format != "chunks" and rewrite != "references":
        raise click.UsageError("--chunk-size needs -f chunks or --rewrite references")
    flags = {
        "rewriting.threshold": threshold,
        "rewriting.rewrite": rewrite,
        "rewriting.chunk_size": chunk_size,
    }
    overrides = options.overrides(assignments, flags)
    asked = load_config(config, overrides)
    also_read = [Path(path) for path in (config, library or asked.library_path, corrections, cast) if path]
    plan = make_plan(paths, output, format, STYLES[format].suffix, also_read, encoding, fields)
    if resume and not plan.checkpoint:
        raise click.UsageError("--resume needs -o with a file or a folder")

    members = read_cast(cast) if cast else ()
    job = Resolution(format, config, library, overrides, corrections, singletons, cast=members)
    terminal = plan.output is None and sys.stdout.isatty()
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    with start_workers(job, jobs, scheduler) as (workers, description):
        announce(description)
        changes = sorted((key, change.value) for key, change in asked.changes.items())
        taught = corrections.read_bytes() if corrections else None
        signature = ascii((__version__, description, changes, taught, singletons, *members))
        batch = Batch(plan, format, signature, encoding, (), terminal, colour, fields)
        batches.run_batch(batch, workers, resume)
