"""How like a character's tagged turns another turn sounds. In a long text, people have habits of speech."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from idgen.learning.choices import ranges


def likeness(
    words: Sequence[Iterable[Hashable]], tagged: np.ndarray, options: np.ndarray, smoothing: float
) -> np.ndarray:
    """[turn, option]: the log odds of a turn's words in that character's other turns, against anybody's.

    `tagged` is each turn's speaker, or negative. A character needs about `smoothing` words to have a voice.
    """
    ids: dict[Hashable, int] = {}
    rows = [[ids.setdefault(word, len(ids)) for word in dict.fromkeys(own)] for own in words]
    sizes = np.array([len(row) for row in rows])
    flat = np.array([word for row in rows for word in row], np.int64)
    speakers = np.repeat(tagged, sizes)
    if not (speakers >= 0).any():
        return np.zeros(options.shape)
    keys, counts = np.unique((speakers * len(ids) + flat)[speakers >= 0], return_counts=True)
    totals = np.bincount(speakers[speakers >= 0], minlength=options.max() + 1)
    shares = np.bincount(flat) / len(flat)

    turns, slots = np.nonzero(options >= 0)
    pairs = np.repeat(np.arange(len(turns)), sizes[turns])
    word = flat[ranges((np.cumsum(sizes) - sizes)[turns], sizes[turns])]
    who, turn = options[turns, slots][pairs], turns[pairs]
    places = np.minimum(keys.searchsorted(who * len(ids) + word), len(keys) - 1)
    is_own = tagged[turn] == who
    used = counts[places] * (keys[places] == who * len(ids) + word) - is_own
    odds = (used / shares[word] + smoothing) / (totals[who] - is_own * sizes[turn] + smoothing)
    result = np.zeros(options.shape)
    result[turns, slots] = np.bincount(pairs, np.log(odds), len(turns)) / np.sqrt(sizes[turns] + 1)
    return result
