"""`idgen score`."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from idgen.cli import options

match = click.option(
    "--match",
    type=click.Choice(["exact", "head", "corefud"]),
    help="How mentions are matched. By default, by head on ACE and exactly elsewhere.",
)
singletons = click.option(
    "--singletons/--no-singletons", help="Count chains of one mention. By default they are dropped."
)
errors = click.option("--errors", is_flag=True, help="List missed and wrong links in context, by kind.")


@click.command("score", short_help="Score any system's chains against a key.")
@click.argument("key", type=options.PATH)
@click.argument("response", type=options.PATH)
@match
@singletons
@errors
@options.encoding
@options.as_json
def command(key: Path, response: Path, as_json: bool, **choices: Any) -> None:
    """Score the chains in RESPONSE against those in KEY.

    Each is a file or folder in any format that has chains. Documents are paired by id.
    """
    from idgen.evaluation.layout import figure_lines
    from idgen.evaluation.responses import score

    print_figures(score(key, response, **choices), as_json, figure_lines)


def print_figures(
    figures: dict[str, Any], as_json: bool, lines: Callable[[dict[str, Any]], Iterable[str]]
) -> None:
    from idgen.report.terminal import printable

    click.echo(json.dumps(figures) if as_json else "\n".join(map(printable, lines(figures))))
