"""Names outside any chain: those that a saved result has only once, and that of "the Veltro board"."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from idgen.document import Span
from idgen.english import lexicon
from idgen.english.wordlists import FUNCTION_WORDS, TITLES
from idgen.entities.collection.cast_names import CastNames
from idgen.entities.collection.extents import LONGEST_NAME, is_description_at, undescribed, written
from idgen.entities.collection.forms import thing_form, words_in
from idgen.entities.collection.scanning import Sentences, capitalised_runs
from idgen.entities.collection.telling import is_date, is_given_name, is_ordinary, type_by_name

_IN_ADDRESS = re.compile(r"[@/\\=_]|\.\w")
_AFTER_NUMBER = re.compile(r"\d\s*(?:[ap]\.?m\.?)?\s*\(?$", re.IGNORECASE)


def loose_names(
    text: str, taken: list[Span], sentences: Sentences, cast: CastNames
) -> Iterator[tuple[str, list[Span], bool]]:
    """Each with its places, and whether its capitals may be a sentence's or a heading's."""
    uses: dict[str, list[Span]] = defaultdict(list)
    sure: set[str] = set()
    for run in _free_runs(text, sorted(taken)):
        opens = sentences.is_opened_at(run[0])
        for span in _parts(text, undescribed(text, _without_opening_word(text, run) if opens else run)):
            name, in_prose = written(text, span), not opens or span[0] > run[0]
            is_told_by_capital = " " not in name and is_ordinary(name)
            if name in cast and (in_prose or not is_told_by_capital):
                uses[name].append(span)
                sure.add(name)
            elif _may_be_name(text, span) and (not is_told_by_capital or (in_prose and type_by_name(name))):
                uses[name].append(span)
                if _is_surely_name(name, in_prose and not sentences.around(span).istitle()):
                    sure.add(name)
    return ((name, spans, name not in sure) for name, spans in uses.items())


def _free_runs(text: str, taken: list[Span]) -> Iterator[Span]:
    starts, reach = [start for start, _ in taken], list(accumulate((end for _, end in taken), max))
    for start, end in capitalised_runs(text, (0, len(text))):
        before = bisect_left(starts, end)
        if not (before and reach[before - 1] > start) and end - start <= LONGEST_NAME:
            yield start, end


def _parts(text: str, run: Span) -> list[Span]:
    """ "Ana Ruiz of Veltro" and "the President of Peru" have a name on one side of "of" or on both."""
    link = re.search(r"\s+of\s+", text[slice(*run)])
    if link is None:
        return [run] if run[0] < run[1] else []
    left, right = (run[0], run[0] + link.start()), (run[0] + link.end(), run[1])
    words = words_in(written(text, left))
    is_person = words[-1] in TITLES or (len(words) > 1 and type_by_name(written(text, left)) == "person")
    return [left, right] if is_person else [run]


def _without_opening_word(text: str, run: Span) -> Span:
    """ "Yesterday Ana Ruiz" starts with no name, but "Northern Rail" does."""
    first, *others = text[slice(*run)].split(maxsplit=1)
    if not others or not is_ordinary(first) or first.lower() in TITLES or is_given_name(first.lower()):
        return run
    rest = others[0]
    is_known = lexicon.proper_name(" ".join(words_in(written(text, run)))) or thing_form(rest).suffix
    is_name = is_given_name(words_in(rest)[0]) or type_by_name(rest) in ("person", "time", "place")
    return (run[1] - len(rest), run[1]) if is_name and not is_known else run


def _may_be_name(text: str, span: Span) -> bool:
    name = written(text, span)
    if _IN_ADDRESS.match(text, span[1]) or (span[0] and _IN_ADDRESS.match(text, span[0] - 1)):
        return False
    if any(map(str.isdigit, name[:1])) or name.lower() in FUNCTION_WORDS - {"us"}:
        return False
    if name.isupper() and _AFTER_NUMBER.search(text, max(span[0] - 8, 0), span[0]):  # a time zone or a unit
        return False
    return not is_date(name) and type_by_name(name) != "time" and not is_description_at(text, span)


def _is_surely_name(name: str, in_prose: bool) -> bool:
    words = name.split()
    if len(words) == 1:
        if "-" in name and not name.istitle():  # "Ohio-based"
            return False
        return not is_ordinary(name) and (in_prose or type_by_name(name) is not None)
    if name.isupper():
        return False
    is_known = lexicon.proper_name(name.lower()) or thing_form(name).suffix or type_by_name(name) == "person"
    return in_prose or bool(is_known) or not is_ordinary(words[0])
