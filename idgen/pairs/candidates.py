"""Which earlier mentions each mention meets: its nearest, and distant ones found by index."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from idgen.mentions.table import Column, MentionTable
from idgen.pairs import columns, naming_columns, speech_columns

BLOCK_PAIRS = 40_000


@dataclass(frozen=True, eq=False)
class Pairs:
    """Antecedents `a` and anaphors `b`, by anaphor, the closest antecedent first."""

    table: MentionTable
    a: np.ndarray
    b: np.ndarray
    computed: dict[str, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.a)

    def take(self, rows: np.ndarray) -> "Pairs":
        return Pairs(self.table, self.a[rows], self.b[rows], {k: v[rows] for k, v in self.computed.items()})

    def take_plain(self, rows: np.ndarray) -> "Pairs":
        """Without the features computed so far."""
        return Pairs(self.table, self.a[rows], self.b[rows])

    def of(self, column: Column) -> tuple[np.ndarray, np.ndarray]:
        values = self.table[column]
        return values.take(self.a, axis=0), values.take(self.b, axis=0)

    def same(self, column: Column) -> np.ndarray:
        first, second = self.of(column)
        return (first == second) & (first >= 0)

    def both(self, column: Column) -> np.ndarray:
        return np.logical_and(*self.of(column))

    def either(self, column: Column) -> np.ndarray:
        return np.logical_or(*self.of(column))

    def shared(self, of_a: Column, of_b: Column, where: np.ndarray) -> np.ndarray:
        """How many of B's ids are among A's; counted only `where` asked."""
        rows, counts = where.nonzero()[0], np.zeros(len(self), np.uint8)
        if not len(rows):
            return counts
        first = self.table[of_a].reshape(len(self.table), -1)[self.a[rows]].T.copy()
        second = self.table[of_b].reshape(len(self.table), -1)[self.b[rows]].T.copy()
        counts[rows] = ((first[:, None] == second).any(0) & (second >= 0)).sum(0)
        return counts

    def groups(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each anaphor's pairs start, and how many it has."""
        return self._groups

    @cached_property
    def _groups(self) -> tuple[np.ndarray, np.ndarray]:
        is_edge = np.ones(len(self) + 1, bool)
        np.not_equal(self.b[1:], self.b[:-1], out=is_edge[1:-1])
        edges = is_edge.nonzero()[0]
        return edges[:-1], edges[1:] - edges[:-1]

    def count_closer(self, marked: np.ndarray) -> np.ndarray:
        """For each pair, how many marked pairs of the same anaphor come before it."""
        starts, sizes = self.groups()
        before = marked.cumsum() - marked
        return before - before[starts].repeat(sizes)


def candidate_blocks(table: MentionTable, window: int, size: int = BLOCK_PAIRS) -> Iterator[Pairs]:
    """All candidate pairs, a bounded number at a time."""
    step = max(size // window, 1)
    for start in range(1, len(table), step):
        yield candidates_of(table, np.arange(start, min(start + step, len(table))), window)


def candidates_of(table: MentionTable, anaphors: np.ndarray, window: int) -> Pairs:
    nearest = anaphors[:, None] - np.arange(1, min(window, len(table)) + 1)
    if len(table) <= window + 1:  # then none is distant
        return Pairs(table, nearest[nearest >= 0], anaphors.repeat(anaphors))
    earlier = -np.sort(-np.hstack([nearest, table[_distant][anaphors]]), axis=1)
    kept = (earlier >= 0) & (np.diff(earlier, axis=1, prepend=-1) != 0)
    return Pairs(table, earlier[kept], np.repeat(anaphors, kept.sum(1)))


def soon_rows(pairs: Pairs, labels: np.ndarray) -> np.ndarray:
    """Each anaphor with its closest true antecedent, and with the mentions in between."""
    starts, sizes = pairs.groups()
    return (pairs.count_closer(labels) == 0) & np.repeat(np.logical_or.reduceat(labels, starts), sizes)


def _distant(table: MentionTable) -> np.ndarray:
    """For each mention, the latest earlier ones filed under a key that it asks for; padded with -1."""
    named, pronoun, words = table[columns.is_name], table[columns.is_pronoun], table[columns.name_words]
    lemma, person, participant = table[columns.lemma], table[columns.is_person], table[columns.is_participant]
    voice = np.where(participant, lemma.astype(np.int64) * 2**20 + table[speech_columns.label] % 2**20, -1)
    about_people = person & ~participant
    kinds = table[columns.semantic_class].astype(np.int32)
    party, named_party = table[speech_columns.party], table[speech_columns.named_party]
    any_party = np.minimum(named_party, 0)
    own_names = (naming_columns.defined_term, naming_columns.spelling, naming_columns.designated)
    searches = [  # filed under, asked for, how many
        (lemma, lemma, 4),
        (table[columns.description], lemma, 1),
        (table[columns.string], table[columns.string], 2),
        (table[columns.core], table[columns.core], 1),
        (words[:, 0], words[:, 0], 2),
        (words[:, 0], np.where(pronoun, -1, lemma), 1),
        (np.where(named, lemma, -1), words[:, 0], 1),
        (table[columns.initials], table[columns.acronym], 1),
        (table[columns.acronym], table[columns.initials], 1),
        (table[columns.given], table[columns.nicknames][:, 0], 1),
        (voice, voice, 2),
        (named_party, party, 1),
        (party, named_party, 2),
        (any_party, any_party, 3),
        *((table[column], table[column], 1) for column in own_names),
        (words[:, 0], np.where(participant, table[speech_columns.label_words].max(1), -1), 1),
        (np.where(named & person, 0, -1), np.where(about_people, 0, -1), 5),
        (np.where(named, kinds, -1), np.where(table[columns.is_definite], kinds, -1), 3),
        (table[columns.senses][:, 0], np.where(pronoun, -1, table[columns.senses][:, 0]), 1),
    ]
    return np.hstack([latest_before(*search) for search in searches])


def latest_before(filed: np.ndarray, asked: np.ndarray, count: int) -> np.ndarray:
    """For each position, the `count` latest earlier ones whose `filed` key is its `asked` key, else -1."""
    size, own = len(filed), np.arange(len(filed))
    index = np.sort(filed.astype(np.int64) * size + own)
    places = np.searchsorted(index, asked.astype(np.int64) * size + own)[:, None] - np.arange(1, count + 1)
    keys, positions = np.divmod(index[np.maximum(places, 0)], max(size, 1))
    return np.where((places >= 0) & (keys == asked[:, None]) & (keys >= 0), positions, -1).astype(np.int32)
