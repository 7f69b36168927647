"""What a caller knows of a document beyond its text: corrections, or gold mentions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from idgen.document import Mention
from idgen.linking.linkers import Bindings
from idgen.linking.questions import Questions
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.resolution.model import Model


class Guidance:
    """None at all: the library decides alone."""

    def mentions(self, model: Model, reading: Reading) -> tuple[MentionTable, Bindings]:
        """The mentions, and the pairs of them that are settled beforehand."""
        return model.mentions(reading), Bindings()

    def descend(self, model: Model, questions: Questions) -> tuple[Questions, np.ndarray]:
        """The questions, to which guidance may add, and the positive share of each."""
        return questions, model.descent.shares(questions.codes)


@dataclass(frozen=True)
class GivenMentions(Guidance):
    """These mentions, beside the detector's or in their place."""

    given: Sequence[Mention]
    only: bool

    def mentions(self, model: Model, reading: Reading) -> tuple[MentionTable, Bindings]:
        return model.mentions(reading, self.given, self.only), Bindings()
