"""Distilling a fine-tuned encoder into the student, which runs in NumPy."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from idgen.encoder.student import WIDTH, WINDOW, Inputs
from idgen.encoder.tuned import Tuned, text_key
from idgen.mentions.encoding import Encoding
from idgen.mentions.student_inputs import student_codes, student_inputs
from idgen.training.examples import Example
from idgen.training.finetuning.heads import Heads
from idgen.training.finetuning.imitation import Imitation
from idgen.training.finetuning.loop import optimise, training_device
from idgen.training.finetuning.losses import Lesson
from idgen.training.finetuning.passages import Passage, passage_of
from idgen.training.finetuning.steps import schedule, without_held_out
from idgen.training.finetuning.student import StudentNetwork

_NETWORK_RATE, _HEADS_RATE = 1.5e-3, 8e-4


class _Taught(NamedTuple):
    states: np.ndarray  # the teacher's
    inputs: Inputs


def train_student(
    teacher: Encoding,
    spacy_model: str,
    corpora: Sequence[Sequence[Example]],
    passes: Sequence[float],
    seed: int,
    checkpoint: Path,
    progress: bool = False,
) -> Tuned:
    """It counts as having seen all that its teacher saw."""
    assert teacher.tuned
    corpora = [without_held_out(corpus) for corpus in corpora]
    examples = [example for corpus in corpora for example in corpus]
    seen = np.union1d(teacher.tuned.seen, [text_key(example.document.text) for example in examples])
    documents = [[passage_of(example) for example in corpus] for corpus in corpora]
    steps = schedule(
        documents, passes, np.random.default_rng(seed), lambda passage: passage.candidates["token"]
    )
    bar = tqdm(examples, "Asking the teacher", unit="doc", disable=not progress, leave=False)
    taught: dict[Passage, _Taught] = {
        passage: _taught(example, teacher)
        for passage, example in zip((p for corpus in documents for p in corpus), bar, strict=True)
        if len(passage.candidates)
    }

    device = training_device(seed)
    teacher_heads = Heads.starting_from(teacher.tuned.head_weights).to(device).eval()
    heads = Heads.starting_from(teacher.tuned.head_weights, WIDTH).to(device)
    network = StudentNetwork(next(iter(taught.values())).inputs.dense.shape[1]).to(device)

    def prepare(step: int) -> tuple[Imitation, list[Inputs]]:
        lesson = Lesson([document.take(tokens) for document, tokens in steps[step]], False, device)
        states = np.concatenate([taught[document].states[tokens] for document, tokens in steps[step]])
        windows = [
            taught[document].inputs.between(start, end)
            for document, tokens in steps[step]
            for start, end in pairwise(
                np.linspace(tokens[0], tokens[-1] + 1, ceil(len(tokens) / WINDOW) + 1).astype(int)
            )
        ]
        return Imitation(lesson, teacher_heads, torch.from_numpy(states).to(device).float()), windows

    optimise(
        [(network, _NETWORK_RATE), (heads, _HEADS_RATE)],
        len(steps),
        prepare,
        lambda batch: batch[0].losses(heads, network(batch[1])),
        checkpoint,
        ascii(
            (teacher.tuned.body_fingerprint, spacy_model, list(passes), seed, text_key(str(seen.tolist())))
        ),
        progress,
    )
    return Tuned(spacy_model, None, 0, network.arrays(), heads.arrays(), seen)


def _taught(example: Example, teacher: Encoding) -> _Taught:
    reading = teacher(example.reading)
    assert reading.tuned_states is not None
    inputs = student_inputs(reading, student_codes(reading.parse), 0, len(reading.parse))
    return _Taught(reading.tuned_states, inputs._replace(dense=inputs.dense.astype(np.float16)))
