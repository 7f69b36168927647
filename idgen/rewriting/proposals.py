"""Which mentions could be rewritten, and from which other mention's words."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from idgen.english import lexicon
from idgen.english.names import Name
from idgen.english.wordlists import INDEFINITE_PEOPLE, THIRD_PERSON, TITLES
from idgen.entities.naming import best_name, has_name, is_specific, member_of, words_of
from idgen.linking.analysis import Analysis
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.rewriting.insertion import is_common_given_name

PRONOUN, DESCRIPTION, SHORT_NAME, SPEAKER = KINDS = ("pronoun", "description", "short name", "speaker")
_NOT_POINTING = ("predicate", "appositive", "vocative", "modifier")
_RUNNING_TEXT = ("paragraph", "item", "cell")
_VAGUE = {"one", "something", "anything", "everything", "nothing"}
_RECENT_NOUNS = 12
Neighbours = dict[int, list[tuple[int, float]]]  # by mention: each one linked to it, and how surely


class Proposal(NamedTuple):
    kind: str
    mention: int
    source: int  # the mention whose words would go in
    anchor: int  # the nearest one that says who is meant, perhaps in fewer words


class Referent:
    """One entity, with the mentions that say who it is (`anchors`) and that may be copied (`sources`)."""

    def __init__(
        self, analysis: Analysis, group: list[int], neighbours: Neighbours, best: int, is_second: bool = False
    ) -> None:
        """It is called by the name of the mention `best`, or by noun phrases if that has none."""
        self.analysis, self.group, self._neighbours, self.is_second = analysis, group, neighbours, is_second
        self._paths: dict[int, dict[int, float]] = {}
        phrases = analysis.table.phrases
        self.best, self.is_named = best, has_name(analysis.table, best)
        self.name = full = phrases[best].name
        if member := member_of(analysis.table, best):
            self.anchors = self.sources = [m for m in group if member_of(analysis.table, m) == member]
            return
        if not full:
            self.anchors = self.sources = [m for m in group if _can_stand_alone(phrases[m])]
            return
        names = {
            m: name
            for m in group
            if (name := phrases[m].name)
            and (not set(name.words).isdisjoint(full.words) or name.words == (full.acronym,))
        }
        self.anchors = list(names)
        self.sources = [
            m
            for m, name in names.items()
            if name.words == full.words and (name.title == full.title or len(full.words) > 1)
        ]
        # One who types "what did clay do" has not renamed him.
        words = analysis.table.parse.words
        self.sources = [m for m in self.sources if not words[names[m].last].islower()] or self.sources
        # "The UK" has its article, which "UK troops" does not show.
        self.sources = [m for m in self.sources if phrases[m].role != "modifier"] or self.sources

    def proposals(self) -> Iterator[Proposal]:
        for mention in self.group if self.sources else ():
            kind = self._kind(mention)
            if self.is_second and kind != PRONOUN:
                continue
            if kind and (source := self._source(kind, mention)) is not None:
                anchor = source if kind == SHORT_NAME else _nearest(self.anchors, mention)
                yield Proposal(kind, mention, source, anchor)

    def alternatives(self) -> Iterator["Referent"]:
        """The same entity by its other name, then by its noun phrases, for where its own name is in doubt."""
        table, anchors = self.analysis.table, set(self.anchors)
        others = [mention for mention in self.group if mention not in anchors] if self.name else []
        names = [mention for mention in others if has_name(table, mention)]
        nouns = [mention for mention in others if _can_stand_alone(table.phrases[mention])]
        for mentions in filter(None, (names, nouns)):
            yield Referent(
                self.analysis, self.group, self._neighbours, best_name(table, mentions), is_second=True
            )

    @cached_property
    def path_to_anchor(self) -> dict[int, float]:
        return best_paths(self._neighbours, self.anchors)

    @cached_property
    def path_to_source(self) -> dict[int, float]:
        return best_paths(self._neighbours, self.sources)

    def path_from(self, source: int) -> dict[int, float]:
        if source not in self._paths:
            self._paths[source] = best_paths(self._neighbours, [source])
        return self._paths[source]

    def is_known_voice(self, mention: int) -> bool:
        """Whether the layout or a verb of speech says who an "I" or "you" is. Links misname narrators."""
        table = self.analysis.table
        phrase = table.phrases[mention]
        if (turn := table.speech.turn_of_token[phrase.head]) >= 0:
            quote = table.speech.turns[turn]
            return quote.is_addressed if phrase.form == "you" else quote.is_attributed
        party = (table.parse.addressees if phrase.form == "you" else table.parse.speakers)[phrase.head] or ""
        return self.name is not None and any(word in party.lower() for word in self.name.words)

    def _kind(self, mention: int) -> str | None:
        table = self.analysis.table
        phrase = table.phrases[mention]
        if phrase.kind == "pronoun":
            if phrase.case == "reflexive":
                return None
            if phrase.form in THIRD_PERSON:
                return PRONOUN
            is_known = phrase.form == "we" or (phrase.form in ("i", "you") and self.is_known_voice(mention))
            return SPEAKER if is_known and self.is_named else None
        if table.parse.block_kinds[phrase.head] not in _RUNNING_TEXT:
            return None
        if phrase.role in _NOT_POINTING or not table.parse.tags[phrase.head].startswith("NN"):
            return None
        if not phrase.name:
            points = phrase.form in ("definite", "demonstrative", "possessed")
            is_bare = phrase.first + 1 == phrase.head == phrase.last and not is_specific(table, mention)
            return DESCRIPTION if points and (self.is_named or is_bare) else None
        if phrase.name.members:  # an alias that several of the cast share is left as it is
            is_alias = len(phrase.name.members) == 1 and not is_cast_name(table, mention)
            return SHORT_NAME if is_alias and phrase.name.members[0] == member_of(table, self.best) else None
        if not self.name or not self.is_named or set(phrase.name.words) >= set(self.name.words):
            return None
        is_office = self.name.words[-1] in TITLES and not is_common_given_name(self.name.words[0])
        if is_office and TITLES.issuperset(phrase.name.words):
            return None  # "the President" is not "the Vice President"
        if not has_name(table, mention):  # a defined term, such as "the Carrier", but no rank: "made Major"
            is_rank = TITLES.issuperset(phrase.name.words) and phrase.first == phrase.last
            return None if is_rank else DESCRIPTION
        return SHORT_NAME if _is_short_for(table, phrase.name, self.name) else None

    def _source(self, kind: str, mention: int) -> int | None:
        table, nearest = self.analysis.table, _nearest(self.sources, mention)
        if member_of(table, mention):
            return mention
        if self.name:
            return nearest if self.is_named or kind == PRONOUN else None
        end = bisect_left(self.sources, mention)
        recent = self.sources[max(end - _RECENT_NOUNS, 0) : end][::-1]
        if kind == DESCRIPTION:
            return next(
                (m for m in recent if is_specific(table, m) and table.phrases[m].form != "bare"), None
            )
        # "The Aero jacket" says more than the "the jacket" that came after it.
        lemma = table.phrases[nearest].lemma
        return next((m for m in recent if table.phrases[m].lemma == lemma and is_specific(table, m)), nearest)


def referents(analysis: Analysis) -> list[Referent]:
    """The entities that are mentioned more than once, or are in the user's cast."""
    neighbours = neighbours_of(analysis)
    groups = (group for group in analysis.groups if len(group) > 1 or member_of(analysis.table, group[0]))
    return [Referent(analysis, group, neighbours, _usual_name(analysis.table, group)) for group in groups]


def _whole_personal_names(table: MentionTable) -> np.ndarray:
    """Not the "Ana Maria" that is a mention within "Ana Maria Ruiz"."""
    names = (phrase.name for phrase in table.phrases if phrase.name and phrase.name.is_person)
    following = [*table.parse.tags[1:], ""]
    return table.ids(name.words for name in names if following[name.last] != "NNP")


def _usual_name(table: MentionTable, group: list[int]) -> int:
    """The fullest name, unless that only holds a commoner one, as a headline's "Combat Airbnb" does."""
    best = best_name(table, group)
    full = table.phrases[best].name
    if not full or full.members:
        return best
    names = {m: name for m in group if (name := table.phrases[m].name) and has_name(table, m)}
    uses = Counter(name.words for name in names.values())
    usual = max(names, key=lambda m: uses[names[m].words], default=best)
    short = names.get(usual, full)
    is_inside = set(short.words) < set(full.words) and not _is_short_for(table, short, full)
    if full.is_person and short.label == "GPE":  # a line-up's "Ana Ruiz Peru" is not called "Peru"
        return best
    return usual if is_inside and uses[short.words] > uses[full.words] else best


def _is_short_for(table: MentionTable, short: Name, full: Name) -> bool:
    """Sharing words is not enough: the longer name is often another thing's, or has caught a stray word."""
    is_personal = bool(full.title or lexicon.given_name(full.words[0])) and full.is_person
    if short.label == "GPE" or (_is_place(" ".join(short.words)) and not is_personal):
        return False  # "Asia" is not short for "HBO Asia", and "US" is known to all
    if not set(short.words) < set(full.words):
        is_nickname = short.is_person and full.is_person and len(short.words) == 1
        return is_nickname or short.words == (full.acronym,)
    if set(full.words) - set(short.words) <= TITLES or _stands_for_itself(short, full):
        return False
    rest = tuple(word for word in full.words if word not in short.words)
    if len(rest) > 1 and table.ids([rest])[0] in table[_whole_personal_names]:
        return False  # two names have run together, as in "Veltro Ana Ruiz"
    has_of = "of" in table.parse.lower[full.first : full.last]
    if full.is_person and short.words[0] == full.words[0] and has_of:
        return False  # "Snagsby of Cook's Court" is an address
    if full.is_person and _is_anothers(short, full):
        return False
    if full.is_person:  # not "Describe Einstein", nor the "London Lydia" of "in London Lydia danced"
        added = map(lexicon.singular, set(full.words) - set(short.words))
        if (
            short.words == full.words[1:]
            and _is_place(full.words[0])
            and is_common_given_name(short.words[0])
        ):
            return False
        return is_personal or not all(map(lexicon.is_common_word, added))
    return short.words[-1] == full.words[-1] or _only_says_what_it_is(short, full)


def _is_anothers(short: Name, full: Name) -> bool:
    """Whether a person's name is not for this one: "Mrs. Hale" is not "Tom Hale", nor "Ana" "Thanks Ana"."""
    if {short.gender, full.gender} == {"male", "female"}:
        return True
    opens_with_a_name = len(full.words[0]) == 1 or lexicon.given_name(full.words[0]) or full.title
    is_given = short.words == full.words[-1:] and is_common_given_name(short.words[0])
    return short.words == (short.acronym,) or (is_given and not opens_with_a_name)


def _stands_for_itself(short: Name, full: Name) -> bool:
    """As an office, a people and "the Moon" do: words before them make another thing of them."""
    if TITLES.issuperset(short.words) and not short.title:
        return True
    if full.is_person or short.words[-1] != full.words[-1]:
        return False
    words = " ".join(short.words)
    known = lexicon.proper_name(words) or lexicon.proper_name(lexicon.singular(words))
    return (known is not None and known.category in ("time", "object", "place")) or short.label == "NORP"


def _is_place(name: str) -> bool:
    known = lexicon.proper_name(name)
    return known is not None and known.category == "place"


def _only_says_what_it_is(short: Name, full: Name) -> bool:
    """As the end of "Harvard University" and "Veltro Motors" does, and not that of "Ford Taurus"."""
    last = full.words[-1]
    noun = lexicon.noun(lexicon.singular(last))
    is_kind = noun is not None and (noun.category == "organisation" or lexicon.singular(last) != last)
    return is_kind and len(full.words) == len(short.words) + 1 and short.words != (short.acronym,)


def is_cast_name(table: MentionTable, mention: int) -> bool:
    """Whether it is written as the cast names its entity, and is no alias."""
    member = member_of(table, mention)
    return member is not None and _bare(words_of(table, mention).text) == _bare(member.name)


def _bare(name: str) -> str:
    return name.casefold().removeprefix("the ").replace(".", "")


def neighbours_of(analysis: Analysis) -> Neighbours:
    neighbours: Neighbours = defaultdict(list)
    for link in analysis.linking.links:
        neighbours[link.antecedent].append((link.anaphor, link.confidence))
        neighbours[link.anaphor].append((link.antecedent, link.confidence))
    return neighbours


def best_paths(neighbours: Neighbours, starts: list[int]) -> dict[int, float]:
    """For each mention, the confidences of the links between it and one of these, multiplied."""
    best, queue = dict[int, float](), [(-1.0, mention) for mention in starts]
    while queue:
        product, mention = heappop(queue)
        if mention not in best:
            best[mention] = -product
            for other, confidence in neighbours[mention]:
                heappush(queue, (product * confidence, other))
    return best


def _nearest(mentions: list[int], mention: int) -> int:
    """The last one before it, else the first."""
    return mentions[max(bisect_left(mentions, mention) - 1, 0)]


def _can_stand_alone(phrase: Phrase) -> bool:
    return (
        phrase.kind == "nominal"
        and phrase.form != "number"
        and phrase.lemma not in INDEFINITE_PEOPLE | _VAGUE
    )
