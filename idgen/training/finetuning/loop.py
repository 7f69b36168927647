"""The optimiser's loop, with progress and a checkpoint to resume from."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from idgen.errors import InputError
from idgen.system.files import atomic_write

Batch = TypeVar("Batch")
_WARM_UP, _DECAYING_SHARE, _CHECKPOINT_EVERY = 60, 0.7, 50


def optimise(
    rates: Sequence[tuple[nn.Module, float]],
    steps: int,
    prepare: Callable[[int], Batch],
    losses: Callable[[Batch], dict[str, Tensor]],
    checkpoint: Path,
    signature: str,
    progress: bool,
) -> None:
    """`prepare` runs a step ahead in another thread. `signature` tells this run's checkpoint from others."""
    model = nn.ModuleList(module for module, _ in rates)
    groups = [{"params": [p for p in m.parameters() if p.requires_grad], "lr": rate} for m, rate in rates]
    optimiser, first = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True), 0
    if checkpoint.exists():
        first = _resume(checkpoint, signature, model, optimiser)
    means: dict[str, float] = {}
    bar = tqdm(range(first, steps), "Training", steps, initial=first, unit="step", disable=not progress)
    with ThreadPoolExecutor(1) as ahead:
        coming = ahead.submit(prepare, min(first, steps - 1))
        for step in bar:
            batch, coming = coming.result(), ahead.submit(prepare, min(step + 1, steps - 1))
            torch.manual_seed(step)
            share = min((step + 1) / _WARM_UP, 1, (steps - step) / (steps * _DECAYING_SHARE))
            for group, (_, rate) in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * share
            found = losses(batch)
            optimiser.zero_grad()
            (torch.stack(list(found.values())).sum() / 100).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            means = {
                name: 0.98 * means.get(name, loss.item()) + 0.02 * loss.item() for name, loss in found.items()
            }
            bar.set_postfix(means, refresh=False)
            if (step + 1) % _CHECKPOINT_EVERY == 0:
                state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
                with atomic_write(checkpoint) as file:
                    torch.save({"signature": signature, "step": step + 1, **state}, file)


def _resume(checkpoint: Path, signature: str, model: nn.Module, optimiser: torch.optim.Optimizer) -> int:
    remedy = "delete it to start afresh, or choose another output"
    try:
        saved = torch.load(checkpoint, "cpu", weights_only=True)
    except Exception as error:  # PyTorch passes on the errors of pickle and zip
        raise InputError(f"{checkpoint}: the checkpoint is damaged; {remedy}") from error
    if saved["signature"] != signature:
        raise InputError(f"{checkpoint}: it is from a run with other corpora or settings; {remedy}")
    model.load_state_dict(saved["model"])
    optimiser.load_state_dict(saved["optimiser"])
    return saved["step"]
