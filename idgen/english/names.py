"""Proper names taken apart: title, given name, surname, acronym, and what the document says of each."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from idgen.english import lexicon
from idgen.english.definitions import find_definitions
from idgen.english.wordlists import (
    COMPANY_SUFFIXES,
    FEMALE_TITLES,
    FUNCTION_WORDS,
    MALE_TITLES,
    NAME_SUFFIXES,
    TITLES,
)
from idgen.formats.cast import CastMember
from idgen.parsing.parse import Parse

TITLES_OF_GIVEN_NAMES = frozenset(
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
COURTESIES = frozenset(("sir", "madam", "ma'am", "miss", "mister", "madame", "mademoiselle", "monsieur"))
_SHORT_TITLES = {"mister": "mr", "missis": "mrs", "doctor": "dr", "professor": "prof"}
PARTICLES = frozenset(("de", "van", "von", "der", "al", "bin", "la", "da", "di", "del", "-"))
_PERSONAL_TITLES = ("mr", "mrs", "ms", "miss", "dr", "sir", "aunt", "uncle", "professor", "senator")
_COMMON_GIVEN_NAME, _FAMILIAR_GIVEN_NAME = 300, 20_000  # births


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
    is_gender_stated: bool = False  # by the pronouns that the text or the cast gives its bearer
    members: tuple[CastMember, ...] = ()  # those of the user's cast who bear it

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
    if not bare or given is None:
        return False
    word = lexicon.singular(parse.lower[head]) if parse.tags[head] == "NNS" else parse.lower[head]
    return given.count >= (_FAMILIAR_GIVEN_NAME if lexicon.is_common_word(word) else 0)


def read_names(parse: Parse, spans: Sequence[tuple[int, int, int]]) -> list[Name]:
    """The name in each (first, last, head), read in the light of all the others."""
    names = [_read(parse, *span) for span in spans]
    labels: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for name in names:
        labels[name.words][name.label] += 1 if name.label else 0
    names = [
        name if name.title else replace(name, label=labels[name.words].most_common(1)[0][0]) for name in names
    ]
    # A defined term such as "Landlord" would clash with the name that it stands for.
    terms = {tuple(_words(parse, d.first, d.last)) for d in find_definitions(parse) if not d.is_alias}
    roles = {words for words in terms if words and lexicon.noun(words[-1]) and not _is_given_name(words[0])}
    names = [replace(name, label="") if name.words in roles and name.is_person else name for name in names]
    names = [_with_parts(name) if name.is_person else name for name in names]
    givens = {name.given for name in names}
    surnames: dict[str, set[str]] = defaultdict(set)
    for name in names:
        surnames[name.surname].add(name.gender)
    return [_lone_word(n, givens, surnames) if len(n.words) == 1 and not n.title else n for n in names]


def _read(parse: Parse, first: int, last: int, head: int) -> Name:
    start, end = _extent(parse, first, last, head)
    words, label, title = _words(parse, start, end) or [parse.lower[head]], parse.entities[head], ""
    titled = [i for i, word in enumerate(words[:-1]) if word in TITLES]
    is_bare = parse.child(head, "det") is None
    if titled and (label in ("PERSON", "") or words[0] in _PERSONAL_TITLES) and "of" not in words:
        title = next((words[i] for i in titled if words[i] in MALE_TITLES | FEMALE_TITLES), words[titled[-1]])
        words, label = words[titled[-1] + 1 :], "PERSON"
    elif label == "PERSON" and parse.entity_starts[head] > start and not _is_given_name(words[0]):
        start = parse.entity_starts[head]  # past a description, as in "Ohio drummer Ana Ruiz"
        words = _words(parse, start, end) or words
    elif is_bare and _reads_as_person(words, label):
        label = "PERSON"
    suffix = words.pop() if len(words) > 1 and words[-1] in NAME_SUFFIXES else ""
    initials = "".join(word[0] for word in words if word not in FUNCTION_WORDS)
    while len(words) > 1 and words[-1] in COMPANY_SUFFIXES and not title:
        words, label = words[:-1], "ORG"
    letters = parse.words[head].replace(".", "")
    acronym = letters.lower() if len(words) == 1 and letters.isupper() else initials
    title = _SHORT_TITLES.get(title, title)
    return Name(start, end, tuple(words), label, acronym if len(acronym) > 1 else "", title, suffix=suffix)


def _extent(parse: Parse, first: int, last: int, head: int) -> tuple[int, int]:
    def is_proper(token: int) -> bool:
        capital = parse.words[token][0].isupper() and parse.lower[token] not in FUNCTION_WORDS
        return capital or parse.tags[token] in ("NNP", "NNPS")

    def in_name(token: int) -> bool:
        in_entity = parse.entity_starts[token] == parse.entity_starts[head] and parse.words[token] not in "(,"
        return in_entity or is_proper(token) or parse.lower[token] in PARTICLES

    def continues_with_of(token: int) -> bool:
        is_of = parse.lower[token] == "of" and parse.entities[head] != "PERSON"
        return is_of and token < last and is_proper(token + 1)

    start, end = head, head
    while start > first and in_name(start - 1):
        start -= 1
    while end < last and (in_name(end + 1) or continues_with_of(end + 1)):
        end += 1
    while start < head and parse.lower[start] in ("the", "-"):
        start += 1
    while end > head and (parse.tags[end] == "POS" or parse.lower[end] in PARTICLES):
        end -= 1
    return start, end


def _words(parse: Parse, start: int, end: int) -> list[str]:
    return [word.rstrip(".") for word in parse.lower[start : end + 1] if word[0].isalnum()]


def _reads_as_person(words: list[str], label: str) -> bool:
    """The entity recogniser often takes a person for a company, or misses them."""
    given = lexicon.given_name(words[0])
    if given is None or len(words) > 3 or label in ("DATE", "TIME", "NORP", "LANGUAGE"):
        return False
    known = lexicon.proper_name(" ".join(words))
    if known and known.category != "person":
        return False
    if len(words) > 1 and (
        words[-1] in COMPANY_SUFFIXES or lexicon.is_common_word(lexicon.singular(words[-1]))
    ):
        return False
    return given.count >= (_FAMILIAR_GIVEN_NAME if label else _COMMON_GIVEN_NAME)


def _is_given_name(word: str) -> bool:
    given = lexicon.given_name(word)
    return given is not None and given.count >= _COMMON_GIVEN_NAME


def _with_parts(name: Name) -> Name:
    given = surname = ""
    if len(name.words) > 1:
        given, surname = name.words[0], name.words[-1]
    elif name.title in TITLES_OF_GIVEN_NAMES:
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
        gender = f"likely {genders.pop()}" if len(genders) == 1 else "unknown"
        return replace(name, label="PERSON", surname=word, gender=gender)
    gender = _gender_of_given(word, certain_above=0.99)  # it may be a surname
    if name.is_person or (not name.label and _is_given_name(word)):
        return replace(name, label="PERSON", given=word if _is_given_name(word) else "", gender=gender)
    return replace(name, gender=gender if gender.startswith(("likely", "unknown")) else f"likely {gender}")


def _gender_of_given(word: str, certain_above: float = 0.97) -> str:
    given = lexicon.given_name(word) if len(word) > 1 else None
    if given is None or 0.25 < given.female_share < 0.75:
        return "unknown"
    gender = "female" if given.female_share > 0.5 else "male"
    is_sure = (
        given.count >= _COMMON_GIVEN_NAME and max(given.female_share, 1 - given.female_share) >= certain_above
    )
    return gender if is_sure else f"likely {gender}"


def personal_name(words: Sequence[str]) -> Name:
    """From its lower-case words alone, for a caller that has no parse."""
    titles = [word for word in words[:-1] if word in TITLES]
    title = next((word for word in titles if word in MALE_TITLES | FEMALE_TITLES), "".join(titles[-1:]))
    own = list(words[max((i + 1 for i, word in enumerate(words[:-1]) if word in TITLES), default=0) :])
    suffix = own.pop() if len(own) > 1 and own[-1] in NAME_SUFFIXES else ""
    return _with_parts(Name(0, 0, tuple(own), "PERSON", title=_SHORT_TITLES.get(title, title), suffix=suffix))


def is_personal(words: Sequence[str]) -> bool:
    """Whether these lower-case words are a person's name even out of context."""
    return (len(words) > 1 and words[0] in _PERSONAL_TITLES) or _reads_as_person(list(words), "")


def letters(word: str) -> str:
    """Without accents, spaces and hyphens."""
    if word.isascii() and word.isalnum():
        return word
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word)))


def _is_respelt(first: Name, second: Name) -> bool:
    return letters("".join(first.words)) == letters("".join(second.words))


def same_given_name(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return long.startswith(short) or first in lexicon.name_variants(second)


def related(first: Name, second: Name) -> bool:
    """Whether two names share a word or a nickname."""
    if _is_respelt(first, second):
        return True
    both_given = bool(first.given and second.given)
    return not set(first.words).isdisjoint(second.words) or (
        both_given and same_given_name(first.given, second.given)
    )


def _share_a_full_form(first: str, second: str) -> bool:
    shared = lexicon.name_variants(first) & lexicon.name_variants(second)
    return any(
        len(form) > 1 + max(len(first), len(second)) and (first in form or second in form) for form in shared
    )


def _given_names_differ(first: Name, second: Name) -> bool:
    if not (first.given and second.given) or same_given_name(first.given, second.given):
        return False
    if _share_a_full_form(first.given, second.given) and not (first.surname and second.surname):
        return False
    is_shared = first.given in second.words or second.given in first.words
    return not (is_shared or _is_respelt(first, second))


def _surnames_differ(first: Name, second: Name) -> bool:
    if (
        not (first.surname and second.surname)
        or first.surname in second.words
        or second.surname in first.words
        or letters(first.surname) == letters(second.surname)
    ):
        return False
    return not (first.given and second.given and first.gender == "female")  # she may have married


def _titles_differ(first: Name, second: Name) -> bool:
    if first.suffix and second.suffix and first.suffix != second.suffix:
        return True
    return {first.title, second.title} == {"mrs", "miss"} and not (first.given and second.given)


# Reasons why two personal names are not one person's.
DIFFERENT_PEOPLE: dict[str, Callable[[Name, Name], bool]] = {
    "the chains have different given names": _given_names_differ,
    "the chains have different surnames": _surnames_differ,
    "the chains have the titles of different relatives": _titles_differ,
}
