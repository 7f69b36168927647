"""A node parser for LlamaIndex."""

from collections.abc import Sequence
from typing import Any

from pydantic import ConfigDict, Field, SerializeAsAny

from idgen.document import Document
from idgen.integrations.splitting import split
from idgen.resolver import Resolver

try:
    from llama_index.core.node_parser import NodeParser, TextSplitter
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, MetadataMode, TextNode
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('this needs llama-index-core; run `pip install ".[llamaindex]"`') from error

_ENTITIES = "idgen_entities"


class IdgenNodeParser(NodeParser):
    """Resolves each document whole, and gives its chunks as nodes, rewritten to stand on their own.

    It cuts at `chunk_size` characters, or where your `splitter` does. The other fields are `Resolver`'s
    arguments: a pipeline keys its cache on them, and sends them to its workers.
    """

    model_config = ConfigDict(extra="forbid")

    config: str | None = None
    library: str | None = None
    corrections: str | None = None
    cast: str | None = None
    overrides: dict[str, Any] = Field(default_factory=dict)
    chunk_size: int | None = None
    splitter: SerializeAsAny[TextSplitter] | None = None

    @classmethod
    def class_name(cls) -> str:
        return "IdgenNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        resolver = Resolver(
            self.config,
            library=self.library,
            corrections=self.corrections,
            overrides=self.overrides,
            cast=self.cast,
        )
        return [part for node in nodes for part in self._parts(resolver, node)]

    def _parts(self, resolver: Resolver, node: BaseNode) -> list[TextNode]:
        whole = Document(node.node_id, node.get_content(MetadataMode.NONE))
        chunks = split(resolver, whole, self.chunk_size, self.splitter)
        parts = build_nodes_from_splits([chunk.text for chunk in chunks], node, id_func=self.id_func)
        for part, chunk in zip(parts, chunks, strict=True):
            part.start_char_idx, part.end_char_idx = chunk.start, chunk.end
            part.metadata[_ENTITIES] = "; ".join(chunk.entities)
            part.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, _ENTITIES]
            part.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, _ENTITIES]
        return parts

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Any]
    ) -> list[BaseNode]:
        """The base class searches the document for a node's words, and may find rewritten ones elsewhere."""
        places = [
            (node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)
        ]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in places:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
