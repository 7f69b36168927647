"""Split antecedents: the entities that together make up a "they", a "we" or "the two firms"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np

from idgen.entities.group_features import Question, questions_of
from idgen.learning.choices import softmax_with_none
from idgen.linking.analysis import Analysis
from idgen.linking.linkers import Linking
from idgen.system.storage import load_plain

MODEL_FILE = Path(__file__).with_name("groups.pkl")  # scripts/train_groups.py writes it
_LIKELY, _OVERRULING = 0.25, 0.4  # to give a chain parts, and to undo a link for them
_IS_GROUP = "the mention stands for several entities together"
_RIVAL = 0.25  # of the best pair's probability, which a further part must reach with each of the others


@dataclass(frozen=True, slots=True)
class Members:
    """One mention of each of a group's parts, in text order. No two are of one entity."""

    mentions: tuple[int, ...]
    confidence: float  # that these are what the group's first mention stands for

    def __iter__(self) -> Iterator[int]:
        return iter(self.mentions)


Parts = Mapping[int, Members]  # by the group's first mention


def with_groups(analysis: Analysis, weights: Mapping[str, float] | None = None) -> tuple[Analysis, Parts]:
    """The linker must choose one antecedent, so it often gives "they" to one of the parts. That is undone."""
    parts, pieces = {}, []
    for question in questions_of(analysis):
        members = best_members(question, weights or _packaged())
        if members and members.confidence >= (_OVERRULING if question.piece else _LIKELY):
            parts[question.anaphor] = members
            if question.piece:
                pieces.append(question.piece)
    return _parted(analysis, pieces) if pieces else analysis, parts


def _parted(analysis: Analysis, pieces: list[list[int]]) -> Analysis:
    old = analysis.linking
    cut = {(analysis.link_of[first].antecedent, first): _IS_GROUP for first, *_ in pieces}
    links = [link for link in old.links if (link.antecedent, link.anaphor) not in cut]
    return replace(analysis, linking=Linking(old.entities.split(pieces), links, old.overruled | cut))


def best_members(question: Question, weights: Mapping[str, float]) -> Members | None:
    """The likeliest pair, and whatever pairs well with all of it. None if a stated count is not met."""
    chances = _chances(question, weights)
    best = max(chances, key=chances.__getitem__)
    members = set(best)

    def fit(other: int) -> float:
        return min(chances.get((min(other, member), max(other, member)), 0) for member in members)

    while len(members) != question.stated:
        further = max(question.members, key=fit)
        if fit(further) <= (0 if question.stated else _RIVAL * chances[best]):
            break
        members.add(further)
    if question.stated not in (None, len(members)):
        return None
    mentions = tuple(sorted(members))
    return Members(mentions, sum(chances[pair] for pair in combinations(mentions, 2)))


def _chances(question: Question, weights: Mapping[str, float]) -> dict[tuple[int, int], float]:
    def score(facts: list[str]) -> float:
        return sum([weights.get(fact, 0) for fact in facts])

    alone = {member: score(facts) for member, facts in question.members.items()}
    scores = np.array([alone[a] + alone[b] + score(facts) for (a, b), facts in question.pairs.items()])
    chances = softmax_with_none(scores + score(question.facts), np.array([len(scores)]))
    return dict(zip(question.pairs, chances.tolist(), strict=True))


@cache
def _packaged() -> dict[str, float]:
    return load_plain(MODEL_FILE)
