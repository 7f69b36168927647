"""What a teacher says of some passages, mended by their labels, and how far a student is from that."""

import torch
from torch import Tensor
from torch.nn import functional

from idgen.training.finetuning.heads import NEVER, Heads
from idgen.training.finetuning.losses import Lesson, with_none

_ROUGH, _ANCHOR, _MENTION, _EDGE, _STATES = 0.3, 0.7, 0.4, 0.2, 0.6
_KNOWN_WRONG = 3.0  # log odds taken from an answer that the labels rule out
_LIKELY = 0.3


class Imitation:
    """The teacher answers for every candidate in the first corpus's scheme, whatever its own corpus marks."""

    @torch.no_grad()
    def __init__(self, lesson: Lesson, teacher: Heads, states: Tensor) -> None:
        known, is_main = lesson.question, lesson.question.schemes == 0
        allowed = (lesson.owners[:, None] == lesson.owners).tril(-1)
        question = known._replace(schemes=known.schemes * 0, allowed=allowed)
        mentions = teacher.mention_odds(states, question.tokens).sigmoid()
        self._mentions = torch.where(is_main, (mentions + lesson.is_mention) / 2, mentions)
        self._has_edges = (self._mentions > _LIKELY) | lesson.has_edges
        odds = teacher(states, question, self._has_edges)

        is_wrong = torch.hstack([known.right.any(1, keepdim=True), known.allowed & ~known.right])
        links = with_none(odds.links) - _KNOWN_WRONG * (is_wrong & (lesson.weights > 0)[:, None])
        anchors = links.where(functional.pad(lesson.is_noun, (1, 0), value=True), NEVER).softmax(1)
        self._links, self._anchors = (
            links.softmax(1),
            anchors * (lesson.is_third & (anchors[:, 0] < 0.5))[:, None],
        )
        self._edges, labelled = odds.edges.exp(), lesson.has_edges[self._has_edges]
        given = functional.one_hot(lesson.reach, self._edges.shape[2])
        self._edges[labelled] = 0.3 * self._edges[labelled] + 0.7 * given
        self._question, self._is_noun = question._replace(right=self._links[:, 1:] > 0.03), lesson.is_noun
        self._views = teacher.views(states, question.tokens)

    def losses(self, heads: Heads, states: Tensor) -> dict[str, Tensor]:
        odds = heads(states, self._question, self._has_edges)
        mentions = functional.binary_cross_entropy_with_logits(odds.mentions, self._mentions, reduction="sum")
        return {
            "links": _distance(odds.links, self._links),
            "rough": _ROUGH * _distance(odds.rough_links, self._links),
            "anchors": _ANCHOR * _distance(odds.links.where(self._is_noun, NEVER), self._anchors),
            "mentions": _MENTION * mentions,
            "edges": -_EDGE * (odds.edges * self._edges).sum(),
            "states": _STATES
            * (heads.views(states, self._question.tokens) - self._views).square().mean(1).sum(),
        }


def _distance(odds: Tensor, wanted: Tensor) -> Tensor:
    return -(with_none(odds).log_softmax(1) * wanted).sum()
