"""`idgen build-library`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli import options
from idgen.cli.console import announce, wants_progress

if TYPE_CHECKING:
    from idgen.engine import Library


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
@click.option(
    "--adapt",
    type=options.PATH,
    metavar="LIBRARY",
    help="Go on training a copy of this library, or of default, accurate or paper, on a few documents.",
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
    adapt: Path | None,
    gold_mentions: bool,
    raw: bool,
    genres: tuple[str, ...],
    encoding: str | None,
    jobs: int,
) -> None:
    """Build an instance library from labelled corpora.

    The first CORPUS sets what counts as a mention and as a chain.
    """
    if adapt and (extend or not (corpora or config)):
        raise click.UsageError("--adapt needs a CORPUS of your own documents, and does not go with --extend")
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
        adapts=adapt,
        overrides=overrides,
        encoding=encoding,
        jobs=jobs,
        raw=raw,
        progress=wants_progress(),
    )
    library = load_library(path)
    if adapt:
        _announce_trial(library)
    announce(
        f"Wrote library {path} ({library.fingerprint}): {len(library.instances):,} instances "
        f"from {len(library.documents):,} documents. Use it with:"
    )
    click.echo(printable(f"idgen resolve -l {shlex.quote(str(path))} PATH"))


def _announce_trial(library: "Library") -> None:
    from idgen.training.adapting import TRIAL

    trial = next(source[TRIAL] for source in reversed(library.sources) if TRIAL in source)
    if trial is None:
        announce("With one document, none could be held out to show whether adapting helps.")
        return
    announce(
        f"CoNLL F1 on {trial['documents']} held-out document{'s' * (trial['documents'] > 1)}: "
        f"{trial['before']:.1f} before adapting, {trial['after']:.1f} after. It then learned from all."
    )
    if trial["after"] <= trial["before"]:
        announce("Adapting did not help there. Keep the old library, or label more documents, each in full.")
