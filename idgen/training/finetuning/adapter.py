"""Fine-tuning a pretrained encoder: from labelled examples to an adapter and its heads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from idgen.encoder.checkpoint import Checkpoint
from idgen.encoder.network import position_table
from idgen.encoder.runtime import TUNED_WINDOW
from idgen.encoder.subwords import Splitter
from idgen.encoder.tuned import Tuned, text_key
from idgen.errors import InputError
from idgen.training.examples import Example
from idgen.training.finetuning.heads import Heads
from idgen.training.finetuning.layers import Transformer
from idgen.training.finetuning.loop import optimise
from idgen.training.finetuning.losses import Lesson
from idgen.training.finetuning.steps import Steps, Subwords, subwords_of, without_held_out

_ADAPTER_RATE, _HEADS_RATE = 6e-4, 8e-4
Batch = tuple[Lesson, Subwords, np.ndarray]


def train_adapter(
    base: Checkpoint,
    corpora: Sequence[Sequence[Example]],
    passes: Sequence[float],
    seed: int,
    checkpoint: Path,
    progress: bool,
    trained_layers: int,
    start: Tuned | None,
) -> Tuned:
    corpora = [without_held_out(corpus) for corpus in corpora]
    if not len(steps := Steps(corpora, passes, seed)):
        raise InputError("too little labelled text to train an encoder on; add documents, or raise --passes")
    keys = [text_key(example.document.text) for corpus in corpora for example in corpus]
    seen = np.unique([*keys, *(start.seen if start else ())])
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    transformer = Transformer(base, device.type == "cpu", trained_layers).to(device)
    splitter, window = Splitter(base.tokenizer), min(TUNED_WINDOW, len(position_table(base)) - 2)

    def prepare(step: int) -> Batch:
        passages, has_twins = steps.passages(step)
        subwords = subwords_of(passages, splitter, window)
        return Lesson(passages, has_twins, device), subwords, transformer.run_frozen(subwords.windows)

    def states(batch: Batch) -> Tensor:
        _, subwords, hidden = batch
        found = transformer(torch.from_numpy(hidden).to(device), list(map(len, subwords.windows)))
        owners = torch.from_numpy(subwords.owners).to(device)
        sizes = owners.bincount()[:, None]
        return (found.new_zeros(len(sizes), found.shape[1]).index_add(0, owners, found) / sizes)[:-1]

    with torch.no_grad():
        heads = Heads(states(prepare(0))).to(device)
    if start:
        transformer.start_from(start.body)
        heads.load_state_dict({name: torch.tensor(array) for name, array in start.head_weights.items()})
    model = (base.name, base.revision, base.layers, trained_layers, start and start.body_fingerprint)
    signature = ascii((model, list(passes), seed, text_key(str(seen.tolist()))))
    optimise(
        [(transformer, _ADAPTER_RATE), (heads, _HEADS_RATE)],
        len(steps),
        prepare,
        lambda batch: batch[0].losses(heads, states(batch)),
        checkpoint,
        signature,
        progress,
    )
    return Tuned(base.name, base.revision, base.layers, transformer.difference(), heads.arrays(), seen)
