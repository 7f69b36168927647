"""A user's corrections as an input to the pipeline."""

from collections.abc import Sequence

import numpy as np

from idgen.linking.linkers import Bindings
from idgen.linking.questions import Questions
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording
from idgen.resolution.guidance import Guidance
from idgen.resolution.model import Model
from idgen.teaching.binding import bind, bindings_of
from idgen.teaching.corrections import Correction
from idgen.teaching.similarity import Lesson, Retrieval, lesson_of, relevant, with_lifted_pairs


class Corrections(Guidance):
    """For one document. They bind their own pairs, and are the last retrieval of every other descent."""

    def __init__(self, corrections: Sequence[Correction], lessons: dict[Correction, Lesson | None]) -> None:
        self._corrections, self._lessons = corrections, lessons
        self.retrieval: Retrieval | None = None  # kept for explaining

    def mentions(self, model: Model, reading: Reading) -> tuple[MentionTable, Bindings]:
        table, bound = bind(model, reading, Wording(reading.parse.text), self._corrections)
        return table, bindings_of(table, bound)

    def descend(self, model: Model, questions: Questions) -> tuple[Questions, np.ndarray]:
        wanted = relevant(self._corrections, questions.pairs.table)
        self._lessons.update({c: lesson_of(c, model.settings) for c in wanted if c not in self._lessons})
        lessons = [lesson for correction in wanted if (lesson := self._lessons[correction])]
        if lessons:
            questions = with_lifted_pairs(model, questions, lessons)
        shares = model.descent.shares(questions.codes)
        if not lessons or not len(questions.pairs):
            return questions, shares
        self.retrieval = Retrieval(questions.pairs, lessons)
        return questions, self.retrieval.shares(shares)
