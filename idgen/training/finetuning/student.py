"""The trainable form of `idgen.encoder.student.Student`."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from idgen.encoder.student import (
    ATTENTION_HEADS,
    BLOCKS,
    BUCKETS,
    OFFSETS,
    WIDTH,
    WINDOW,
    Inputs,
    offset_codes,
    side_by_side,
)

_INPUT_DROPOUT = 0.06


class StudentNetwork(nn.Module):
    def __init__(self, input_width: int) -> None:
        super().__init__()
        self.dense, self.codes = nn.Linear(input_width, WIDTH), nn.Embedding(BUCKETS, WIDTH)
        nn.init.zeros_(self.codes.weight)  # so that a value which training never met adds nothing
        self.blocks = nn.ModuleList(_Block() for _ in range(BLOCKS))

    def forward(self, windows: Sequence[Inputs]) -> Tensor:
        inputs, sizes = side_by_side(windows)
        dense, codes, governors = (torch.from_numpy(array).to(self.dense.bias.device) for array in inputs)
        hidden = self.dense(functional.dropout(dense.float(), _INPUT_DROPOUT, self.training))
        hidden = hidden + functional.embedding_bag(codes.long(), self.codes.weight, mode="sum")
        has_neighbour, ends = hidden.new_ones(2, len(hidden), 1), np.cumsum(sizes)
        has_neighbour[0, ends - sizes] = has_neighbour[1, ends - 1] = 0
        for block in self.blocks:
            hidden = block(hidden, sizes, governors, has_neighbour)
        return functional.layer_norm(hidden, (WIDTH,))

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: value.cpu().numpy().astype(np.float16) for name, value in self.state_dict().items()}


class _Block(nn.Module):
    """Attention over the window, then a layer that sees a word's neighbours and its governor."""

    def __init__(self) -> None:
        super().__init__()
        self.look, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(4 * WIDTH, 3 * WIDTH // 2), nn.Linear(3 * WIDTH // 2, WIDTH)
        # Each head starts with its own liking for near words, and every second one for earlier words.
        steps, heads = torch.arange(-len(OFFSETS), len(OFFSETS) + 1), torch.arange(ATTENTION_HEADS)[:, None]
        self.offsets = nn.Parameter(-steps.abs() * 0.6 ** (heads + 1) - 1.0 * (steps > 0) * (heads % 2))
        self._line = np.r_[offset_codes()[:0:-1, 0], offset_codes()[0]]

    def forward(self, hidden: Tensor, sizes: list[int], governors: Tensor, has_neighbour: Tensor) -> Tensor:
        parts = self.look(functional.layer_norm(hidden, (WIDTH,))).view(len(hidden), 3, ATTENTION_HEADS, -1)
        longest, mixed = max(sizes), []
        bias = (
            self.offsets[:, self._line[WINDOW - longest : WINDOW + longest - 1]].unfold(1, longest, 1).flip(1)
        )
        for (query, key, value), size in zip(parts.permute(1, 2, 0, 3).split(sizes, 2), sizes, strict=True):
            odds = torch.baddbmm(bias[:, :size, :size], query, key.mT, alpha=query.shape[2] ** -0.5)
            mixed.append((odds.softmax(2) @ value).transpose(0, 1))
        hidden = hidden + self.mix(torch.cat(mixed).flatten(1))
        own = functional.layer_norm(hidden, (WIDTH,))
        before, after = own.roll(1, 0) * has_neighbour[0], own.roll(-1, 0) * has_neighbour[1]
        near = torch.hstack([own, before, after, functional.embedding(governors, own)])
        return hidden + self.narrow(self.widen(near).relu())
