"""The tokens that may head a mention, and the facts about each that need no span."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

import numpy as np

from idgen.document import Mention
from idgen.english import lexicon
from idgen.english.syntax import ARGUMENTS, conjunct, determiner, expletive, lemma
from idgen.english.wordlists import (
    FUNCTION_WORDS,
    PLACE_ADVERBS,
    PRONOUNS,
    RELATIVES,
)
from idgen.mentions.parties import party_heads
from idgen.parsing.parse import Parse

RECENCIES = ("never", "same sentence", "1 sentence", "2-4 sentences", "5-15 sentences", "far")


@dataclass(frozen=True)
class Heads:
    """A word with conjuncts is here twice: alone, and as the head of the whole coordination."""

    tokens: np.ndarray
    coordinated: np.ndarray

    def take(self, rows: np.ndarray | slice) -> "Heads":
        return Heads(self.tokens[rows], self.coordinated[rows])

    def keys(self) -> list[tuple[int, bool]]:
        return list(zip(self.tokens.tolist(), self.coordinated.tolist(), strict=True))


def find_heads(parse: Parse) -> Heads:
    tokens, coordinated, parties = [], [], party_heads(parse)
    in_parties = {token for party in parse.parties for token in range(party.first, party.last + 1)}
    for token in range(len(parse)):
        if token in parties:
            tokens.append(token)
            coordinated.append(False)
        elif token not in in_parties and _may_head(parse, token) and _is_prose(parse, token):
            tokens.append(token)
            coordinated.append(False)
            if parse.deps[token] not in ("conj", "compound") and conjunct(parse, token) is not None:
                tokens.append(token)
                coordinated.append(True)
    return Heads(np.array(tokens, np.int64), np.array(coordinated, bool))


def _is_prose(parse: Parse, token: int) -> bool:
    if token in parse.unread or parse.block_kinds[token] in ("label", "header"):
        return False
    if parse.block_kinds[token] == "signature" and parse.lower[token] == "yours":
        return False
    return not _is_either_gender(parse, token)


def _is_either_gender(parse: Parse, token: int) -> bool:
    """In "his/her" or "he or she", neither half stands for anybody."""
    word = parse.lower[token]
    if word not in PRONOUNS:
        return "/" in word and word.rpartition("/")[2] in PRONOUNS
    for first in (token, token - 2):
        match parse.lower[first : first + 3]:
            case [left, "or" | "/", right] if left in PRONOUNS and right in PRONOUNS:
                if {PRONOUNS[left].family, PRONOUNS[right].family} == {"he", "she"}:
                    return True
    return False


def _starts_sentence(parse: Parse, token: int) -> bool:
    before = parse.neighbours[0][token]
    return before < 0 or parse.sentences[before] != parse.sentences[token]


def _may_head(parse: Parse, token: int) -> bool:
    tag, dep, word = parse.tags[token], parse.deps[token], parse.lower[token]
    if dep == "compound" and parse.lower[parse.heads[token]] in ("jr.", "sr.", "jr", "sr"):
        return False  # "Walter Pike" is no second mention inside "Walter Pike Jr."
    if tag.startswith(("NN", "PRP")):
        return word[0].isalnum() or word in PRONOUNS or word == "%"
    if tag in ("WP", "WP$", "WDT"):
        return word in RELATIVES or word == "that"
    if tag in ("CD", "DT"):
        if len(word) == 4 and parse.entities[token] == "DATE":
            return True
        return dep not in ("det", "predet", "nummod", "compound", "quantmod")
    starts_sentence = _starts_sentence(parse, token)
    if (
        word != parse.words[token]
        and word not in FUNCTION_WORDS
        and (parse.entities[token] or not starts_sentence)
    ):
        return word[0].isalpha()
    if (
        starts_sentence
        and word != parse.words[token]
        and word not in FUNCTION_WORDS
        and lexicon.given_name(word)
    ):
        return True
    if word in PLACE_ADVERBS:
        return dep != "expl"
    return dep in ARGUMENTS and word[0].isalpha()


def head_of(parse: Parse, mention: Mention) -> tuple[int, bool] | None:
    """The token that heads a given mention, and whether the mention takes in its conjuncts."""
    extent = parse.tokens_at(mention.span)
    if extent is None:
        return None
    first, last = (parse.tokens_at(mention.head) if mention.head else None) or extent
    roots = [t for t in range(first, last + 1) if not first <= parse.heads[t] <= last or parse.heads[t] == t]
    nouns = [t for t in roots if _may_head(parse, t)]
    if not nouns and last > first:  # the parser has made the phrase a clause
        nouns = [t for t in range(first, last + 1) if parse.heads[t] in roots and _may_head(parse, t)]
    head = nouns[0] if nouns else roots[0]
    while head + 1 in nouns and parse.tags[head] not in ("PRP", "POS"):
        head += 1
    second = conjunct(parse, head)
    return head, second is not None and second <= extent[1] and parse.deps[head] not in ("conj", "compound")


def standing_for(parse: Parse, head: int, last: int, coordinated: bool) -> int:
    """A mention's one word. A coordination shares its head with its first member, so "and" stands for it."""
    return next((t for t in range(last, head, -1) if parse.tags[t] == "CC"), head) if coordinated else head


def recurrences(parse: Parse, tokens: list[int], keys: list[str]) -> tuple[list[str], list[str], list[int]]:
    """For each key: how recently it came before, how soon it comes again, and how often it has come."""
    before, after, counts = ["never"] * len(keys), ["never"] * len(keys), []
    latest: dict[str, list[int]] = {}
    seen: Counter[str] = Counter()
    for row, (token, key) in enumerate(zip(tokens, keys, strict=True)):
        previous = latest.get(key, [])
        if previous and tokens[previous[0]] == token:
            before[row] = before[previous[0]]
            previous.append(row)
        else:
            for earlier in previous:
                gap = parse.sentences[token] - parse.sentences[tokens[earlier]]
                before[row] = after[earlier] = RECENCIES[1 + bisect_left((0, 1, 4, 15), gap)]
            latest[key] = [row]
            seen[key] += 1
        counts.append(bisect_left((1, 2, 4, 9), seen[key]))
    return before, after, counts


def word_columns(parse: Parse, tokens: list[int]) -> dict[str, list]:
    """Facts about words and their neighbours."""
    lower, tags = [*parse.lower, "<edge>"], [*parse.tags, "<edge>"]
    before, after = parse.neighbours
    return {
        "word": [lower[t] for t in tokens],
        "tag": [tags[t] for t in tokens],
        "dep": [parse.deps[t] for t in tokens],
        "entity": [parse.entities[t] for t in tokens],
        "previous word": [lower[before[t]] for t in tokens],
        "previous tag": [tags[before[t]] for t in tokens],
        "next word": [lower[after[t]] for t in tokens],
        "next tag": [tags[after[t]] for t in tokens],
        "governor": [lower[parse.heads[t]] for t in tokens],
    }


def head_columns(parse: Parse, heads: Heads) -> dict[str, list]:
    """What the detector knows when it asks whether a head is a mention."""
    tokens = heads.tokens.tolist()
    lemmas = [lemma(parse, t) for t in tokens]
    nouns = [lexicon.noun(word) for word in lemmas]
    before, after, counts = recurrences(parse, tokens, lemmas)
    phrases = [f"{parse.lower[t - 1]} {word}" for t, word in zip(tokens, lemmas, strict=True)]
    pair_before, pair_after, _ = recurrences(parse, tokens, phrases)
    starts, previous = [*parse.entity_starts, -1], parse.neighbours[0]
    return word_columns(parse, tokens) | {
        "coordinated": heads.coordinated.tolist(),
        "determiner": [determiner(parse, t) for t in tokens],
        "governor tag": [parse.tags[parse.heads[t]] + parse.deps[parse.heads[t]] for t in tokens],
        "place in entity": [(starts[t] < t, starts[t + 1] == starts[t]) for t in tokens],
        "governor in entity": [starts[parse.heads[t]] == starts[t] for t in tokens],
        "capital": [
            (parse.words[t][0].isupper(), parse.sentences[t] != parse.sentences[previous[t]]) for t in tokens
        ],
        "left dependents": [_dependents(parse, t, -1) for t in tokens],
        "right dependents": [_dependents(parse, t, 1) for t in tokens],
        "supersense": [noun and noun.supersense for noun in nouns],
        "category": [noun and noun.category for noun in nouns],
        "person": [noun and round(noun.person_share * 3) for noun in nouns],
        "given name": [lexicon.given_name(word) is not None for word in lemmas],
        "expletive": [expletive(parse, t) for t in tokens],
        "seen before": before,
        "seen after": after,
        "times seen": counts,
        "two words seen": [
            (b != "never", a != "never") for b, a in zip(pair_before, pair_after, strict=True)
        ],
        "next pronoun": _next_pronouns(parse, tokens),
        "position": [bisect_left((0, 1, 3, 8), parse.sentences[t]) for t in tokens],
        "short text": [len(parse) < 200] * len(tokens),
    }


def _dependents(parse: Parse, token: int, side: int) -> str:
    deps = {parse.deps[child] for child in parse.children[token] if (child - token) * side > 0}
    return " ".join(sorted(deps - {"punct"}))


def _next_pronouns(parse: Parse, tokens: list[int]) -> list[str]:
    """The third-person pronouns in the rest of this sentence and the next."""
    found, ahead = [], dict[str, int]()
    for token in reversed(tokens):
        found.append(" ".join(sorted(f for f, at in ahead.items() if at - parse.sentences[token] <= 1)))
        pronoun = PRONOUNS.get(parse.lower[token])
        if pronoun and pronoun.family in ("he", "she", "it", "they"):
            ahead["he" if pronoun.family == "she" else pronoun.family] = parse.sentences[token]
    return found[::-1]
