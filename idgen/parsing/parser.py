"""Running spaCy, in pieces, and copying what it finds into a Parse."""

import gc
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from idgen.document import Document, Span
from idgen.errors import SetupError
from idgen.layout import Layout, Vocabulary, find_layout
from idgen.layout.prose import plain
from idgen.parsing.cache import cached_columns
from idgen.parsing.embedding import remember_embeddings
from idgen.parsing.parse import Parse
from idgen.parsing.placing import place, touching
from idgen.parsing.retagging import retag
from idgen.parsing.tokens import Tokens, tokenize
from idgen.parsing.vector_rows import VectorRows
from idgen.system.collector import collector_paused
from idgen.system.imports import import_spacy_lightly

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Recase = Callable[[list[str]], list[str]]
_PIECE_TOKENS, _PIECES_AT_ONCE = 1200, 4
_UNUSED_COMPONENTS = ("attribute_ruler", "lemmatizer", "senter")
_SMALL_PIPELINES = ("en_core_web_sm", "en_core_web_md", "en_core_web_lg")  # no PyTorch, and hashed embeddings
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
    if is_small := name in _SMALL_PIPELINES:
        import_spacy_lightly()
    import spacy

    try:
        # The stored strings take 170 MB. Vectors are found by hash, and a text brings its own strings.
        nlp = spacy.load(name, exclude=[*_UNUSED_COMPONENTS, *(["strings"] if is_small else [])])
    except OSError as error:
        option = "" if name == "en_core_web_md" else f" --set spacy_model={name}"
        raise SetupError(f"the spaCy model {name} is not installed; run `idgen setup{option}`") from error
    if nlp.lang != "en" or not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise SetupError(f"{name} is not an English pipeline with a tagger and a parser; use en_core_web_md")
    if is_small:
        for tag in nlp.pipe_labels["tagger"]:
            nlp.vocab.strings.add(tag)
        nlp.vocab.vectors.key2row = VectorRows(nlp.vocab.vectors.key2row)
        remember_embeddings(nlp)
    return nlp


def parse_document(
    document: Document, layout: Layout, nlp: "Language", recase: Recase, use_cache: bool = False
) -> Parse:
    task = _Task(document, layout, nlp, recase)

    def run() -> dict[str, Any]:
        return task.columns(parse_pieces(nlp, task.docs()))

    return task.parse(cached_columns(nlp, task.pieces, _read_columns, run) if use_cache else run())


def parse_pieces(nlp: "Language", docs: Iterator["Doc"]) -> Iterator["Doc"]:
    """The parser is faster on a few at once, and takes a quarter of its batch. The others are slower."""
    while few := list(islice(docs, _PIECES_AT_ONCE)):
        with collector_paused():
            few = list(nlp.pipe(few, batch_size=1, component_cfg={"parser": {"batch_size": 4 * len(few)}}))
            gc.collect(0)  # spaCy leaves megabytes in cycles, and our caller may have paused the collector
        yield from few


def parse_documents(
    documents: Sequence[Document], layouts: Sequence[Layout], nlp: "Language", recase: Recase
) -> list[Parse]:
    """Short ones, which spaCy takes in one batch. Its results are the same to the last digit."""
    tasks = [_Task(*each, nlp, recase) for each in zip(documents, layouts, strict=True)]
    parsed = iter(nlp.pipe(doc for task in tasks for doc in task.docs()))
    return [task.parse(task.columns(parsed)) for task in tasks]


class _Task:
    """One document's way to spaCy and back.

    Labels are parsed apart, so that what is said is read as if they were not there.
    """

    def __init__(self, document: Document, layout: Layout, nlp: "Language", recase: Recase) -> None:
        self._document, self._layout, self._vocab = document, layout, nlp.vocab
        self._tokens = tokens = tokenize(document, layout, nlp.tokenizer)
        self._said = [t for t, kind in enumerate(tokens.places.block_kinds) if kind != "label"]
        self._labels = [t for t, kind in enumerate(tokens.places.block_kinds) if kind == "label"]
        said, labels = recase([tokens.words[t] for t in self._said]), [tokens.words[t] for t in self._labels]
        self._words = said + labels
        self.pieces = [*_pieces(said, self._said, tokens), *_pieces(labels, self._labels, tokens)]

    def docs(self) -> Iterator["Doc"]:
        from spacy.tokens import Doc

        return (Doc(self._vocab, **piece) for piece, _ in self.pieces)

    def columns(self, parsed: Iterator["Doc"]) -> dict[str, Any]:
        """From the next of the `parsed` Docs, as many as it gave."""
        return _read_columns((next(parsed), added) for _, added in self.pieces)

    def parse(self, columns: dict[str, Any]) -> Parse:
        document, tokens = self._document, self._tokens
        columns["words"] = self._words
        if self._labels:
            columns = _in_text_order(columns, self._said, self._labels)
        literals = touching(tokens.spans, self._layout.literals) if document.tokens is None else []
        retag(columns, tokens.places, literals)
        return _parse(document.text, tokens.spans, frozenset(), tokens.places._asdict() | columns)


def parse_from_doc(doc: "Doc", vocabulary: Vocabulary, speakers: Sequence[str | None] | None = None) -> Parse:
    """Reuse a pipeline's own tokens and parse. `speakers` has one label a token of `doc`."""
    kept = [token for token in doc if not token.is_space]
    spans = [(token.idx, token.idx + len(token)) for token in kept]
    layout = find_layout(Document("Doc", doc.text), vocabulary)
    places = place(layout, spans, speakers and [speakers[token.i] for token in kept])
    columns = _read_columns([(doc, [])])
    retag(columns, places, [])
    wholes = set(layout.literals)
    unread = {t for t in touching(spans, layout.literals) if spans[t] not in wholes}
    unread.update(
        touching(spans, [(start, end + 1) for start, end in layout.wraps if doc.text[start] == "-"])
    )
    unread.update(t for t, (start, end) in enumerate(spans) if layout.prose[start:end].isspace())
    return _parse(doc.text, spans, frozenset(unread), places._asdict() | columns)


def _parse(text: str, spans: list[Span], unread: frozenset[int], columns: dict[str, Any]) -> Parse:
    starts, ends = array("q", [start for start, _ in spans]), array("q", [end for _, end in spans])
    numbers = list(range(len(spans)))  # so that a long text holds each number once
    for name in ("heads", "entity_starts", "sentences"):
        columns[name] = [numbers[number] for number in columns[name]]
    return Parse(text=text, starts=starts, ends=ends, unread=unread, **columns)


def _pieces(
    words: list[str], chosen: list[int], tokens: Tokens
) -> Iterator[tuple[dict[str, Any], list[int]]]:
    """The chosen tokens, which are spelt as `words`, and where in each piece a full stop was added.

    Without one, the parser reads a heading and the next line as one phrase, though they be two sentences.
    """
    spans, starts, cuts = tokens.spans, [tokens.sentence_starts[t] for t in chosen], [0]
    for i, is_start in enumerate(starts):
        if is_start and i - cuts[-1] >= _PIECE_TOKENS:
            cuts.append(i)
    for first, end in pairwise([*cuts, len(words)] if words else []):
        rows, added = [], []
        for word, start, t in zip(words[first:end], starts[first:end], chosen[first:end], strict=True):
            rows.append((word, t + 1 == len(spans) or spans[t][1] < spans[t + 1][0], start))
            if t in tokens.unstopped:
                added.append(len(rows))
                rows.append((".", True, False))
        yield (
            dict(zip(("words", "spaces", "sent_starts"), map(list, zip(*rows, strict=True)), strict=True)),
            added,
        )


def _in_text_order(columns: dict[str, Any], said: list[int], labels: list[int]) -> dict[str, Any]:
    order = said + labels
    sentences = columns["sentences"][: len(said)] or [0]
    following = np.minimum(np.searchsorted(said, labels), len(sentences) - 1).tolist()
    columns = columns | {name: [order[row] for row in columns[name]] for name in ("heads", "entity_starts")}
    columns["sentences"] = sentences[: len(said)] + [sentences[row] for row in following]
    rows = np.argsort(order).tolist()
    return {
        name: column[rows] if isinstance(column, np.ndarray) else [column[row] for row in rows]
        for name, column in columns.items()
    }


def _read_columns(docs: Iterable[tuple["Doc", list[int]]]) -> dict[str, Any]:
    """Each Doc comes with the tokens to leave out."""
    names = ("words", "tags", "deps", "heads", "entities", "entity_starts", "sentences")
    columns: dict[str, Any] = {name: [] for name in names}
    rows, states = [np.zeros(0, np.int32)], []
    for doc, added in docs:
        offset = len(columns["words"])
        table = doc.to_array(["ORTH", "TAG", "DEP", "ENT_TYPE", "HEAD", "ENT_IOB", "SENT_START", "IS_SPACE"])
        kept = table[:, 7] == 0
        kept[added] = False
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
