"""How sure we are that each pronoun belongs to the words that would replace it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from idgen.mentions.phrases import Phrase
from idgen.mentions.wordlists import INDEFINITE_PEOPLE, THIRD_PERSON
from idgen.resolution.analysis import Analysis
from idgen.resolution.naming import best_name


class Proposal(NamedTuple):
    pronoun: int
    source: int
    trust: float


def proposals(analysis: Analysis) -> Iterator[Proposal]:
    """A pronoun may be sure of the last pronoun and still have the wrong name, so doubt is passed down."""
    phrases, questions = analysis.table.phrases, analysis.questions
    entity = np.array(analysis.linking.entities.of, int)
    rows = np.flatnonzero(entity[questions.pairs.a] == entity[questions.pairs.b])
    votes: dict[int, list[tuple[int, float, float]]] = defaultdict(list)
    columns = (questions.pairs.b, questions.pairs.a, questions.scores, questions.anchor_scores)
    for anaphor, antecedent, score, anchor in zip(
        *(column[rows].tolist() for column in columns), strict=True
    ):
        if score:
            votes[anaphor].append((antecedent, score, anchor))
    for group in analysis.groups:
        pronouns = [m for m in group if phrases[m].form in THIRD_PERSON and phrases[m].case != "reflexive"]
        sources = _sources(analysis, group) if pronouns else []
        if not sources:
            continue
        trust, source_of = _pass_down(analysis, group, sources, votes)
        for pronoun in pronouns:
            sure = trust[pronoun]
            direct = sum(anchor * trust[m] for m, _, anchor in votes[pronoun])
            if direct and pronoun > sources[0]:
                sure = (sure * direct) ** 0.5
            yield Proposal(pronoun, source_of[pronoun], sure)


def _sources(analysis: Analysis, group: list[int]) -> list[int]:
    """The mentions that could stand for the entity: forms of its name, else its noun phrases."""
    phrases = analysis.table.phrases
    name = phrases[best_name(analysis.table, group)].name
    if name:
        return [m for m in group if (own := phrases[m].name) and not set(own.words).isdisjoint(name.words)]
    return [mention for mention in group if _can_stand_alone(phrases[mention])]


def _can_stand_alone(phrase: Phrase) -> bool:
    return (
        phrase.kind == "nominal"
        and phrase.form != "number"
        and phrase.lemma not in INDEFINITE_PEOPLE | {"one"}
    )


def _pass_down(
    analysis: Analysis, group: list[int], sources: list[int], votes: dict[int, list[tuple[int, float, float]]]
) -> tuple[dict[int, float], dict[int, int]]:
    """Each mention's trust in a source, and that source. Mentions before the first get theirs through it."""
    named = analysis.table.phrases[sources[0]].name is not None
    source = best_name(analysis.table, group) if named else sources[0]
    trust: dict[int, float] = {}
    source_of: dict[int, int] = {}
    is_source = set(sources)
    for mention in group:
        link = analysis.link_of.get(mention)
        if link is None:
            inherited = float(mention == group[0])
        elif link.rule or not votes[mention]:
            inherited = link.confidence * trust[link.antecedent]
        else:
            weighed = sum(score * trust[other] for other, score, _ in votes[mention])
            inherited = link.confidence * weighed / sum(score for _, score, _ in votes[mention])
        if mention == sources[0]:
            trust = {earlier: value * inherited for earlier, value in trust.items()}
        if mention in is_source and not named:
            source = mention
        trust[mention], source_of[mention] = 1.0 if mention in is_source else inherited, source
    return trust, source_of
