"""Which fuller names a name may stand for, and the index keys under which it finds them."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from idgen.english import lexicon
from idgen.english.lexicon.tables import lookup
from idgen.english.names import same_given_name
from idgen.english.wordlists import DIRECTIONS, FUNCTION_WORDS
from idgen.entities.collection.forms import ANY_COMPANY, Form, has_gendered_title, person_form, thing_form
from idgen.entities.collection.telling import FAMILIAR, is_given_name, is_ordinary, is_region, type_by_name

Key = tuple[object, ...]

_KINDS_OF_PLACE = frozenset(
    ("city", "mount", "river", "state", "town", "republic", "commonwealth", "kingdom")
)
_REGIONS = {"united states": "american state", "australia": "australian state", "canada": "canadian province"}
_BRITISH = ("england", "scotland", "wales", "northern ireland")


class Fit(IntEnum):
    NONE = 0
    POSSIBLE = 1  # only where a chain has both
    LIKELY = 2  # where the documents share other names
    PLAIN = 3  # unless it fits another too
    SAME = 4  # another way to write the whole name


def fullness(form: Form) -> tuple[object, ...]:
    """Forms are joined from the fullest down, and each only to one before it."""
    letters = len("".join(form.words))
    if not form.is_person:
        suffix = {"": 0, ANY_COMPANY: 1}.get(form.suffix, 2)
        return 4, not form.is_acronym, len(form.words), letters, suffix, bool(form.within), form
    tier = 3 if form.is_full and len(form.words[0]) > 1 else 2 if form.is_full else bool(form.title)
    title = (bool(form.title), not has_gendered_title(form))
    return int(tier), len(form.words), bool(form.suffix), formality(form.words[0]), letters, title, form


def formality(given: str) -> tuple[int, int]:
    """The nickname table has no direction, but nicknames are short or end as "Johnny" does."""
    known = lexicon.given_name(given)
    return len(given) - 3 * (len(given) > 3 and given.endswith(("ie", "y"))), known.count if known else 0


def keys_of(form: Form) -> Iterator[Key]:
    """What a name is filed under."""
    words = form.words
    yield form.is_person, "".join(words)
    if form.is_person:
        yield "word", words[0]
        if form.is_full:
            yield "word", words[-1]
            yield "end", *words[-2:]
            yield from (("given", words[0][:size], words[-1]) for size in {1, *range(3, len(words[0]) + 1)})
            yield "given", words[0], words[-1]
        return
    yield from (("sense", sense) for sense in _meaning(form)[:1])
    yield from (("acronym", acronym) for acronym in _acronyms(form))
    yield from (("start", *words[:size]) for size in range(1, len(words)))
    yield from (("end", *words[size:]) for size in range(1, min(len(words), 3)))
    yield "turned", *_turned(words)


def keys_sought(form: Form) -> Iterator[Key]:
    words = form.words
    yield form.is_person, "".join(words)
    if not form.is_person:
        yield from (("sense", sense) for sense in _meaning(form)[:1])
        if form.is_acronym:
            yield "acronym", words[0]
        yield from (("start", *words), ("end", *words), ("turned", *_turned(words)))
    elif form.is_full:
        yield "end", *words
        yield from (("given", given, words[-1]) for given in (words[0], *lexicon.name_variants(words[0])))
    else:
        yield from (("word", word) for word in (words[0], *lexicon.name_variants(words[0])))


def fit(short: Form, full: Form) -> Fit:
    if short.is_person != full.is_person:
        return Fit.NONE
    return _person_fit(short, full) if short.is_person else _thing_fit(short, full)


def are_strangers(first: str, second: str, may_be_person: bool) -> bool:
    """Whether neither can be read as a form of the other. "Ohio" is no short form of "Northern Ohio"."""
    short, full = sorted((thing_form(first), thing_form(second)), key=fullness)
    if set(short.words) <= set(full.words) and not _meaning(short):
        return False
    if fit(short, full) or fit(full, short) or is_by_initials(short, full):
        return False
    short, full = sorted((person_form(first), person_form(second)), key=fullness)
    return not (may_be_person and fit(short, full))


def _person_fit(short: Form, full: Form) -> Fit:
    if short.suffix and full.suffix and short.suffix != full.suffix:
        return Fit.NONE
    if not short.is_full:
        return _lone_fit(short, full)
    if "".join(short.words) != "".join(full.words) and full.words[-len(short.words) :] != short.words:
        middles = short.words[1:-1], full.words[1:-1]
        if short.words[-1] != full.words[-1] or not same_given_name(short.words[0], full.words[0]):
            return Fit.NONE
        if all(middles) and not (len(middles[0]) == len(middles[1]) and all(map(same_given_name, *middles))):
            return Fit.NONE
    return Fit.PLAIN if short.suffix == full.suffix else Fit.POSSIBLE  # a father and his son


def _lone_fit(short: Form, full: Form) -> Fit:
    word, given = short.words[0], full.words[0]
    if full.is_full and word == "".join(full.words):  # "al-Amin", "Al Amin"
        return Fit.PLAIN
    if full.is_full and word == full.words[-1]:
        return Fit.POSSIBLE if short.is_given and is_given_name(word, FAMILIAR) else Fit.PLAIN
    if word != given:
        if not (short.is_given and (full.is_full or full.is_given) and given in lexicon.name_variants(word)):
            return Fit.NONE
        # The table also has "Jane" for Virginia.
        return Fit.LIKELY if word[:3] in given and formality(word) < formality(given) else Fit.POSSIBLE
    if short.title and short.title == full.title:  # "Sir Tom", "Lady Ana"
        return Fit.PLAIN
    if full.title in ("sir", "lady", "lord") and (full.is_full or short.is_given):  # who seldom go without
        return Fit.POSSIBLE
    if full.is_full:
        return Fit.LIKELY if short.is_given or not short.title else Fit.POSSIBLE  # "Mr Thomas", Thomas Ruiz
    return Fit.LIKELY if short.title or short.is_given else Fit.PLAIN


def _thing_fit(short: Form, full: Form) -> Fit:
    if len({short.suffix, full.suffix} - {"", ANY_COMPANY}) > 1 or _lie_apart(short.within, full.within):
        return Fit.NONE
    words, size = short.words, len(short.words)
    if "".join(words) == "".join(full.words) or _turned(words) == _turned(full.words):
        return Fit.SAME
    if _meaning(short) and _meaning(full):
        return Fit.SAME if _are_synonyms(short, full) else Fit.NONE
    if is_place_word_dropped(short, full):
        return Fit.PLAIN
    if is_by_initials(short, full):
        return Fit.PLAIN if len(words[0]) > 2 else Fit.POSSIBLE
    if _meaning(short) and (not short.is_full or is_region(" ".join(words))):  # "Ohio" is not "Ohio Steel"
        return Fit.NONE
    if is_shortened(short, full):
        return _short_form_fit(short, full)
    return Fit.POSSIBLE if size > 1 and full.words[-size:] == words else Fit.NONE


def _are_synonyms(short: Form, full: Form) -> bool:
    """A name with several senses, such as "Russia", is not taken for a quite different one."""
    first, second = _meaning(short), _meaning(full)
    if first[0] != second[0]:
        return False
    return len(first) == len(second) == 1 or short.is_acronym or set(short.words) <= set(full.words)


def _short_form_fit(short: Form, full: Form) -> Fit:
    """ "Veltro" for "Veltro Marine Ltd". But "Veltro Ltd" is a whole name, and "Veltro Europe" a branch."""
    dropped = full.words[len(short.words) :]
    is_distinct = not all(is_ordinary(word) or lexicon.noun(word) for word in short.words)
    is_branch = "of" in dropped or type_by_name(dropped[0]) == "place" or dropped[0] in DIRECTIONS
    is_plain = is_distinct and not (short.suffix or short.is_acronym or _meaning(short) or is_branch)
    return Fit.PLAIN if is_plain else Fit.POSSIBLE


def is_guessed_short_form(short: Form, full: Form) -> bool:
    return is_shortened(short, full) and not _meaning(short) and not is_place_word_dropped(short, full)


def is_by_initials(short: Form, full: Form) -> bool:
    return short.is_acronym and short.words[0] in _acronyms(full)


def is_place_word_dropped(short: Form, full: Form) -> bool:
    """ "Thames" for "River Thames". "Leeds City" may be a club, so only waters lose a last word."""
    size = len(short.words)
    if full.words[-size:] == short.words:
        return set(full.words[:-size]) - {"of"} <= _KINDS_OF_PLACE
    return is_shortened(short, full) and set(full.words[size:]) <= {"river", "ocean", "sea"}


def is_shortened(short: Form, full: Form) -> bool:
    """Whether it is the other with its last words left off."""
    return len(short.words) < len(full.words) and full.words[: len(short.words)] == short.words


def _turned(words: tuple[str, ...]) -> tuple[str, ...]:
    """ "University of Ohio" as "Ohio University"."""
    return (*words[2:], words[0]) if words[1:2] == ("of",) else words


@lru_cache(maxsize=2**16)
def _acronyms(form: Form) -> frozenset[str]:
    """With and without the small words and the company suffix."""
    if not form.is_full:
        return frozenset()
    skipped = (FUNCTION_WORDS, FUNCTION_WORDS - {"of"}, FUNCTION_WORDS - {"and"})
    initials = {"".join(word[0] for word in form.words if word not in small) for small in skipped}
    return frozenset(own + suffix for own in initials for suffix in ("", form.initials))


@lru_cache(maxsize=2**16)
def _meaning(form: Form) -> tuple[str, ...]:
    """WordNet's senses, the likeliest first: it knows that Burma is Myanmar."""
    phrase = " ".join(form.words)
    known = None if form.suffix or (len(phrase) < 4 and not form.is_acronym) else lexicon.proper_name(phrase)
    if known is None or known.category not in ("place", "organisation"):
        return ()
    return tuple((lookup("proper_names", phrase) or ())[-len(known.senses) :])


def _lie_apart(first: str, second: str) -> bool:
    """Whether two regions are neither the same nor one inside the other."""
    if not first or not second or first == second:
        return False
    return not (_holds(first, second) or _holds(second, first))


def _holds(country: str, region: str) -> bool:
    outer, inner = lexicon.proper_name(country), lexicon.proper_name(region)
    if not outer or not inner:
        return False

    def senses(name: str) -> frozenset[int]:
        return known.senses if (known := lexicon.proper_name(name)) else frozenset()

    return (
        bool(outer.senses & inner.senses)
        or bool(region in _BRITISH and outer.senses & senses("united kingdom"))
        or any(
            outer.senses & senses(name) and inner.hypernyms & senses(kind) for name, kind in _REGIONS.items()
        )
    )
