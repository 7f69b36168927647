"""`idgen explain`: the evidence behind one mention's link."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli import options
from idgen.cli.console import announce
from idgen.cli.single import document_id, one_document

if TYPE_CHECKING:
    from idgen.formats.source import Fields


@click.command("explain")
@click.argument("path", type=options.PATH)
@click.argument("mention")
@click.option("--why-not", metavar="MENTION", help="Explain this earlier mention, not the winner.")
@click.option(
    "--instances",
    type=click.IntRange(min=0),
    default=6,
    metavar="N",
    help="List the N most similar training instances (6).",
)
@click.option(
    "--corpus",
    "corpora",
    type=options.PATH,
    multiple=True,
    metavar="PATH",
    help="A corpus that the library was built from, to show the instances' sentences. Repeatable.",
)
@document_id
@options.config
@options.library
@options.assignments
@options.corrections
@options.cast
@options.encoding
@options.fields
@options.as_json
def command(
    path: Path,
    mention: str,
    why_not: str | None,
    instances: int,
    corpora: tuple[Path, ...],
    id: str | None,
    config: str | None,
    library: Path | None,
    assignments: tuple[str, ...],
    corrections: Path | None,
    cast: Path | None,
    encoding: str | None,
    fields: "Fields",
    as_json: bool,
) -> None:
    """Show why a mention was linked as it was.

    \b
    PATH is a text, or - for standard input. A MENTION is one of:
      she         its words: their first occurrence
      'she#2'     their second occurrence, counting whole words in any case
      @120        the mention at this character offset
      @120-131    the mention with this span

    \b
    Example: idgen explain memo.txt 'she#2' --why-not 'the doctor'
    """
    from idgen.report.explanation import render_explanation
    from idgen.resolver import Resolver

    document = one_document(path, id, encoding, fields)
    resolver = Resolver(
        config, library=library, overrides=options.overrides(assignments), corrections=corrections, cast=cast
    )
    announce(resolver.description)
    explanation = resolver.explain(document, mention, why_not=why_not, instances=instances, corpora=corpora)
    if as_json:
        click.echo(json.dumps({"id": document.id, **explanation.to_record()}, indent=2))
    else:
        click.echo(render_explanation(explanation, document.text), nl=False)
