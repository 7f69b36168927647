"""Trains the packaged model of entity types on GUM's commercial genres and LitBank."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from string import digits
from typing import Any, NamedTuple

import click
import numpy as np
import torch
from torch.nn import functional
from train_groups import fact_matrix
from written_corpus import marked_lines

from idgen import Chain, Document, Mention
from idgen.config import load_config
from idgen.config.schema import Settings
from idgen.entities.type_features import evidence_of
from idgen.entities.types import MODEL_FILE, NO_VECTORS, TYPES, fingerprint
from idgen.formats import read_corpus
from idgen.mentions.detector import with_mentions
from idgen.mentions.reading import read_document
from idgen.mentions.table import MentionTable
from idgen.system.storage import save_plain

WRITTEN = Path(__file__).parent.parent / "data/entities"
WRITTEN_REPEATS = 3
OUR_NAMES = {
    **{"organization": "organisation", "ORG": "organisation", "PER": "person", "VEH": "object"},
    **dict.fromkeys(("GPE", "LOC", "FAC"), "place"),
}
FEW_TYPES = "few types"  # takes the blame for LitBank's marking only some, and is never shown in use
HIDDEN, EPOCHS, BATCH, RATE, DECAY = 96, 8, 256, 4e-3, 0.1
RAREST, COMMON = 3, 1000  # the entities that must show a fact, and the facts that reach the hidden layer
FACT_DROPOUT, VECTOR_DROPOUT, HIDDEN_DROPOUT, WITHOUT_VECTORS = 0.3, 0.3, 0.3, 0.1
VECTOR_SCALE = 4.0
STEP = 2**-7  # weights that are rounded to it compress to half the size


class Example(NamedTuple):
    facts: dict[str, float]
    vectors: np.ndarray
    type: int


def examples_of(document: Document, settings: Settings) -> Iterator[Example]:
    """Each gold entity, and a few of its mentions alone, since predicted chains are often fragments."""
    reading = read_document(document.raw(), settings, use_cache=True)
    marked = [mention for chain in document.chains for mention in chain.mentions]
    table = MentionTable(reading, with_mentions([], reading.parse, marked))
    places = {(phrase.first, phrase.last): place for place, phrase in enumerate(table.phrases)}
    groups, types = [], []
    for chain in document.chains:
        extents = (reading.parse.tokens_at(mention.span) for mention in chain.mentions)
        whole = [places[extent] for extent in extents if extent in places]
        distinct = list({table.phrases[m].lemma: m for m in whole}.values())
        pronouns = [m for m in whole if table.phrases[m].kind == "pronoun"]
        pieces = (whole, pronouns[:3], *([mention] for mention in distinct[:3]))
        own = [list(piece) for piece in dict.fromkeys(map(tuple, pieces)) if piece]
        groups += own
        types += [TYPES.index(OUR_NAMES.get(chain.type or "", chain.type))] * len(own)
    source = {FEW_TYPES: 1.0} if document.format == "litbank" else {}
    for group, type in zip(groups, types, strict=True):
        (facts,), vectors = evidence_of(table, [group])
        yield Example(facts | source, vectors.ravel().astype(np.float16), type)


def train(examples: Sequence[Example]) -> dict[str, Any]:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    counts = Counter(fact for example in examples for fact in example.facts)
    names = [NO_VECTORS, *(fact for fact, count in counts.most_common() if count >= RAREST)]
    facts = fact_matrix([example.facts for example in examples], {name: n for n, name in enumerate(names)})
    vectors = torch.from_numpy(np.stack([example.vectors for example in examples]))
    types = torch.tensor([example.type for example in examples])
    kept_whole = [names.index(FEW_TYPES)] if FEW_TYPES in counts else []
    weights = {
        "fact_votes": torch.zeros(len(names), len(TYPES)),
        "fact_weights": torch.randn(COMMON, HIDDEN) * 0.05,
        "vector_weights": torch.randn(vectors.shape[1], HIDDEN) * 0.03,
        "hidden_bias": torch.zeros(HIDDEN),
        "hidden_votes": torch.randn(HIDDEN, len(TYPES)) * 0.1,
    }

    def kept(shape: int | tuple[int, int], dropout: float) -> np.ndarray:
        return (random.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)

    def scores(rows: torch.Tensor) -> torch.Tensor:
        shown = facts[rows.numpy()]
        shown.data *= np.where(np.isin(shown.indices, kept_whole), 1, kept(shown.nnz, FACT_DROPOUT))
        blind = torch.from_numpy(random.random((len(rows), 1)) < WITHOUT_VECTORS).float()
        common = torch.from_numpy(shown[:, :COMMON].toarray())
        common[:, :1] = blind  # the first fact says so
        seen = vectors[rows] * torch.from_numpy(kept((len(rows), vectors.shape[1]), VECTOR_DROPOUT))
        hidden = (seen * (VECTOR_SCALE * (1 - blind))) @ weights["vector_weights"] + weights["hidden_bias"]
        hidden = torch.relu(hidden + common @ weights["fact_weights"])
        sparse = torch.sparse_coo_tensor(
            torch.tensor(np.stack(shown.tocoo().coords)),
            torch.tensor(shown.data),
            shown.shape,
            check_invariants=False,
        )
        votes = torch.sparse.mm(sparse, weights["fact_votes"])
        return votes + functional.dropout(hidden, HIDDEN_DROPOUT) @ weights["hidden_votes"]

    optimiser = torch.optim.AdamW(
        [w.requires_grad_() for w in weights.values()], weight_decay=DECAY, fused=True
    )
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(examples)).split(BATCH)]
    for step, rows in enumerate(batches):
        optimiser.param_groups[0]["lr"] = RATE * (1 - step / len(batches))
        optimiser.zero_grad()
        functional.cross_entropy(scores(rows), types[rows]).backward()
        optimiser.step()
    arrays = {name: array.detach().numpy() for name, array in weights.items()}
    arrays["vector_weights"] *= VECTOR_SCALE
    rounded = {name: (np.round(array / STEP) * STEP).astype(np.float16) for name, array in arrays.items()}
    return {"facts": "\n".join(names), "weights": rounded}


def litbank(corpora: Path) -> list[Document]:
    """Its tables put each sentence on a line, which no book does."""
    documents = read_corpus(corpora / "litbank/tsv").documents
    return [replace(document, text=document.text.replace("\n", " ").rstrip()) for document in documents]


def written() -> Iterator[Document]:
    """Products, companies and pets, of which the corpora have few, and common nouns that they lack."""
    for document, entities in marked_lines(WRITTEN / "types.txt"):
        chains = (Chain(tuple(own), type=label.rstrip(digits)) for label, own in entities.items())
        yield replace(document, chains=tuple(chains))
    for line in (WRITTEN / "nouns.txt").read_text(encoding="utf-8").splitlines()[1:]:
        type, _, nouns = line.partition(": ")
        text = "\n\n".join(f"Consider the {noun}." for noun in nouns.split())
        mentions = (Mention(*found.span(), found[0]) for found in re.finditer(r"the \w+", text))
        yield Document(type, text, tuple(Chain((mention,), type=type) for mention in mentions))


@click.command(help=__doc__)
@click.option("--corpora", type=click.Path(exists=True, path_type=Path), default="corpora")
@click.option("--genre", "genres", multiple=True, required=True, help="A genre of GUM to learn from.")
@click.option("-o", "--output", type=click.Path(path_type=Path), default=MODEL_FILE)
def main(corpora: Path, genres: tuple[str, ...], output: Path) -> None:
    torch.set_num_threads(1)
    settings = load_config("default").settings
    documents = [*read_corpus(corpora / "gum/train", genres=genres).documents, *litbank(corpora)]
    documents += WRITTEN_REPEATS * list(written())
    examples = [example for document in documents for example in examples_of(document, settings)]
    vectors = read_document(Document("", "Text."), settings).vectors
    save_plain(train(examples) | {"vectors": fingerprint(vectors)}, output)


if __name__ == "__main__":
    main()
