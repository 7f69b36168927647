"""Whether rewriting helps a search to find the right chunk, by BM25 and by all-MiniLM-L6-v2.

A question is an entity's gold name and the two content words that follow a mention of it in one chunk. The
same chunks are indexed as written and as rewritten, and idgen's output plays no part in the questions.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from huggingface_hub import hf_hub_download
from passages import Chunked, chunked, options
from rank_bm25 import BM25Okapi
from spacy.lang.en.stop_words import STOP_WORDS
from tokenizers import Tokenizer

from idgen import Resolver
from idgen.encoder.runtime import open_session
from idgen.metrics.bootstrap import paired_bootstrap
from idgen.metrics.counts import Counts, total
from idgen.metrics.passages import named_entities, only_pointed_to

MODEL = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers' model, in ONNX
_SUBWORDS = 256  # the most that it was trained on
GROUPS = ("only points to it", "names it")
Search = Callable[[Sequence[str], Sequence[str]], np.ndarray]  # to scores [question, chunk]


class Question(NamedTuple):
    text: str
    group: str
    document: int
    chunk: int


def questions_about(documents: Chunked) -> Iterator[Question]:
    """Each chunk also gives one on an entity that it names, to show what rewriting the others costs."""
    number = 0
    for place, (key, chunks) in enumerate(documents):
        entities = [entity for entity in named_entities(key) if len(entity.mentions) > 1]
        for chunk in chunks:
            pointing = [(GROUPS[0], e, m) for e in entities if (m := only_pointed_to(key, chunk, e))]
            naming = [
                (GROUPS[1], e, m) for e in entities for m in e.names if chunk.start <= m.start < chunk.end
            ]
            for group, entity, mention in pointing + naming[:1]:
                name = next((n for n in entity.names if len(n.text.split()) <= 4), None)
                after = [w for w in _terms(key.text[mention.end : chunk.end]) if len(w) > 2 and w.isalpha()]
                if name and len(after) >= 2:
                    yield Question(f"{name.text} {after[0]} {after[1]}", group, place, number)
            number += 1


def _terms(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in STOP_WORDS]


def bm25(questions: Sequence[str], texts: Sequence[str]) -> np.ndarray:
    index = BM25Okapi([_terms(text) for text in texts])
    return np.array([index.get_scores(_terms(question)) for question in questions])


def minilm() -> Search:
    session = open_session(hf_hub_download(MODEL, "onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()

    @cache
    def embedding(text: str) -> np.ndarray:
        ids = np.array([tokenizer.encode(text, padding=None, truncation=None).ids[:_SUBWORDS]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    return lambda questions, texts: (
        np.array([*map(embedding, questions)]) @ np.array([*map(embedding, texts)]).T
    )


def rows(documents: Chunked) -> Iterator[str]:
    questions = list(questions_about(documents))
    written = [key.text[chunk.start : chunk.end] for key, chunks in documents for chunk in chunks]
    rewritten = [chunk.text for _, chunks in documents for chunk in chunks]
    yield f"{len(written)} chunks of {len(documents)} documents\n"
    yield "| Search | The right chunk | Questions | Found in the first | As written | Rewritten | Gain |"
    yield "|---" * 7 + "|"
    for name, search in (("BM25", bm25), ("MiniLM", minilm())):
        ranks = [_ranks(search, questions, texts) for texts in (rewritten, written)]
        for group in GROUPS:
            for depth in (1, 5):
                after, before = (_counts(questions, own <= depth, group, len(documents)) for own in ranks)
                gain, low, high = paired_bootstrap(after, before, _found)
                cells = (name, group, sum(question.group == group for question in questions), depth)
                figures = (
                    f"{_found(before):.1f} | {_found(after):.1f} | {gain:+.1f} ({low:+.1f} to {high:+.1f})"
                )
                yield f"| {' | '.join(map(str, cells))} | {figures} |"


def _ranks(search: Search, questions: Sequence[Question], texts: Sequence[str]) -> np.ndarray:
    """A tie counts against the right chunk."""
    scores = search([question.text for question in questions], texts)
    right = scores[np.arange(len(questions)), [question.chunk for question in questions]]
    return (scores >= right[:, None]).sum(axis=1)


def _counts(questions: Sequence[Question], found: np.ndarray, group: str, documents: int) -> list[Counts]:
    tallies = np.zeros((documents, 4))
    for question, is_found in zip(questions, found, strict=True):
        if question.group == group:
            tallies[question.document] += (is_found, 1, 0, 0)
    return [Counts.of({"found": tally}) for tally in tallies]


def _found(counts: list[Counts]) -> float:
    return 100 * total(counts, ["found"])["found"].scores()["recall"]


@click.command(help=__doc__)
@options
def main(
    config: str, library: str | None, corpora: Path, sets: tuple[str, ...], documents: int | None
) -> None:
    resolver = Resolver(config, library=library)
    click.echo(resolver.description)
    click.echo(
        "\n".join(rows([pair for name in sets for pair in chunked(resolver, name, corpora, documents)]))
    )


if __name__ == "__main__":
    main()
