"""Passages that stand on their own."""

from collections.abc import Iterable, Iterator

from idgen.config.schema import RewritingSettings
from idgen.document import Chunk, Document, Rewrite, Span, rewritten
from idgen.errors import InputError
from idgen.formats.texts.places import metadata_between
from idgen.rewriting.passages import Cutter
from idgen.rewriting.rewriter import Rewriter


def document_rewrites(rewriter: Rewriter, settings: RewritingSettings) -> tuple[Rewrite, ...]:
    """For a whole text. Under `references`, each of its blocks is a passage."""
    if settings.rewrite != "references":
        return rewriter.pronouns((0, len(rewriter.parse.text)))
    passages = Cutter(rewriter.parse).blocks(settings.chunk_size)
    return tuple(rewrite for passage in passages for rewrite in rewriter.references(passage))


def chunks_of(
    document: Document, rewriter: Rewriter, settings: RewritingSettings, spans: Iterable[Span] | None = None
) -> Iterator[Chunk]:
    """A chunk that is cut here is within the size both as written and as rewritten."""
    find = rewriter.pronouns if settings.rewrite == "pronouns" else rewriter.references

    def fits(span: Span) -> bool:
        return len(rewritten(document.text, find(span), span)) <= settings.chunk_size

    if spans is None:
        spans = Cutter(rewriter.parse).chunks(settings.chunk_size, fits)
    for number, (start, end) in enumerate(spans, 1):
        if not 0 <= start <= end <= len(document.text):
            cause = f"the span {start}-{end} does not lie in its {len(document.text):,} characters"
            raise InputError.at(document.id, None, cause, "give (start, end) in characters of the text")
        rewrites, entities = find((start, end)), rewriter.entities((start, end))
        text = rewritten(document.text, rewrites, (start, end))
        metadata = metadata_between(document.metadata, start, end)
        yield Chunk(f"{document.id}#{number}", document.id, text, start, end, rewrites, entities, metadata)
