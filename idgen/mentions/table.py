"""A document's mentions as columns, computed once, from which features of pairs are combined."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter

import numpy as np

from idgen.english.quotes import Speech, read_speech
from idgen.mentions.detector import Found
from idgen.mentions.phrases import Phrase, describe
from idgen.mentions.reading import Reading

Column = Callable[["MentionTable"], np.ndarray]


class MentionTable:
    def __init__(self, reading: Reading, found: Sequence[Found]) -> None:
        self.reading, self.parse, self.vectors = reading, reading.parse, reading.vectors
        self.phrases = describe(reading.parse, found)
        extents = [(phrase.first, phrase.last, phrase.head) for phrase in self.phrases]
        self.firsts, self.lasts, self.heads = np.array(extents, np.int32).reshape(-1, 3).T
        self.sentences = self.at_heads(self.parse.sentences)
        self._columns: dict[Column, np.ndarray] = {}
        self._ids: dict[Hashable, int] = {"": -1, None: -1}

    def __len__(self) -> int:
        return len(self.phrases)

    def __getitem__(self, column: Column) -> np.ndarray:
        values = self._columns.get(column)
        if values is None:
            values = self._columns[column] = column(self)
        return values

    def forget_wide_columns(self) -> None:
        """They mostly serve the features of pairs, and are computed again if asked for."""
        self._columns = {column: values for column, values in self._columns.items() if values.ndim == 1}

    @cached_property
    def speech(self) -> Speech:
        return read_speech(self.parse)

    @cached_property
    def at_token(self) -> np.ndarray:
        """The shortest mention that each token heads, or -1; token -1 heads none."""
        mentions = np.full(len(self.parse) + 1, -1, np.int32)
        longest_first = (self.firsts - self.lasts).argsort(kind="stable")
        mentions[self.heads[longest_first]] = longest_first
        return mentions

    def at_heads(self, per_token: Sequence[int]) -> np.ndarray:
        return np.array([per_token[phrase.head] for phrase in self.phrases], np.int32)

    def ids(self, keys: Iterable[Hashable]) -> np.ndarray:
        """A number for each key, the same throughout the document; -1 for an empty one."""
        known = self._ids
        return np.array([known.setdefault(key, len(known)) for key in keys], np.int32)

    def id_sets(self, of: Callable[[Phrase], Iterable[Hashable]], width: int) -> np.ndarray:
        """Up to `width` ids a mention, padded with -1."""
        known, padding = self._ids, [-1] * width
        rows = [
            ([known.setdefault(key, len(known)) for key in of(p)] + padding)[:width] for p in self.phrases
        ]
        return np.array(rows, np.int32).reshape(-1, width)

    def text(self, mention: int) -> str:
        phrase = self.phrases[mention]
        return self.parse.text[slice(*self.parse.characters(phrase.first, phrase.last))]


class TableStack(MentionTable):
    """Several documents' tables, end to end, for features that would cost as much for one as for all.

    Each column is still computed a document at a time, so its numbers compare only within one. A stack has
    nothing but its columns and the word vectors: no parse, and no phrases.
    """

    def __init__(self, tables: Sequence[MentionTable]) -> None:
        self._tables, self._columns, self.vectors = tables, {}, tables[0].vectors
        self.firsts, self.lasts, self.heads, self.sentences = (
            self[attrgetter(name)] for name in ("firsts", "lasts", "heads", "sentences")
        )

    def __len__(self) -> int:
        return len(self.heads)

    def __getitem__(self, column: Column) -> np.ndarray:
        if column not in self._columns:
            self._columns[column] = np.concatenate([table[column] for table in self._tables])
        return self._columns[column]
