"""Running a converted encoder over a text of any length."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from idgen.encoder.subwords import Splitter, windows

REACH = 48
WINDOW, TUNED_WINDOW = 448, 400
STEPS_PER_NAT = 20


@dataclass(frozen=True, slots=True)
class Encoded:
    """What the encoder says of each word.

    `states` is float16 [words, width]. `attention` is uint8 [focus, REACH, channels], where `[i, k]` is for
    focus words `i` and `i - 1 - k`: `255 + 20 ln(attention)`, at least 1, or 0 if they share no window.
    """

    states: np.ndarray
    attention: np.ndarray


class Encoder:
    """Channel `2 * (layer * heads + head)` is attention from the later word; the next, from the earlier."""

    def __init__(self, model: Path | bytes, converted: Path) -> None:
        self._converted = converted  # the file without any adapter
        self._session = open_session(model if isinstance(model, bytes) else str(model))
        facts = self._session.get_modelmeta().custom_metadata_map
        self._splitter = Splitter(facts["tokenizer"])
        self._window = min(WINDOW, int(facts["positions"])) - 2  # the opening and closing marks
        self.layers = int(facts["layers"])
        self.heads = int(facts["heads"])
        self.width = int(facts["width"])
        self.channel_count = 2 * self.layers * self.heads
        self.revision: str | None = facts.get("revision") or None

    @cached_property
    def fingerprint(self) -> str:
        with self._converted.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def encode(
        self,
        words: Sequence[str],
        spaces: Sequence[bool],
        focus: np.ndarray,
        channels: np.ndarray | None = None,
        leads: Sequence[str] | None = None,
    ) -> Encoded:
        """Attention is kept for the ascending indices `focus`. `spaces[i]`: whitespace follows word `i`.

        `leads` are for a tuned encoder, which reads one before each word, and was trained on windows that
        hardly overlap.
        """
        focus = np.asarray(focus, np.int64)
        channels = np.arange(self.channel_count) if channels is None else np.asarray(channels, np.int64)
        if len(spaces) != len(words) or np.any(np.diff([-1, *focus, len(words)]) <= 0):
            raise ValueError("`spaces` must be as long as `words`, and `focus` ascending indices of `words`")
        if np.any((channels < 0) | (channels >= self.channel_count)):
            raise ValueError(f"channels run from 0 to {self.channel_count - 1}")

        heads, head_of_channel = np.unique(channels // 2, return_inverse=True)
        heads = heads if len(heads) else np.zeros(1, np.int64)  # onnxruntime up to 1.23 fails on none
        wanted = {f"heads{n}": heads[heads // self.heads == n] % self.heads for n in range(self.layers)}
        ids, bounds, is_lead = self._splitter.split(words, spaces, leads)
        states = np.zeros((len(words), self.width), np.float16)
        attention = np.zeros((len(focus), REACH, len(channels)), np.uint8)
        for window in windows(
            bounds, self._window if leads is None else min(self._window, TUNED_WINDOW), leads is not None
        ):
            seen, first, last = np.searchsorted(focus, [window.start, window.keep_start, window.keep_end])
            if first == last and leads is None:  # no mention can be headed here
                continue
            seen = max(seen, first - REACH)
            offset, shown = (
                bounds[window.start],
                focus[seen:last] if len(channels) else np.array([window.start]),
            )
            inputs = self._inputs(
                ids[offset : bounds[window.end]], bounds[shown] - offset, bounds[shown + 1] - offset
            )
            subword_states, word_attention = self._session.run(["states", "attention"], inputs | wanted)
            edges = bounds[window.keep_start : window.keep_end + 1] - offset + 1
            is_own = np.r_[False, ~is_lead[offset : bounds[window.keep_end]]][:, None]
            sums = np.add.reduceat(subword_states[: edges[-1]] * is_own, edges[:-1])
            states[window.keep_start : window.keep_end] = sums / np.add.reduceat(is_own, edges[:-1])
            if len(channels):
                attention[first:last] = _band(word_attention, first - seen, head_of_channel, channels % 2)
        return Encoded(states, attention)

    def _inputs(self, ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> dict[str, np.ndarray]:
        subwords = np.arange(len(ids))
        belongs = (starts[:, None] <= subwords) & (subwords < ends[:, None])
        rows = np.flatnonzero(belongs.any(axis=0))
        members = belongs[:, rows].astype(np.float32)
        return {
            "ids": np.concatenate([[self._splitter.opening], ids, [self._splitter.closing]]),
            "positions": np.arange(len(ids) + 2),
            "rows": rows + 1,
            "average": members / members.sum(axis=1, keepdims=True),
            "total": np.ascontiguousarray(members.T),
        }


def _band(attention: np.ndarray, first: int, heads: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """From [head, word, word] to the levels [word from `first` on, REACH, channel]."""
    later = np.arange(first, attention.shape[1])[:, None]
    earlier = later - 1 - np.arange(REACH)
    present, earlier = earlier >= 0, np.maximum(earlier, 0)
    shares = np.stack([attention[:, later, earlier], attention[:, earlier, later]])[backward, heads]
    levels = np.rint(255 + STEPS_PER_NAT * np.log(np.maximum(shares, 1e-30))).clip(1, 255)
    return (levels.astype(np.uint8) * present).transpose(1, 2, 0)


def open_session(model: str | bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0  # 0: every core
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # it would keep a plan for each shape, and windows all differ
    options.log_severity_level = 4  # errors are raised, so they need not be printed too
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
