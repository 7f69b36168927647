"""`idgen compare`."""

from pathlib import Path
from typing import Any

import click

from idgen.cli import options, score


@click.command("compare", short_help="Compare two systems' chains on one key.")
@click.argument("key", type=options.PATH)
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@score.match
@score.singletons
@options.encoding
@options.as_json
def command(key: Path, a: Path, b: Path, as_json: bool, **choices: Any) -> None:
    """Score the responses A and B against KEY, and list the links on which they differ.

    The difference between their scores comes with a paired 95% interval over documents.
    """
    from idgen.evaluation.comparing import compare
    from idgen.evaluation.layout import comparison_lines

    score.print_figures(compare(key, a, b, **choices), as_json, comparison_lines)
