"""Where a head's mention may begin and end, with the facts that decide it."""

import numpy as np

from idgen.english.syntax import conjunct
from idgen.learning.choices import ranges
from idgen.mentions.heads import Heads
from idgen.parsing.parse import Parse

_DEPS = (
    *(
        "other",
        "outside",
        "head",
        "acl",
        "advcl",
        "advmod",
        "amod",
        "appos",
        "case",
        "cc",
        "ccomp",
        "compound",
    ),
    *("conj", "det", "nmod", "npadvmod", "nummod", "poss", "predet", "prep", "punct", "relcl"),
)
_NEVER_LAST = frozenset(("CC", "TO", ",", "HYPH", "MD", "``", "-LRB-", ":"))
_NEVER_FIRST = frozenset(("CC", "TO", ",", "HYPH", "MD", "''", "-RRB-", ":", ".", "POS", "VBD", "VBZ", "VBP"))
_REACH, _OPTIONS_PAST_SUBTREE = 70, 3
CODE_SIZES = (4, 9, 6, len(_DEPS), len(_DEPS), 2, 4, 3, 3, 4, 3, len(_DEPS), 4)


class Boundaries:
    """The parse as arrays, from which the choices for any heads can be made."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.heads, self.depths = np.array(parse.heads), np.array(parse.depths)
        self.sentences, self.entities = np.array(parse.sentences), np.array(parse.entity_starts)
        codes = {dep: code for code, dep in enumerate(_DEPS)}
        self.deps = np.array([codes.get(dep, 0) for dep in parse.deps])
        self.edges = (np.array(parse.subtree_firsts), np.array(parse.subtree_lasts))
        tags, own = np.array(parse.tags), np.arange(len(parse))

        def counted(*wanted: str) -> np.ndarray:
            return np.r_[0, np.cumsum(np.isin(tags, wanted))]

        self.words = np.r_[0, np.cumsum(self.deps != codes["punct"])]
        self.commas, self.conjunctions = counted(",", ":"), counted("CC")
        self.verbs = counted("VB", "VBD", "VBP", "VBZ", "MD")
        self.brackets = counted("-LRB-") - counted("-RRB-")
        self.quotes = np.r_[0, np.cumsum([word == '"' for word in parse.words])]
        closes = (self.heads <= own) | np.isin(tags, ("NNP", "NNPS", "NNS", "POS", "CD", "''", "-RRB-"))
        closes &= ~((tags == "IN") & (self.edges[1] > own)) & (tags != ".")
        self.possible = (
            np.flatnonzero(~np.isin(tags, list(_NEVER_FIRST))),
            np.flatnonzero(closes & ~np.isin(tags, list(_NEVER_LAST))),
        )

    def options(self, heads: Heads, side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """How many tokens may be each head's first (side 0) or last (1), those tokens, and their facts."""
        tokens, possible = heads.tokens, self.possible[side]
        if side:
            limit = np.minimum(
                np.searchsorted(self.sentences, self.sentences[tokens], "right") - 1, tokens + _REACH
            )
            seconds = np.array(
                [conjunct(self.parse, t) or len(self.parse) for t in tokens.tolist()], np.int64
            )
            limit = np.where(heads.coordinated, limit, np.minimum(limit, seconds - 1))
            low = np.searchsorted(possible, np.where(heads.coordinated, seconds, tokens + 1))
            high = np.searchsorted(possible, self.edges[1][tokens], "right") + _OPTIONS_PAST_SUBTREE
            high = np.minimum(high, np.searchsorted(possible, limit, "right"))
        else:
            limit = np.maximum(np.searchsorted(self.sentences, self.sentences[tokens]), tokens - _REACH // 3)
            low = np.searchsorted(possible, self.edges[0][tokens]) - _OPTIONS_PAST_SUBTREE + 1
            low, high = np.maximum(low, np.searchsorted(possible, limit)), np.searchsorted(possible, tokens)
        sizes = np.maximum(high - low, 0) + 1
        options = np.r_[possible, 0][np.clip(ranges(low - 1, sizes), 0, len(possible))]
        options[np.cumsum(sizes) - sizes] = tokens
        codes = self._codes(np.repeat(tokens, sizes), options, np.repeat(heads.coordinated, sizes), side)
        return sizes, options, codes

    def _codes(self, head: np.ndarray, edge: np.ndarray, coordinated: np.ndarray, side: int) -> np.ndarray:
        low, high = np.minimum(head, edge), np.maximum(head, edge)
        step, own_edge = (1 if side else -1), self.edges[side][head]
        beyond = np.clip(edge + step, 0, len(self.heads) - 1)
        branch, branch_dep = self._branch(head, edge)
        next_branch, next_dep = self._branch(head, beyond)
        words_left = self.words[own_edge + side] - self.words[edge + side]
        continues_entity = (self.entities[beyond] == self.entities[edge]) & (beyond != edge)

        def between(counts: np.ndarray) -> np.ndarray:
            return counts[high + 1] - counts[low]

        columns = [
            side * 2 + coordinated,
            np.searchsorted([0, 1, 2, 3, 5, 8, 13, 22], high - low),
            np.where(words_left == 0, 3 + (own_edge == edge), np.where(words_left * step > 0, 1, 5)),
            branch_dep,
            next_dep,
            next_branch == branch,
            (self.entities[edge] == self.entities[head]) * 2 + continues_entity,
            np.minimum(between(self.commas), 2),
            np.minimum(between(self.conjunctions), 2),
            (between(self.brackets) != 0) * 2 + between(self.quotes) % 2,
            np.minimum(between(self.verbs), 2),
            self.deps[self._top_of_phrase(beyond, edge)],
            (self.sentences[beyond] != self.sentences[edge]) * 2 + (self.edges[side][branch] == edge),
        ]
        return np.stack(columns, axis=1).astype(np.uint8)

    def _branch(self, head: np.ndarray, token: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The head's dependent that holds each token, and its relation."""
        branch, climbing = token.copy(), np.arange(len(token))
        while len(climbing := climbing[self.depths[branch[climbing]] > self.depths[head[climbing]] + 1]):
            branch[climbing] = self.heads[branch[climbing]]
        deps = np.where(self.heads[branch] == head, self.deps[branch], _DEPS.index("outside"))
        return branch, np.where(token == head, _DEPS.index("head"), deps)

    def _top_of_phrase(self, token: np.ndarray, excluded: np.ndarray) -> np.ndarray:
        """The highest word above each token whose phrase leaves the neighbouring token out."""
        top = token.copy()
        for _ in range(4):
            parent = self.heads[top]
            holds = (self.edges[0][parent] <= excluded) & (excluded <= self.edges[1][parent])
            top = np.where(holds, top, parent)
        return top
