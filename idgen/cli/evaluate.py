"""`idgen evaluate`."""

from pathlib import Path
from typing import Any

import click

from idgen.cli import options, score
from idgen.cli.console import announce, wants_progress

_MODES = ("folds", "splits", "only_folds", "test", "library", "bundled")


@click.command("evaluate", short_help="Train and test on labelled corpora, or test a library.")
@click.argument("corpora", nargs=-1, type=options.PATH, metavar="[CORPUS]...")
@options.config
@options.assignments
@click.option(
    "--folds", type=click.IntRange(min=2), metavar="K", help="Cross-validate in K folds (default 5)."
)
@click.option(
    "--splits", type=options.PATH, metavar="DIR", help="Published folds: N/train.ids and N/test.ids."
)
@click.option(
    "--fold", "only_folds", multiple=True, metavar="N", help="Run only this fold, from 0. Repeatable."
)
@click.option("--test", type=options.PATH, metavar="CORPUS", help="Test on this corpus, in place of folds.")
@click.option(
    "-l",
    "--library",
    metavar="LIBRARY",
    help="Train nothing: score this file, or default, paper or accurate.",
)
@click.option("--bundled", is_flag=True, help="Train nothing: score the config's packaged library.")
@click.option("--raw", is_flag=True, help="Ignore the corpora's tokens, sentences and speakers.")
@click.option("--gold-mentions", is_flag=True, help="Take the corpus's mentions; the scores are labelled so.")
@options.cast
@score.match
@click.option(
    "--singletons/--no-singletons",
    default=None,
    help="Count chains of one mention. By default, if the corpus marks them.",
)
@score.errors
@options.genres
@options.encoding
@click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Use N processes (default 1 or 2)."
)
@options.as_json
def command(
    corpora: tuple[Path, ...],
    config: str | None,
    assignments: tuple[str, ...],
    match: str | None,
    singletons: bool | None,
    genres: tuple[str, ...],
    as_json: bool,
    **choices: Any,
) -> None:
    """Train on each CORPUS and score the result, by folds or on --test.

    With -l, --bundled, or --test and no CORPUS, a library is scored as it is.
    """
    from idgen.config import load_config
    from idgen.evaluation.layout import figure_lines
    from idgen.evaluation.running import conflict_in, evaluate

    if conflict := conflict_in(corpora=corpora, **{name: choices[name] for name in _MODES}):
        raise click.UsageError(conflict)
    flags = {"evaluation.match": match, "evaluation.singletons": singletons, "genres": list(genres) or None}
    overrides = options.overrides(assignments, flags)
    if not choices["test"]:
        options.announce_default_corpus(corpora, load_config(config, overrides).settings)
    elif not (corpora or choices["library"] or choices["bundled"]):
        announce("No corpus to train on: scoring the config's library.")
    figures = evaluate(*corpora, config=config, overrides=overrides, progress=wants_progress(), **choices)
    score.print_figures(figures, as_json, figure_lines)
