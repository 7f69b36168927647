"""The jsonlines of e2e-coref: sentences of words, and clusters of inclusive word offsets."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from idgen.document import Chain, Document, Mention
from idgen.formats.checks import checked
from idgen.formats.corpora.assembly import TextBuilder, genre_of, plain_word
from idgen.formats.fields import expect, optional, pair, required

_FILLERS = {"[CLS]", "[SEP]", "[SPL]", "[PAD]", "<s>", "</s>", "<pad>"}
# RoBERTa's pieces spell bytes: those that print stand for themselves, and the others follow U+00FF.
_PRINTING = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_BYTES = {0x100 + place: byte for place, byte in enumerate(b for b in range(0x100) if b not in _PRINTING)}


class _Predicted(NamedTuple):
    chains: tuple[Chain, ...]


def as_predicted(document: Document) -> Document:
    """A system's output repeats the gold `clusters` beside its own `predicted_clusters`."""
    if isinstance(document.original, _Predicted):
        return checked(replace(document, chains=document.original.chains), document.id)
    return document


def from_e2e(record: dict[str, Any], default_id: str) -> Document:
    id = optional(record, "doc_key", str) or default_id
    sentences = [_strings(sentence, "sentences") for sentence in required(record, "sentences", list)]
    pieces = [piece for sentence in sentences for piece in sentence]
    speakers = [
        name for row in optional(record, "speakers", list) or () for name in _strings(row, "speakers")
    ]
    word_of = _numbers(record, "subtoken_map", len(pieces))
    sentence_of = _numbers(record, "sentence_map", len(pieces)) or [
        number for number, sentence in enumerate(sentences) for _ in sentence
    ]

    words: list[str] = []
    firsts: list[int] = []  # each word's first piece
    places: list[int] = []  # each piece's word
    for index, piece in enumerate(pieces):
        if word_of and piece in _FILLERS:
            pass
        elif word_of and words and word_of[index] == word_of[firsts[-1]]:
            words[-1] += piece.removeprefix("##")
        else:
            words.append(piece)
            firsts.append(index)
        places.append(len(words) - 1)

    if word_of:
        words = _unmarked(words, "<s>" in pieces)

    text = TextBuilder(id)
    for word, first, following in zip(words, firsts, [*firsts[1:], None], strict=False):
        text.add(plain_word(word), None)
        if following is None or sentence_of[following] != sentence_of[first]:
            text.end_sentence(speakers[first] if len(speakers) == len(pieces) else None)

    gold, predicted = (_chains(record, key, places, text) for key in ("clusters", "predicted_clusters"))
    chains = predicted if gold is None else gold
    return replace(
        text.document(id, "e2e", genre_of(id)),
        chains=chains or (),
        labelled=chains is not None,
        original=None if predicted is None else _Predicted(predicted),
    )


def _unmarked(words: list[str], has_sentence_tags: bool) -> list[str]:
    """Without the marks of SentencePiece, or of byte-level BPE."""
    if any(word.startswith("▁") for word in words):
        return [word.replace("▁", "") for word in words]
    if has_sentence_tags or any(word.startswith("Ġ") for word in words):
        with suppress(UnicodeError):  # then they are not bytes after all
            return [word.translate(_BYTES).encode("latin-1").decode().strip() for word in words]
    return [word.removeprefix("Ġ") for word in words] if has_sentence_tags else words


def _chains(
    record: dict[str, Any], key: str, places: list[int], text: TextBuilder
) -> tuple[Chain, ...] | None:
    if (clusters := optional(record, key, list)) is None:
        return None
    return tuple(
        Chain(tuple(_mention(offsets, places, text) for offsets in expect(cluster, list, "a cluster")))
        for cluster in clusters
    )


def _strings(row: Any, key: str) -> list[str]:
    what = f'in a record without "text", each of "{key}"'
    return [expect(item, str, f'each item in "{key}"') for item in expect(row, list, what)]


def _numbers(record: dict[str, Any], key: str, count: int) -> list[int]:
    numbers = [expect(item, int, f'each of "{key}"') for item in optional(record, key, list) or ()]
    if numbers and len(numbers) != count:
        raise ValueError(f'"{key}" has {len(numbers)} entries for {count} tokens')
    return numbers


def _mention(offsets: Any, places: list[int], text: TextBuilder) -> Mention:
    first, last = pair(offsets, "a mention")
    if not 0 <= first <= last < len(places) or places[first] < 0:
        raise ValueError(f"mention [{first}, {last}] is not an inclusive span of the {len(places)} tokens")
    return Mention(*text.span(places[first], places[last]), "")
