"""Measure what corrections do to their own documents, to other documents, and to the time for a short text.

Every second document of the corpus is taught its whole gold chains. The others are then resolved with all
those corrections, and without.
"""

import resource
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from idgen.config import load_config
from idgen.document import Document, Span
from idgen.formats import read_corpus
from idgen.mentions.reading import Reading, read_document
from idgen.metrics import CONLL, count_document, summarise
from idgen.resolution.model import Model, open_model
from idgen.resolution.pipeline import resolve
from idgen.teaching.corrections import Correction, CorrectionStore, in_force
from idgen.teaching.teacher import Teacher

SHORT_TEXT = "Ana Ruiz said that the company had lost its way. I told her that they knew it, and he agreed."


def corrections_of(model: Model, taught: Sequence[tuple[Document, Reading]]) -> list[Correction]:
    """Each document is taught alone, so none makes up for harm that another's corrections do to it."""
    found = [Teacher(model, CorrectionStore(None)).teach_chains([one])[0].corrections for one in taught]
    pooled = [correction for own in found for correction in in_force(own)]
    return [replace(correction, id=id, replaces=()) for id, correction in enumerate(pooled, 1)]


def added_seconds(corrections: Sequence[Correction], config: str | None) -> float:
    """CPU time of the whole command with a file of the corrections, less that without; the best of three."""

    def seconds(*options: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "idgen", "resolve", "-", "-c", config or "default", *options]
        subprocess.run(command, input=SHORT_TEXT, text=True, capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    with TemporaryDirectory() as folder:
        path = Path(folder) / "corrections.jsonl"
        with CorrectionStore(path).editing() as stored:
            stored += corrections
        runs = [(seconds("--corrections", str(path)), seconds("--no-corrections")) for _ in range(3)]
    return min(taught for taught, _ in runs) - min(plain for _, plain in runs)


def links(document: Document) -> dict[Span, Span]:
    pairs = (zip(chain.mentions[1:], chain.mentions, strict=False) for chain in document.chains)
    return {later.span: earlier.span for own in pairs for later, earlier in own}


def conll(keys: Sequence[Document], responses: Sequence[Document]) -> float:
    pairs = zip(keys, responses, strict=True)
    return 100 * summarise(count_document(*pair, singletons=False, metrics=CONLL) for pair in pairs)["conll"]


@click.command(help=__doc__)
@click.argument("corpus", type=Path, default="corpora/ontogum/dev")
@click.option("--genre", "genres", multiple=True, help="Only this genre. Repeatable.")
@click.option("-c", "--config")
@click.option("--time", "timed", is_flag=True, help="Also time a short text.")
def main(corpus: Path, genres: tuple[str, ...], config: str | None, timed: bool) -> None:
    asked = load_config(config)
    model = open_model(asked, asked.library_path)
    documents = [document.raw() for document in read_corpus(corpus, genres=genres).documents]
    read = [(d, model.encoding(read_document(d, model.settings, use_cache=True))) for d in documents]
    corrections, teacher = corrections_of(model, read[::2]), Teacher(model, CorrectionStore(None))

    def resolved(some: Sequence[tuple[Document, Reading]], given: Sequence[Correction]) -> list[Document]:
        return [resolve(d, model, teacher.guidance(given), reading=reading).document for d, reading in some]

    click.echo(
        f"{len(corrections):,} corrections, of which {sum(bool(c.names) for c in corrections)} carry over"
    )
    if timed:
        click.echo(f"They add {added_seconds(corrections, config):.2f} s to a short text")

    own = resolved(read[::2], corrections)
    exact = sum(links(key) == links(response) for key, response in zip(documents[::2], own, strict=True))
    click.echo(f"Taught: {exact} of {len(own)} come out exactly; CoNLL {conll(documents[::2], own):.2f}")

    keys, before, after = documents[1::2], resolved(read[1::2], []), resolved(read[1::2], corrections)
    changed = broken = mended = 0
    for key, old, new in zip(keys, map(links, before), map(links, after), strict=True):
        chain_of = {m.span: number for number, chain in enumerate(key.chains) for m in chain.mentions}
        for span in old.keys() | new.keys():
            was, now = (
                span in chain_of and chain_of.get(side.get(span, (0, 0))) == chain_of[span]
                for side in (old, new)
            )
            changed += old.get(span) != new.get(span)
            broken += was and not now
            mended += now and not was
    click.echo(
        f"Others: {changed} links change in {len(keys)} documents: {mended} mended, {broken} broken; "
        f"CoNLL {conll(keys, before):.2f} to {conll(keys, after):.2f}"
    )


if __name__ == "__main__":
    main()
