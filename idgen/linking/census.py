"""Sorting the forms in which a text names people by whose they are."""

from collections import defaultdict

import numpy as np

from idgen.english import lexicon
from idgen.english.names import TITLES_OF_GIVEN_NAMES, personal_name
from idgen.english.wordlists import FEMALE_TITLES
from idgen.formats.cast import CastMember
from idgen.linking.marriages import join_brides, join_married_names
from idgen.linking.name_forms import MOST_BEARERS, RANKS, Form, Person, bearers, distinct, form_of, may_be
from idgen.linking.nicknames import HOUSEHOLD_NAME, are_variants, has_pet_name, variants_of
from idgen.linking.renamings import former_name
from idgen.mentions.table import MentionTable
from idgen.pairs.naming_columns import defined_term
from idgen.pairs.speech_columns import named_party

_WEDDING_DAYS = 1500  # tokens by which "Mrs. Holt" may come before "Ana Holt"


class Census:
    """Forms are given to people from the most telling to the least, so that no vague form joins two."""

    def __init__(self, table: MentionTable) -> None:
        self._table, self._length = table, len(table.parse)
        self._bearers = bearers(table)
        self._forms = {key: person for key, person in self._bearers.items() if isinstance(key, Form)}
        self._by_given, self._by_surname = (defaultdict[str, list[Person]](list) for _ in range(2))
        self.shared: list[tuple[Form, list[int], list[Person]]] = []  # its usual bearer comes first
        self._unsettled: set[Person] = set()
        for key, person in self._bearers.items():
            if isinstance(key, CastMember):
                self._enter_member(key, person)
        full = [form for form in self._forms if len(form.words) > 1 and len(form.words[0]) > 1]
        for form in full:
            self._enter_full(form)
        join_married_names(table.parse, self._by_given)
        short = [form for form in self._forms if len(form.words) == 1 or len(form.words[0]) == 1]
        titled = {f.words[-1] for f in short if (f.title or f.words[1:]) and not self._is_given(f)}
        givens = [f for f in short if self._is_given(f) and (f.title or f.words[0] not in titled)]
        for form in sorted(givens, key=lambda form: bool(form.title)):
            self._enter_given(form)
        self._join_nicknames()
        for form in sorted(dict.fromkeys(short).keys() - set(givens), key=self._turn):
            self._enter_surname(form)
        self._join_nicknames()
        self._join_stated()
        join_brides(table.parse, self.people, self._by_surname)

    @property
    def people(self) -> list[Person]:
        return [p for p in self._bearers.values() if p.merged_into is None and p not in self._unsettled]

    def _turn(self, form: Form) -> tuple[bool, int, Form]:
        return not form.title, -len(self._forms[form]), form

    def _index(self, person: Person, given: str = "", surname: str = "") -> None:
        for word, own, index in (
            (given, person.givens, self._by_given),
            (surname, person.surnames, self._by_surname),
        ):
            if word and word not in own:
                own.add(word)
                index[word].append(person)

    def _enter_member(self, member: CastMember, person: Person) -> None:
        if self._table.phrases[person.mentions[0]].animacy in ("thing", "group"):
            return
        for text in (member.name, *member.aliases):
            words = [word.rstrip(".") for word in text.lower().split()]
            if text[0].isupper() and words[0] != "the":
                title, own, _ = form_of(personal_name(words))
                person.titles |= {title} - {""}
                is_given = len(own) > 1 or (not title and lexicon.given_name(own[0]) is not None)
                self._index(person, own[0] * is_given, own[-1] * (len(own) > 1))

    def _enter_full(self, form: Form) -> None:
        person, given, surname = self._forms[form], form.words[0], form.words[-1]
        known = lexicon.given_name(given)
        if form.title == "mrs" and known and known.female_share < 0.1:
            given = f"wife of {given}"
        person.givens.add(given)
        person.middles.update(form.words[1:-1])
        alike = (
            other
            for other in distinct(self._by_surname[surname][: MOST_BEARERS * 4])
            if may_be(person, other, any_rank=True)
            if given in other.givens
            or (
                (
                    given in other.middles
                    or other.givens & person.middles
                    or are_variants({given}, other.givens)
                )
                and not person.meets(other)
            )
        )
        owner = next(alike, person)
        person.givens.clear()
        self._index(owner, given, surname)
        if owner is not person:
            owner.absorb(person)

    def _is_given(self, form: Form) -> bool:
        """Whether a short form holds a given name: "Ana", "Sir Tom", "Miss Ana"."""
        word = form.words[0]
        if len(form.words) > 1:
            return False
        if not form.title:
            return not self._by_surname.get(word)
        if self._by_surname.get(word):
            return False
        known = lexicon.given_name(word)
        if form.title in TITLES_OF_GIVEN_NAMES:
            return True
        if self._by_given.get(word):  # but "Captain Grant" is not Grant Ruiz
            return form.title in FEMALE_TITLES - {"mrs"} or (
                known is not None and known.count > HOUSEHOLD_NAME
            )
        is_hers = form.title in FEMALE_TITLES - {"mrs"} and known is not None and known.female_share > 0.9
        return (
            is_hers
            and Form("", form.words, "") in self._forms
            and Form("mr", form.words, "") not in self._forms
        )

    def _enter_given(self, form: Form) -> None:
        person, word = self._forms[form], form.words[0]
        person.givens.add(word)
        candidates = [
            o for o in distinct(self._by_given[word]) if may_be(person, o) and not person.meets(o, 2)
        ]
        # One who is always "Lady Ana" is not the "Ana" of another scene.
        candidates = [
            other
            for other in candidates
            if (person.titles | other.titles).isdisjoint(TITLES_OF_GIVEN_NAMES | {"lady", "lord"})
            or person.titles & other.titles
            or person.attraction(other, self._length) > 0.2
        ]
        if not self._give(form, candidates):
            self._by_given[word].append(person)

    def _enter_surname(self, form: Form) -> None:
        person, word = self._forms[form], form.words[-1]
        brides = [
            p for p in distinct(self._by_surname[word]) if p.married_name == word and not p.meets(person)
        ]
        # A "Mrs. Holt" who was there before the bride bore that name is the husband's mother.
        brides = [p for p in brides if p.married_at - _WEDDING_DAYS < person.places[len(person) // 4]]
        if form.title == "mrs" and self._give(form, brides):
            return
        bearing = list(self._by_surname[word])
        if form == ("", (word,), ""):  # a given name too, unless the text mostly has it as a surname
            as_surname = sum(other.uses[word] for other in distinct(bearing))
            bearing += [other for other in self._by_given[word] if 3 * other.whole.uses[word] > as_surname]
        candidates = [
            other
            for other in distinct(bearing)
            if may_be(person, other)
            and not person.meets(other, 10 if form.title in other.titles else 1 if form.title else 3)
        ]
        if len(form.words) > 1 and form.words[0] != "m":  # an initial, unless it is "Monsieur"
            candidates = [o for o in candidates if not o.givens or form.words[0] in {g[0] for g in o.givens}]
        if form.title:
            candidates = [other for other in candidates if self._takes_title(other, form)]
        else:  # where women have titles, a bare surname is a man's
            candidates = [o for o in candidates if o.gender != "female" or not o.titles] or candidates
        if not self._give(form, candidates):
            self._index(person, surname=word)

    def _takes_title(self, other: Person, form: Form) -> bool:
        """A "Mrs. Ruiz" may well be the mother of Ana Ruiz, and "Dr. Ruiz" the brother of "Mr. Ruiz"."""
        person = self._forms[form]
        if form.title in other.titles:
            return True
        rivals = (
            form._replace(title=t) for row in RANKS if form.title in row for t in row if t != form.title
        )
        # Where there is both a "Mrs." and a "Miss", it is the daughter who goes by her given name.
        claim = self._claim(other, person, form) + (form.title == "miss") - (form.title == "mrs")
        for rival in rivals:
            waiting = self._forms.get(rival)
            is_free = waiting and waiting.merged_into is None and waiting is not other
            if (
                waiting
                and is_free
                and not waiting.meets(other)
                and self._claim(other, waiting, rival) > claim
            ):
                return False
        if not other.givens and {person.gender, other.gender} == {"female", "unknown"}:
            return False  # "Captain Ruiz" and "Mrs. Ruiz"
        bare = self._forms.get(Form("", form.words, ""))
        is_bridged = bare is not None and min(bare.nearness(person), bare.nearness(other)) > 0.5
        return min(len(person), len(other)) < 6 or person.nearness(other) > 0.1 or is_bridged

    def _give(self, form: Form, candidates: list[Person]) -> bool:
        """The form goes to its likeliest bearer. If it has several, each mention is decided later."""
        person = self._forms[form]
        if len(candidates) > MOST_BEARERS:
            self._unsettled.add(person)
        elif candidates:
            candidates.sort(key=lambda other: -self._claim(other, person, form))
            if len(candidates) > 1:
                self.shared.append((form, person.mentions.copy(), candidates))
            candidates[0].absorb(person)
        return bool(candidates)

    def _claim(self, other: Person, person: Person, form: Form) -> float:
        fewer = min(len(person), len(other))
        together = len(person.breaths & other.breaths) / fewer
        evidence = (person.attraction(other, self._length) - 2 * together) * fewer / (fewer + 3)
        # Of several sisters, the plain "Miss Ruiz" is the one who is not "Miss Ana".
        is_younger = form.title == "miss" and any(Form("miss", (g,), "") in self._forms for g in other.givens)
        has_title = form.title in other.titles and form.title != "miss"
        is_introduced = bool(person.places) and other.places[0] <= person.places[0]
        uses = fewer if form.title else max(other.uses[form.words[-1]], 1)
        return (
            evidence
            + 0.15 * np.log(uses)
            + 0.3 * (has_title + is_introduced * (len(person) > 3 * len(other)))
            - 0.5 * is_younger
        )

    def _join_nicknames(self) -> None:
        """Only a given name that has no surname of its own can be somebody's nickname."""
        by_stem = defaultdict(list)
        for given in self._by_given:
            by_stem[given[:2]].append(given)
        for form, person in reversed(self._forms.items()):
            if person.merged_into is not None or person.surnames or not person.givens:
                continue
            word = form.words[0]
            words = [*sorted(variants_of(word)), *by_stem[word[:2]][:200]]
            others = distinct(
                p for w in words if are_variants({word}, {w}) for p in self._by_given.get(w, ())
            )
            pulls = {
                other: person.attraction(other, self._length)
                + 0.4 * has_pet_name(person.givens, other.givens)
                for other in others
                if other is not person and may_be(person, other) and not person.meets(other)
            }
            if pulls and pulls[best := max(pulls, key=pulls.__getitem__)] > 0.2:
                best.absorb(person)

    def _join_stated(self) -> None:
        """The text itself may say that two names are one person's, as in "Ana Ruiz, known as Nita"."""
        for column in (defined_term, named_party):
            keys, first_with = self._table[column], dict[int, Person]()
            for person in self.people if (keys >= 0).any() else ():
                for key in set(keys[person.mentions].tolist()) - {-1}:
                    one, other = first_with.setdefault(key, person).whole, person.whole
                    if one is not other and may_be(one, other, any_rank=True):
                        one.absorb(other)
        former = self._table[former_name]
        owner = {m: person for person in self.people for m in person.mentions} if (former >= 0).any() else {}
        for mention in np.flatnonzero(former >= 0).tolist():
            if mention in owner and former[mention] in owner:
                one, other = owner[former[mention]].whole, owner[mention].whole
                if one is not other and not (one.member and other.member):
                    one.absorb(other)
