"""What each scorer gave to an entity as a whole, and to its rivals."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from idgen.linking.analysis import Analysis
from idgen.linking.questions import Questions
from idgen.rewriting.proposals import Referent

_REMEMBERED_ANAPHORS = 4000


class Vote(NamedTuple):
    """The pair scorer's and the encoder's scores are averaged in the first two."""

    antecedent: int
    score: float
    anchor_score: float  # among names and noun phrases alone
    encoder_score: float
    encoder_anchor_score: float
    entity_score: float  # the same for each mention of the antecedent's entity


class Contest(NamedTuple):
    own: float
    rival: float  # the best other entity's


def _votes_by_anaphor(questions: Questions) -> Callable[[int], list[Vote]]:
    """They are made when asked for, as all of a novel's would take 250 MB."""
    pairs, opinions = questions.pairs, questions.opinions
    encoder = opinions.by_judge().get("encoder", np.zeros((2, len(pairs))))
    by_entity = np.where(questions.overruled, 0, questions.chain_scores)
    columns = [own.data for own in (pairs.a, questions.scores, opinions.anchor_scores, *encoder, by_entity)]
    starts = pairs.b.searchsorted(np.arange(len(pairs.table) + 1)).tolist()

    @lru_cache(_REMEMBERED_ANAPHORS)
    def votes(anaphor: int) -> list[Vote]:
        rows = slice(starts[anaphor], starts[anaphor + 1])
        return [vote for vote in map(Vote, *[column[rows] for column in columns]) if vote.score > 0]

    return votes


class Support:
    def __init__(self, analysis: Analysis, referents: Sequence[Referent]) -> None:
        self.analysis, self.referents = analysis, referents
        self.has_encoder = analysis.questions.opinions.has_encoder
        self.forms = Counter(phrase.form for phrase in analysis.table.phrases)
        self.votes = _votes_by_anaphor(analysis.questions)
        # Two chains of one name are no rivals: either gives the same words.
        entity_of, phrases = analysis.linking.entities.of, analysis.table.phrases
        names = {entity_of[referent.group[0]]: referent.name for referent in referents}
        self._identity: list[Hashable] = [
            name.words if (name := names.get(entity, phrase.name)) else entity
            for entity, phrase in zip(entity_of, phrases, strict=True)
        ]

    def contest(self, mentions: Sequence[int], score: str) -> Contest:
        """Mean summed scores of one entity's mentions. What they give to each other is left out."""
        totals: dict[Hashable, float] = defaultdict(float)
        inside = set(mentions)
        for mention in mentions:
            for vote in self.votes(mention):
                if vote.antecedent not in inside:
                    totals[self._identity[vote.antecedent]] += getattr(vote, score)
        own = totals.pop(self._identity[mentions[0]], 0)
        return Contest(own / len(mentions), max(totals.values(), default=0) / len(mentions))

    def verdict(self, mention: int) -> Contest:
        """The entity scorer's shares."""
        shares: dict[Hashable, float] = defaultdict(float)
        for vote in self.votes(mention):
            identity = self._identity[vote.antecedent]
            shares[identity] = max(shares[identity], vote.entity_score)
        own = shares.pop(self._identity[mention], 0)
        return Contest(own, max(shares.values(), default=0))

    def closest_calls(self, referent: Referent) -> dict[int, float]:
        """For each mention, the least lead over a rival entity among the links that join it to an anchor."""
        leads: dict[int, float] = {}
        anchors = set(referent.anchors)
        for mention in referent.group:
            link = self.analysis.link_of.get(mention)
            if link is None or mention in anchors:
                leads[mention] = 1.0
            else:
                own, rival = (1.0, 0.0) if link.rule else self.verdict(mention)
                leads[mention] = min(own - rival, leads[link.antecedent])
        return leads

    def is_asked(self, mention: int) -> bool:
        """Whether its sentence is a question, whose pronouns nearly always refer back."""
        table = self.analysis.table
        end = bisect_right(table.parse.sentences, table.parse.sentences[table.heads[mention]])
        return table.parse.words[end - 1] == "?"

    def within(self, mention: int) -> list[Vote]:
        """A mention's votes for its own chain."""
        entity_of = self.analysis.linking.entities.of
        return [vote for vote in self.votes(mention) if entity_of[vote.antecedent] == entity_of[mention]]

    def passed_down(self, referent: Referent) -> dict[int, float]:
        """Each mention's chance of belonging with an anchor. Those before the first get theirs through it.

        A pronoun may be sure of the last pronoun and still have the wrong name, so doubt is inherited.
        """
        trust: dict[int, float] = {}
        anchors = set(referent.anchors)
        for mention in referent.group:
            link, votes = self.analysis.link_of.get(mention), self.within(mention)
            if link is None:
                inherited = float(mention == referent.group[0])
            elif link.rule or not votes:
                inherited = link.confidence * trust[link.antecedent]
            else:
                weighed = sum(vote.score * trust[vote.antecedent] for vote in votes)
                inherited = link.confidence * weighed / sum(vote.score for vote in votes)
            if mention == referent.anchors[0]:
                trust = {earlier: value * inherited for earlier, value in trust.items()}
            trust[mention] = 1.0 if mention in anchors else inherited
        return trust
