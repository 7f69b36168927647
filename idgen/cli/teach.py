"""`idgen teach`: add, list and undo corrections."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from idgen.cli import options
from idgen.cli.console import announce
from idgen.cli.single import document_id, documents_in, one_document

if TYPE_CHECKING:
    from idgen.formats.source import Fields
    from idgen.teaching.corrections import Correction
    from idgen.teaching.teacher import Taught

_LAST_BATCH = 0
Pairs = tuple[tuple[str, str], ...]


@click.command("teach")
@click.argument("path", type=options.PATH, required=False)
@click.option("--same", nargs=2, multiple=True, metavar="A B", help="These two corefer. Repeatable.")
@click.option("--different", nargs=2, multiple=True, metavar="A B", help="These two do not. Repeatable.")
@click.option("--list", "listing", is_flag=True, help="List the corrections.")
@click.option(
    "--undo",
    type=click.IntRange(min=0),
    is_flag=False,
    flag_value=_LAST_BATCH,
    metavar="[N]",
    help="Remove correction N, or those of the last `teach`.",
)
@click.option(
    "--corrections",
    type=options.PATH,
    default=options.DEFAULT_CORRECTIONS,
    envvar=options.CORRECTIONS_VARIABLE,
    metavar="FILE",
    help=f"Their file. Default: ${options.CORRECTIONS_VARIABLE}, else ./{options.DEFAULT_CORRECTIONS}.",
)
@document_id
@options.config
@options.library
@options.assignments
@options.cast
@options.encoding
@options.fields
@options.as_json
def command(
    path: Path | None,
    same: Pairs,
    different: Pairs,
    listing: bool,
    undo: int | None,
    corrections: Path,
    id: str | None,
    config: str | None,
    library: Path | None,
    assignments: tuple[str, ...],
    cast: Path | None,
    encoding: str | None,
    fields: "Fields",
    as_json: bool,
) -> None:
    """Correct a mistake. `resolve` and `explain` follow the correction from then on.

    \b
    idgen teach memo.txt --same 'she#2' 'the doctor'
    idgen teach memo.txt --different @120 'Ana#1'
    idgen teach corrected.jsonl     # `resolve -f jsonl` output, with its chains edited
    idgen teach --list
    idgen teach --undo

    A and B are words (with #N for the Nth occurrence, if there are several), @OFFSET or @START-END.
    """
    if (path is not None) + listing + (undo is not None) != 1 or (path is None and (same or different)):
        raise click.UsageError("give one of: a PATH (a text with --same or --different), --list, --undo")
    if path is None:
        _list_or_undo(corrections, undo, as_json)
        return
    from idgen.resolver import Resolver

    one = same or different or id
    documents = (
        [one_document(path, id, encoding, fields)] if one else list(documents_in(path, encoding, fields))
    )
    if not (same or different or any(document.labelled for document in documents)):
        raise click.UsageError(f"{path} has no chains to learn from; add --same A B or --different A B")
    resolver = Resolver(
        config, library=library, overrides=options.overrides(assignments), corrections=corrections, cast=cast
    )
    if same or different:
        results = [resolver.teach(documents[0], same=same, different=different)]
    else:
        results = resolver.teach_chains(documents)
    _show_taught(results, as_json)
    if count := sum(len(taught.corrections) for taught in results):
        announce(f"Saved {count} correction{'s' * (count > 1)} in {corrections}.")
    new = (correction for taught in results for correction in taught.corrections)
    for (first, second), corefer in dict.fromkeys((c.names, c.corefer) for c in new if c.names):
        announce(f'In other texts that use both names, "{first}" is {"" if corefer else "not "}"{second}".')


def _list_or_undo(path: Path, undo: int | None, as_json: bool) -> None:
    from idgen.teaching.corrections import CorrectionStore

    store = CorrectionStore(path)
    if undo is None:
        _show_corrections(store.corrections, as_json)
        announce(f"{len(store.corrections)} in {path}.")
    else:
        _show_corrections(store.undo([] if undo == _LAST_BATCH else [undo]), as_json)
        announce(f"Undone; {len(store.corrections)} left in {path}.")


def _show_corrections(corrections: Sequence["Correction"], as_json: bool) -> None:
    from idgen.report.explanation import render_corrections

    if as_json:
        click.echo(json.dumps([asdict(correction) for correction in corrections], indent=2))
    else:
        click.echo(render_corrections(corrections), nl=False)


def _show_taught(results: Sequence["Taught"], as_json: bool) -> None:
    from idgen.report.explanation import render_taught

    if as_json:
        click.echo(json.dumps([taught.to_record() for taught in results], indent=2))
    else:
        click.echo("\n".join(map(render_taught, results)), nl=False)
