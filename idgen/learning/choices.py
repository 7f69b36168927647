"""What a ranker sees: items, and choosers that each pick one option or none."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from idgen.errors import LibraryError

Columns = Mapping[str, Sequence[Hashable]]
_RARE = "\x01"


@dataclass(frozen=True)
class Items:
    codes: np.ndarray  # [items, columns] vocabulary ids
    dense: np.ndarray  # [items, dimensions]

    def take(self, rows: np.ndarray | slice) -> "Items":
        return Items(self.codes[rows], self.dense[rows])


@dataclass(frozen=True)
class Choices:
    """One row an option; each chooser's rows are adjacent."""

    items: Items
    choosers: np.ndarray  # the item that makes each choice
    sizes: np.ndarray  # how many options it has, at least one
    options: np.ndarray  # the item that each row offers
    codes: np.ndarray  # [rows, features] small codes about option and chooser together
    signals: np.ndarray | None = None  # [rows, channels] bytes, read as fractions of 255

    @staticmethod
    def concatenate(parts: Sequence["Choices"]) -> "Choices":
        offsets = np.cumsum([0, *(len(part.items.codes) for part in parts)])
        signals = [part.signals for part in parts if part.signals is not None]
        return Choices(
            Items(
                np.concatenate([p.items.codes for p in parts]), np.concatenate([p.items.dense for p in parts])
            ),
            np.concatenate([part.choosers + offsets[i] for i, part in enumerate(parts)]),
            np.concatenate([part.sizes for part in parts]),
            np.concatenate([part.options + offsets[i] for i, part in enumerate(parts)]),
            np.concatenate([part.codes for part in parts]),
            np.concatenate(signals) if signals else None,
        )

    def select(self, groups: np.ndarray, sizes: np.ndarray, rows: np.ndarray) -> "Choices":
        """Some choosers with some of their rows, and only the items that those need."""
        used, renumbered = np.unique(np.r_[self.choosers[groups], self.options[rows]], return_inverse=True)
        signals = None if self.signals is None else self.signals[rows]
        choosers, options = renumbered[: len(groups)], renumbered[len(groups) :]
        return Choices(self.items.take(used), choosers, sizes, options, self.codes[rows], signals)


class _Ids(dict[Hashable, int]):
    """One column's ids, by a value or by its text."""

    def __missing__(self, value: Hashable) -> int:
        if isinstance(value, str):
            return self.get(_RARE, 0)
        return self.setdefault(value, self[str(value)])


class Vocabulary:
    """Ids for the values of named columns. Each column's first id stands for every rare value."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = list(entries)
        self._ids: dict[str, _Ids] = defaultdict(_Ids)
        for number, entry in enumerate(self.entries):
            column, _, value = entry.partition("\t")
            self._ids[column][value] = number

    @classmethod
    def fit(cls, documents: Sequence[Columns], min_documents: int = 6) -> "Vocabulary":
        """Keep values that several documents share: the rest would only be memorised."""
        needed = min(min_documents, 1 + len(documents) // 8)
        entries = []
        for column in documents[0]:
            counts = Counter(str(value) for document in documents for value in set(document[column]))
            common = sorted(
                value for value, count in counts.items() if count >= needed and value.isprintable()
            )
            entries += [f"{column}\t{value}" for value in [_RARE, *common]]
        return cls(entries)

    @classmethod
    def from_array(cls, array: np.ndarray) -> "Vocabulary":
        return cls(array.tobytes().decode().split("\n"))

    def to_array(self) -> np.ndarray:
        return np.frombuffer("\n".join(self.entries).encode(), np.uint8)

    def encode(self, columns: Columns) -> np.ndarray:
        if missing := self._ids.keys() - columns.keys():
            raise LibraryError(
                f'the library needs the input "{min(missing)}", which this idgen lacks; upgrade idgen'
            )
        encoded = (map(ids.__getitem__, columns[column]) for column, ids in self._ids.items())
        return np.fromiter(chain.from_iterable(encoded), np.int32).reshape(len(self._ids), -1).T


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The integers of each range, one range after another."""
    return np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())


def softmax_with_none(scores: np.ndarray, sizes: np.ndarray, none: np.ndarray | float = 0.0) -> np.ndarray:
    """Each option's probability, where choosing none scores `none`."""
    if not len(scores):
        return scores
    starts = sizes.cumsum() - sizes
    peak = np.maximum(np.maximum.reduceat(scores, starts), none)
    odds = np.exp(scores - peak.repeat(sizes))
    return odds / (np.add.reduceat(odds, starts) + np.exp(none - peak)).repeat(sizes)
