import asyncio
import pickle

import pytest
from langchain_core import documents as langchain
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from llama_index.core import Document
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import SentenceSplitter
from llama_index.core.schema import MetadataMode

from idgen import IdgenError
from idgen.integrations.langchain import IdgenTransformer
from idgen.integrations.llamaindex import IdgenNodeParser

FIRST, SECOND = "Marta Okafor opened a bakery in Leeds.", "She sold every loaf by noon."
TEXT, REWRITTEN = f"{FIRST}\n\n{SECOND}", "Marta Okafor sold every loaf by noon."


class Pieces:
    def __init__(self, *pieces):
        self.pieces = pieces

    def split_text(self, text):
        return list(self.pieces)


def test_langchain_chunks_keep_the_id_and_metadata_and_enter_a_store():
    given = langchain.Document(TEXT, id="news", metadata={"source": "a.txt"})
    transformer = IdgenTransformer(chunk_size=50)
    first, second = chunks = transformer.transform_documents([given])
    assert (first.page_content, second.page_content) == (FIRST, REWRITTEN)
    assert second.metadata == {
        "source": "a.txt",
        "idgen_document": "news",
        "idgen_start": TEXT.index(SECOND),
        "idgen_end": len(TEXT),
        "idgen_entities": "Marta Okafor",
    }
    assert (given.page_content, given.metadata) == (TEXT, {"source": "a.txt"})
    assert InMemoryVectorStore(DeterministicFakeEmbedding(size=4)).add_documents(chunks) == [
        "news#1",
        "news#2",
    ]
    assert asyncio.run(transformer.atransform_documents([given])) == chunks


def test_langchain_documents_without_ids_do_not_get_the_same_ones():
    chunks = IdgenTransformer().transform_documents(
        [langchain.Document(text) for text in (FIRST, "", SECOND)]
    )
    assert [chunk.id for chunk in chunks] == [None, None]


@pytest.mark.parametrize(
    ("text", "pieces", "starts"),
    [
        ("Go on. Go on. Go on.", ["Go on.", "Go on.", "Go on."], [0, 7, 14]),
        ("Go on. Go on. Stop. Go on.", ["Go on. Go on. Stop.", "Stop. Go on."], [0, 14]),
        ("Go on.\n---\nStop.", ["Go on.", "Stop."], [0, 11]),
    ],
)
def test_a_splitters_pieces_are_found_though_they_repeat_overlap_or_skip(text, pieces, starts):
    chunks = IdgenTransformer(splitter=Pieces(*pieces)).transform_documents([langchain.Document(text)])
    assert [chunk.metadata["idgen_start"] for chunk in chunks] == starts


def test_a_splitter_that_changes_the_text_is_refused():
    with pytest.raises(IdgenError, match="not in the text as written"):
        IdgenTransformer(splitter=Pieces(FIRST.upper())).transform_documents([langchain.Document(TEXT)])


def test_llamaindex_nodes_lead_back_to_their_document():
    given = Document(text=TEXT, id_="news", metadata={"source": "a.txt"})
    parser = pickle.loads(pickle.dumps(IdgenNodeParser(chunk_size=50)))
    first, second = IngestionPipeline(transformations=[parser]).run(documents=[given])
    assert second.get_content(MetadataMode.EMBED) == f"source: a.txt\n\n{REWRITTEN}"
    assert second.metadata == {"source": "a.txt", "idgen_entities": "Marta Okafor"}
    assert TEXT[second.start_char_idx : second.end_char_idx] == SECOND
    assert (second.ref_doc_id, second.prev_node.node_id) == ("news", first.node_id)
    assert not given.excluded_embed_metadata_keys


def test_a_nodes_place_is_not_where_its_rewritten_words_happen_to_stand():
    nodes = IdgenNodeParser(chunk_size=40)([Document(text=f"{TEXT}\n\n{REWRITTEN}")])
    assert [node.text for node in nodes] == [FIRST, REWRITTEN, REWRITTEN]
    assert nodes[1].start_char_idx == TEXT.index(SECOND)


def test_llamaindexs_own_splitter_may_choose_the_places():
    splitter = SentenceSplitter(chunk_size=8, chunk_overlap=0, tokenizer=str.split)
    nodes = IdgenNodeParser(splitter=splitter)([Document(text=TEXT)])
    assert [node.text for node in nodes] == [FIRST, REWRITTEN]
