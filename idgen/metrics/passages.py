"""Whether passages come to name the entities that they only point to."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from idgen.document import Chunk, Document, Mention, Rewrite
from idgen.metrics.counts import Counts
from idgen.metrics.descriptions import is_short_description
from idgen.metrics.matching import scored_chains
from idgen.metrics.words import THIRD_PERSON, head_of, kind_of

POINTING = "pointing"  # third-person pronouns and descriptions together
REWRITE_KINDS = ("pronoun", "description", "short name", "speaker")
_WITHIN_SENTENCE = re.compile(r"(?<=[\w,] )\w+")
_WORD = re.compile(r"\w+")


class NamedEntity(NamedTuple):
    mentions: Sequence[Mention]
    names: Sequence[Mention]
    words: frozenset[str]  # the heads of its names, any of which names it


class Verdict(NamedTuple):
    rewrite: Rewrite
    kind: str
    is_right: bool


def named_entities(key: Document) -> Iterator[NamedEntity]:
    """A capital that only ever opens a sentence, as in "Hundreds", does not make a name."""
    proper = set(_WITHIN_SENTENCE.findall(key.text))
    for mentions in scored_chains(key, singletons=True):
        names = [mention for mention in mentions if kind_of(mention) == "name"]
        if any(word in proper for name in names for word in _WORD.findall(key.text[slice(*head_of(name))])):
            heads = {key.text[slice(*head_of(name))] for name in names}
            yield NamedEntity(mentions, names, frozenset(_words(" ".join(heads))))


def only_pointed_to(key: Document, chunk: Chunk, entity: NamedEntity) -> Mention | None:
    """Its first third-person pronoun or short description in a chunk that, as written, lacks its name."""
    if entity.words & _words(key.text[chunk.start : chunk.end]):
        return None
    inside = (mention for mention in entity.mentions if chunk.start <= mention.start < chunk.end)
    return next((m for m in inside if m.text.lower() in THIRD_PERSON or is_short_description(m)), None)


def judge_names(key: Document, chunks: Sequence[Chunk]) -> Iterator[Verdict]:
    """On each rewrite that puts a name at a marked mention.

    It is right if its words stand in that mention's chain, or it adds a word that names the chain.
    """
    chains = scored_chains(key, singletons=True)
    headed = sorted(((m, chain) for chain in chains for m in chain), key=lambda pair: -len(pair[0].text))
    words = {entity.mentions[0]: entity.words for entity in named_entities(key)}
    for rewrite in (rewrite for chunk in chunks for rewrite in chunk.rewrites):
        source = Mention(*rewrite.source, key.text[slice(*rewrite.source)])
        at_place = [(m, chain) for m, chain in headed if rewrite.start < head_of(m)[1] <= rewrite.end]
        if at_place and kind_of(source) == "name":
            mention, chain = min(at_place, key=lambda pair: abs(pair[0].start - rewrite.start))
            added = _words(source.text) - _words(key.text[rewrite.start : rewrite.end])
            is_in_chain = any(_is_named_by(m, source) for m in chain)
            yield Verdict(rewrite, _kind(mention), is_in_chain or bool(added & words.get(chain[0], set())))


def count_passages(key: Document, chunks: Sequence[Chunk]) -> Counts:
    """Recall is over the entities that a chunk only points to, and precision over the names put in."""
    tallies = {kind: np.zeros(4) for kind in (POINTING, *REWRITE_KINDS)}
    for entity in named_entities(key):
        for chunk in chunks:
            if mention := only_pointed_to(key, chunk, entity):
                for row in (POINTING, _kind(mention)):
                    tallies[row] += (bool(entity.words & _words(chunk.text)), 1, 0, 0)
    for _, kind, is_right in judge_names(key, chunks):
        for row in (kind, POINTING) if kind in REWRITE_KINDS[:2] else (kind,):
            tallies[row] += (0, 0, is_right, 1)
    return Counts.of(tallies)


def _is_named_by(mention: Mention, name: Mention) -> bool:
    """The name holds its head, or follows it as in "the patriot Thomas Paine", which treebanks head early."""
    head_end = head_of(mention)[1]
    if name.start < head_end <= name.end:
        return True
    between = mention.text[head_end - mention.start : name.start - mention.start]
    is_after = head_end <= name.start and name.end <= mention.end
    return is_after and all(word[0].isupper() for word in between.split())


def _kind(mention: Mention) -> str:
    if kind_of(mention) == "pronoun":
        return "pronoun" if mention.text.lower() in THIRD_PERSON else "speaker"
    return "short name" if kind_of(mention) == "name" else "description"


def _words(text: str) -> set[str]:
    """Those with a capital, since only they can be part of a name."""
    return {word.casefold() for word in _WORD.findall(text) if word[0].isupper() and len(word) > 1}
