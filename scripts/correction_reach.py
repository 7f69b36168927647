"""Measure what corrections do to their own documents, to other documents, and to the time for a short text.

Every second document of the corpus is taught its whole gold chains. The others are then resolved with all
those corrections, and without.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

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
def main(corpus: Path, genres: tuple[str, ...], config: str | None) -> None:
    asked = load_config(config)
    model = open_model(asked, asked.library_path)
    documents = [document.raw() for document in read_corpus(corpus, genres=genres).documents]
    read = [(d, model.encoding(read_document(d, model.settings, use_cache=True))) for d in documents]
    corrections, teacher = corrections_of(model, read[::2]), Teacher(model, CorrectionStore(None))

    def resolved(some: Sequence[tuple[Document, Reading]], given: Sequence[Correction]) -> list[Document]:
        return [resolve(d, model, teacher.guidance(given), reading=reading).document for d, reading in some]

    seconds = []
    for given in ([], [], corrections):  # the first warms up
        start = time.process_time()
        resolve(Document("short", SHORT_TEXT), model, teacher.guidance(given))
        seconds.append(time.process_time() - start)
    click.echo(f"{len(corrections):,} corrections add {seconds[2] - seconds[1]:.2f} s to a short text")

    own = resolved(read[::2], corrections)
    exact = sum(links(key) == links(response) for key, response in zip(documents[::2], own, strict=True))
    click.echo(f"Taught: {exact} of {len(own)} come out exactly; CoNLL {conll(documents[::2], own):.2f}")

    keys, before, after = documents[1::2], resolved(read[1::2], []), resolved(read[1::2], corrections)
    changed = broken = 0
    for key, old, new in zip(keys, map(links, before), map(links, after), strict=True):
        chain_of = {m.span: number for number, chain in enumerate(key.chains) for m in chain.mentions}
        for span in old.keys() | new.keys():
            was, now = (
                span in chain_of and chain_of.get(side.get(span, (0, 0))) == chain_of[span]
                for side in (old, new)
            )
            changed += old.get(span) != new.get(span)
            broken += was and not now
    click.echo(
        f"Others: {changed} links change in {len(keys)} documents, and {broken} right ones break; "
        f"CoNLL {conll(keys, before):.2f} to {conll(keys, after):.2f}"
    )


if __name__ == "__main__":
    main()
