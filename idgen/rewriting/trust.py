"""How sure we are that each pronoun belongs to the words that would replace it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log, log1p
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from idgen.english.wordlists import INDEFINITE_PEOPLE, THIRD_PERSON
from idgen.entities.naming import best_name
from idgen.linking.analysis import Analysis
from idgen.mentions.phrases import Phrase

Votes = dict[int, list[tuple[int, float, float]]]  # by anaphor: antecedent, score, anchor score
_ENOUGH_TO_FIT = 300


class Proposal(NamedTuple):
    pronoun: int
    source: int
    inherited: float  # the doubt of every link on the way, multiplied
    evidence: list[float]


def trust_of(found: Sequence[Proposal], weights: np.ndarray | None) -> list[float]:
    """With weights from `fit_trust`, a calibrated chance that each rewrite is right."""
    if weights is None or not found:
        return [proposal.inherited for proposal in found]
    return expit(np.array([proposal.evidence for proposal in found]) @ weights).tolist()


def fit_trust(found: Sequence[Proposal], right: Sequence[bool]) -> np.ndarray | None:
    """Logistic regression by Newton's method, or None with too little to learn from."""
    if min(sum(right), len(right) - sum(right)) < _ENOUGH_TO_FIT:
        return None
    evidence = np.array([proposal.evidence for proposal in found])
    weights, penalty = np.zeros(evidence.shape[1]), 3.0
    for _ in range(12):
        chance = expit(evidence @ weights)
        curvature = (evidence.T * chance * (1 - chance)) @ evidence + penalty * np.eye(len(weights))
        weights += np.linalg.solve(curvature, evidence.T @ (np.array(right) - chance) - penalty * weights)
    return weights.round(4)


def proposals(analysis: Analysis) -> Iterator[Proposal]:
    """A pronoun may be sure of the last pronoun and still have the wrong name, so doubt is passed down."""
    phrases, votes = analysis.table.phrases, _votes(analysis)
    spoken = sum(phrase.form in ("i", "you", "this or that") for phrase in phrases) / (len(phrases) + 30)
    for group in analysis.groups:
        pronouns = [m for m in group if phrases[m].form in THIRD_PERSON and phrases[m].case != "reflexive"]
        anchors, sources = _anchors_and_sources(analysis, group) if pronouns else ([], [])
        if not sources:
            continue
        inherited, counts = (
            _pass_down(analysis, group, anchors, votes),
            Counter(phrases[m].form for m in group),
        )
        for pronoun in pronouns:
            anchor, source = (
                mentions[max(bisect_left(mentions, pronoun) - 1, 0)] for mentions in (anchors, sources)
            )
            direct = sum(score * inherited[other] for other, _, score in votes[pronoun])
            steps = abs(bisect_left(group, pronoun) - bisect_left(group, anchor))
            mixed = sum(counts[form] for form in THIRD_PERSON) > counts[phrases[pronoun].form]
            facts = [
                _odds(inherited[pronoun]),
                _odds(direct) if source < pronoun else 0,
                log1p(steps),
                mixed,
                spoken,
            ]
            yield Proposal(
                pronoun, source, inherited[pronoun], facts + _evidence(analysis, pronoun, anchor, source)
            )


def _votes(analysis: Analysis) -> Votes:
    questions, votes = analysis.questions, defaultdict(list)
    entity = np.array(analysis.linking.entities.of, int)
    rows = np.flatnonzero((entity[questions.pairs.a] == entity[questions.pairs.b]) & (questions.scores > 0))
    columns = (questions.pairs.b, questions.pairs.a, questions.scores, questions.anchor_scores)
    for anaphor, *vote in zip(*(column[rows].tolist() for column in columns), strict=True):
        votes[anaphor].append((vote[0], vote[1], vote[2]))
    return votes


def _anchors_and_sources(analysis: Analysis, group: list[int]) -> tuple[list[int], list[int]]:
    """The mentions that say who the entity is, and those of them whose words may replace a pronoun."""
    phrases = analysis.table.phrases
    full = phrases[best_name(analysis.table, group)].name
    if not full:
        nouns = [mention for mention in group if _can_stand_alone(phrases[mention])]
        return nouns, nouns
    names = {
        m: name for m in group if (name := phrases[m].name) and not set(name.words).isdisjoint(full.words)
    }
    titles_matter = len(full.words) == 1
    same = [
        m
        for m, name in names.items()
        if name.words == full.words and (name.title == full.title or not titles_matter)
    ]
    return list(names), same


def _can_stand_alone(phrase: Phrase) -> bool:
    return (
        phrase.kind == "nominal"
        and phrase.form != "number"
        and phrase.lemma not in INDEFINITE_PEOPLE | {"one"}
    )


def _pass_down(analysis: Analysis, group: list[int], anchors: list[int], votes: Votes) -> dict[int, float]:
    """Each mention's chance of belonging with an anchor. Those before the first get theirs through it."""
    trust: dict[int, float] = {}
    is_anchor = set(anchors)
    for mention in group:
        link = analysis.link_of.get(mention)
        if link is None:
            inherited = float(mention == group[0])
        elif link.rule or not votes[mention]:
            inherited = link.confidence * trust[link.antecedent]
        else:
            weighed = sum(score * trust[other] for other, score, _ in votes[mention])
            inherited = link.confidence * weighed / sum(score for _, score, _ in votes[mention])
        if mention == anchors[0]:
            trust = {earlier: value * inherited for earlier, value in trust.items()}
        trust[mention] = 1.0 if mention in is_anchor else inherited
    return trust


def _evidence(analysis: Analysis, pronoun: int, anchor: int, source: int) -> list[float]:
    """A stored library has one weight for each of these, so their order and meaning are fixed."""
    table, link = analysis.table, analysis.link_of.get(pronoun)
    own, origin = table.phrases[pronoun], table.phrases[source]
    is_personal = own.form in ("he", "she")
    return [
        1.0,
        _odds(link.confidence) if link else 0,
        _odds(own.refers_back),
        _odds(origin.likelihood),
        log1p(abs(table.sentences[pronoun] - table.sentences[anchor])),
        log1p(min(abs(table.sentences[anchor] - table.sentences[source]), 20)),
        log(min(max(len(table.parse), 30), 1000) / 1000),
        source > pronoun,
        is_personal,
        own.form == "they",
        own.case == "possessive",
        own.role.endswith("subject"),
        origin.name is not None,
        origin.form == "coordination",
        origin.form in ("bare", "quantified"),
        origin.role.endswith("subject"),
        origin.role in ("modifier", "fragment", "predicate", "appositive"),
        is_personal and origin.animacy != "person",
        is_personal and origin.gender == own.gender,
        origin.number != own.number,
    ]


def _odds(chance: float) -> float:
    return log((chance + 0.01) / (1.01 - min(chance, 1)))
