"""`idgen scoreboard`."""

from pathlib import Path

import click

from idgen.cli import options, score
from idgen.cli.console import wants_progress


@click.command("scoreboard", short_help="Score a library on every open labelled set.")
@options.config
@options.assignments
@click.option("-l", "--library", metavar="LIBRARY", help="A library file, or default, paper or accurate.")
@click.option(
    "--corpora",
    type=options.PATH,
    default="corpora",
    metavar="DIR",
    help="The folder that `make data` fills.",
)
@click.option("--only", multiple=True, metavar="NAME", help="Run only this set. Repeatable.")
@options.jobs
@options.as_json
def command(
    config: str | None,
    assignments: tuple[str, ...],
    library: str | None,
    corpora: Path,
    only: tuple[str, ...],
    jobs: int,
    as_json: bool,
) -> None:
    """Resolve each labelled set from raw text, and print its scores with 95% intervals.

    The sets are ontogum, fantasycoref, gap, tne, winobias-1, winobias-2, gicoref, enron and transcripts.
    `--only tuning` runs the documents on which settings are chosen.
    """
    from idgen.config import load_config
    from idgen.evaluation.layout import scoreboard_lines
    from idgen.evaluation.running import library_named
    from idgen.evaluation.scoreboard.board import scoreboard
    from idgen.resolution.model import open_model

    asked = load_config(config, options.overrides(assignments))
    model = open_model(asked, library_named(library, asked))
    figures = scoreboard(model, only, corpora, jobs=jobs, progress=wants_progress())
    score.print_figures(figures, as_json, scoreboard_lines)
