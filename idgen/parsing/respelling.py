"""Reading some sentences again, with words that spaCy knows in the place of words that it does not."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from idgen.parsing.parse import Parse
from idgen.parsing.parser import parse_pieces

if TYPE_CHECKING:
    from spacy.language import Language

_SENTENCES = 50  # given to spaCy at once


def respelt(parse: Parse, new: Mapping[int, str], misread: Collection[int], nlp: "Language") -> Parse:
    """With these `new` words. Only the sentences of the `misread` tokens get a new syntax."""
    from spacy.tokens import Doc

    names = ("words", "tags", "deps", "heads", "entities", "entity_starts", "vector_rows", "context")
    columns: dict[str, Any] = {name: getattr(parse, name).copy() for name in names}
    for token, word in new.items():
        columns["words"][token] = word
        columns["vector_rows"][token] = nlp.vocab.vectors.key2row.get(nlp.vocab.strings.add(word), -1)
    sentences, anew = sorted({parse.sentences[t] for t in new}), {parse.sentences[t] for t in misread}
    for start in range(0, len(sentences), _SENTENCES):
        pieces = [_said(parse, sentence) for sentence in sentences[start : start + _SENTENCES]]
        tokens = [token for piece in pieces for token in piece]
        starts: list[bool | int | None] = [token == piece[0] for piece in pieces for token in piece]
        words, spaces = [columns["words"][t] for t in tokens], [parse.spaces[t] for t in tokens]
        (doc,) = parse_pieces(nlp, iter([Doc(nlp.vocab, words, spaces, sent_starts=starts)]))
        if doc.tensor.shape == (len(tokens), parse.context.shape[1]):
            columns["context"][tokens] = np.asarray(doc.tensor)
        for read, token in zip(doc, tokens, strict=True):
            if parse.sentences[token] in anew:
                columns["tags"][token], columns["deps"][token] = read.tag_, read.dep_
                columns["heads"][token], columns["entities"][token] = tokens[read.head.i], read.ent_type_
                is_inside = read.ent_iob_ == "I"
                columns["entity_starts"][token] = columns["entity_starts"][token - 1] if is_inside else token
    return replace(parse, **columns)


def _said(parse: Parse, sentence: int) -> list[int]:
    tokens = range(bisect_left(parse.sentences, sentence), bisect_right(parse.sentences, sentence))
    return [token for token in tokens if parse.block_kinds[token] != "label"] or list(tokens)
