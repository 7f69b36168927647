"""Tying a correction to its words, and finding them again in a text that may have been edited since."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import product

from idgen.document import Span
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording, folded_words, one_line
from idgen.teaching.corrections import Anchor, Correction

_CONTEXT_TOKENS = 15  # kept on each side, within the sentence
_ENOUGH_CONTEXT = 8  # words that identify a place though the rest of its sentence has changed
_DRIFT_PER_WORD = 25  # how far the two may have moved apart, for each word of context that matches
_MOST_PLACES = 30


def anchors_of(table: MentionTable, wording: Wording, a: int, b: int) -> tuple[Anchor, Anchor]:
    one_sentence = table.sentences[a] == table.sentences[b]
    first, second = (_anchor(table, wording, m, [a, b] if one_sentence else [m]) for m in (a, b))
    return first, second


def locate(correction: Correction, wording: Wording) -> tuple[Span, Span] | None:
    """Where the correction's own pair stands in a text, if it does."""
    first, second = correction.antecedent, correction.anaphor
    fits = []
    for (a, a_context), (b, b_context) in product(_places(first, wording), _places(second, wording)):
        drift, context = abs((b - a) - (second.position - first.position)), a_context + b_context
        if a <= b and (a < b or first.position == second.position) and drift <= _DRIFT_PER_WORD * context:
            fits.append((-context, drift, abs(b - second.position), a, b))
    if not fits:
        return None
    a, b = min(fits)[-2:]
    return wording.span(a, len(_folded(first)[1])), wording.span(b, len(_folded(second)[1]))


def passage(correction: Correction) -> tuple[str, Span, Span]:
    """A short text that holds both mentions, and their spans in it."""
    first, second = correction.antecedent, correction.anaphor
    opening = f"{first.before}{first.words}{first.after}\n\n" if correction.sentences_apart else ""
    a, b = len(first.before), len(opening) + len(second.before)
    text = f"{opening}{second.before}{second.words}{second.after}"
    return text, (a, a + len(first.words)), (b, b + len(second.words))


def _anchor(table: MentionTable, wording: Wording, mention: int, covered: list[int]) -> Anchor:
    parse, phrase = table.parse, table.phrases[mention]
    first, last = int(table.firsts[covered].min()), int(table.lasts[covered].max())
    first = max(first - _CONTEXT_TOKENS, bisect_left(parse.sentences, parse.sentences[first]))
    last = min(last + _CONTEXT_TOKENS, bisect_right(parse.sentences, parse.sentences[last]) - 1)
    position, start, end = wording.whole_words(parse.characters(phrase.first, phrase.last))
    _, opening, closing = wording.whole_words(parse.characters(first, last))
    before, words, after = (
        one_line(parse.text[i:j]) for i, j in ((opening, start), (start, end), (end, closing))
    )
    return Anchor(before, words, after, position)


def _places(anchor: Anchor, wording: Wording) -> list[tuple[int, int]]:
    """The likeliest places of the anchor's words, each with how many words around it match."""
    before, words, after = _folded(anchor)
    places = []
    for place in wording.find(words):
        end = place + len(words)
        context = _common_start(before[::-1], wording.words[max(place - len(before), 0) : place][::-1])
        context += _common_start(after, wording.words[end : end + len(after)])
        if context >= min(len(before) + len(after), _ENOUGH_CONTEXT):
            places.append((place, context))
    return sorted(places, key=lambda found: (-found[1], abs(found[0] - anchor.position)))[:_MOST_PLACES]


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
