"""The jsonlines of e2e-coref: sentences of words, and clusters of inclusive word offsets."""

from dataclasses import replace
from typing import Any

from idgen.document import Chain, Document, Mention
from idgen.formats.corpora.assembly import TextBuilder, genre_of, plain_word
from idgen.formats.fields import expect, optional, pair, required

_FILLERS = {"[CLS]", "[SEP]", "[SPL]"}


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

    text = TextBuilder(id)
    for word, first, following in zip(words, firsts, [*firsts[1:], None], strict=False):
        text.add(plain_word(word), None)
        if following is None or sentence_of[following] != sentence_of[first]:
            text.end_sentence(speakers[first] if len(speakers) == len(pieces) else None)

    clusters = optional(record, "clusters", list)
    chains = tuple(
        Chain(tuple(_mention(offsets, places, text) for offsets in expect(cluster, list, "a cluster")))
        for cluster in clusters or ()
    )
    return replace(text.document(id, "e2e", genre_of(id)), chains=chains, labelled=clusters is not None)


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
