"""`idgen build-library`."""

import shlex
from pathlib import Path

import click

from idgen.cli import options
from idgen.cli.console import announce, wants_progress


@click.command("build-library")
@click.argument("corpora", nargs=-1, type=options.PATH, metavar="[CORPUS]...")
@options.config
@options.assignments
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Default: the config's, else library.pkl."
)
@click.option(
    "--extend", type=options.PATH, metavar="LIBRARY", help="Add to a copy of this library, without training."
)
@click.option("--gold-mentions", is_flag=True, help="Pair the corpus's mentions, not the detector's.")
@click.option("--raw", is_flag=True, help="Learn from raw text and transcripts, not the corpus's tokens.")
@options.genres
@options.encoding
@options.jobs
def command(
    corpora: tuple[Path, ...],
    config: str | None,
    assignments: tuple[str, ...],
    output: Path | None,
    extend: Path | None,
    gold_mentions: bool,
    raw: bool,
    genres: tuple[str, ...],
    encoding: str | None,
    jobs: int,
) -> None:
    """Build an instance library from labelled corpora.

    The first CORPUS sets what counts as a mention and as a chain.
    """
    from idgen.config import load_config
    from idgen.engine import load_library
    from idgen.report.terminal import printable
    from idgen.resolver import build_library

    flags = {"mentions.gold": gold_mentions or None, "genres": list(genres) or None}
    overrides = options.overrides(assignments, flags)
    options.announce_default_corpus(corpora, load_config(config, overrides).settings)
    path = build_library(
        *corpora,
        config=config,
        output=output,
        extends=extend,
        overrides=overrides,
        encoding=encoding,
        jobs=jobs,
        raw=raw,
        progress=wants_progress(),
    )
    library = load_library(path)
    announce(
        f"Wrote library {path} ({library.fingerprint}): {len(library.instances):,} instances "
        f"from {len(library.documents):,} documents. Use it with:"
    )
    click.echo(printable(f"idgen resolve -l {shlex.quote(str(path))} PATH"))
