"""How like a character's tagged turns another turn sounds. In a long text, people have habits of speech."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np


def likeness(
    words: Sequence[Iterable[Hashable]], tagged: np.ndarray, options: np.ndarray, smoothing: float
) -> np.ndarray:
    """[turn, option]: the log odds of a turn's words in that character's other turns, against anybody's.

    `tagged` is each turn's speaker, or negative. A character needs about `smoothing` words to have a voice.
    """
    ids: dict[Hashable, int] = {}
    rows = [[ids.setdefault(word, len(ids)) for word in dict.fromkeys(own)] for own in words]
    sizes = np.array([len(row) for row in rows], np.int64)
    flat = np.array([word for row in rows for word in row], np.int64)
    speakers = np.repeat(tagged, sizes)
    if not (speakers >= 0).any():
        return np.zeros(options.shape)
    keys, counts = np.unique((speakers * len(ids) + flat)[speakers >= 0], return_counts=True)
    totals = np.bincount(speakers[speakers >= 0], minlength=options.max() + 1)
    shares = np.bincount(flat) / len(flat)

    turns, result = np.repeat(np.arange(len(rows)), sizes), np.zeros(options.shape)
    for slot in np.flatnonzero((options >= 0).any(0)):
        who = np.maximum(options[turns, slot], 0)
        wanted, is_own = who * len(ids) + flat, speakers == who
        places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        used = counts[places] * (keys[places] == wanted) - is_own
        odds = (used / shares[flat] + smoothing) / (totals[who] - is_own * sizes[turns] + smoothing)
        result[:, slot] = np.bincount(turns, np.log(odds), len(rows)) / np.sqrt(sizes + 1)
    return result * (options >= 0)
