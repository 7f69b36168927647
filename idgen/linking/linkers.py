"""From judged pairs to chains, one mention at a time from the left."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from idgen.linking.chains import CAST, CORRECTION, ONE_PERSON, Entities
from idgen.linking.narrator import NARRATOR, TOLD_OF, Narrator, find_narrator
from idgen.linking.people import LONG_TEXT, cast_identities, identities
from idgen.linking.renamings import former_name
from idgen.linking.scenes import OTHER_SCENE, is_distant, is_passing, reaches
from idgen.mentions.cast import cast_identity
from idgen.mentions.phrases import KINDS, Phrase
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs
from idgen.pairs.grammar import BARS, CLAIMING_RULES, NICKNAME, RULES, SAME_NAME

_SURE = 0.7  # a noun's link below this waits until the end, so that it cannot block a surer one
_PROVISIONAL_THRESHOLD = 0.35
_NARRATOR_CONFIDENCE = 0.95
_SHARED_OUT = 0.93  # of what overruled chains scored; the rest counts for having no antecedent


class Link(NamedTuple):
    antecedent: int
    anaphor: int
    confidence: float
    rule: str | None = None  # None: the descent chose it


@dataclass(frozen=True)
class Grammar:
    """The constraints on one document, as rows of (antecedent, anaphor, number in RULES or BARS)."""

    rules: np.ndarray
    bars: np.ndarray
    hard: Mapping[str, float]  # those that outrank the descent, with their precision in training


@dataclass(frozen=True)
class Bindings:
    """Pairs of mentions that a user has settled, the earlier first. They outrank everything else."""

    together: Sequence[tuple[int, int]] = ()
    apart: Sequence[tuple[int, int]] = ()


class Voices(NamedTuple):
    """What follows from knowing who speaks each quotation, and to whom."""

    links: Mapping[int, Link]  # of each "I" or "you"
    bars: Sequence[tuple[int, int, str]]


def settles(antecedent: Phrase, anaphor: Phrase) -> bool:
    """Whether a taught antecedent is the only one. A name bound to a mere "she" still needs its own."""
    return KINDS.index(antecedent.kind) <= KINDS.index(anaphor.kind)


@dataclass
class Linking:
    entities: Entities
    links: list[Link] = field(default_factory=list)
    overruled: dict[tuple[int, int], str] = field(default_factory=dict)


Order = Callable[[Pairs, np.ndarray, np.ndarray], np.ndarray]
LINKERS: dict[str, Order] = {
    "closest_first": lambda pairs, confidence, scores: np.lexsort((-pairs.a, pairs.b)),
    "best_first": lambda pairs, confidence, scores: np.lexsort((-pairs.a, -scores, -confidence, pairs.b)),
}


def link(
    pairs: Pairs,
    confidence: np.ndarray,
    scores: np.ndarray,
    linker: str,
    threshold: float,
    grammar: Grammar | None,
    bindings: Bindings,
    voices: Voices | None = None,
) -> Linking:
    """Give each mention its first candidate, in the linker's order, that is allowed and sure enough."""
    above = np.flatnonzero(confidence > threshold)
    rows = above[LINKERS[linker](pairs.take_plain(above), confidence[above], scores[above])]
    antecedents, confidences = pairs.a[rows].tolist(), confidence[rows].tolist()
    walk = _Walk(pairs.take_plain(rows), grammar, bindings)
    if voices:
        walk.join_voices(voices)
    linking = walk.linking

    def choose(anaphor: int, places: range) -> None:
        for place in places:
            antecedent = antecedents[place]
            reason = walk.objection(antecedent, anaphor)
            if anaphor in walk.passing and not reaches(pairs.table, linking.entities, antecedent, anaphor):
                reason = reason or OTHER_SCENE
            if reason:
                linking.overruled[antecedent, anaphor] = reason
            else:
                walk.join(Link(antecedent, anaphor, confidences[place]))
                return

    doubtful = []
    for anaphor, places in walk:
        is_doubtful = confidences[places[0]] < _SURE and pairs.table.phrases[anaphor].kind == "nominal"
        if anaphor in walk.passing or (grammar and is_doubtful):
            doubtful.append((anaphor, places))
        else:
            choose(anaphor, places)
    for anaphor, places in doubtful:
        choose(anaphor, places)
    return linking


def unlinked(table: MentionTable, grammar: Grammar | None) -> Entities:
    """Every mention as an entity of its own, under the hard bars."""
    entities = Entities(table.phrases, grammar.hard if grammar else ())
    if grammar:
        bars = list(BARS)
        entities.bar((a, b, bars[bar]) for a, b, bar in grammar.bars.tolist() if bars[bar] in grammar.hard)
    return entities


class Provisional(NamedTuple):
    """The chains of a first pass, and for each pair what that pass found."""

    entity_of: np.ndarray  # by mention
    summed: np.ndarray
    overruled: np.ndarray
    settled: np.ndarray  # overruled, or in the anaphor's chain as its own speech


def chain_scores(
    pairs: Pairs, scores: np.ndarray, grammar: Grammar | None, bindings: Bindings
) -> Provisional:
    """Each pair's score summed over the antecedent's chain so far.

    The scorer shares one unit among an anaphor's candidates, so several mentions of the right entity
    would each look doubtful. What it gave to overruled chains is shared among the rest.
    """
    columns = (pairs.a, scores, np.zeros(len(pairs)), *np.zeros((2, len(pairs)), bool))
    views: list[Any] = [column.data for column in columns]  # as quick as lists, in a tenth of the memory
    antecedents, given, summed, overruled, is_settled = views
    walk = _Walk(pairs, grammar, bindings)
    entity_of = walk.linking.entities.of
    for anaphor, places in walk:
        totals: dict[int, float] = defaultdict(float)
        for place in places:
            totals[entity_of[antecedents[place]]] += given[place]
        refused = {entity for entity in totals if walk.objection(entity, anaphor)}
        settled = refused | ({entity_of[anaphor]} if anaphor in walk.speakers else set())
        left = 1 - _SHARED_OUT * sum(totals[entity] for entity in settled)
        best = None
        for place in places:
            entity = entity_of[antecedents[place]]
            overruled[place], is_settled[place] = entity in refused, entity in settled
            summed[place] = min(totals[entity] / (1 if entity in settled else left), 1)
            if entity not in refused and (best is None or summed[place] > summed[best]):
                best = place
        if best is None or summed[best] <= _PROVISIONAL_THRESHOLD:
            continue
        if anaphor not in walk.passing or not is_distant(pairs.table, antecedents[best], anaphor):
            walk.join(Link(antecedents[best], anaphor, summed[best]))
    return Provisional(np.array(entity_of), *columns[2:])


class _Walk:
    """Yields each mention with the places of its pairs, once corrections and rules have had their say."""

    def __init__(self, pairs: Pairs, grammar: Grammar | None, bindings: Bindings) -> None:
        phrases = pairs.table.phrases
        self.linking = Linking(unlinked(pairs.table, grammar))
        self.speakers: set[int] = set()  # joined to a pronoun in their quote, but still to be resolved
        self._ends = np.searchsorted(pairs.b, np.arange(len(phrases)), "right").tolist()
        self._ruled: dict[int, list[Link]] = defaultdict(list)
        self._claimed: dict[int, str] = {}
        if grammar:
            rules = list(RULES)
            for a, b, number in grammar.rules.tolist():
                if (rule := rules[number]) in grammar.hard:
                    self._ruled[b].append(Link(a, b, grammar.hard[rule], rule))
                    if (
                        rule in CLAIMING_RULES
                        and phrases[a].form in ("i", "you")
                        and phrases[a].form != phrases[b].form
                    ):
                        self._claimed[a] = rule
                        self.speakers.add(b)
        self.linking.entities.bar((a, b, CORRECTION) for a, b in bindings.apart)
        for a, b in bindings.together:
            self.join(Link(a, b, 1.0, CORRECTION))
            if settles(phrases[a], phrases[b]):
                self._claimed[b] = CORRECTION
        has_cast, is_long = (pairs.table[cast_identity] >= 0).any(), len(pairs.table.parse) >= LONG_TEXT
        # They wait until their owners, who stand inside them, are resolved.
        self.passing = set(np.flatnonzero(pairs.table[is_passing]).tolist() if grammar and is_long else ())
        for anaphor in self.passing & self._ruled.keys():
            near = (
                own for own in self._ruled[anaphor] if not is_distant(pairs.table, own.antecedent, anaphor)
            )
            self._ruled[anaphor] = list(near)
        if grammar and (has_cast or is_long or (pairs.table[former_name] >= 0).any()):
            self._join_names(phrases, pairs.table[identities])
        elif has_cast:
            self._join_names(phrases, pairs.table[cast_identities])
        if grammar and is_long and (narrator := find_narrator(pairs.table)):
            self._join_narrator(narrator)

    def _join_narrator(self, narrator: Narrator) -> None:
        entities = self.linking.entities
        mentions = sorted([*narrator.mentions, *([] if narrator.name is None else [narrator.name])])
        mentions = [mention for mention in mentions if self._claimed.get(mention) != CORRECTION]
        for earlier, later in pairwise(mentions):
            if not entities.objection(earlier, later):
                self.join(Link(earlier, later, _NARRATOR_CONFIDENCE, NARRATOR))
        entities.bar((first, other, TOLD_OF) for first in mentions[:1] for other in narrator.others)

    def _join_names(self, phrases: Sequence[Phrase], found: np.ndarray) -> None:
        """Names come first, after corrections alone. Nothing is joined through a form that several share."""
        entities, named = self.linking.entities, defaultdict[int, list[int]](list)
        for mention in np.flatnonzero(found["person"] >= 0).tolist():
            if self._claimed.get(mention) != CORRECTION:
                named[int(found["person"][mention])].append(mention)
        is_shared, confidences = found["is_shared"].tolist(), found["confidence"].tolist()
        is_listed = [bool(phrase.name and phrase.name.members) for phrase in phrases]
        for person, mentions in named.items():
            latest = next((mention for mention in mentions if not is_shared[mention]), mentions[0])
            entities.settle(latest, person, "")
            for mention in mentions:
                if entities.are_taught_apart(latest, mention):
                    continue
                by_cast = is_listed[latest] and is_listed[mention]
                confidence, rule = (1.0, CAST) if by_cast else (confidences[mention], ONE_PERSON)
                self.join(Link(min(latest, mention), max(latest, mention), confidence, rule))
                latest = latest if is_shared[mention] else mention
            entities.settle(latest, person, str(found["gender"][latest]))

    def join_voices(self, voices: Voices) -> None:
        joined = set()
        self.linking.entities.bar(voices.bars)
        for pronoun, own in voices.links.items():
            is_taught = self._claimed.get(pronoun) == CORRECTION
            if not is_taught and not self.linking.entities.objection(own.antecedent, own.anaphor):
                self.join(own)
                self._claimed[pronoun] = own.rule or ""
                joined.add(pronoun)
        for anaphor, ruled in self._ruled.items() if joined else ():
            if anaphor in joined:
                ruled.clear()
            else:  # the rules have their own guess at who speaks
                ruled[:] = [
                    own for own in ruled if own.antecedent not in joined or own.rule not in CLAIMING_RULES
                ]

    def __iter__(self) -> Iterator[tuple[int, range]]:
        entities = self.linking.entities
        for anaphor, (start, end) in enumerate(zip([0, *self._ends], self._ends, strict=False)):
            named = False
            for ruled in self._ruled.get(anaphor, ()) if self._claimed.get(anaphor) != CORRECTION else ():
                if (not named or ruled.rule in (SAME_NAME, NICKNAME)) and not entities.objection(
                    ruled.antecedent, anaphor
                ):
                    self.join(ruled)
                    named = ruled.rule not in CLAIMING_RULES
            if start < end:
                yield anaphor, range(start, end)

    def objection(self, antecedent: int, anaphor: int) -> str | None:
        entities = self.linking.entities
        if anaphor in self._claimed and entities.of[antecedent] != entities.of[anaphor]:
            return f"the mention is settled by {self._claimed[anaphor]}"
        return entities.objection(antecedent, anaphor)

    def join(self, link: Link) -> None:
        entities = self.linking.entities
        if entities.of[link.antecedent] != entities.of[link.anaphor]:
            entities.join(link.antecedent, link.anaphor)
            self.linking.links.append(link)
