"""From words to subwords, and from subwords to overlapping windows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np

MAX_CHARACTERS = 100  # WordPiece gives up on a longer word
MAX_SUBWORDS = 12  # so that one long address cannot fill a window
CONTEXT, BRIEF_CONTEXT = (0.3, 0.06), (0.14, 0.03)  # shares of a window, before and after what is kept


class Splitter:
    """Splits each word alone, so that no subword straddles two words and alignment needs no offsets."""

    def __init__(self, tokenizer: str) -> None:
        self._encode, vocabulary = _plain_encoder(tokenizer)
        self.opening, self.closing = self._encode("", add_special_tokens=True).ids
        self._unknown = vocabulary.get("[UNK]", vocabulary.get("<unk>", self.closing))
        self._subwords = lru_cache(maxsize=50_000)(self._split_word)

    def split(
        self, words: Sequence[str], spaces: Sequence[bool], leads: Sequence[str] | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Subword ids, their bounds, and which of them are a lead's and not a word's own.

        Word `i`, after its lead, has `ids[bounds[i] : bounds[i + 1]]`, which is never empty.
        """
        pieces: list[tuple[int, ...]] = []
        for index, word in enumerate(words):
            pieces.append(
                self._subwords(leads[index][:MAX_CHARACTERS], False) if leads and leads[index] else ()
            )
            pieces.append(self._subwords(word[:MAX_CHARACTERS], bool(index == 0 or spaces[index - 1])))
        sizes = np.array(list(map(len, pieces)), np.int64)
        is_lead = np.repeat(np.arange(len(sizes)) % 2 == 0, sizes)
        return np.fromiter(chain.from_iterable(pieces), np.int64), np.r_[0, np.cumsum(sizes)[1::2]], is_lead

    def _split_word(self, word: str, spaced: bool) -> tuple[int, ...]:
        text = " " * spaced + word.encode(errors="replace").decode()  # lone surrogates
        encoded = self._encode(text, add_special_tokens=False)
        return tuple(encoded.ids[:MAX_SUBWORDS]) or (self._unknown,)


def _plain_encoder(description: str) -> tuple[Callable[..., Any], dict[str, int]]:
    """One that neither pads nor cuts, and reads a "<s>" in the text as text; with its vocabulary."""
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_str(description)
    if hasattr(tokenizer, "compile"):  # since tokenizers 1.0
        compiled = tokenizer.compile()
        encode = partial(compiled.encode, encode_special_tokens=True, padding=None, truncation=None)
        return encode, compiled.get_vocab()
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer.encode, tokenizer.get_vocab()


@dataclass(frozen=True, slots=True)
class Window:
    """The encoder reads words `start:end`, and its results are kept for `keep_start:keep_end`."""

    start: int
    keep_start: int
    keep_end: int
    end: int


def windows(bounds: np.ndarray, size: int, brief: bool = False) -> Iterator[Window]:
    """Windows of whole words and at most `size` subwords, whose kept parts cover each word once."""

    def last_bound_within(subword: int) -> int:
        return int(np.searchsorted(bounds, subword, side="right")) - 1

    count, done = len(bounds) - 1, 0
    before, after = BRIEF_CONTEXT if brief else CONTEXT
    while done < count:
        start = int(np.searchsorted(bounds, bounds[done] - int(size * before)))
        end = last_bound_within(bounds[start] + size)
        keep_end = end if end == count else last_bound_within(bounds[end] - int(size * after))
        keep_end = max(keep_end, done + 1)
        yield Window(start, done, keep_end, end)
        done = keep_end
