"""Running spaCy, in pieces, and copying what it finds into a Parse."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from idgen.document import Document
from idgen.errors import LimitError, SetupError
from idgen.layout.prose import paragraph_numbers, plain
from idgen.limits import MAX_DOCUMENT_CHARACTERS
from idgen.parsing.cache import cached_columns
from idgen.parsing.parse import Parse
from idgen.parsing.tokens import Tokens, tokenize

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# From words as written to words as they are kept, and as the parser is to see them.
Respell = Callable[[list[str]], tuple[list[str], list[str]]]

_PIECE_TOKENS = 1200
_UNUSED_COMPONENTS = ("attribute_ruler", "lemmatizer", "senter")
_LENT: ContextVar[Any] = ContextVar("lent pipeline", default=None)


@contextmanager
def lending_spacy(nlp: Any) -> Iterator[None]:
    """Within this block `load_spacy` gives a pipeline that the caller already holds, and loads none."""
    previous = _LENT.set(nlp)
    try:
        yield
    finally:
        _LENT.reset(previous)


def load_spacy(name: str) -> "Language":
    return _LENT.get() or _load_spacy(name)


@cache
def _load_spacy(name: str) -> "Language":
    import spacy

    try:
        nlp = spacy.load(name, exclude=_UNUSED_COMPONENTS)
    except OSError as error:
        option = "" if name == "en_core_web_md" else f" --set spacy_model={name}"
        raise SetupError(f"the spaCy model {name} is not installed; run `idgen setup{option}`") from error
    if nlp.lang != "en" or not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise SetupError(f"{name} is not an English pipeline with a tagger and a parser; use en_core_web_md")
    return nlp


def parse_document(document: Document, nlp: "Language", respell: Respell, use_cache: bool = False) -> Parse:
    if len(document.text) > MAX_DOCUMENT_CHARACTERS:
        raise LimitError(
            f"{document.id}: {len(document.text):,} characters is over the limit of "
            f"{MAX_DOCUMENT_CHARACTERS:,}; split it into several documents"
        )
    tokens = tokenize(document, nlp.tokenizer)
    words, for_parser = respell(tokens.words)
    pieces = list(_pieces(for_parser, tokens))

    def run() -> dict[str, Any]:
        from spacy.tokens import Doc

        return _read_columns(nlp(Doc(nlp.vocab, **piece)) for piece in pieces)

    columns = cached_columns(nlp, pieces, _read_columns, run) if use_cache else run()
    columns["words"] = words
    return Parse(
        text=document.text,
        starts=[start for start, _ in tokens.spans],
        ends=[end for _, end in tokens.spans],
        paragraphs=tokens.paragraphs,
        speakers=tokens.speakers,
        **columns,
    )


def parse_from_doc(doc: "Doc", speakers: Sequence[str | None] | None = None) -> Parse:
    """Reuse a pipeline's own parse. `speakers` has one label a token of `doc`."""
    kept = [token for token in doc if not token.is_space]
    starts = [token.idx for token in kept]
    return Parse(
        text=doc.text,
        starts=starts,
        ends=[token.idx + len(token) for token in kept],
        paragraphs=paragraph_numbers(doc.text, starts),
        speakers=[speakers[token.i] if speakers else None for token in kept],
        **_read_columns([doc]),
    )


def _pieces(words: list[str], tokens: Tokens) -> Iterator[dict[str, Any]]:
    spans, cuts = tokens.spans, [0]
    for i, is_start in enumerate(tokens.sentence_starts):
        if is_start and i - cuts[-1] >= _PIECE_TOKENS:
            cuts.append(i)
    for first, end in zip(cuts, [*cuts[1:], len(words)], strict=True):
        if first < end:
            spaces = [i + 1 == len(spans) or spans[i][1] < spans[i + 1][0] for i in range(first, end)]
            yield {
                "words": words[first:end],
                "spaces": spaces,
                "sent_starts": tokens.sentence_starts[first:end],
            }


def _read_columns(docs: Iterable["Doc"]) -> dict[str, Any]:
    names = ("words", "tags", "deps", "heads", "entities", "entity_starts", "sentences")
    columns: dict[str, Any] = {name: [] for name in names}
    rows, states = [np.zeros(0, np.int32)], []
    for doc in docs:
        offset = len(columns["words"])
        table = doc.to_array(["ORTH", "TAG", "DEP", "ENT_TYPE", "HEAD", "ENT_IOB", "SENT_START", "IS_SPACE"])
        kept = table[:, 7] == 0
        for column, name in enumerate(("words", "tags", "deps", "entities")):
            keys = table[kept, column].tolist()
            strings = {key: plain(doc.vocab.strings[key]) for key in set(keys)}
            columns[name] += [strings[key] for key in keys]
        own = np.arange(kept.sum())
        heads = np.arange(len(doc)) + table[:, 4].view(np.int64)
        heads = np.where(kept[heads[kept]], (np.cumsum(kept) - 1)[heads[kept]], own)
        columns["heads"] += (heads + offset).tolist()
        inside_entity = table[kept, 5] == 1
        columns["entity_starts"] += (np.maximum.accumulate(np.where(inside_entity, 0, own)) + offset).tolist()
        sentences = np.unique(np.cumsum(table[:, 6] == 1)[kept], return_inverse=True)[1]
        columns["sentences"] += (sentences + (columns["sentences"][-1] + 1 if offset else 0)).tolist()
        row_of = doc.vocab.vectors.key2row
        rows.append(np.array([row_of.get(key, -1) for key in table[kept, 0].tolist()], np.int32))
        tensor = np.asarray(doc.tensor) if len(doc.tensor) == len(doc) > 0 else np.zeros((len(doc), 0))
        states.append(tensor[kept].astype(np.float16))
    context = np.concatenate(states) if states else np.zeros((0, 0), np.float16)
    return {**columns, "vector_rows": np.concatenate(rows), "context": context}
