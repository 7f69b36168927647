"""What the heads are asked of some passages, and how wrong their answers are."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from idgen.encoder.heads import EDGE_REACH, pair_codes
from idgen.english.wordlists import PRONOUNS, THIRD_PERSON
from idgen.training.finetuning.heads import NEVER, Heads, Question
from idgen.training.finetuning.passages import Passage

_ROUGH, _ANCHOR, _MENTION, _EDGE, _TWINS = 0.3, 0.7, 0.3, 0.3, 8.0
_JUDGED = 4.0  # a passage with one labelled pronoun would otherwise teach little for its cost


class Lesson:
    """Passages side by side. With `has_twins`, the last two differ only in gender."""

    def __init__(self, passages: Sequence[Passage], has_twins: bool, device: torch.device) -> None:
        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array.copy()).to(device)

        counts = [len(passage.candidates) for passage in passages]
        owners = np.repeat(np.arange(len(passages)), counts)
        found = np.concatenate([passage.candidates for passage in passages])
        tokens = found["token"] + np.cumsum([0, *map(len, passages)])[owners]
        words = [text.lower() for text in np.concatenate([p.words["text"] for p in passages])[tokens]]
        schemes, chains = np.array([passage.scheme for passage in passages])[owners], found["chain"]
        b, a = np.indices((len(found), len(found)))
        allowed = (a < b) & (owners[a] == owners[b]) & found["eligible"] & found["asked"][:, None]
        right = allowed & (chains[a] == chains[b]) & (chains >= 0)
        codes = pair_codes(words, tokens, a, b)
        self.question = Question(*map(tensor, (tokens, schemes, codes, allowed, right)))

        # An anaphor whose antecedents all lie before the passage teaches nothing.
        asked = found["asked"] & (right.any(1) | ~found["refers_back"])
        is_alone = np.bincount(owners, found["asked"])[owners] == 1
        self._weights = tensor(asked * np.where(is_alone, _JUDGED, 1).astype(np.float32))
        self._is_noun = tensor(np.array([word not in PRONOUNS for word in words]))
        self._is_third = tensor(
            np.array([w in PRONOUNS and PRONOUNS[w].family in THIRD_PERSON for w in words])
        )
        self._is_mention = tensor((chains >= 0).astype(np.float32))
        reach = np.c_[found["before"], found["after"]].astype(np.int64)
        is_inside = (reach[:, 0] <= found["token"]) & (reach[:, 1] + tokens < sum(map(len, passages)))
        has_edges = (schemes == 0) & (chains >= 0) & is_inside & ((reach >= 0) & (reach < EDGE_REACH)).all(1)
        self._has_edges, self._reach = tensor(has_edges), tensor(reach[has_edges])
        self._twin_size = counts[-1] if has_twins else 0

    def losses(self, heads: Heads, states: Tensor) -> dict[str, Tensor]:
        odds, right = heads(states, self.question, self._has_edges), self.question.right
        to_nouns, right_nouns = odds.links.where(self._is_noun, NEVER), right & self._is_noun
        is_anchored, is_main = self._is_third & right_nouns.any(1), self.question.schemes == 0
        mentions = functional.binary_cross_entropy_with_logits(
            odds.mentions[is_main], self._is_mention[is_main], reduction="sum"
        )
        return {
            "links": _surprise(odds.links, right) @ self._weights,
            "rough": _ROUGH * _surprise(odds.rough_links, right) @ self._weights,
            "anchors": _ANCHOR * _surprise(to_nouns, right_nouns) @ (self._weights * is_anchored),
            "mentions": _MENTION * mentions,
            "edges": -_EDGE * odds.edges.gather(2, self._reach[..., None]).sum(),
            "twins": _TWINS * self._disagreement(to_nouns),
        }

    def _disagreement(self, to_nouns: Tensor) -> Tensor:
        if not (size := self._twin_size):
            return to_nouns.new_zeros(())
        twins = (slice(-2 * size, -size), slice(-size, None))
        first, second = (
            _with_none(to_nouns[own, own][self._is_third[-size:]]).log_softmax(1) for own in twins
        )
        return ((first.exp() - second.exp()) * (first - second)).sum() / 2


def _with_none(odds: Tensor) -> Tensor:
    return functional.pad(odds, (1, 0))


def _surprise(odds: Tensor, right: Tensor) -> Tensor:
    """For each anaphor, less the log probability of all its right answers together."""
    options, answers = _with_none(odds), torch.hstack([~right.any(1, keepdim=True), right])
    return options.logsumexp(1) - options.where(answers, NEVER).logsumexp(1)
