"""A parsed text as plain columns, so that it can be cached, joined from pieces and read quickly."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from idgen.document import Span


class NamedParty(NamedTuple):
    """The tokens of a label, header, greeting or signature that name the speaker or addressee `name`."""

    first: int
    last: int
    name: str


@dataclass(frozen=True, eq=False)
class Parse:
    """One entry a token in each column. Whitespace is never a token."""

    text: str
    words: list[str]  # whole, with straight quotes and composed accents
    starts: Sequence[int]
    ends: Sequence[int]
    tags: list[str]
    deps: list[str]
    heads: list[int]  # a root is its own head
    entities: list[str]  # named-entity label, or ""
    entity_starts: list[int]  # first token of that entity, or the token itself
    sentences: list[int]  # a label belongs to the sentence after it
    paragraphs: list[int]
    block_kinds: list[str]  # of layout.BLOCK_KINDS
    speakers: list[str | None]
    addressees: list[str | None]
    parties: list[NamedParty]  # not a column
    unread: frozenset[int]  # tokens of another tokenizer's that are no prose, or only part of a word
    vector_rows: np.ndarray  # rows of the pipeline's word vectors, or -1
    context: np.ndarray  # the pipeline's own token states

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def lower(self) -> list[str]:
        lowered = {word: word.lower() for word in set(self.words)}
        return [lowered[word] for word in self.words]

    @cached_property
    def spaces(self) -> list[bool]:
        """Whether anything stands between each token and the next."""
        return [end < start for end, start in zip(self.ends, [*self.starts[1:], 0], strict=False)]

    @cached_property
    def _numbers(self) -> list[int]:
        """0 to the length, then -1. The columns share these: an int is four times a list's entry."""
        held = (start if start == token else token for token, start in enumerate(self.entity_starts))
        return [*held, len(self), -1]

    @cached_property
    def neighbours(self) -> tuple[list[int], list[int]]:
        """The token before each and the token after it, past any label; -1 and the length at the ends."""
        numbers = self._numbers
        before, after = [-1, *numbers][: len(self)], numbers[1:-1]
        if "label" in self.block_kinds:
            said = [token for token, kind in zip(numbers, self.block_kinds, strict=False) if kind != "label"]
            for previous, token, following in zip([-1, *said], said, [*said[1:], len(self)], strict=False):
                before[token], after[token] = previous, following
        return before, after

    @cached_property
    def children(self) -> list[tuple[int, ...]]:
        found = defaultdict(list)
        for token, head in zip(self._numbers, self.heads, strict=False):
            if head != token:
                found[head].append(token)
        return [tuple(found.pop(token, ())) for token in range(len(self))]

    @cached_property
    def _tree(self) -> tuple[list[int], list[int], list[int]]:
        heads, children = self.heads, self.children
        depths, firsts, lasts = [0] * len(self), self._numbers[:-2], self._numbers[:-2]
        top_down = [token for token, head in enumerate(heads) if head == token]
        for token in top_down:
            top_down.extend(children[token])
            if heads[token] != token:
                depths[token] = depths[heads[token]] + 1
        for token in reversed(top_down):
            head = heads[token]
            if firsts[token] < firsts[head]:
                firsts[head] = firsts[token]
            if lasts[token] > lasts[head]:
                lasts[head] = lasts[token]
        return depths, firsts, lasts

    @property
    def depths(self) -> list[int]:
        return self._tree[0]

    @property
    def subtree_firsts(self) -> list[int]:
        return self._tree[1]

    @property
    def subtree_lasts(self) -> list[int]:
        return self._tree[2]

    def child(self, token: int, *deps: str) -> int | None:
        """The first dependent in one of these relations."""
        for child in self.children[token]:
            if self.deps[child] in deps:
                return child
        return None

    def characters(self, first: int, last: int) -> Span:
        return (self.starts[first], self.ends[last])

    def tokens_at(self, span: Span) -> tuple[int, int] | None:
        """The first and last token that a character span touches."""
        first, last = bisect_right(self.ends, span[0]), bisect_left(self.starts, span[1]) - 1
        return (first, last) if first <= last else None
