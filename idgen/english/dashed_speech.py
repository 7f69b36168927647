"""Dialogue that is set with a dash before each turn, and has no closing mark."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from idgen.english.quote_marks import Quoted
from idgen.english.speech_words import SAYING
from idgen.parsing.parse import Parse

_OPENING = re.compile(r"^[ \t]*([—―])[ \xa0]?(?=[A-Z])", re.MULTILINE)
_STOPS = (".", "!", "?", "...", "…")
_BREAKS = (",", "!", "?", "...", "…", "—")
_LONGEST_SUBJECT = 4  # tokens


def find_dashed(parse: Parse) -> list[Quoted]:
    """A list has dashes too, so there must be two turns, and a tag such as ", said Ana" in one of them."""
    if "—" not in parse.text and "―" not in parse.text:
        return []
    paragraphs, turns = parse.paragraphs, []
    for dash in _OPENING.finditer(parse.text):
        first, _ = parse.tokens_at(dash.span(1)) or (-1, -1)
        if first == 0 or (first > 0 and paragraphs[first - 1] != paragraphs[first]):
            last = bisect_right(paragraphs, paragraphs[first]) - 1
            if not parse.words[last][-1].isalnum():  # else it is an epigraph's credit, or an item
                turns.append((first, last, _tag_in(parse, first, last)))
    if len(turns) < 2 or not any(tag for _, _, tag in turns):
        return []
    return [Quoted(parse.characters(*own), *own) for turn in turns for own in _spoken(parse, *turn)]


def _tag_in(parse: Parse, first: int, last: int) -> int | None:
    """Its first token. "I said" and "you said" are more often part of the speech."""
    for start in range(first + 2, last):
        if parse.words[start - 1] not in _BREAKS or parse.lower[start] in ("i", "you", "we", "they"):
            continue
        for verb in range(start, min(start + _LONGEST_SUBJECT + 1, last)):
            if parse.lower[verb] in SAYING and parse.words[verb].islower() and _is_tag(parse, start, verb):
                return start
            if not parse.tags[verb].startswith(("NN", "PRP", "DT", "JJ")):
                break
    return None


def _is_tag(parse: Parse, start: int, verb: int) -> bool:
    """It is in the past, and reports nothing more: not "Well, he said that it rained"."""
    if not (parse.tags[verb] in ("VBD", "VBN") or parse.lower[verb].endswith("ed")):
        return False
    if start == verb:
        return parse.tags[verb + 1].startswith(("NN", "PRP", "DT"))
    is_in_sentence = parse.words[start].islower() or parse.tags[start] == "NNP"
    reports = any(parse.deps[child] == "ccomp" for child in parse.children[verb] if child > verb)
    return is_in_sentence and not reports


def _spoken(parse: Parse, first: int, last: int, tag: int | None) -> Iterator[tuple[int, int]]:
    """Speech resumes after the tag, unless what follows tells what somebody did."""
    if tag is None:
        yield first, last
        return
    yield first, tag - 1
    resumes = next((t + 1 for t in range(tag, last) if parse.words[t] in (*_STOPS, "—")), last)
    is_told = parse.lower[resumes] in ("he", "she") or parse.tags[resumes] == "NNP"
    if resumes < last and not (is_told and "VBD" in parse.tags[resumes + 1 : resumes + 3]):
        yield resumes, last
