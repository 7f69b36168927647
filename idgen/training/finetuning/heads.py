"""The trainable form of `idgen.encoder.heads.TunedHeads`."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from idgen.encoder.heads import DISTANCES, EDGE, EDGE_REACH, INNER, MATCH, PAIR
from idgen.training.examples import SCHEMES

NEVER = -1e4
_ALIKE, _CLOSER_LOOKS, _DROPOUT = 64, 24, 0.1


class Question(NamedTuple):
    """Candidates, and for each pair [anaphor, antecedent] whether it may be linked, and is."""

    tokens: Tensor
    schemes: Tensor
    codes: Tensor
    allowed: Tensor
    right: Tensor


class Odds(NamedTuple):
    mentions: Tensor
    rough_links: Tensor
    links: Tensor
    edges: Tensor  # [candidate whose edges were asked for, side, distance]


class Heads(nn.Module):
    scale: Tensor

    def __init__(self, sample: Tensor) -> None:
        """`sample` states show how large each dimension is: a few would otherwise drown the rest."""
        super().__init__()
        width = sample.shape[1]
        self.register_buffer("scale", 1 / (sample.square().mean(0).sqrt() + 1e-3))
        self.inner, self.alike = nn.Linear(width, 2 * INNER), nn.Linear(width, _ALIKE, bias=False)
        self.scheme = nn.Parameter(torch.zeros(len(SCHEMES), 2 * INNER))
        self.mention = nn.Linear(INNER, 1)
        self.anaphor, self.antecedent = (nn.Linear(INNER, 2 * MATCH + PAIR + 1) for _ in range(2))
        self.codes = nn.Parameter(torch.zeros(4 * (len(DISTANCES) + 1), 1 + PAIR))
        self.match, self.output = nn.Linear(MATCH + _ALIKE, PAIR), nn.Linear(PAIR, 1)
        self.edge_query, self.edge_key = nn.Linear(2 * INNER, 2 * EDGE), nn.Linear(2 * width, 2 * EDGE)
        self.edge_distance = nn.Parameter(-torch.log1p(torch.arange(EDGE_REACH)).repeat(2, 1) / 6)
        with torch.no_grad():  # near and equal words start ahead
            code = torch.arange(len(self.codes))
            self.codes[:, 0] = -4 - code // 4 / 5 + code % 4 * 1.2
            self.codes[:, 1:].normal_(std=0.3)

    def forward(self, states: Tensor, question: Question, with_edges: Tensor) -> Odds:
        states = functional.layer_norm(states * self.scale, self.scale.shape)
        own = states[question.tokens]
        inner = functional.gelu(self.inner(own) + self.scheme[question.schemes])
        inner = functional.dropout(inner, _DROPOUT, self.training)
        edges = self._edges(states, inner[with_edges], question.tokens[with_edges])
        return Odds(
            self.mention(inner[:, :INNER])[:, 0], *self._links(inner, self.alike(own), question), edges
        )

    def _links(self, inner: Tensor, alike: Tensor, question: Question) -> tuple[Tensor, Tensor]:
        sizes = [MATCH, MATCH, PAIR, 1]
        query, match_b, pair_b, bias_b = self.anaphor(inner[:, :INNER]).split(sizes, 1)
        key, match_a, pair_a, bias_a = self.antecedent(inner[:, INNER:]).split(sizes, 1)
        rough = torch.hstack([query, alike]) @ torch.hstack([key, alike]).T * MATCH**-0.5 + bias_b + bias_a.T
        rough = (rough + functional.embedding(question.codes, self.codes[:, :1])[..., 0]).where(
            question.allowed, NEVER
        )
        best = rough.detach().topk(min(_CLOSER_LOOKS, len(rough)), 1).indices
        b, a = (question.right.scatter(1, best, True) & question.allowed).nonzero(as_tuple=True)
        rows = functional.embedding
        hidden = self.match(rows(b, torch.hstack([match_b, alike])) * rows(a, torch.hstack([match_a, alike])))
        hidden = hidden + rows(b, pair_b) + rows(a, pair_a) + rows(question.codes[b, a], self.codes[:, 1:])
        return rough, rough.index_put((b, a), self.output(hidden.relu())[:, 0], accumulate=True)

    def _edges(self, states: Tensor, inner: Tensor, tokens: Tensor) -> Tensor:
        if not len(tokens):
            return states.new_zeros(0, 2, EDGE_REACH)
        queries, near, sides = self.edge_query(inner), functional.pad(states, (0, 0, 1, 1)), []
        for side, step in enumerate((-1, 1)):
            own, pairs = (
                slice(side * EDGE, (side + 1) * EDGE),
                torch.hstack([states, near[1 + step :][: len(states)]]),
            )
            keys = functional.linear(pairs, self.edge_key.weight[own], self.edge_key.bias[own])
            places = tokens[:, None] + step * torch.arange(EDGE_REACH, device=tokens.device)
            scores = (queries[:, own] @ keys.T).gather(1, places.clip(0, len(keys) - 1))
            scores = scores * EDGE**-0.5 + self.edge_distance[side] * 10
            sides.append(scores.where((places >= 0) & (places < len(keys)), NEVER).log_softmax(1))
        return torch.stack(sides, 1)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: value.cpu().numpy().astype(np.float16) for name, value in self.state_dict().items()}
