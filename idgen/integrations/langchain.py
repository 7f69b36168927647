"""A document transformer for LangChain."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from idgen import document as records
from idgen.integrations.splitting import Splitter, split
from idgen.resolver import Resolver

try:
    from langchain_core.documents import BaseDocumentTransformer, Document
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('this needs langchain-core; run `pip install ".[langchain]"`') from error


class IdgenTransformer(BaseDocumentTransformer):
    """Resolves each document whole, and gives its chunks, rewritten to stand on their own.

    It cuts at `chunk_size` characters, or where your `splitter` does. Other arguments are `Resolver`'s.
    """

    def __init__(
        self,
        config: str | None = None,
        *,
        chunk_size: int | None = None,
        splitter: Splitter | None = None,
        **options: Any,
    ) -> None:
        self._resolver, self._size, self._splitter = Resolver(config, **options), chunk_size, splitter

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        return [chunk for document in documents for chunk in self._chunks(document)]

    def _chunks(self, document: Document) -> list[Document]:
        """A document without an id gives chunks without one: made-up ids would collide in a store."""
        whole = records.Document(document.id or "text", document.page_content)
        origin = {"idgen_document": document.id} if document.id else {}
        return [
            Document(
                chunk.text,
                id=chunk.id if document.id else None,
                # Flat values, since many stores take no others.
                metadata=deepcopy(document.metadata)
                | origin
                | {
                    "idgen_start": chunk.start,
                    "idgen_end": chunk.end,
                    "idgen_entities": "; ".join(chunk.entities),
                },
            )
            for chunk in split(self._resolver, whole, self._size, self._splitter)
        ]
