"""Joining the entities of many documents.

Names are taken from the fullest down, in an order that only their spelling decides. Each finds the fuller
ones that it fits in an index, and joins one entity or starts its own. Two entities are never merged, so a
name that fits both cannot fuse them.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from idgen.entities.collection.cast_names import CastNames
from idgen.entities.collection.company import Company
from idgen.entities.collection.fitting import (
    Fit,
    Key,
    fit,
    fullness,
    is_by_initials,
    is_guessed_short_form,
    keys_of,
    keys_sought,
)
from idgen.entities.collection.forms import Form, has_gendered_title
from idgen.entities.collection.identity import Identity, are_relatives, gender_of
from idgen.entities.collection.local import Local
from idgen.entities.collection.sightings import Sighting, form_of, read_sightings
from idgen.entities.collection.telling import is_given_name, is_ordinary, type_by_name
from idgen.entities.types import TYPES
from idgen.formats.cast import CastMember

_CROWD = 30  # with more names under a key, only a document's own entities are tried
_MANY_NAMES = 200  # among more, some have the same three initials by chance
_FAMILIAR = 0.3  # of a document's names, the share that an entity must have been seen with

Owned = tuple[Form, Identity]
Candidates = dict[Identity, Fit]


def join(documents: Sequence[Sequence[Local]], cast: Sequence[CastMember] = ()) -> list[Identity]:
    sightings = read_sightings(documents)
    joiner = _Joiner(sightings, cast)
    by_form: dict[Form, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        if not sighting.local.is_name:
            joiner.start().add(sighting)
        elif not joiner.give_to_cast(sighting):
            by_form[sighting.form].append(sighting)
    for form in sorted(by_form, key=fullness, reverse=True):
        joiner.settle(form, by_form[form])
    joiner.return_strays()
    return [own for own in joiner.identities if any(not s.local.is_doubtful for s in own.sightings)]


class _Joiner:
    def __init__(self, sightings: Sequence[Sighting], cast: Sequence[CastMember]) -> None:
        self.identities: list[Identity] = []
        self._company = Company(sightings)
        self._index: dict[Key, set[Form]] = defaultdict(set)
        self._index_in: dict[int, dict[Key, list[Sighting]]] = {}
        self._identity_of: dict[int, Identity] = {}
        self._owners: dict[Form, dict[Identity, None]] = defaultdict(dict)
        self._in_document: dict[int, list[Sighting]] = defaultdict(list)
        self._together: dict[Form, Counter[Form]] = defaultdict(Counter)  # chains that have both names
        self._renamed: dict[Form, set[Form]] = defaultdict(set)
        self._titled: dict[tuple[str, ...], set[Form]] = defaultdict(set)
        for sighting in sightings:
            self._note(sighting)
        self._is_large = len({s.form for s in sightings if s.form.is_full}) > _MANY_NAMES
        self._cast_names = CastNames(cast)
        self._members = {member: self._start_member(member) for member in cast}

    def start(self, member: CastMember | None = None) -> Identity:
        self.identities.append(Identity(member))
        return self.identities[-1]

    def give_to_cast(self, sighting: Sighting) -> bool:
        """By its main name, else by the commonest that is one member's alone."""
        local = sighting.local
        for name in (local.name, *sorted(local.names, key=lambda name: (-local.names[name], name))):
            members = self._cast_names.bearers(name)
            # "Ms Ruiz" in the chain of Eva Ruiz is not the cast's Ana Ruiz.
            is_only_part = name != local.name and set(form_of(name, True).words) < set(sighting.form.words)
            if len(members) == 1 and not is_only_part:
                self._add(sighting, self._members[members[0]])
                return True
        return False

    def settle(self, form: Form, sightings: Sequence[Sighting]) -> None:
        """In a round all are decided before any is added, so that their order cannot matter."""
        fuller, is_crowded = self._fuller(form)
        everywhere = self._candidates(form, fuller, sightings)
        waiting = [(sighting, self._fitting(sighting, everywhere, is_crowded)) for sighting in sightings]
        for _round in range(2):  # the first to join bring their documents' names, which may decide others
            choices = [(own, self._choice(*own, is_crowded)) for own in waiting]
            waiting = [own for own, choice in choices if choice is None]
            for (sighting, _), choice in choices:
                if choice:
                    self._add(sighting, choice)
        if waiting:
            rest = self.start()
            rest.is_undecided = (is_crowded and form.is_person) or any(len(own) > 1 for _, own in waiting)
            for sighting, _ in waiting:
                self._add(sighting, rest)
        self._owners[form] |= dict.fromkeys(self._identity_of[sighting.number] for sighting in sightings)
        self._file(form)

    def return_strays(self) -> None:
        """A stray goes back to its chain, unless the cast or another document knows it as an entity."""
        for identity in self.identities:
            if identity.member:
                continue
            sure = {
                s.document for s in identity.sightings if s.local.host is None and not s.local.is_doubtful
            }
            sightings, identity.sightings = identity.sightings, []
            for sighting in sightings:
                if sighting.local.host is None or len(sure) > (sighting.document in sure):
                    identity.sightings.append(sighting)
                else:
                    host = self._in_document[sighting.document][sighting.local.host]
                    self._identity_of[host.number].guests.append(sighting)

    def _add(self, sighting: Sighting, identity: Identity) -> None:
        identity.add(sighting)
        self._identity_of[sighting.number] = identity

    def _note(self, sighting: Sighting) -> None:
        form, local = sighting.form, sighting.local
        self._in_document[sighting.document].append(sighting)
        for other in sighting.others:
            self._together[form][other] += 1
            self._together[other][form] += 1
        for name in local.renamings:
            other = form_of(name, form.is_person, form.within)
            if other != form and not (form.is_acronym and other.is_acronym):  # "UTC (EST)" renames nothing
                self._renamed[form].add(other)
                self._renamed[other].add(form)
        if has_gendered_title(form) and not form.is_full:
            self._titled[form.words].add(form)

    def _start_member(self, member: CastMember) -> Identity:
        identity = self.start(member)
        by_pronoun = {"he": "male", "she": "female"}.get((member.pronouns or "").partition("/")[0], "")
        guess = "person" if by_pronoun else type_by_name(member.name)
        is_person = (member.type if member.type in TYPES else guess) == "person"
        for name in (member.name, *member.aliases):
            form = form_of(name, is_person)
            identity.add_form(form)
            self._owners[form][identity] = None
            self._file(form)
        if gender := by_pronoun if member.pronouns else gender_of(form_of(member.name, is_person), ""):
            identity.genders[gender] = sys.maxsize  # no chain outvotes the user
        return identity

    def _file(self, form: Form) -> None:
        for key in keys_of(form):
            self._index[key].add(form)

    def _fuller(self, form: Form) -> tuple[list[Owned], bool]:
        """The names that it may stand for, and whether some were too many to try."""
        buckets: list[Collection[Form]] = [self._index.get(key, ()) for key in keys_sought(form)]
        buckets += [self._renamed.get(form, ()), () if form.is_person else self._together.get(form, ())]
        forms = {other for bucket in buckets if len(bucket) <= _CROWD for other in bucket}
        owners = {other: self._owners.get(other, {}) for other in forms}
        fuller = [(other, one) for other, own in owners.items() if len(own) <= _CROWD for one in own]
        return fuller, any(len(own) > _CROWD for own in (*buckets, *owners.values()))

    def _nearby(self, sighting: Sighting) -> list[Owned]:
        """The names that it may stand for in its own document."""
        if sighting.document not in self._index_in:
            index = self._index_in[sighting.document] = defaultdict(list)
            for other in self._in_document[sighting.document]:
                for key in keys_of(other.form):
                    index[key].append(other)
        buckets = (self._index_in[sighting.document].get(key, ()) for key in keys_sought(sighting.form))
        others = (other for bucket in buckets if len(bucket) <= _CROWD for other in bucket)
        return [(o.form, self._identity_of[o.number]) for o in others if o.number in self._identity_of]

    def _candidates(self, form: Form, fuller: Sequence[Owned], sightings: Sequence[Sighting]) -> Candidates:
        candidates: Candidates = {}
        documents = {sighting.document for sighting in sightings}
        for other, identity in fuller:
            strength = self._strength(form, other, identity, documents)
            candidates[identity] = max(strength, candidates.get(identity, Fit.NONE))
        return {identity: strength for identity, strength in candidates.items() if strength}

    def _strength(self, form: Form, other: Form, identity: Identity, documents: set[int]) -> Fit:
        """How well the words fit, and what the documents make of that."""
        strength, together = fit(form, other), self._together.get(form, Counter())[other]
        if other in self._renamed.get(form, ()):
            return max(strength, Fit.PLAIN)
        if strength in (Fit.NONE, Fit.SAME) or (form.words == other.words and not form.title):
            return strength
        # A document that has both names, in two chains, takes them for two entities.
        apart = len(documents & identity.documents)
        if form.is_person and not form.is_full:
            together = sum(self._together.get(form, Counter())[own] for own in identity.forms)
            is_contradicted = bool(form.title) and apart > max(together, 2)
            if is_contradicted or self._has_rival(form, identity):
                strength = Fit.POSSIBLE
            elif (
                self._is_large
                and not together
                and (is_ordinary(form.words[0]) or is_given_name(form.words[0]))
            ):
                strength = min(strength, Fit.LIKELY)
        elif not form.is_person and is_guessed_short_form(form, other):
            is_own_name = len(documents) > 2 * len(identity.documents) + together
            by_type = {"organisation": Fit.PLAIN, None: Fit.LIKELY}.get(identity.type, Fit.POSSIBLE)
            strength = min(strength, Fit.POSSIBLE if is_own_name else by_type)
        elif self._is_large and is_by_initials(form, other) and len(form.words[0]) < 4 and not together:
            strength = min(strength, Fit.LIKELY)
        if strength == Fit.POSSIBLE:
            return Fit.PLAIN if together > apart and together * 3 >= len(documents) else Fit.NONE
        return strength

    def _has_rival(self, form: Form, identity: Identity) -> bool:
        """Whether another title with this surname could as well be the entity's: "Mrs" and "Miss"."""
        if form.title in identity.titles or not has_gendered_title(form):
            return False
        others = self._titled[form.words] - {form}
        is_either = not identity.gender and any(other.gender != form.gender for other in others)
        return is_either or are_relatives(form.title, {other.title for other in others})

    def _fitting(self, sighting: Sighting, everywhere: Candidates, is_crowded: bool) -> Candidates:
        """The entities that it may be in this document."""
        nearby = self._candidates(sighting.form, self._nearby(sighting), [sighting]) if is_crowded else {}
        fitting = {one: strength for one, strength in (nearby | everywhere).items() if one.admits(sighting)}
        # "Veltro" is Veltro Ltd before it is Veltro Marine, and "Sir Tom" Sir Tom Ruiz before other Toms.
        best = Fit.PLAIN if sighting.form.title else Fit.SAME
        return {one: strength for one, strength in fitting.items() if strength >= best} or fitting

    def _choice(self, sighting: Sighting, fitting: Candidates, is_crowded: bool) -> Identity | None:
        may_be_another = is_crowded and sighting.form.is_person
        if len(fitting) == 1 and max(fitting.values()) >= Fit.PLAIN and not may_be_another:
            return next(iter(fitting))
        if here := [identity for identity in fitting if sighting.document in identity.documents]:
            return here[0] if len(here) == 1 else None
        shares = {identity: self._company.shared(sighting, identity) for identity in fitting}
        known = [identity for identity in fitting if shares[identity]]
        return known[0] if len(known) == 1 and shares[known[0]] >= _FAMILIAR and not is_crowded else None
