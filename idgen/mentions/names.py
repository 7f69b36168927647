"""Proper names taken apart: title, given name, surname, acronym, and what the document says of each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from idgen.mentions import lexicon
from idgen.mentions.parse import Parse
from idgen.mentions.wordlists import (
    COMPANY_SUFFIXES,
    FEMALE_TITLES,
    FUNCTION_WORDS,
    MALE_TITLES,
    NAME_SUFFIXES,
    TITLES,
)

_TITLES_OF_GIVEN_NAMES = frozenset(
    (
        "sir",
        "dame",
        "aunt",
        "auntie",
        "uncle",
        "king",
        "queen",
        "prince",
        "princess",
        "pope",
        "sister",
        "grandma",
    )
)
_SHORT_TITLES = {"mister": "mr", "doctor": "dr", "professor": "prof"}
_PARTICLES = frozenset(("de", "van", "von", "der", "al", "bin", "la", "da", "di", "del", "-"))
_COMMON_GIVEN_NAME = 300


@dataclass(frozen=True, slots=True)
class Name:
    first: int  # its own tokens, without a determiner or description
    last: int
    words: tuple[str, ...]  # lower-case, without titles and company suffixes
    label: str  # the named-entity label that the document mostly gives it
    acronym: str = ""  # its initials, or itself when it is written as one
    title: str = ""
    given: str = ""
    surname: str = ""
    suffix: str = ""
    gender: str = "unknown"

    @property
    def is_person(self) -> bool:
        return self.label == "PERSON"


def is_name(parse: Parse, head: int) -> bool:
    if parse.tags[head] in ("NNP", "NNPS") or (parse.entities[head] == "NORP" and parse.tags[head] == "JJ"):
        return True
    if not parse.words[head][0].isupper() or parse.lower[head] in FUNCTION_WORDS - {"will", "may", "who"}:
        return False
    if parse.entities[head] in ("PERSON", "ORG", "GPE"):
        return True
    given = lexicon.given_name(parse.lower[head])
    bare = parse.tags[head] != "WP" and parse.child(head, "det", "poss") is None
    return bare and given is not None and given.count >= _COMMON_GIVEN_NAME


def read_names(parse: Parse, spans: Sequence[tuple[int, int, int]]) -> list[Name]:
    """The name in each (first, last, head), read in the light of all the others."""
    names = [_read(parse, *span) for span in spans]
    labels: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for name in names:
        labels[name.words][name.label] += 1 if name.label else 0
    names = [
        name if name.title else replace(name, label=labels[name.words].most_common(1)[0][0]) for name in names
    ]
    names = [_with_parts(name) if name.is_person else name for name in names]
    givens = {name.given for name in names}
    surnames: dict[str, set[str]] = defaultdict(set)
    for name in names:
        surnames[name.surname].add(name.gender)
    return [
        _lone_word(name, givens, surnames) if len(name.words) == 1 and not name.title else name
        for name in names
    ]


def _read(parse: Parse, first: int, last: int, head: int) -> Name:
    def in_name(token: int) -> bool:
        capital = parse.words[token][0].isupper() and parse.lower[token] not in ("the", "a", "an")
        return parse.tags[token] in ("NNP", "NNPS") or parse.lower[token] in _PARTICLES or capital

    start, end = head, head
    while start > first and (
        in_name(start - 1) or parse.entity_starts[start - 1] == parse.entity_starts[head]
    ):
        start -= 1
    while end < last and (in_name(end + 1) or parse.entity_starts[end + 1] == parse.entity_starts[head]):
        end += 1
    while start < head and parse.lower[start] in ("the", "-"):
        start += 1
    while end > head and (parse.tags[end] == "POS" or parse.lower[end] in _PARTICLES):
        end -= 1
    words = [word.rstrip(".") for word in parse.lower[start : end + 1] if word[0].isalnum()] or [
        parse.lower[head]
    ]
    label, title = parse.entities[head], ""
    titled = [i for i, word in enumerate(words[:-1]) if word in TITLES]
    if titled and (label in ("PERSON", "") or words[0] in ("mr", "mrs", "ms", "miss", "dr")):
        title = next((words[i] for i in titled if words[i] in MALE_TITLES | FEMALE_TITLES), words[titled[-1]])
        words, label = words[titled[-1] + 1 :], "PERSON"
    elif (
        label == "PERSON" and parse.entity_starts[head] > start
    ):  # "US President Ana Ruiz", "drummer Ana Ruiz"
        start = parse.entity_starts[head]
        words = [w.rstrip(".") for w in parse.lower[start : end + 1] if w[0].isalnum()] or words
    elif (
        not label
        and len(words) in (2, 3)
        and _is_given_name(words[0])
        and not lexicon.is_common_word(words[-1])
    ):
        label = "PERSON"
    suffix = words.pop() if len(words) > 1 and words[-1] in NAME_SUFFIXES else ""
    initials = "".join(word[0] for word in words if word not in FUNCTION_WORDS)
    while len(words) > 1 and words[-1] in COMPANY_SUFFIXES and not title:
        words, label = words[:-1], "ORG"
    letters = parse.words[head].replace(".", "")
    acronym = letters.lower() if len(words) == 1 and letters.isupper() else initials
    title = _SHORT_TITLES.get(title, title)
    return Name(start, end, tuple(words), label, acronym if len(acronym) > 1 else "", title, suffix=suffix)


def _is_given_name(word: str) -> bool:
    given = lexicon.given_name(word)
    return given is not None and given.count >= _COMMON_GIVEN_NAME


def _with_parts(name: Name) -> Name:
    given = surname = ""
    if len(name.words) > 1:
        given, surname = name.words[0], name.words[-1]
    elif name.title in _TITLES_OF_GIVEN_NAMES:
        given = name.words[0]
    elif name.title:
        surname = name.words[0]
    by_title = "male" if name.title in MALE_TITLES else "female" if name.title in FEMALE_TITLES else ""
    return replace(name, given=given, surname=surname, gender=by_title or _gender_of_given(given))


def _lone_word(name: Name, givens: set[str], surnames: dict[str, set[str]]) -> Name:
    """A name of one word is a given name or a surname, as the rest of the document uses it."""
    word = name.words[0]
    if name.label == "DATE":
        return name
    if word in givens:
        return replace(name, label="PERSON", given=word, gender=_gender_of_given(word))
    if word in surnames:
        genders = {gender.removeprefix("likely ") for gender in surnames[word]} - {"unknown"}
        gender = (
            f"likely {min(genders, key=len)}" if genders else "unknown"
        )  # of a family, it is mostly the man
        return replace(name, label="PERSON", surname=word, gender=gender)
    gender = _gender_of_given(word)
    if name.is_person or (not name.label and _is_given_name(word)):
        return replace(name, label="PERSON", given=word if _is_given_name(word) else "", gender=gender)
    return replace(name, gender=gender if gender.startswith(("likely", "unknown")) else f"likely {gender}")


def _gender_of_given(word: str) -> str:
    given = lexicon.given_name(word) if len(word) > 1 else None
    if given is None or 0.25 < given.female_share < 0.75:
        return "unknown"
    gender = "female" if given.female_share > 0.5 else "male"
    is_sure = given.count >= _COMMON_GIVEN_NAME and abs(given.female_share - 0.5) > 0.47
    return gender if is_sure else f"likely {gender}"


def same_given_name(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return long.startswith(short) or first in lexicon.name_variants(second)


def different_people(first: Name, second: Name) -> bool:
    """Whether two personal names cannot belong to one person."""
    both_given = bool(first.given and second.given)
    if both_given and not same_given_name(first.given, second.given):
        return first.given not in second.words and second.given not in first.words
    if first.suffix and second.suffix and first.suffix != second.suffix:
        return True
    if {first.title, second.title} == {"mrs", "miss"} and not both_given:
        return True
    if (
        first.surname
        and second.surname
        and first.surname not in second.words
        and second.surname not in first.words
    ):
        return not (both_given and first.gender == "female")  # she may have married
    return False
