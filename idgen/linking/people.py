"""Names first: who the people of a long text are, settled over all of it before any link is made."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from idgen.english import lexicon
from idgen.english.names import TITLES_OF_GIVEN_NAMES, letters, personal_name
from idgen.english.wordlists import FEMALE_TITLES, MARRIAGE_WORDS
from idgen.formats.cast import CastMember
from idgen.linking.name_forms import Form, Person, bearers, breath_of, form_of
from idgen.linking.renamings import former_name
from idgen.mentions.cast import cast_identity
from idgen.mentions.table import MentionTable
from idgen.pairs.naming_columns import defined_term
from idgen.pairs.speech_columns import named_party

LONG_TEXT = 600  # tokens; in fewer, the scorers have every name in view
IDENTITY = np.dtype([("person", np.int32), ("gender", "U7"), ("is_shared", bool), ("confidence", float)])
_HOUSEHOLD_NAME = 200_000  # births
_SURE, _MOST_BEARERS = 0.98, 12
_RANKS = (("mr", "sir", "lord", "master"), ("mrs", "miss", "lady"))  # nobody has two of one row at a time
_PET_ENDING = re.compile(r"(?<=\w\w)(?:ie|ey|y)$")
_CLOSE, _FAR = 50, 1500  # tokens: nearer than the first is no nearer, and past the second no farther


def identities(table: MentionTable) -> np.ndarray:
    """An IDENTITY for each mention. Its person is -1 unless it is a name that could be settled."""
    found = np.zeros(len(table), IDENTITY)
    found["person"] = -1
    census = _Census(table)
    numbers = {person: number for number, person in enumerate(census.people)}
    for person, number in numbers.items():
        found[person.mentions] = (number, person.gender, False, _SURE)
    for mention, person, share in census.shared_mentions():
        found[mention] = (numbers[person], person.gender, True, min(share, _SURE))
    return found


def cast_identities(table: MentionTable) -> np.ndarray:
    """The same from the cast alone, for a linker that has no constraints."""
    found = np.zeros(len(table), IDENTITY)
    found["person"] = table[cast_identity]
    return found


class _Census:
    """Forms are given to people from the most telling to the least, so that no vague form joins two."""

    def __init__(self, table: MentionTable) -> None:
        self._table, self._length = table, len(table.parse)
        self._bearers = bearers(table)
        self._forms = {key: person for key, person in self._bearers.items() if isinstance(key, Form)}
        self._by_given, self._by_surname = (defaultdict[str, list[Person]](list) for _ in range(2))
        self._shared: list[tuple[Form, list[int], list[Person]]] = []  # its usual bearer comes first
        self._unsettled: set[Person] = set()
        for key, person in self._bearers.items():
            if isinstance(key, CastMember):
                self._enter_member(key, person)
        full = [form for form in self._forms if len(form.words) > 1 and len(form.words[0]) > 1]
        for form in full:
            self._enter_full(form)
        self._join_married_names()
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
        self._join_brides()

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
            for other in _distinct(self._by_surname[surname][: _MOST_BEARERS * 4])
            if _may_be(person, other, any_rank=True)
            if given in other.givens
            or (
                (
                    given in other.middles
                    or other.givens & person.middles
                    or _are_variants({given}, other.givens)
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
                known is not None and known.count > _HOUSEHOLD_NAME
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
            o for o in _distinct(self._by_given[word]) if _may_be(person, o) and not person.meets(o, 2)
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
            p for p in _distinct(self._by_surname[word]) if p.married_name == word and not p.meets(person)
        ]
        # A "Mrs. Holt" who was there before the bride bore that name is the husband's mother.
        brides = [p for p in brides if p.married_at - _FAR < person.places[len(person) // 4]]
        if form.title == "mrs" and self._give(form, brides):
            return
        bearing = list(self._by_surname[word])
        if form == ("", (word,), ""):  # a given name too, unless the text mostly has it as a surname
            as_surname = sum(other.uses[word] for other in _distinct(bearing))
            bearing += [other for other in self._by_given[word] if 3 * other.whole.uses[word] > as_surname]
        candidates = [
            other
            for other in _distinct(bearing)
            if _may_be(person, other)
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
            form._replace(title=t) for row in _RANKS if form.title in row for t in row if t != form.title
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
        if len(candidates) > _MOST_BEARERS:
            self._unsettled.add(person)
        elif candidates:
            candidates.sort(key=lambda other: -self._claim(other, person, form))
            if len(candidates) > 1:
                self._shared.append((form, person.mentions.copy(), candidates))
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
            words = [*sorted(_variants(word)), *by_stem[word[:2]][:200]]
            others = _distinct(
                p for w in words if _are_variants({word}, {w}) for p in self._by_given.get(w, ())
            )
            pulls = {
                other: person.attraction(other, self._length)
                + 0.4 * _has_pet_name(person.givens, other.givens)
                for other in others
                if other is not person and _may_be(person, other) and not person.meets(other)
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
                    if one is not other and _may_be(one, other, any_rank=True):
                        one.absorb(other)
        former = self._table[former_name]
        owner = {m: person for person in self.people for m in person.mentions} if (former >= 0).any() else {}
        for mention in np.flatnonzero(former >= 0).tolist():
            if mention in owner and former[mention] in owner:
                one, other = owner[former[mention]].whole, owner[mention].whole
                if one is not other and not (one.member and other.member):
                    one.absorb(other)

    def _join_married_names(self) -> None:
        """An "Ana Ruiz" gives way to an "Ana Holt", after talk of Ana, Holt and marriage."""
        for given, bearing in self._by_given.items():
            women = [p for p in _distinct(bearing[:_MOST_BEARERS]) if p.gender == "female"]
            for maid, wife in pairwise(sorted(women, key=lambda w: ("miss" not in w.titles, w.places[0]))):
                is_earlier = "miss" in maid.titles or maid.places[len(maid) // 2] < wife.places[0]
                if not is_earlier or "miss" in wife.titles or maid.meets(wife) or not wife.surnames:
                    continue
                is_told = any(given in words and words & wife.surnames for words in self._weddings.values())
                if is_told and _may_be(maid.whole, wife, any_rank=True):
                    maid.whole.absorb(wife)
                    maid.whole.married_name, maid.whole.married_at = min(wife.surnames), wife.places[0]

    @cached_property
    def _weddings(self) -> dict[int, set[str]]:
        """The words of each sentence that speaks of marriage."""
        parse = self._table.parse
        words = {parse.sentences[t]: set[str]() for t, w in enumerate(parse.lower) if w in MARRIAGE_WORDS}
        for sentence, word in zip(parse.sentences, parse.lower, strict=True):
            if sentence in words:
                words[sentence].add(word)
        return words

    def _join_brides(self) -> None:
        """A "Mrs. Ruiz" who turns up after talk of a woman's marrying Mr. Ruiz, and takes her place."""
        parse = self._table.parse
        wives = [p for p in self.people if p.titles & {"mrs", "lady"} and "miss" not in p.titles]
        weddings = self._weddings if wives else {}
        guests: dict[int, set[Person]] = defaultdict(set)
        for person in self.people if weddings else ():
            for sentence, _ in person.breaths:
                if sentence in weddings:
                    guests[sentence].add(person)
        for wife in wives if guests else ():
            men = (p for word in wife.surnames for p in self._by_surname[word] if p.whole.gender == "male")
            established = parse.sentences[wife.places[len(wife) // 4]]
            talk = {s for man in _distinct(men) for s, _ in man.breaths if s in guests and s <= established}
            counts = Counter(guest for sentence in sorted(talk) for guest in guests[sentence])
            # A heroine is named in all talk, so hers counts for less.
            claims = {w: n / len(w) ** 0.5 for w, n in counts.items() if n > 1 and _may_become(w.whole, wife)}
            if claims:
                bride = max(claims, key=lambda woman: (claims[woman], woman.places[0]))
                is_clear = (
                    counts[bride] > 2 and sum(2 * claim > claims[bride] for claim in claims.values()) == 1
                )
                if is_clear and wife.attraction(bride, self._length) > 0.1:
                    bride.whole.absorb(wife)

    def shared_mentions(self) -> Iterable[tuple[int, Person, float]]:
        """Each goes to a bearer who was lately called by a name of their own, but not in the same breath."""
        table = self._table
        for form, mentions, candidates in self._shared:
            people, own = _distinct(candidates), set(table.heads[mentions].tolist())
            places = [[place for place in person.places if place not in own] for person in people]
            usual = len(mentions) if not form.title else min(len(mentions), len(places[0]) or 1)
            priors = [
                0.4
                * min((len(sure) if form.title else p.uses[form.words[-1]] + 1) / usual, 1)
                * (0.3 if form.title and form.title not in p.titles else 1)
                for p, sure in zip(people, places, strict=True)
            ]
            priors[0] = 1
            for mention in mentions:
                weights = [
                    prior * self._presence(mention, sure) for prior, sure in zip(priors, places, strict=True)
                ]
                yield mention, people[weights.index(max(weights))], max(weights) / sum(weights)

    def _presence(self, mention: int, places: list[int]) -> float:
        table, head = self._table, self._table.phrases[mention].head
        after = bisect_left(places, head)
        nearest = places[max(after - 1, 0) : after + 1]
        breath = breath_of(table, mention)
        if any((table.parse.sentences[t], table.speech.turn_of_token[t]) == breath for t in nearest):
            return 1 / _FAR
        return 1 / (_CLOSE + min([_FAR, *(head - t if t < head else 3 * (t - head) for t in nearest)]))


def _distinct(people: Iterable[Person]) -> list[Person]:
    return list(dict.fromkeys(person.whole for person in people))


def _may_be(one: Person, other: Person, any_rank: bool = False) -> bool:
    if (one.member and other.member) or {one.gender, other.gender} == {"male", "female"}:
        return False
    if one.suffixes and other.suffixes and one.suffixes.isdisjoint(other.suffixes):
        return False
    ranks = ((one.titles.intersection(row), other.titles.intersection(row)) for row in _RANKS)
    return any_rank or not any(first and second and first.isdisjoint(second) for first, second in ranks)


def _may_become(woman: Person, wife: Person) -> bool:
    if woman is wife or woman.gender != "female" or woman.titles & {"mrs", "lady"} or not woman.givens:
        return False
    if (
        wife.givens
        and not any(g.startswith("wife of") for g in wife.givens)
        and wife.givens.isdisjoint(woman.givens)
    ):
        return False
    is_earlier = woman.places[0] < wife.places[0] and woman.surnames.isdisjoint(wife.surnames)
    return is_earlier and _may_be(woman, wife, any_rank=True) and not woman.meets(wife)


def _variants(given: str) -> set[str]:
    """The lexicon may have a pet name in only one of its spellings."""
    spellings = {given, *(_PET_ENDING.sub(ending, given) for ending in ("ie", "ey", "y"))}
    return {variant for spelling in spellings for variant in lexicon.name_variants(spelling)}


def _has_pet_name(first: Iterable[str], second: Iterable[str]) -> bool:
    """A listed one, such as "Peggy". A story seldom has it for one person and "Margaret" for another."""
    pairs = (sorted(pair, key=len) for pair in product(first, second))
    return any(
        len(short) + 1 < len(long) and _PET_ENDING.search(short) and long in _variants(short)
        for short, long in pairs
    )


def _are_variants(first: Iterable[str], second: Iterable[str]) -> bool:
    """Listed nicknames, and those made by clipping: "Eliza", or "Evie" from "Evelyn"."""
    for pair in product(first, second):
        short, long = sorted(map(letters, pair), key=len)
        known = lexicon.given_name(short)  # "Mary" is no clipping of "Martha"
        stem = short if known and known.count > _HOUSEHOLD_NAME else _PET_ENDING.sub("", short)
        stem = stem[:-1] if stem != short and stem[-1] == stem[-2] else stem
        if short != long and (long in _variants(short) or (len(short) > 2 and long.startswith(stem))):
            return True
    return False
