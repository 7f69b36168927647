"""Telling a name from other words with capitals, by the words alone."""

import re
from functools import cache, lru_cache

from idgen.english import lexicon
from idgen.english.names import is_personal
from idgen.english.wordlists import (
    COMPANY_SUFFIXES,
    DIRECTIONS,
    FEMALE_TITLES,
    FUNCTION_WORDS,
    MALE_TITLES,
    NAME_SUFFIXES,
    TITLES,
)
from idgen.entities.collection.forms import INVERTED, person_form, thing_form, words_in
from idgen.entities.collection.scanning import MONTHS, PARTICLES, WEEKDAYS

_USUAL_TYPES = {  # for the labels of corpora and of the lexicon
    "per": "person",
    **dict.fromkeys(("org", "organization"), "organisation"),
    **dict.fromkeys(("gpe", "loc", "fac", "facility"), "place"),
    **dict.fromkeys(("veh", "vehicle", "wea", "weapon"), "object"),
}
KEPT_TITLES = MALE_TITLES | FEMALE_TITLES | {"dr", "prof", "professor", "mx"}
_OFFICES = (TITLES - MALE_TITLES - FEMALE_TITLES) | {"pm", "mp", "mep", "leader", "commissioner", "speaker"}
_ABBREVIATIONS = "tv am pm ok re fw fwd cc bcc ps fyi asap id pc cd dvd mp dept"
_NOT_NAMES = NAME_SUFFIXES | set(_ABBREVIATIONS.split())
_ATTRIBUTE = re.compile(r"former|\S+-(?:based|born|led|owned|run|backed)", re.IGNORECASE)
_DERIVED = re.compile(r"(?:i?an|n|ese|ish|ic|ist|i)$")
_USUAL, FAMILIAR = 3_000, 50_000  # births


def usual_type(label: str | None) -> str | None:
    return _USUAL_TYPES.get((label or "").lower(), label)


def is_given_name(word: str, births: int = _USUAL) -> bool:
    given = lexicon.given_name(word)
    return given is not None and given.count >= births


@lru_cache(maxsize=2**16)
def is_ordinary(word: str) -> bool:
    """Whether the dictionary has it without a capital."""
    word = word.lower()
    stems = (word, lexicon.singular(word), *(re.sub(r"(?:ed|ing|ly)$", end, word) for end in ("", "e")))
    return word in FUNCTION_WORDS or any(map(lexicon.is_common_word, stems))


def is_titled(written: str) -> bool:
    """Whether a title makes it a person's, as in "Mr Ford" and not in "General Motors"."""
    words = words_in(written)
    if len(words) < 2 or words[0] not in TITLES or thing_form(written).suffix:
        return False
    is_plain = not any(map(is_ordinary, words[1:])) and not lexicon.proper_name(" ".join(words))
    return is_plain or (is_personal(words) and not is_given_name(words[0]))


def is_date(written: str) -> bool:
    words = words_in(written)
    return all(word in MONTHS or word in WEEKDAYS or word[0].isdigit() for word in words)


@lru_cache(maxsize=2**16)
def type_by_name(written: str) -> str | None:
    """For a name that comes without a type."""
    words = words_in(written)
    if "@" in written:
        return "person" if is_given_name(words[0]) and person_form(written).is_full else None
    if thing_form(written).suffix:
        return "organisation"
    if INVERTED.fullmatch(written) or (len(words) == 3 and len(words[1]) == 1 and is_given_name(words[0])):
        return "person"
    if known := lexicon.proper_name(" ".join(words)):
        is_either = known.category != "person" and len(words) == 1 and is_given_name(words[0], FAMILIAR)
        return None if is_either else usual_type(known.category)
    if is_titled(written) or (is_personal(words) and (len(words) > 1 or is_given_name(words[0]))):
        return "person"
    if re.fullmatch(r"(?:[A-Z]\. ?){1,2} \S+", written) and not is_ordinary(words[-1]):
        return "person"
    head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
    noun = lexicon.noun(lexicon.singular(head)) if len(words) > 1 else None
    if len(words) == 2 and is_given_name(words[0], FAMILIAR):
        return "person"
    if noun and noun.category in ("organisation", "place", "facility"):
        return usual_type(noun.category)
    return "person" if len(words) == 3 and is_given_name(words[0], FAMILIAR) and not noun else None


@lru_cache(maxsize=2**16)
def is_description(written: str, has_article: bool) -> bool:
    """ "the Board", "Customer", "the Danish Prime Minister", "Kenyans"."""
    words = words_in(written)
    if COMPANY_SUFFIXES.issuperset(words) or _is_of_two_peoples(written):
        return True
    if len(words) > 1:
        head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
        is_surname = len(words) == 2 and (is_given_name(words[0]) or words[0] in KEPT_TITLES)
        is_people = words[0] in DIRECTIONS and _is_a_people(words[1]) and len(words) == 2
        return is_people or (head in _OFFICES and not is_surname)
    word = lexicon.singular(words[0])
    if (
        len(written) == 1
        or word in _NOT_NAMES
        or words[0] in TITLES
        or word in _OFFICES
        or _is_a_people(words[0])
    ):
        return True
    if thing_form(written).is_acronym and len(written) < 5:
        return False
    is_role = _is_role(word)
    if has_article:
        is_noun = lexicon.is_common_word(word) and lexicon.noun(word)
        return is_role or bool(is_noun and not lexicon.proper_name(words[0]))
    return is_role and not is_given_name(word) and not lexicon.proper_name(word)


def _is_of_two_peoples(written: str) -> bool:
    """ "Nigerian-British", "Anglo-Dutch"."""
    first, _, second = written.lower().partition("-")
    return second.isalpha() and _is_a_people(second) and (first.endswith("o") or _is_a_people(first))


def _is_role(word: str) -> bool:
    noun = lexicon.noun(word)
    return noun is not None and noun.person_share > 0.5 and lexicon.is_common_word(word)


def _is_a_people(plural: str) -> bool:
    """A nationality, a creed or a party's members, as a noun or as an adjective."""
    word = lexicon.singular(plural)
    known = lexicon.proper_name(word)
    if is_given_name(word, FAMILIAR) or (known and known.category == "place"):
        return False
    if known and not known.hypernyms.isdisjoint(_senses_of("inhabitant native language believer follower")):
        return not is_given_name(word, 20_000)
    if known and len(word) > 4 and word.endswith(("ish", "ese", "ench", "utch")):
        return True
    if known and word != plural and known.category == "person" and word.endswith(("crat", "an", "ist")):
        return True
    if not (ending := _DERIVED.search(word)) or (ending[0] in ("n", "i") and not known) or ending.start() < 4:
        return False
    sources = (
        lexicon.proper_name(word[: ending.start()] + end) for end in ("", "a", "e", "o", "y", "ia", "ain")
    )
    return any(source and source.category != "person" for source in sources)


@cache
def _senses_of(nouns: str) -> frozenset[int]:
    return frozenset().union(*(noun.senses for word in nouns.split() if (noun := lexicon.noun(word))))


def is_region(written: str) -> bool:
    """A state, a province or a country."""
    known = lexicon.proper_name(" ".join(words_in(written)))
    return bool(
        known and known.category == "place" and known.hypernyms & _senses_of("state country province")
    )


@lru_cache(maxsize=2**16)
def described_words(written: str) -> int:
    """How many words describe before the name starts: 3 in "Danish Prime Minister Ana Ruiz"."""
    first, _, following = written.partition(" ")
    if following[:1].isupper() and _ATTRIBUTE.fullmatch(first):
        return 1 + described_words(following)
    words = [words_in(word)[0] for word in written.split()]
    if (
        len(words) < 3
        or " & " in written
        or thing_form(written).suffix
        or lexicon.proper_name(" ".join(words))
    ):
        return 0
    if is_given_name(words[0], FAMILIAR) and words[0] not in TITLES and words[1] not in _OFFICES:
        return 0
    roles = [
        i
        for i, word in enumerate(words[:-1])
        if word in TITLES or word in _OFFICES or (_is_role(word) and not is_given_name(word))
    ]
    if not roles:
        return 0
    start = roles[-1] + 1
    if words[start] in ("of", "for"):  # "Secretary of State Ana Ruiz"
        start = next((i for i in range(start + 2, len(words) - 1) if is_given_name(words[i])), 0)
    rest = [word for word in words[start:] if word not in PARTICLES and word not in NAME_SUFFIXES]
    if not start or not rest or "of" in rest:
        return 0
    if any(len(word) > 1 and is_ordinary(word) for word in rest) and type_by_name(" ".join(rest)) != "person":
        return 0
    title = words[start - 1]
    return start - (title in KEPT_TITLES or (len(rest) == 1 and title in TITLES))
