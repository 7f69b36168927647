"""Embedding each word once. spaCy spends a fifth of its time on doing it again for each token."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from thinc.api import Model

_MOST_WORDS = 12_000  # in each layer, at 600 bytes a word
_Word = tuple[int, int, int]  # its spelling, its normal form, and whether a space follows


def remember_embeddings(nlp: "Language") -> None:
    """For spaCy's own small pipelines, whose embeddings read nothing but a `_Word`. No digit changes."""
    from thinc.api import Model

    pipeline: list[tuple[str, Any]] = nlp.pipeline
    for _, component in pipeline:
        for node in list(component.model.walk()):
            if "embed" in node.ref_names and (embed := node.get_ref("embed")) in node.layers:
                remembering: Model = Model("remembering", _forward, layers=[embed], attrs={"known": {}})
                node.layers[node.layers.index(embed)] = remembering


def _forward(
    model: "Model", docs: list["Doc"], is_train: bool
) -> tuple[list[np.ndarray], Callable[..., Any]]:
    texts = [list(map(tuple, doc.to_array(["ORTH", "NORM", "SPACY"]).tolist())) for doc in docs]
    if len(model.attrs["known"]) > _MOST_WORDS:
        model.attrs["known"] = {}  # not cleared, as another thread may be reading it
    known: dict[_Word, bytes] = model.attrs["known"]
    if new := list({word: None for text in texts for word in text if word not in known}):
        (rows,) = model.layers[0].predict([_as_doc(new, docs[0])])
        known.update(zip(new, map(bytes, rows), strict=True))
    width = model.layers[0].get_dim("nO")
    joined = (bytearray().join([known[word] for word in text]) for text in texts)
    return [np.frombuffer(rows, np.float32).reshape(-1, width) for rows in joined], lambda _: []


def _as_doc(words: list[_Word], like: "Doc") -> "Doc":
    from spacy.tokens import Doc

    spellings, norms, spaces = zip(*words, strict=True)
    doc = Doc(like.vocab, [like.vocab.strings[key] for key in spellings], list(map(bool, spaces)))
    column: Any = np.array(norms, np.uint64)
    return doc.from_array(["NORM"], column)
