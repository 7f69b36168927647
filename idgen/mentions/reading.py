"""A parse together with the vectors that the learned scorers read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from idgen.config.schema import Settings
from idgen.document import Document
from idgen.encoder.heads import TunedHeads
from idgen.english.casing import restore_case, with_lookalikes
from idgen.english.vocabulary import ENGLISH
from idgen.layout import find_layout
from idgen.mentions.heads import Heads, find_heads, head_columns
from idgen.parsing.parse import Parse
from idgen.parsing.parser import load_spacy, parse_document, parse_documents


@dataclass(frozen=True, eq=False)
class Reading:
    parse: Parse
    heads: Heads
    vectors: np.ndarray  # the table that `parse.vector_rows` index
    is_cached: bool = False  # then its encoding is cached too
    states: np.ndarray | None = None  # the encoder's, for each token, if the scorers may see them
    attention: np.ndarray | None = None  # [head token, how many head tokens back, channel]
    tuned_states: np.ndarray | None = None
    tuned_heads: TunedHeads | None = None

    @property
    def is_encoded(self) -> bool:
        return self.states is not None or self.tuned_states is not None

    @cached_property
    def head_columns(self) -> dict[str, list]:
        return head_columns(self.parse, self.heads)

    @cached_property
    def _focus(self) -> np.ndarray:
        """Each token's row in `attention`, or -1."""
        tokens, rows = np.unique(self.heads.tokens), np.full(len(self.parse), -1)
        rows[tokens] = np.arange(len(tokens))
        return rows

    def word_vectors(self, tokens: np.ndarray) -> np.ndarray:
        return rows_or_zeros(self.vectors, self.parse.vector_rows[tokens])

    def head_dense(self, tokens: np.ndarray) -> np.ndarray:
        parse = self.parse
        if self.states is not None:
            return np.hstack([parse.context[tokens], self.states[tokens]])
        return parse.context[tokens]  # word vectors as well would only be memorised

    def token_dense(self, tokens: np.ndarray) -> np.ndarray:
        states = self.parse.context if self.states is None else self.states
        return np.concatenate([states[tokens], states.take(tokens + 1, 0, mode="clip")], axis=1)

    def attention_between(self, first: np.ndarray, second: np.ndarray) -> np.ndarray | None:
        if self.attention is None:
            return None
        rows = self._focus[first], self._focus[second]
        later, earlier = np.maximum(*rows), np.minimum(*rows)
        near = (earlier >= 0) & (later > earlier) & (later - earlier <= self.attention.shape[1])
        signals = np.zeros((len(first), self.attention.shape[2]), np.uint8)
        signals[near] = self.attention[later[near], (later - earlier - 1)[near]]
        return signals


def read_document(document: Document, settings: Settings, *, use_cache: bool = False) -> Reading:
    """Parse a document, seeing none of its labels."""
    nlp, document = load_spacy(settings.spacy_model), document.unlabelled()
    parse = parse_document(document, find_layout(document, ENGLISH), nlp, restore_case, use_cache)
    return read_parse(parse, np.asarray(nlp.vocab.vectors.data), use_cache=use_cache)


def read_each(documents: Sequence[Document], settings: Settings) -> list[Reading]:
    """What `read_document` gives for each, but much sooner if they are short."""
    nlp, documents = load_spacy(settings.spacy_model), [document.unlabelled() for document in documents]
    layouts = [find_layout(document, ENGLISH) for document in documents]
    vectors = np.asarray(nlp.vocab.vectors.data)
    return [read_parse(parse, vectors) for parse in parse_documents(documents, layouts, nlp, restore_case)]


def read_parse(parse: Parse, vectors: np.ndarray, *, use_cache: bool = False) -> Reading:
    parse = with_lookalikes(parse)
    return Reading(parse, find_heads(parse), vectors, use_cache)


def rows_or_zeros(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    found = np.zeros((len(rows), table.shape[1]), np.float16)
    found[rows >= 0] = table[rows[rows >= 0]]
    return found
