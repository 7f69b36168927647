"""Where a head's mention may begin and end, with the facts that decide it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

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
_DEP_CODES = {dep: code for code, dep in enumerate(_DEPS)}
_NEVER_LAST = frozenset(("CC", "TO", ",", "HYPH", "MD", "``", "-LRB-", ":"))
_NEVER_FIRST = frozenset(("CC", "TO", ",", "HYPH", "MD", "''", "-RRB-", ":", ".", "POS", "VBD", "VBZ", "VBP"))
_BLOCK = 2000  # heads whose options are made at once, which bounds memory
_REACH, _OPTIONS_PAST_SUBTREE = 70, 3
CODE_SIZES = (4, 9, 6, len(_DEPS), len(_DEPS), 2, 4, 3, 3, 4, 3, len(_DEPS), 4)


class EdgeOptions(NamedTuple):
    """Two choices for each head: of its first token, then of its last."""

    sizes: np.ndarray  # how many options each choice has
    tokens: np.ndarray
    codes: np.ndarray  # the facts about each option

    def split(self, head_counts: Iterable[int]) -> list["EdgeOptions"]:
        """For runs of so many heads."""
        starts = [0, *self.sizes.cumsum().tolist()]
        return [
            EdgeOptions(
                self.sizes[a:b], self.tokens[starts[a] : starts[b]], self.codes[starts[a] : starts[b]]
            )
            for a, b in pairwise(accumulate((2 * count for count in head_counts), initial=0))
        ]


def edge_options(parses: Sequence[Parse], heads: Sequence[Heads]) -> list[EdgeOptions]:
    """For each parse's heads. Many short parses together take hardly longer than one."""
    boundaries, counts = _Boundaries(parses), [len(own.tokens) for own in heads]
    shifts = boundaries.starts.repeat(counts)
    every = Heads(
        np.concatenate([own.tokens for own in heads]) + shifts,
        np.concatenate([own.coordinated for own in heads]),
    )
    blocks = [
        boundaries.options(every.take(slice(i, i + _BLOCK))) for i in range(0, sum(counts) or 1, _BLOCK)
    ]
    sizes, tokens, codes = map(np.concatenate, zip(*blocks, strict=True))
    return EdgeOptions(sizes, tokens - shifts.repeat(2).repeat(sizes), codes).split(counts)


class _Boundaries:
    """Parses as arrays, end to end, from which the choices for any heads can be made."""

    def __init__(self, parses: Sequence[Parse]) -> None:
        lengths = np.array([len(parse) for parse in parses])
        self.starts = lengths.cumsum() - lengths
        shifts = self.starts.repeat(lengths)
        self.text_edges = (shifts, shifts + lengths.repeat(lengths) - 1)

        def joined(column: str) -> list:
            return list(chain.from_iterable(getattr(parse, column) for parse in parses))

        self.heads, self.sentences, self.entities, *self.edges = (
            np.array(joined(column), np.int64) + shifts
            for column in ("heads", "sentences", "entity_starts", "subtree_firsts", "subtree_lasts")
        )
        self.depths, own = np.array(joined("depths"), np.int64), np.arange(len(shifts))
        self.deps = np.array([_DEP_CODES.get(dep, 0) for dep in joined("deps")], np.int64)
        tag_codes: dict[str, int] = {}
        tags = np.array([tag_codes.setdefault(tag, len(tag_codes)) for tag in joined("tags")], np.int64)

        def tagged(*wanted: str) -> np.ndarray:
            return np.array([tag in wanted for tag in tag_codes], bool)[tags]

        def counted(marked: np.ndarray | list[bool]) -> np.ndarray:
            return np.concatenate([[0], marked]).cumsum(dtype=np.int32)

        self.words = counted(self.deps != _DEP_CODES["punct"])
        self.commas, self.conjunctions = counted(tagged(",", ":")), counted(tagged("CC"))
        self.verbs = counted(tagged("VB", "VBD", "VBP", "VBZ", "MD"))
        self.brackets = counted(tagged("-LRB-")) - counted(tagged("-RRB-"))
        self.quotes = counted([word == '"' for word in joined("words")])
        closes = (self.heads <= own) | tagged("NNP", "NNPS", "NNS", "POS", "CD", "''", "-RRB-")
        closes &= ~(tagged("IN") & (self.edges[1] > own)) & ~tagged(".", *_NEVER_LAST)
        self.possible = (np.flatnonzero(~tagged(*_NEVER_FIRST)), np.flatnonzero(closes))
        conjuncts = np.flatnonzero((self.deps == _DEP_CODES["conj"]) & (self.heads != own))
        self.seconds = np.full(len(own), len(own))  # each word's first conjunct, if that follows it
        np.minimum.at(self.seconds, self.heads[conjuncts], conjuncts)
        self.seconds[self.seconds < own] = len(own)

    def options(self, heads: Heads) -> EdgeOptions:
        sizes, tokens, codes = zip(self._side(heads, 0), self._side(heads, 1), strict=True)
        rows = np.arange(len(heads.tokens))
        order = np.concatenate([rows.repeat(own) for own in sizes]).argsort(kind="stable")
        return EdgeOptions(np.ravel(sizes, "F"), np.concatenate(tokens)[order], np.concatenate(codes)[order])

    def _side(self, heads: Heads, side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """How many tokens may be each head's first (side 0) or last (1), those tokens, and their facts."""
        tokens, possible = heads.tokens, self.possible[side]
        if side:
            limit = np.minimum(
                np.searchsorted(self.sentences, self.sentences[tokens], "right") - 1, tokens + _REACH
            )
            seconds = self.seconds[tokens]
            limit = np.where(heads.coordinated, limit, np.minimum(limit, seconds - 1))
            low = np.searchsorted(possible, np.where(heads.coordinated, seconds, tokens + 1))
            high = np.searchsorted(possible, self.edges[1][tokens], "right") + _OPTIONS_PAST_SUBTREE
            high = np.minimum(high, np.searchsorted(possible, limit, "right"))
        else:
            limit = np.maximum(np.searchsorted(self.sentences, self.sentences[tokens]), tokens - _REACH // 3)
            low = np.searchsorted(possible, self.edges[0][tokens]) - _OPTIONS_PAST_SUBTREE + 1
            low, high = np.maximum(low, np.searchsorted(possible, limit)), np.searchsorted(possible, tokens)
        sizes = np.maximum(high - low, 0) + 1
        options = np.append(possible, 0).take(ranges(low - 1, sizes), mode="clip")
        options[np.cumsum(sizes) - sizes] = tokens
        codes = self._codes(np.repeat(tokens, sizes), options, np.repeat(heads.coordinated, sizes), side)
        return sizes, options, codes

    def _codes(self, head: np.ndarray, edge: np.ndarray, coordinated: np.ndarray, side: int) -> np.ndarray:
        low, high = np.minimum(head, edge), np.maximum(head, edge)
        step, own_edge = (1 if side else -1), self.edges[side][head]
        beyond = np.where(edge == self.text_edges[side][edge], edge, edge + step)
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
        return np.array(columns, np.uint8).T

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
