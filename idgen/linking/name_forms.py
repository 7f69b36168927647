"""Each way in which a text names somebody, with what the whole text shows of its bearer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from idgen.english import lexicon
from idgen.english.names import PARTICLES, Name, letters, personal_name
from idgen.english.wordlists import FEMALE_TITLES, FUNCTION_WORDS, MALE_TITLES, SPEECH_VERBS, TITLES
from idgen.formats.cast import CastMember
from idgen.linking.renamings import former_name
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.pairs import columns as c
from idgen.parsing.parse import Parse

MOST_BEARERS = 12  # of one form; among more, it is left unsettled
RANKS = (("mr", "sir", "lord", "master"), ("mrs", "miss", "lady"))  # nobody has two of one row at a time
_NEAR = 150  # tokens
_PRONOUN_REACH = 6  # mentions
_WORD_OR_NAME = 50_000  # births, above which "Rose" is a name without more proof
_NO_NAMES = TITLES | FUNCTION_WORDS - {"will", "may"}
_JOINING = PARTICLES | FUNCTION_WORDS
_RESTATING = ("appositive", "predicate")
_ENGLISH_TITLES = {
    **dict.fromkeys(("monsieur", "herr", "señor", "signor"), "mr"),
    **dict.fromkeys(("madame", "mme", "frau", "señora", "signora"), "mrs"),
    "mademoiselle": "miss",
}
_BREAK = re.compile(r"--|[—!?;:]|,(?!\s*(?:Jr|Sr|Esq))")
_OPENS_SPEECH = re.compile(r"\s*[,:]\s*[\"'`“‘]")


class Form(NamedTuple):
    title: str
    words: tuple[str, ...]
    suffix: str


@dataclass(eq=False)
class Person:
    """The bearer of one form at first, and of more as they are found to be the same."""

    mentions: list[int] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # their head tokens, sorted
    breaths: set[tuple[int, int]] = field(default_factory=set)  # the sentence and the turn of each
    clauses: set[int] = field(default_factory=set)  # the verbs and lists that they belong to
    turns: set[int] = field(default_factory=set)  # that they speak
    pronouns: Counter[str] = field(default_factory=Counter)  # the genders of those that follow them
    uses: Counter[str] = field(default_factory=Counter)  # of each word of their names
    titles: set[str] = field(default_factory=set)
    givens: set[str] = field(default_factory=set)
    middles: set[str] = field(default_factory=set)
    surnames: set[str] = field(default_factory=set)
    suffixes: set[str] = field(default_factory=set)
    member: CastMember | None = None
    stated_gender: str | None = None
    married_name: str = ""
    married_at: int = 0  # the token where they first bear it
    merged_into: "Person | None" = None

    def __len__(self) -> int:
        return len(self.mentions)

    @property
    def whole(self) -> "Person":
        return self if self.merged_into is None else self.merged_into.whole

    @property
    def gender(self) -> str:
        """By the cast or a title, else by the pronouns that follow, with a given name as a few of those."""
        if self.stated_gender:
            return self.stated_gender
        if not self.titles.isdisjoint(MALE_TITLES | FEMALE_TITLES):
            return "female" if self.titles.isdisjoint(MALE_TITLES) else "male"
        known = [name for name in map(lexicon.given_name, self.givens) if name]
        share = max(known, key=lambda name: name.count).female_share if known else 0.5
        female, male = (
            self.pronouns["female"] + 4 * (share > 0.95),
            self.pronouns["male"] + 4 * (share < 0.05),
        )
        if max(female, male) < 2 * min(female, male) + 3:
            return "unknown"
        return "female" if female > male else "male"

    def absorb(self, other: "Person") -> None:
        self.mentions += other.mentions
        self.places = sorted(self.places + other.places)
        self.pronouns += other.pronouns
        self.uses += other.uses
        for name in ("breaths", "clauses", "turns", "titles", "givens", "middles", "surnames", "suffixes"):
            getattr(self, name).update(getattr(other, name))
        self.member, self.stated_gender = (
            self.member or other.member,
            self.stated_gender or other.stated_gender,
        )
        other.merged_into = self

    def meets(self, other: "Person", slack: float = 1) -> bool:
        """Whether the two are named together as only two people are. Names much alike get more `slack`."""
        fewer, breaths = min(len(self), len(other)), len(self.breaths & other.breaths)
        return self.encounters(other) > slack * (0.7 + 0.04 * fewer) or breaths > slack * (1 + 0.08 * fewer)

    def encounters(self, other: "Person") -> int:
        """How often they are in one list or clause, one answers the other, or one speaks of the other."""
        count = len(self.clauses & other.clauses)
        for speaker, named in ((self, other), (other, self)):
            if speaker.turns:
                count += sum(turn in speaker.turns for _, turn in named.breaths)
                count += sum(turn + 1 in named.turns for turn in speaker.turns) // 2
        return count

    def nearness(self, other: "Person") -> float:
        """The share of the rarer one's mentions that have one of the other's close by."""
        rare, common = (np.array(p.places) for p in sorted((self, other), key=len))
        before, after = common.searchsorted(rare - _NEAR), common.searchsorted(rare + _NEAR)
        return float((after > before).mean()) if len(rare) else 0.0

    def attraction(self, other: "Person", length: int) -> float:
        """Their nearness, less what chance would give in a text of this length."""
        common = max(self, other, key=len).places
        covered = np.minimum(np.diff(common), 2 * _NEAR).sum() + 2 * _NEAR
        return self.nearness(other) - min(float(covered) / length, 0.5)


def distinct(people: Iterable[Person]) -> list[Person]:
    return list(dict.fromkeys(person.whole for person in people))


def may_be(one: Person, other: Person, any_rank: bool = False) -> bool:
    if (one.member and other.member) or {one.gender, other.gender} == {"male", "female"}:
        return False
    if one.suffixes and other.suffixes and one.suffixes.isdisjoint(other.suffixes):
        return False
    ranks = ((one.titles.intersection(row), other.titles.intersection(row)) for row in RANKS)
    return any_rank or not any(first and second and first.isdisjoint(second) for first, second in ranks)


def bearers(table: MentionTable) -> dict[Form | CastMember, Person]:
    """A person for each form of a personal name and each member of the cast, the commonest first."""
    phrases, groups = table.phrases, defaultdict[Form | CastMember, list[int]](list)
    for mention in np.flatnonzero(table[c.is_name]).tolist():
        phrase = phrases[mention]
        if phrase.name and phrase.name.members:
            groups[phrase.name.members[0]].append(mention)
        elif phrase.name and _is_whole_name(table, phrase, phrase.name):
            form = form_of(phrase.name)
            groups[form._replace(words=form.words[table[stray_words][mention] :] or form.words)].append(
                mention
            )
    renamed = np.flatnonzero(table[former_name] >= 0)
    vouched = {*renamed.tolist(), *table[former_name][renamed].tolist()}
    forms = [key for key, own in groups.items() if isinstance(key, Form) and not vouched.isdisjoint(own)]
    parts = {(word,) for form in forms for word in (form.words[0], form.words[-1])}
    return {
        key: _person(table, key, mentions)
        for key, mentions in sorted(groups.items(), key=lambda group: -len(group[1]))
        if isinstance(key, CastMember) or key in forms or key.words in parts or _is_somebody(table, mentions)
    }


def stray_words(table: MentionTable) -> np.ndarray:
    """How many words before it a name has taken in, as in "Poor Ana" and "In London Ana wept"."""
    names = {m: p.name for m, p in enumerate(table.phrases) if p.name and _is_whole_name(table, p, p.name)}
    counts, found = Counter(name.words for name in names.values()), np.zeros(len(table), np.int8)
    titled = {name.words for name in names.values() if name.title in ("mr", "mrs")}
    for mention, name in names.items():
        word, rest = name.words[0], name.words[1:]
        written = table.parse.words[name.first : name.last + 1]
        small = [n for n, own in enumerate(name.words[:-1], 1) if own in written and own not in _JOINING]
        if small and name.is_person and not name.members and name.words[small[-1] :] in counts:
            found[mention] = small[-1]  # "the gardener Ana"
        elif rest in counts and name.is_person and not (name.title or name.members) and (word,) not in titled:
            is_usual = counts[rest] > 10 * counts[name.words] and rest not in titled
            is_given = is_usual and not _is_epithet(rest[0]) and lexicon.given_name(rest[0]) is not None
            place = lexicon.proper_name(word)
            is_place = is_given and place is not None and place.category != "person"
            is_word = _is_epithet(word) or _is_speech_tag(table.parse, name)
            found[mention] = is_place or (is_word and counts[rest] > counts[name.words])
    return found


def form_of(name: Name) -> Form:
    if "of" in name.words[1:]:  # "Mr. Ruiz of Leeds"
        name = personal_name([name.title] * bool(name.title) + [*name.words[: name.words.index("of", 1)]])
    words = [letters(word) for word in name.words if word not in PARTICLES] or name.words
    return Form(_ENGLISH_TITLES.get(name.title, name.title), tuple(words), name.suffix)


def _is_whole_name(table: MentionTable, phrase: Phrase, name: Name) -> bool:
    """Not a piece of a longer one, a mere "Sir", nor "the Ford" or "a Miss Ruiz"."""
    if phrase.number != "singular" or phrase.role == "modifier":
        return False
    if not name.title and len(name.words) == 1 and name.words[0] in _NO_NAMES:
        return False
    if is_broken(table.parse, name) or len(set(name.words)) == 1 < len(name.words):
        return False
    return name.first == phrase.first or table.parse.lower[name.first - 1] not in (
        "the",
        "a",
        "an",
        "another",
    )


def is_broken(parse: Parse, name: Name) -> bool:
    """Whether a person's name runs over punctuation, into its own surname, or into an ordinary word."""
    if not name.is_person:
        return False
    is_doubled = len(name.words) > 2 and name.words[-1] == name.words[-2]
    first, last = parse.words[name.first], parse.words[name.last]
    runs_on = first.istitle() and last.islower() and last.isalpha() and bool(parse.spaces[name.last - 1])
    has_break = _BREAK.search(parse.text, *parse.characters(name.first, name.last)) is not None
    return is_doubled or runs_on or has_break


def _is_speech_tag(parse: Parse, name: Name) -> bool:
    """As in 'Said Ana, "Go."'"""
    return (
        name.words[0] in SPEECH_VERBS and _OPENS_SPEECH.match(parse.text, parse.ends[name.last]) is not None
    )


def _is_epithet(word: str, births: int = 2000) -> bool:
    given = lexicon.given_name(word)
    return lexicon.is_common_word(word) and (given is None or given.count < births)


def _is_somebody(table: MentionTable, mentions: list[int]) -> bool:
    """The entity recogniser takes houses for people, and people for towns. But only people speak."""
    parse, phrases = table.parse, [table.phrases[mention] for mention in mentions]
    names = [phrase.name for phrase in phrases if phrase.name]
    if names[0].title or names[0].is_gender_stated:
        return True
    speeches = sum(p.role.endswith("subject") and parse.lower[p.predicate] in SPEECH_VERBS for p in phrases)
    located = sum(parse.lower[p.first - 1] in ("in", "at") and p.case == "plain" for p in phrases)
    if located > 1 + len(phrases) / 5 + speeches:
        return False
    if not speeches and not names[0].surname and _is_epithet(names[0].words[-1], _WORD_OR_NAME):
        return False  # "Ma" is somebody else for each speaker
    opening = [n.first == 0 or not parse.words[n.first - 1][0].isalnum() for n in names]
    if len(names[0].words) == 1 and not (names[0].given or names[0].surname) and all(opening):
        acts = sum(p.role.endswith("subject") or p.role == "possessor" for p in phrases)
        if 4 * acts < len(phrases):
            return False  # "Nay" and "Ha"
    if 2 * sum(name.is_person for name in names) > len(names):
        return True
    return speeches > 1 and pronouns_after(table, mentions).total() > 2 + len(mentions) / 20


def _person(table: MentionTable, key: Form | CastMember, mentions: list[int]) -> Person:
    person = Person(mentions.copy(), sorted(table.heads[mentions].tolist()))
    person.pronouns, lists = pronouns_after(table, mentions), table[c.first_conjunct]
    for mention in mentions:
        phrase = table.phrases[mention]
        person.uses.update(phrase.name.words if phrase.name else ())
        if phrase.role not in _RESTATING:
            person.breaths.add(breath_of(table, mention))
            person.clauses.add(int(lists[mention]))
            if (
                phrase.role.endswith(("subject", "object"))
                and table.parse.heads[phrase.head] == phrase.predicate
            ):
                person.clauses.add(phrase.predicate)
    person.turns = set(table[_turn_spoken][mentions].tolist()) - {-1}
    first = table.phrases[mentions[0]]
    if first.name and first.name.is_gender_stated:
        person.stated_gender = first.gender
    if isinstance(key, CastMember):
        person.member = key
    else:
        person.titles, person.suffixes = {key.title} - {""}, {key.suffix} - {""}
    return person


def _turn_spoken(table: MentionTable) -> np.ndarray:
    """The turn that a verb of speech gives to each mention, or -1."""
    turns = {turn.speaker: number for number, turn in enumerate(table.speech.turns) if turn.is_attributed}
    return np.array([turns.get(phrase.head, -1) for phrase in table.phrases])


def breath_of(table: MentionTable, mention: int) -> tuple[int, int]:
    head = table.phrases[mention].head
    return table.parse.sentences[head], table.speech.turn_of_token[head]


def pronouns_after(table: MentionTable, mentions: list[int]) -> Counter[str]:
    """Where a name is the subject, the next "he", "his", "she" or possessive "her" is mostly its own."""
    phrases, votes = table.phrases, Counter[str]()
    for mention in mentions:
        if not phrases[mention].role.endswith("subject"):
            continue
        sentence, turn = breath_of(table, mention)
        for later in range(mention + 1, min(mention + 1 + _PRONOUN_REACH, len(phrases))):
            phrase, (own_sentence, own_turn) = phrases[later], breath_of(table, later)
            if own_turn != turn or phrase.role == "modifier":
                continue
            if phrase.form in ("he", "she") and own_sentence <= sentence + 1:
                votes[phrase.gender] += phrase.case != "plain" or phrase.role.endswith("subject")
                break
            if phrase.animacy == "person" and phrase.kind != "pronoun":
                break
    return votes
