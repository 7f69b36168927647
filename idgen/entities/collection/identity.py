"""An entity while it is being put together, and what keeps a name out of it."""

from collections import Counter
from dataclasses import dataclass, field

from idgen.english import lexicon
from idgen.english.names import same_given_name
from idgen.entities.collection.fitting import formality
from idgen.entities.collection.forms import ANY_COMPANY, Form, has_gendered_title, person_form
from idgen.entities.collection.sightings import Sighting
from idgen.formats.cast import CastMember

_WIVES = frozenset(("mrs", "lady", "madame", "mme"))
_DAUGHTERS = frozenset(("miss", "mademoiselle"))


@dataclass(eq=False)
class Identity:
    member: CastMember | None = None
    is_undecided: bool = False  # its name fits several others
    sightings: list[Sighting] = field(default_factory=list)
    guests: list[Sighting] = field(
        default_factory=list
    )  # strays that nothing else claims; they decide nothing
    forms: set[Form] = field(default_factory=set)
    documents: set[int] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    genders: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)
    given: str = ""  # the most formal of its given names

    def add_form(self, form: Form) -> None:
        self.forms.add(form)
        self.titles.add(form.title)
        if form.is_person and form.is_full:
            self.given = max(self.given, form.words[0], key=formality)

    def add(self, sighting: Sighting) -> None:
        self.sightings.append(sighting)
        self.documents.add(sighting.document)
        self.add_form(sighting.form)
        if gender := gender_of(sighting.form, sighting.gender):
            self.genders[gender] += 1
        if sighting.type:
            self.types[sighting.type] += 1

    @property
    def gender(self) -> str:
        male, female = self.genders["male"], self.genders["female"]
        return "" if male == female else "male" if male > female else "female"

    @property
    def type(self) -> str | None:
        if self.member and self.member.type:
            return self.member.type
        return max(self.types, key=lambda type: (self.types[type], type), default=None)

    def admits(self, sighting: Sighting) -> bool:
        """Whether nothing that it has taken in so far speaks against this one."""
        return self._admits_person(sighting) if sighting.form.is_person else self._admits_thing(sighting)

    def _admits_thing(self, sighting: Sighting) -> bool:
        form = sighting.form
        is_town = sighting.type == "place" and self.type == "organisation" and not form.is_acronym
        if is_town and not form.is_full and all(own.suffix or own.words != form.words for own in self.forms):
            return False
        legal = {own.suffix for own in self.forms} - {"", ANY_COMPANY}
        return not legal or form.suffix in (*legal, "", ANY_COMPANY)

    def _admits_person(self, sighting: Sighting) -> bool:
        form = sighting.form
        is_own = form in self.forms if form.is_full or form.title else form.words == (self.given,)
        if is_own:
            return True
        gender = gender_of(form, sighting.gender)
        if gender and self.gender and gender != self.gender:
            return False
        if form.is_full:
            return not self.given or same_given_name(form.words[0], self.given) or self._respells(form)
        return form.title in self.titles or not are_relatives(form.title, self.titles)

    def _respells(self, form: Form) -> bool:
        return any("".join(own.words).endswith("".join(form.words)) for own in self.forms)


def are_relatives(title: str, others: set[str]) -> bool:
    """Whether the titles are those of a mother and her daughter."""
    return (title in _WIVES and not _DAUGHTERS.isdisjoint(others)) or (
        title in _DAUGHTERS and not _WIVES.isdisjoint(others)
    )


def gender_of(form: Form, by_pronouns: str) -> str:
    """A title outranks a given name, and that the pronouns, which may be wrongly linked."""
    if not form.is_person:
        return ""
    if has_gendered_title(form):
        return form.gender
    if _is_short_for_either(form.words[0], form.gender.removeprefix("likely ")):
        return by_pronouns
    if form.gender.startswith("likely") or not form.is_full:
        return by_pronouns or form.gender.removeprefix("likely ")
    return form.gender or by_pronouns


def _is_short_for_either(given: str, gender: str) -> bool:
    """Most who are christened Sam are men, but Samantha goes by it too."""
    longer = (full for full in lexicon.name_variants(given) if len(full) > len(given) + 2)
    return bool(gender) and any(person_form(full).gender not in ("", gender) for full in longer)
