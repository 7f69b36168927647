"""Records that list their words and end each span after its last word: PreCo's and wl-coref's."""

from dataclasses import replace
from typing import Any

from idgen.document import Chain, Document, Mention
from idgen.formats.corpora.assembly import TextBuilder, genre_of, plain_word
from idgen.formats.fields import expect, optional, pair, required, shown


def from_preco(record: dict[str, Any], default_id: str) -> Document:
    """A mention is [sentence, start, end]. A blank sentence parts two paragraphs."""
    id = str(record.get("id") or default_id)
    text, sentences = TextBuilder(id), []
    for sentence in required(record, "sentences", list):
        words = [expect(word, str, "a word") for word in expect(sentence, list, "a sentence")]
        first = len(text.tokens)
        if "".join(words).strip():
            for word in words:
                text.add(plain_word(word), None)
            text.end_sentence(None)
        else:
            text.gap = "\n\n"
        sentences.append(range(first, len(text.tokens)))

    def mention(offsets: Any) -> Mention:
        numbers = [expect(number, int, "an offset") for number in expect(offsets, list, "a mention")]
        if len(numbers) != 3 or not 0 <= numbers[0] < len(sentences):
            raise ValueError(f"mention {shown(offsets)} is not [sentence, start, end]")
        return _mention(numbers[1:], sentences[numbers[0]], text)

    chains = tuple(Chain(tuple(map(mention, cluster))) for cluster in _clusters(record, "mention_clusters"))
    return replace(text.document(id, "preco", None), chains=chains)


def from_wl_coref(record: dict[str, Any], default_id: str) -> Document:
    """Once it has been through wl-coref's own conversion or prediction, the chains are `span_clusters`."""
    id = optional(record, "document_id", str) or default_id
    if (part := optional(record, "part_id", int)) is not None:
        id += f"; part {part:03}"  # as in the CoNLL file that it came from
    words, numbers = required(record, "cased_words", list), required(record, "sent_id", list)
    speakers = optional(record, "speaker", list) or [None] * len(words)
    if not len(words) == len(numbers) == len(speakers):
        raise ValueError(f'"sent_id" and "speaker" must each have an entry for all {len(words)} words')
    text = TextBuilder(id)
    for index, (word, speaker) in enumerate(zip(words, speakers, strict=True)):
        text.add(plain_word(expect(word, str, "a word")), None)
        if numbers[index + 1 : index + 2] != [numbers[index]]:
            text.end_sentence(None if speaker is None else str(speaker))
    key = "span_clusters" if "span_clusters" in record else "clusters"
    chains = tuple(
        Chain(tuple(_mention(offsets, range(len(words)), text) for offsets in cluster))
        for cluster in _clusters(record, key)
    )
    return replace(text.document(id, "wl-coref", genre_of(id)), chains=chains, labelled=key in record)


def _clusters(record: dict[str, Any], key: str) -> list[list[Any]]:
    return [expect(cluster, list, "a cluster") for cluster in optional(record, key, list) or ()]


def _mention(offsets: Any, words: range, text: TextBuilder) -> Mention:
    start, end = pair(offsets, "a mention")
    if not 0 <= start < end <= len(words):
        raise ValueError(
            f"mention [{start}, {end}] is not a span of {len(words)} words with an exclusive end"
        )
    return Mention(*text.span(words[start], words[end - 1]), "")
