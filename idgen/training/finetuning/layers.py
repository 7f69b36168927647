"""A pretrained transformer whose lower layers are frozen, and whose upper ones learn a low-rank difference.

On a CPU the frozen weights multiply in 8 bits, forwards and backwards. That is over twice as fast, and the
difference is learned against the very products that `idgen.encoder` will run.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from idgen.encoder.checkpoint import Checkpoint
from idgen.encoder.convert import STATE_LAYERS
from idgen.encoder.graph import Graph
from idgen.encoder.network import DENSE_LAYERS, Network
from idgen.encoder.quantise import input_peaks, quantised_product
from idgen.encoder.runtime import open_session
from idgen.errors import ConfigError

RANK = 32
_HAS_BFLOAT16 = any("bf16" in name and has for name, has in torch.cpu.get_capabilities().items())


class Transformer(nn.Module):
    def __init__(self, checkpoint: Checkpoint, quantised: bool, trained_layers: int) -> None:
        super().__init__()
        peaks, graph = input_peaks(checkpoint), Graph()
        network = Network(
            graph,
            checkpoint,
            lambda name, value, matrix: quantised_product(graph, value, matrix, peaks[name]),
        )
        hidden, first = network.embeddings(), max(checkpoint.layers - trained_layers, 0)
        for number in range(first):
            hidden, _ = network.layer(number, hidden)
        self._frozen = open_session(graph.finish({"hidden": hidden}))
        self.layers = nn.ModuleList(
            _Layer(checkpoint, f"encoder.layer.{number}", peaks if quantised else None)
            for number in range(first, checkpoint.layers)
        )

    def run_frozen(self, windows: Sequence[np.ndarray]) -> np.ndarray:
        """It needs no gradient, so another thread can run it ahead."""
        return np.concatenate(
            [self._frozen.run(None, {"ids": ids, "positions": np.arange(len(ids))})[0] for ids in windows]
        )

    def forward(self, hidden: Tensor, sizes: Sequence[int]) -> Tensor:
        states = []
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            for layer in self.layers:
                states.append(hidden := layer(hidden, sizes))
        return torch.stack(states[-STATE_LAYERS:]).mean(0)

    def difference(self) -> dict[str, np.ndarray]:
        """As `idgen.encoder.joining` takes it."""
        return {
            name: factor.detach().cpu().numpy().astype(np.float16) for name, factor in self._factors().items()
        }

    def start_from(self, difference: Mapping[str, np.ndarray]) -> None:
        factors = self._factors()
        if difference.keys() - factors.keys():
            raise ConfigError("the encoder to start from has more trained layers; raise --trained-layers")
        for name, array in difference.items():
            factors[name].data.copy_(torch.tensor(array))

    def _factors(self) -> dict[str, Tensor]:
        return {
            f"{dense.name}.weight.{name}": factor
            for dense in self.modules()
            if isinstance(dense, _Dense)
            for name, factor in dense.named_parameters()
        }


class _Layer(nn.Module):
    def __init__(self, checkpoint: Checkpoint, name: str, peaks: dict[str, np.ndarray] | None) -> None:
        super().__init__()
        self._heads = checkpoint.heads
        self.dense = nn.ModuleList(_Dense(checkpoint, f"{name}.{part}", peaks) for part in DENSE_LAYERS)
        self.norms = nn.ModuleList()
        for part in ("attention.output", "output"):
            weights = {
                key: torch.tensor(checkpoint.tensor(f"{name}.{part}.LayerNorm.{key}"))
                for key in ("weight", "bias")
            }
            self.norms.append(nn.LayerNorm(len(weights["bias"]), checkpoint.epsilon).requires_grad_(False))
            self.norms[-1].load_state_dict(weights)

    def forward(self, hidden: Tensor, sizes: Sequence[int]) -> Tensor:
        *looking, mix, widen, narrow = self.dense
        parts = [dense(hidden).view(1, len(hidden), self._heads, -1).transpose(1, 2) for dense in looking]
        by_window = zip(*(part.split(list(sizes), 2) for part in parts), strict=True)
        mixed = torch.cat(
            [functional.scaled_dot_product_attention(*own)[0].transpose(0, 1) for own in by_window]
        )
        hidden = self.norms[0](hidden + mix(mixed.flatten(1)))
        return self.norms[1](hidden + narrow(functional.gelu(widen(hidden))))


class _Dense(nn.Module):
    bias: Tensor
    matrix: Tensor

    def __init__(self, checkpoint: Checkpoint, name: str, peaks: dict[str, np.ndarray] | None) -> None:
        super().__init__()
        self.name, matrix = name, checkpoint.tensor(f"{name}.weight").T
        self.down = nn.Parameter(torch.randn(RANK, len(matrix)) * len(matrix) ** -0.5 / 2)
        self.up = nn.Parameter(torch.zeros(len(matrix.T), RANK))
        self.register_buffer("bias", torch.tensor(checkpoint.tensor(f"{name}.bias")), persistent=False)
        self._products = peaks and (
            _product(matrix, peaks[name]),
            _product(matrix.T, np.ones_like(matrix[0])),
        )
        if not peaks:
            self.register_buffer("matrix", torch.tensor(matrix), persistent=False)

    def forward(self, value: Tensor) -> Tensor:
        fixed = _Quantised.apply(value.float(), *self._products) if self._products else value @ self.matrix
        return torch.addmm(fixed + self.bias, value @ self.down.T, self.up.T)


def _product(matrix: np.ndarray, peaks: np.ndarray) -> Any:
    graph = Graph()
    result = quantised_product(graph, graph.input("value", np.float32, 2), matrix, peaks)
    return open_session(graph.finish({"result": result}))


class _Quantised(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, value: Tensor, forwards: Any, backwards: Any) -> Tensor:
        context.backwards = backwards
        return torch.from_numpy(forwards.run(None, {"value": value.detach().numpy()})[0])

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        size = gradients[0].abs().max() + 1e-20  # the product takes very small rows for zero
        result = context.backwards.run(None, {"value": (gradients[0] / size).contiguous().numpy()})[0]
        return torch.from_numpy(result).mul_(size), None, None
