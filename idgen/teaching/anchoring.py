"""Tying a correction to its words, and finding them again in a text that may have been edited since."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from idgen.document import Span
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording, folded_words, one_line
from idgen.teaching.corrections import Anchor, Correction

_CONTEXT_TOKENS = 15  # kept on each side, within the sentence
_ENOUGH_CONTEXT = 8  # adjoining words that identify a place though the rest of its sentence has changed
_WORDS_PER_EDIT = 4  # failing those, one word in so many may have changed
_ENOUGH_IF_EDITED = 12  # words left around the two; in less, one word may change what is meant
_DRIFT_PER_WORD = 25  # how far the two may have moved apart, for each word of context that matches
_MOST_PLACES = 30


class Located(NamedTuple):
    antecedent: Span
    anaphor: Span
    is_edited: bool


class _Place(NamedTuple):
    at: int
    context: int  # how many words around it match
    adjoining: bool = True


def anchors_of(table: MentionTable, wording: Wording, a: int, b: int) -> tuple[Anchor, Anchor]:
    one_sentence = table.sentences[a] == table.sentences[b]
    # "I know." and "I do." are in every conversation, and a name stands alone above many texts.
    least = _ENOUGH_CONTEXT if table.phrases[a].kind == table.phrases[b].kind == "pronoun" else 2
    first, second = (_anchor(table, wording, m, [a, b] if one_sentence else [m], least) for m in (a, b))
    return first, second


def _anchor(table: MentionTable, wording: Wording, mention: int, covered: list[int], least: int) -> Anchor:
    """With fewer than `least` other tokens in its sentence, it takes in some of the sentences around."""
    parse, phrase = table.parse, table.phrases[mention]
    first, last = int(table.firsts[covered].min()), int(table.lasts[covered].max())
    first = max(first - _CONTEXT_TOKENS, bisect_left(parse.sentences, parse.sentences[first]))
    last = min(last + _CONTEXT_TOKENS, bisect_right(parse.sentences, parse.sentences[last]) - 1)
    if (last - first) - (phrase.last - phrase.first) < least:
        first, last = max(first - _ENOUGH_CONTEXT, 0), min(last + _ENOUGH_CONTEXT, len(parse) - 1)
    position, start, end = wording.whole_words(parse.characters(phrase.first, phrase.last))
    _, opening, closing = wording.whole_words(parse.characters(first, last))
    before, words, after = (
        one_line(parse.text[i:j]) for i, j in ((opening, start), (start, end), (end, closing))
    )
    return Anchor(before, words, after, position)


class Locator:
    """Finds corrections in one text."""

    def __init__(self, wording: Wording) -> None:
        self._wording, self._index = wording, defaultdict[str, list[int]](list)
        for place, word in enumerate(wording.words):
            self._index[word].append(place)

    def locate(self, correction: Correction) -> Located | None:
        """Where the correction's own pair stands, if it does."""
        first, second = correction.antecedent, correction.anaphor
        folded, anaphors, fits = [_folded(first), _folded(second)], self._places(second), []
        for a, b in product(self._places(first) if anaphors else (), anaphors):
            drift, context = abs((b.at - a.at) - (second.position - first.position)), a.context + b.context
            overlap = b.at - a.at < sum(map(len, (*folded[0][1:], folded[1][0])))
            distinct_words = max(a.context, b.context) if overlap else context
            if (
                (a.at < b.at or (a.at == b.at and first.position == second.position))
                and drift <= _DRIFT_PER_WORD * context
                and ((a.adjoining and b.adjoining) or distinct_words >= _ENOUGH_IF_EDITED)
            ):
                fits.append((-context, drift, abs(b.at - second.position), a.at, b.at))
        if not fits:
            return None
        best = min(fits)
        one, other = (self._wording.span(at, len(f[1])) for at, f in zip(best[-2:], folded, strict=True))
        return Located(one, other, -best[0] < sum(len(before) + len(after) for before, _, after in folded))

    def _places(self, anchor: Anchor) -> list[_Place]:
        """The likeliest places of the anchor's words."""
        text, (before, words, after) = self._wording.words, _folded(anchor)
        backward, needed, places = before[::-1], min(len(before) + len(after), _ENOUGH_CONTEXT), []
        starts = [at for at in self._index.get(words[0], ()) if text[at : at + len(words)] == words]
        for at in starts:
            end = at + len(words)
            if not needed or text[at - 1 : at] == backward[:1] or text[end : end + 1] == after[:1]:
                context = _common_start(backward, text[max(at - len(before), 0) : at][::-1])
                context += _common_start(after, text[end : end + len(after)])
                if context >= needed:
                    places.append(_Place(at, context))
        places = places or self._edited_places(anchor, starts)
        return sorted(places, key=lambda p: (-p.context, abs(p.at - anchor.position)))[:_MOST_PLACES]

    def _edited_places(self, anchor: Anchor, starts: list[int]) -> list[_Place]:
        text, (before, words, after) = self._wording.words, _folded(anchor)
        edits = (len(before) + len(after)) // _WORDS_PER_EDIT
        if not (starts and edits):
            return []
        # One of the rarest words must be left, and near.
        rarest = sorted((self._index.get(word, []) for word in before + after), key=len)[: edits + 1]
        near = set[int]()
        for site in (site for sites in rarest for site in sites):
            low, high = site - len(words) - len(after) - edits, site + len(before) + edits
            near.update(starts[bisect_left(starts, low) : bisect_right(starts, high)])
        needed, places = len(before) + len(after) - edits, []
        for at in near:
            end = at + len(words)
            left, right = text[max(at - len(before) - edits, 0) : at], text[end : end + len(after) + edits]
            if sum(word in left for word in before) + sum(word in right for word in after) >= needed:
                context = _in_order(before, left) + _in_order(after, right)
                if context >= needed:
                    # Words were added or changed, so it never counts as whole.
                    places.append(_Place(at, min(context, needed + edits - 1), adjoining=False))
        return places


@lru_cache(maxsize=10_000)
def _folded(anchor: Anchor) -> tuple[list[str], list[str], list[str]]:
    return folded_words(anchor.before), folded_words(anchor.words), folded_words(anchor.after)


def _common_start(first: list[str], second: list[str]) -> int:
    count = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        count += 1
    return count


def _in_order(first: list[str], second: list[str]) -> int:
    return sum(block.size for block in SequenceMatcher(None, first, second, False).get_matching_blocks())
