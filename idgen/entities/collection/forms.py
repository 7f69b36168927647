"""A written name taken apart, so that its spellings compare equal."""

import re
from functools import lru_cache
from typing import NamedTuple

from idgen.english import lexicon
from idgen.english.names import letters, personal_name
from idgen.english.wordlists import FEMALE_TITLES, MALE_TITLES
from idgen.entities.collection.scanning import PARTICLES, SUFFIXES, WORD

_SPELT_OUT = {
    **{"st": "saint", "mt": "mount", "ft": "fort", "univ": "university", "dept": "department"},
    **{"intl": "international", "bros": "brothers", "assn": "association", "centre": "center"},
    **{"organisation": "organization", "defence": "defense", "programme": "program"},
}
# Writers mix up the suffixes within a row. Two rows are two companies.
_LEGAL_FORMS = {
    word: row[0]
    for row in (("inc", "incorporated", "corp", "corporation"), ("ltd", "limited", "plc"), ("gmbh", "ag"))
    for word in row
}
INVERTED = re.compile(r"([^\s,]+) ?, (?![JS]r\b)([^\s,.]+(?: [A-Z]\.?)?)")  # "Ruiz, Ana M."
ANY_COMPANY = "company"


class Form(NamedTuple):
    words: tuple[str, ...]  # lower case and unaccented, without title or suffix
    is_person: bool = False
    title: str = ""
    suffix: str = ""  # "jr", or a company's legal form
    gender: str = ""  # as the title or given name says; it may start with "likely"
    is_given: bool = False  # a lone word that is a given name rather than a surname
    initials: str = ""  # the first letter of its company suffix, which its acronym may have
    is_acronym: bool = False
    within: str = ""  # the Texas of "Paris, Texas"

    @property
    def is_full(self) -> bool:
        return len(self.words) > 1


@lru_cache(maxsize=2**16)
def words_in(written: str) -> tuple[str, ...]:
    words = (letters(word.lower()) for word in WORD.findall(written.replace(" & ", " and ")))
    return tuple(filter(None, words)) or (written.lower(),)


def spelling(written: str) -> str:
    """The same whatever its case, stops, hyphens, spaces and article."""
    words = words_in(written)
    return "".join(word for word in words[words[0] == "the" and len(words) > 1 :] if word != "s")


def given_name_first(written: str) -> str:
    inverted = INVERTED.fullmatch(written)
    return f"{inverted[2]} {inverted[1]}" if inverted else written


@lru_cache(maxsize=2**16)
def person_form(written: str) -> Form:
    if "@" in written:  # ana.ruiz@example.org
        written = written.partition("@")[0].title()
    written = given_name_first(written)
    words = list(words_in(written.replace(".", ". ")))
    # "Miss de Bourgh" has no given name, but "Al Gore" has.
    given = words[0] if words[0] in ("al", "di", "del") and written[0].isupper() else None
    own = [word for word in words[:-1] if word == given or word not in PARTICLES] + words[-1:]
    name = personal_name(own)
    gender = name.gender
    is_given = len(name.words) == 1 and bool(name.given)
    if len(name.words) == 1 and name.title in ("", "miss") and len(own) == len(words):
        known = lexicon.given_name(name.words[0])
        is_given = known is not None and known.count >= 1000 and (not name.title or known.female_share > 0.9)
        if is_given and not name.title:
            gender = personal_name(name.words * 2).gender  # as if a surname followed
    suffix = name.suffix if name.suffix not in ("esq", "phd", "md") else ""
    return Form(name.words, True, name.title, suffix, "" if gender == "unknown" else gender, is_given)


@lru_cache(maxsize=2**16)
def thing_form(written: str, within: str = "") -> Form:
    words = [_SPELT_OUT.get(word, word) for word in words_in(written) if word not in ("the", "s")]
    words, suffix, initials = words or list(words_in(written)), "", ""
    while len(words) > 1 and (words[-1] in SUFFIXES or (suffix and words[-1] == "and")):
        initials = words[-1][0]
        suffix = _LEGAL_FORMS.get(words.pop(), suffix or ANY_COMPANY)
    first = re.sub(r"^[Tt]he ", "", written).split()[0]
    is_acronym = len(words) == 1 and len(words[0]) < 8 and sum(map(str.isupper, first)) > len(words[0]) / 2
    return Form(tuple(words), False, "", suffix, "", False, initials, is_acronym, " ".join(words_in(within)))


def has_gendered_title(form: Form) -> bool:
    return form.title in MALE_TITLES or form.title in FEMALE_TITLES
