"""An encoder that was trained for coreference: an adapter on a pretrained model, and its heads.

It holds only what idgen trained. A library keeps a copy, so that it never depends on another file.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from idgen.encoder.heads import TunedHeads
from idgen.errors import LibraryError
from idgen.system import plain
from idgen.system.storage import load_plain, save_plain

Weights = dict[str, np.ndarray]
_BODY, _HEADS, _FACTS = "encoder body", "encoder heads", "encoder facts"


@dataclass(frozen=True, eq=False)
class Tuned:
    base: str  # the pretrained model that the adapter changes
    revision: str | None
    layers: int  # of the pretrained model
    body: Weights
    head_weights: Weights
    seen: np.ndarray  # `text_key` of each training document

    @cached_property
    def heads(self) -> TunedHeads:
        return TunedHeads({name: array.astype(np.float32) for name, array in self.head_weights.items()})

    @cached_property
    def body_fingerprint(self) -> str:
        """Of the weights that make the states."""
        return hashlib.sha256(plain.dumps(self.body, sort_keys=True)).hexdigest()[:10]

    @property
    def trained_layers(self) -> int:
        return len({name.split(".")[2] for name in self.body})  # encoder.layer.N.…

    def has_seen(self, text: str) -> bool:
        return text_key(text) in self.seen

    def to_parts(self) -> dict[str, Weights]:
        facts = json.dumps({"base": self.base, "revision": self.revision, "layers": self.layers}).encode()
        about = {"json": np.frombuffer(facts, np.uint8), "seen": self.seen}
        return {_BODY: self.body, _HEADS: self.head_weights, _FACTS: about}

    @classmethod
    def from_parts(cls, parts: Mapping[str, Weights]) -> "Tuned | None":
        if _FACTS not in parts:
            return None
        facts = json.loads(parts[_FACTS]["json"].tobytes())
        return cls(**facts, body=parts[_BODY], head_weights=parts[_HEADS], seen=parts[_FACTS]["seen"])


def text_key(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:7])


def save_tuned(tuned: Tuned, path: Path) -> None:
    save_plain({"kind": "encoder", "parts": tuned.to_parts()}, path, sort_keys=True)


def load_tuned(path: Path) -> Tuned | None:
    """From a file that `idgen train-encoder` wrote, or from a library, which may hold none."""
    data = load_plain(path)
    try:
        return Tuned.from_parts(data["parts"])
    except (KeyError, TypeError, ValueError) as error:
        raise LibraryError(f"{path}: not an encoder; name a file that `idgen train-encoder` wrote") from error
