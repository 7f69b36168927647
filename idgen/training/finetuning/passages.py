"""Labelled words as an encoder is trained on them, with what each corpus leaves unmarked masked."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from idgen.document import Mention
from idgen.english.wordlists import DEMONSTRATIVES, PRONOUNS
from idgen.mentions.detector import encoder_tokens
from idgen.mentions.encoding import leads_of
from idgen.mentions.heads import head_of
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.parsing.parse import Parse
from idgen.training.examples import BASE_PHRASES, JUDGED_PAIRS, SCHEMES, Example

WORD = np.dtype(
    [(name, object) for name in ("text", "lead", "tag", "entity")] + [("space", bool), ("sentence", np.int32)]
)
CANDIDATE = np.dtype(
    [(name, np.int32) for name in ("token", "chain", "before", "after")]  # the last two: its span's reach
    + [(name, bool) for name in ("asked", "eligible", "refers_back")]
)
_LENGTHS = (300, 600)  # in words: about one window, or two


@dataclass(frozen=True, eq=False)
class Passage:
    """A candidate is `asked` if its antecedents are known, and `eligible` if it is known as an antecedent."""

    words: np.ndarray  # of WORD
    candidates: np.ndarray  # of CANDIDATE, by token
    scheme: int  # indexes SCHEMES

    def __len__(self) -> int:
        return len(self.words)

    def take(self, tokens: np.ndarray) -> "Passage":
        candidates = self.candidates[np.isin(self.candidates["token"], tokens)]
        candidates["token"] = np.searchsorted(tokens, candidates["token"])
        return Passage(self.words[tokens], candidates, self.scheme)

    def cuts(self, random: np.random.Generator) -> Iterator[np.ndarray]:
        """The tokens of passages that end with a sentence, unless one is very long."""
        ends, start = np.flatnonzero(np.diff(self.words["sentence"], append=-1)) + 1, 0
        while start < len(self):
            limit = start + int(random.choice(_LENGTHS))
            fitting = ends[(ends > start) & (ends <= limit)]
            end = len(self) if len(self) < limit + 40 else fitting[-1] if len(fitting) else limit
            yield np.arange(start, end)
            start = end


def passage_of(example: Example) -> Passage:
    """The whole document."""
    parse, heads = example.reading.parse, example.reading.heads
    columns = (
        parse.words,
        leads_of(example.reading),
        parse.tags,
        parse.entities,
        parse.spaces,
        parse.sentences,
    )
    words = np.array(list(zip(*columns, strict=True)), WORD)
    candidates = np.zeros(len(heads.tokens), CANDIDATE)
    candidates["token"], candidates["chain"] = encoder_tokens(parse, heads), -1
    (_mark_judged if example.scheme == JUDGED_PAIRS else _mark_chains)(example, candidates)
    order = np.unique(candidates["token"], return_index=True)[1]
    return Passage(words, candidates[order], SCHEMES.index(example.scheme))


def _mark_chains(example: Example, candidates: np.ndarray) -> None:
    parse, is_main = example.reading.parse, example.scheme == MAIN_SCHEME
    candidates["asked"], candidates["eligible"] = is_main, example.scheme != BASE_PHRASES
    for row, key in enumerate(example.reading.heads.keys()):
        if gold := example.gold.get(key):
            token, asked = candidates["token"][row], is_main or _is_anaphoric(parse, key[0], gold.first)
            reach = (token - gold.first, gold.last - token)
            candidates[row] = (token, gold.chain, *reach, asked, True, gold.refers_back)


def _is_anaphoric(parse: Parse, head: int, first: int) -> bool:
    """Schemes differ most on the rest: predicates, generics and indefinites."""
    if parse.deps[head] in ("attr", "appos"):
        return False
    is_definite = parse.lower[first] in {"the", *DEMONSTRATIVES} or parse.child(head, "poss") is not None
    return is_definite or parse.lower[head] in PRONOUNS or parse.tags[head].startswith("NNP")


def _mark_judged(example: Example, candidates: np.ndarray) -> None:
    """The pronoun against names alone: another pronoun or noun may be the same person."""
    parse, tokens = example.reading.parse, candidates["token"]
    judged = {j.corefer: (j, parse.tokens_at(j.name)) for j in example.document.judgements}
    right, extent = judged.get(True, (None, None))
    head = right and head_of(parse, Mention(*right.name, ""))
    pronoun = right and parse.tokens_at(right.pronoun)
    if not (head and extent and pronoun):
        return
    lower, (first, last) = np.array(parse.lower)[tokens], judged.get(False, (None, None))[1] or (0, -1)
    is_wrong = (first <= tokens) & (tokens <= last)
    is_shared = parse.lower[head[0]] in parse.lower[first : last + 1]
    is_right = tokens == head[0] if is_shared else lower == parse.lower[head[0]]
    is_name = np.char.startswith(np.array(parse.tags)[tokens], "NNP")
    is_other = is_name & ~np.isin(lower, parse.lower[extent[0] : extent[1] + 1])
    candidates["eligible"] = is_right | is_wrong | is_other
    candidates["asked"] = candidates["refers_back"] = tokens == pronoun[0]
    candidates["chain"][is_right | candidates["asked"]] = 0
