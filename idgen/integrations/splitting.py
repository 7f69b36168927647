"""Chunks at the places that a framework's own splitter chooses."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from idgen.document import Chunk, Document, Span
from idgen.errors import InputError
from idgen.resolver import Resolver


class Splitter(Protocol):
    def split_text(self, text: str) -> list[str]: ...


def split(resolver: Resolver, document: Document, size: int | None, splitter: Splitter | None) -> list[Chunk]:
    spans = list(_spans(document, splitter.split_text(document.text))) if splitter else None
    return resolver.chunks(document, size=size, spans=spans)


def _spans(document: Document, pieces: Iterable[str]) -> Iterator[Span]:
    """Pieces come in order. One is taken to overlap the last only if it does not follow it directly."""
    text, start, end = document.text, -1, 0
    for piece in pieces:
        after = text.find(piece, end)
        follows = after >= 0 and not text[end:after].strip()
        overlapping = text.find(piece, max(start + 1, end - len(piece) + 1))
        start = after if follows else overlapping
        if start < 0:
            cause = f"the splitter gave a piece that is not in the text as written: {piece[:40]!r}"
            raise InputError.at(document.id, None, cause, "use one that only cuts, or give chunk_size")
        end = start + len(piece)
        yield start, end
