"""Everything that was decided about one document, and the chains that follow from it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from idgen.document import Chain, Mention
from idgen.engine import confidence_of
from idgen.mentions.table import MentionTable
from idgen.resolution.linking import Bindings, Link, Linking, link
from idgen.resolution.naming import best_name, words_of
from idgen.resolution.questions import Questions
from idgen.settings import Settings

_LIKELY_SINGLETON = 0.5


@dataclass(frozen=True, eq=False)
class Analysis:
    questions: Questions
    confidence: np.ndarray  # one a question
    linking: Linking

    @property
    def table(self) -> MentionTable:
        return self.questions.pairs.table

    @cached_property
    def groups(self) -> list[list[int]]:
        """Each entity's mentions, singletons too, in text order."""
        members = defaultdict(list)
        for mention, entity in enumerate(self.linking.entities.of):
            members[entity].append(mention)
        return list(members.values())

    @cached_property
    def link_of(self) -> dict[int, Link]:
        """Each anaphor's first link. A name or a speaker may have a second, which joined two chains."""
        return {link.anaphor: link for link in reversed(self.linking.links)}

    def chains(self, singletons: bool = False) -> tuple[Chain, ...]:
        phrases = self.table.phrases
        return tuple(
            self._chain(group)
            for group in self.groups
            if len(group) > 1 or (singletons and phrases[group[0]].likelihood >= _LIKELY_SINGLETON)
        )

    def _chain(self, group: list[int]) -> Chain:
        table, parse = self.table, self.table.parse
        places, mentions = {mention: place for place, mention in enumerate(group)}, []
        for mention in group:
            phrase, own = table.phrases[mention], self.link_of.get(mention)
            start, end = parse.characters(phrase.first, phrase.last)
            head = parse.characters(phrase.focus, phrase.focus)
            antecedent, confidence = (
                (places[own.antecedent], round(own.confidence, 4)) if own else (None, None)
            )
            mentions.append(
                Mention(start, end, parse.text[start:end], head, phrase.kind, antecedent, confidence)
            )
        return Chain(tuple(mentions), words_of(table, best_name(table, group)).text)


def decide(
    questions: Questions, shares: np.ndarray, settings: Settings, bindings: Bindings | None = None
) -> Analysis:
    """Turn any classifier's positive shares into chains: formula 5, then the linker."""
    confidence, linking = confidence_of(shares, float(settings.descent.r)), settings.linking
    return Analysis(
        questions,
        confidence,
        link(
            questions.pairs,
            confidence,
            questions.scores,
            linking.linker,
            linking.threshold,
            questions.grammar,
            bindings or Bindings(),
        ),
    )
