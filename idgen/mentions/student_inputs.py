"""What the student encoder reads of each token. Its weights depend on every value here."""

import zlib
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from idgen.encoder.heads import normalised
from idgen.encoder.student import BUCKETS, Inputs
from idgen.english import lexicon
from idgen.mentions.reading import Reading
from idgen.parsing.parse import Parse

_RECURRENCES = (1, 12, 40, 120, 400)  # distances in tokens to the same word
_QUOTE_DEPTHS = {"``": 1, "''": 0}


def student_codes(parse: Parse) -> np.ndarray:
    codes = np.empty((len(parse), 7), np.int16)
    if len(parse):
        codes[:, :4] = list(map(_word_codes, parse.lower, parse.tags, parse.entities))
        codes[:, 4] = [_bucket("dep", dep) for dep in parse.deps]
        codes[:, 5] = [_bucket("place", place) for place in _places(parse)]
        codes[:, 6] = [_bucket("recurs", tuple(sides)) for sides in _recurrences(parse).tolist()]
    return codes


def student_inputs(reading: Reading, codes: np.ndarray, start: int, end: int) -> Inputs:
    parse = reading.parse
    words = reading.word_vectors(np.arange(start, end)).astype(np.float32)
    words *= words.shape[1] ** 0.5 / (np.linalg.norm(words, axis=1, keepdims=True) + 1e-3)
    dense = np.hstack([words, normalised(parse.context[start:end].astype(np.float32))])
    return Inputs(
        dense, codes[start:end], np.clip(np.array(parse.heads[start:end]) - start, 0, end - start - 1)
    )


@lru_cache(maxsize=2**15)
def _word_codes(word: str, tag: str, entity: str) -> tuple[int, ...]:
    """A content word gives only its ending and its meaning: whole, it would be memorised."""
    form = word if len(word) <= 3 or tag[:2] in ("PR", "DT", "IN") else f"-{word[-2:]}"
    columns = {"tag": tag, "entity": entity, "word": form, "meaning": _meaning(word, tag)}
    return tuple(_bucket(name, value) for name, value in columns.items())


def _meaning(word: str, tag: str) -> tuple[object, ...]:
    if not tag.startswith("NN"):
        return ()
    if tag.startswith("NNP") and (given := lexicon.given_name(word)):
        return (round(3 * given.female_share), given.count > 5000)
    noun = lexicon.noun(lexicon.singular(word) if tag.endswith("S") else word)
    noun = lexicon.proper_name(word) if noun is None else noun
    return (noun.supersense, noun.category, noun.gender) if noun else ("unknown",)


def _places(parse: Parse) -> Iterator[tuple[object, ...]]:
    """A word's case, whether it is quoted, and what it opens: a sentence, a block or a speaker's turn."""
    depth, before = 0, (-1, -1, None)
    own = zip(parse.sentences, parse.paragraphs, parse.speakers, strict=True)
    for token, (word, tag, now) in enumerate(zip(parse.words, parse.tags, own, strict=True)):
        opens = 3 if now[2] != before[2] else 2 if now[1] != before[1] else int(now[0] != before[0])
        depth = _QUOTE_DEPTHS.get(tag, depth if opens < 2 else 0)
        yield word[0].isupper() + word.isupper(), depth, opens, parse.entity_starts[token] == token
        before = now  # type: ignore[assignment]


def _recurrences(parse: Parse) -> np.ndarray:
    """For each noun, how far back and how far ahead it stands again."""
    distances, last = np.zeros((len(parse), 2), np.int32), dict[str, int]()
    for token, (word, tag) in enumerate(zip(parse.lower, parse.tags, strict=True)):
        if tag.startswith("NN"):
            if (earlier := last.get(word)) is not None:
                distances[token, 0] = distances[earlier, 1] = token - earlier
            last[word] = token
    return np.searchsorted(_RECURRENCES, distances, "right") % len(_RECURRENCES)


@lru_cache(maxsize=2**14)
def _bucket(column: str, value: object) -> int:
    return zlib.crc32(ascii((column, value)).encode()) % BUCKETS
