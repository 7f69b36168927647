"""Each document's entities, read in the light of the whole collection: a person's name, or a thing's?"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from idgen.english import lexicon
from idgen.entities.collection.fitting import Fit, fit, fullness
from idgen.entities.collection.forms import Form, person_form, thing_form, words_in
from idgen.entities.collection.local import Local
from idgen.entities.collection.telling import FAMILIAR, is_given_name, is_region, is_titled, type_by_name

_GENDERS = {"he": "male", "she": "female"}


class Sighting(NamedTuple):
    """An entity in one document."""

    local: Local
    number: int  # among all the collection's
    document: int
    name: str  # its fullest
    form: Form
    others: tuple[Form, ...]  # its other names
    type: str | None

    @property
    def gender(self) -> str:
        """As its pronouns say."""
        return _GENDERS.get(self.local.pronoun, "")


def form_of(name: str, is_person: bool, within: str = "") -> Form:
    return person_form(name) if is_person else thing_form(name, within)


def read_sightings(documents: Sequence[Sequence[Local]]) -> list[Sighting]:
    """A type is often wrong in one document, so each name takes the one that it mostly has."""
    votes = _votes([local for own in documents for local in own])
    sightings: list[Sighting] = []
    for document, own in enumerate(documents):
        nearby = _votes([local for local in own if _is_long(local.name)])
        for local in own:
            words = _plain(local.name)
            type = _sure_type(local) or _winner(nearby.get(words[0]) if len(words) == 1 else None)
            type = (type or _winner(votes.get("".join(words)))) if local.is_name else local.type
            sightings.append(_sighting(local, len(sightings), document, type))
    return sightings


def _plain(name: str) -> tuple[str, ...]:
    return person_form(name).words if is_titled(name) else thing_form(name).words


def _is_long(name: str) -> bool:
    return len(_plain(name)) > 1 or bool(thing_form(name).suffix)


def _votes(entities: Sequence[Local]) -> dict[str, Counter[str]]:
    """A long name votes for its short forms too."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for local in entities:
        type = _sure_type(local) or local.type or type_by_name(local.name)
        if not type or not local.is_name:
            continue
        words = _plain(local.name)
        votes["".join(words)][type] += 2 if local.type else 1
        own = person_form(local.name).words if type == "person" else words
        if len(words) > 1 and type in ("person", "organisation"):
            for word in {own[0], own[-1]} if type == "person" else {own[0]}:
                known = lexicon.proper_name(word)
                if not known or known.category == "person":
                    votes[word][type] += 3
    return votes


def _winner(votes: Counter[str] | None) -> str | None:
    return max(votes, key=lambda type: (votes[type], type)) if votes else None


def _sure_type(local: Local) -> str | None:
    """What no other document can outvote, so that Jordan the man and Jordan the country stay two."""
    if is_titled(local.name):
        return "person"
    if thing_form(local.name).suffix and local.pronoun not in _GENDERS:
        return "organisation"
    if local.type not in ("person", None) and is_region(local.name):  # though it may act, or play football
        return "place"
    if len(words_in(local.name)) > 1:
        return None
    word = words_in(local.name)[0]
    known = lexicon.proper_name(word)
    may_be_person = not known or known.category == "person" or is_given_name(word)
    if local.pronoun in _GENDERS and local.type in ("person", None) and may_be_person:
        return "person"
    if local.quotes and is_given_name(word, FAMILIAR):
        return "person"
    is_known_place = local.type == "place" and known and known.category == "place"
    if is_known_place or (local.within and local.type != "person"):
        return "place"
    return local.type if local.pronoun == "it" and local.type != "person" else None


def _sighting(local: Local, number: int, document: int, type: str | None) -> Sighting:
    is_person = type == "person"
    within = local.within if type == "place" else ""
    forms = {name: form_of(name, is_person, within) for name in sorted({local.name, *local.names})}
    main = forms[local.name]
    fuller = (name for name, form in forms.items() if form == main or _is_fuller(form, main))
    name = max(fuller, key=lambda name: (fullness(forms[name]), name == local.name), default=local.name)
    others = tuple(sorted(set(forms.values()) - {forms[name]}))
    return Sighting(local, number, document, name, forms[name], others, type)


def _is_fuller(form: Form, main: Form) -> bool:
    """ "Ana Ruiz" in the chain of "Mr Ruiz" is a wrong link."""
    return fit(main, form) >= Fit.LIKELY and {form.gender, main.gender} != {"male", "female"}
