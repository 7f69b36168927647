"""Everything that was decided about one document, and the chains that follow from it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from idgen.config.schema import Settings
from idgen.engine import confidence_of
from idgen.linking.linkers import Bindings, Link, Linking, link
from idgen.linking.questions import Questions
from idgen.mentions.table import MentionTable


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
