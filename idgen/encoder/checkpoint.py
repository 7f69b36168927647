"""Reading a BERT-family model from a folder or from Hugging Face."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from idgen.encoder.subwords import Splitter
from idgen.errors import SetupError

FAMILIES = ("bert", "electra", "roberta")
REMEDY = (
    f"choose a model of type {', '.join(FAMILIES)} with config.json, model.safetensors and tokenizer.json"
)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    name: str
    weights: Path
    keys: dict[str, str]  # from the plain name of a tensor to its name in the file
    tokenizer: str
    layers: int
    heads: int
    epsilon: float
    first_position: int
    revision: str | None  # None for a folder

    def tensor(self, key: str) -> np.ndarray:
        if key not in self.keys:
            raise SetupError(f"{self.name}: the weights lack {key}; {REMEDY}")
        with safe_open(self.weights, "np") as file:
            return file.get_tensor(self.keys[key]).astype(np.float32, copy=False)


def read_checkpoint(name: str, layers: int, revision: str | None = None) -> Checkpoint:
    try:
        config = json.loads(_fetch(name, "config.json", revision).read_bytes())
        _check(name, config, layers)  # before the large download
        tokenizer = _fetch(name, "tokenizer.json", revision).read_text(encoding="utf-8")
        Splitter(tokenizer)
        weights = _fetch(name, "model.safetensors", revision)
        family = config["model_type"]
        with safe_open(weights, "np") as file:
            keys = {_plain(key, family): key for key in list(file.keys())}
        return Checkpoint(
            name,
            weights,
            keys,
            tokenizer,
            layers,
            heads=config["num_attention_heads"],
            epsilon=config.get("layer_norm_eps", 1e-12),
            first_position=config.get("pad_token_id", 1) + 1 if family == "roberta" else 0,
            revision=None if Path(name).is_dir() else weights.parent.name,
        )
    except SetupError:
        raise
    except Exception as error:  # safetensors' errors have no narrower base
        raise SetupError(f"{name}: cannot read the model ({_summary(error)}); {REMEDY}") from error


def _check(name: str, config: dict, layers: int) -> None:
    for setting, default, supported in (
        ("model_type", None, FAMILIES),
        ("hidden_act", "gelu", ("gelu",)),
        ("position_embedding_type", "absolute", ("absolute",)),
    ):
        if (value := config.get(setting, default)) not in supported:
            raise SetupError(f"{name}: {setting} is {value!r}; choose a model with {', '.join(supported)}")
    if not 1 <= layers <= (depth := config["num_hidden_layers"]):
        raise SetupError(f"{name}: cannot run {layers} layers; choose from 1 to {depth}")


def _fetch(name: str, file: str, revision: str | None) -> Path:
    if Path(name).is_dir():
        return Path(name, file)
    try:
        return Path(hf_hub_download(name, file, revision=revision))
    except Exception as error:  # the hub passes on the errors of whichever HTTP client it uses
        raise SetupError(
            f"{name}: not a folder, and cannot download {file} from Hugging Face ({type(error).__name__}); "
            "check the name and the network, or give a folder that holds the model"
        ) from error


def _plain(key: str, family: str) -> str:
    return key.removeprefix(f"{family}.").replace(".gamma", ".weight").replace(".beta", ".bias")


def _summary(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:200]
