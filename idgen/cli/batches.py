"""What `resolve` and `convert` share: their input and output, and a batch's progress and failures."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli.console import announce, wants_progress
from idgen.cli.options import PATH

if TYPE_CHECKING:
    from idgen.batch.checkpoint import Progress
    from idgen.batch.running import Batch
    from idgen.batch.workers import Workers

_OTHER_SUFFIXES = {"json": "jsonl", "jsonlines": "jsonl", "ndjson": "jsonl", "htm": "html"}
_ONLY_READ = ("docx", "gz", "parquet", "pdf")

paths = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH...")
output = click.option(
    "-o",
    "--output",
    type=click.Path(readable=False),
    metavar="OUT",
    help="A file, or a folder (OUT/) for one file an input. Default: standard output.",
)


def format_of(output: str | None, formats: tuple[str, ...]) -> str | None:
    """The format that the output's suffix names."""
    suffix = Path(output or "").suffix.lower().removeprefix(".")
    if suffix in _ONLY_READ:
        raise click.UsageError(f"idgen does not write .{suffix} files; use a suffix such as .jsonl")
    format = _OTHER_SUFFIXES.get(suffix, suffix)
    return format if format in formats else None


def run_batch(batch: "Batch", workers: "Workers", resume: bool = False) -> None:
    """Name each document that fails, and then exit with 1."""
    from tqdm import tqdm

    from idgen.formats.recognition import PROSE, format_by_name

    inputs = batch.plan.inputs
    countable = all(format_by_name(entry.path) in (*PROSE, "ace") for entry in inputs)
    hidden = batch.terminal or not wants_progress()
    with tqdm(
        total=len(inputs) if countable else None, unit="doc", delay=1, leave=False, disable=hidden
    ) as bar:

        def report(progress: "Progress", error: str | None) -> None:
            if error:
                announce(f"Error: {error}")
            bar.update(progress.done - bar.n)

        progress = batch.run(workers, resume, report)
    if not progress.done:
        announce("Warning: the input holds no documents" + (" of that genre" if batch.genres else ""))
    if progress.failed:
        if progress.done > 1:
            announce(f"{progress.failed:,} of {progress.done:,} documents failed and were skipped.")
        raise click.exceptions.Exit(1)
