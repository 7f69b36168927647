"""What an entity's mentions show of its type: named facts, and word vectors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from idgen.english import lexicon
from idgen.mentions.phrases import KINDS, Phrase
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

VECTOR_SLOTS = _HEAD, _MODIFIER, _GOVERNOR, _TOPIC = range(4)
_SAMPLE = 8  # mentions of each kind; more say nothing new, and a novel's people have thousands
_CONTENT_TAGS = frozenset(("NN", "NNS", "VB", "VBD", "VBG", "VBN", "JJ"))
_TOPIC_WINDOW = np.arange(-8, 5)  # content words around a mention
_RELATIVES = frozenset(("who", "whom", "which", "where", "when"))


class Evidence(NamedTuple):
    facts: list[dict[str, float]]  # for each entity, the share of its mentions of a kind that show the fact
    vectors: np.ndarray  # [entity, slot, dimension]: mean unit vectors


def evidence_of(table: MentionTable, groups: Sequence[Sequence[int]]) -> Evidence:
    parse = table.parse
    facts: list[dict[str, float]] = []
    words: list[tuple[int, int]] = []  # the slot's row, and a token
    for number, group in enumerate(groups):
        shares: dict[str, float] = defaultdict(float)
        kinds = {kind: sample for kind in KINDS if (sample := _sample(table, group, kind))}
        shares["kinds " + " ".join(kinds)] = 1
        for sample in kinds.values():
            share = 1 / len(sample)
            for phrase in sample:
                for fact in _facts(parse, phrase):
                    shares[fact] += share
                words += [(number * len(VECTOR_SLOTS) + slot, token) for slot, token in _words(parse, phrase)]
        facts.append(shares)
    placed = np.vstack([np.array(words, int).reshape(-1, 2), _topics(table, groups)])
    means = _mean_vectors(table, placed, len(groups) * len(VECTOR_SLOTS))
    return Evidence(facts, means.reshape(len(groups), len(VECTOR_SLOTS), means.shape[1]))


def _sample(table: MentionTable, group: Sequence[int], kind: str) -> list[Phrase]:
    own = [phrase for mention in group if (phrase := table.phrases[mention]).kind == kind]
    return own[:: -(-len(own) // _SAMPLE) or 1]


def _facts(parse: Parse, phrase: Phrase) -> Iterator[str]:
    kind, head = phrase.kind, phrase.head
    governor = parse.heads[head]
    yield f"{kind} {phrase.form} {phrase.number}"
    yield f"{kind} {phrase.role}"
    yield f"{phrase.role} of {parse.lower[phrase.predicate][:6]}"
    if parse.deps[head] == "pobj":
        yield f"{kind} after {parse.lower[governor]}"
    if kind == "pronoun":
        yield f"pronoun {parse.lower[head]}"
        return
    yield f"{kind} label {parse.entities[head]}"
    yield f"{kind} class {phrase.semantic_class}"
    yield f"{kind} tag {parse.tags[head]}"
    yield f"{kind} ending {phrase.lemma[-3:]}"
    yield f"head {phrase.lemma}"
    yield from _meanings(phrase.noun, kind)
    if phrase.modifiers:
        yield f"modifier {phrase.modifiers[-1]}"
    for child in parse.children[head]:
        if parse.deps[child] in ("det", "prep"):
            yield f"{kind} with {parse.lower[child]}"
        elif parse.deps[child] == "relcl" and parse.lower[parse.subtree_firsts[child]] in _RELATIVES:
            yield f"relative {parse.lower[parse.subtree_firsts[child]]}"
    if phrase.description:
        yield f"head {phrase.description}"
        yield from _meanings(lexicon.noun(phrase.description), "nominal")
    if name := phrase.name:
        written = parse.words[name.last]
        given = lexicon.given_name(parse.lower[name.first])
        yield f"name known as {name.label} {min(len(name.words), 3)}"
        yield f"name titled {bool(name.title)} {name.gender}"
        yield f"name given {given and len(str(given.count))}"
        yield f"name shape {written.isupper()} {written[1:].islower()} {written.isalpha()}"
        yield f"name listed {(listed := lexicon.proper_name(phrase.core)) and listed.category}"
        yield from (f"name word {word}" for word in name.words[:4])


@lru_cache(maxsize=2**13)
def _meanings(noun: lexicon.Noun | None, kind: str) -> tuple[str, ...]:
    if noun is None:
        return (f"{kind} unlisted",)
    return (
        f"{kind} supersense {noun.supersense}",
        f"{kind} category {noun.category}",
        f"{kind} person {round(4 * noun.person_share)}",
        *(f"sense {sense}" for sense in sorted(noun.senses | noun.hypernyms)),
    )


def _words(parse: Parse, phrase: Phrase) -> Iterator[tuple[int, int]]:
    yield _GOVERNOR, phrase.predicate
    if phrase.kind == "pronoun":
        return
    yield _HEAD, phrase.head
    if phrase.focus != phrase.head:
        yield _HEAD, phrase.focus
    for child in parse.children[phrase.head]:
        if parse.deps[child] in ("compound", "amod", "nmod", "appos"):
            yield _MODIFIER, child
        elif parse.lower[child] == "of" and (complement := parse.child(child, "pobj")) is not None:
            yield _MODIFIER, complement


def _content_words(table: MentionTable) -> np.ndarray:
    return np.flatnonzero([tag in _CONTENT_TAGS for tag in table.parse.tags])


def _topics(table: MentionTable, groups: Sequence[Sequence[int]]) -> np.ndarray:
    """The words around its first, middle and last mention, which tell a cook's "it" from a judge's."""
    content = table[_content_words]
    mentions = np.array([(group[0], group[len(group) // 2], group[-1]) for group in groups])
    places = content.searchsorted(table.heads[mentions])[..., None] + _TOPIC_WINDOW
    inside = (places >= 0) & (places < len(content))
    return np.column_stack([inside.nonzero()[0] * len(VECTOR_SLOTS) + _TOPIC, content[places[inside]]])


def _mean_vectors(table: MentionTable, words: np.ndarray, count: int) -> np.ndarray:
    """A word without a vector counts as zeros."""
    slots, rows = words[:, 0], table.parse.vector_rows[words[:, 1]]
    known = np.flatnonzero(rows >= 0)
    vectors = table.reading.vectors[rows[known]]
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + 1e-6
    sizes = np.bincount(slots, minlength=count)
    # A short text's few words would otherwise weigh far more than any did in training.
    sizes[_TOPIC :: len(VECTOR_SLOTS)] = 3 * len(_TOPIC_WINDOW)
    shares = np.zeros((count, len(known)), np.float32)
    shares[slots[known], np.arange(len(known))] = 1 / (sizes[slots[known]] * lengths)
    return shares @ vectors
