"""Where converted encoders are kept, and how they get there."""

import hashlib
import os
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from idgen.encoder.runtime import Encoder
from idgen.errors import SetupError
from idgen.system.files import atomic_write, cache_folder

FORMAT = 1  # raise it whenever the graph changes
PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
SETUP = "run `idgen setup -c accurate`"


def install_encoder(name: str, layers: int) -> Path:
    """Convert the first `layers` layers of a Hugging Face model or folder, unless that is done already."""
    _require_extra()
    from idgen.encoder.checkpoint import read_checkpoint
    from idgen.encoder.convert import convert

    path = _stored_path(name, layers)
    try:
        load_encoder(name, layers)
    except SetupError:  # absent or damaged
        model = convert(read_checkpoint(name, layers))
        with atomic_write(path) as file:
            file.write(model)
    return path


def load_encoder(name: str, layers: int) -> Encoder:
    """An installed encoder, opened once in each process. Never downloads."""
    _require_extra()
    path = _stored_path(name, layers)
    if not path.is_file():
        raise SetupError(f"the encoder {name} ({layers} layers) is not installed in {path.parent}; {SETUP}")
    return _open(path)


@cache
def _open(path: Path) -> Encoder:
    try:
        return Encoder(path)
    except Exception as error:  # onnxruntime's errors have no narrower base
        raise SetupError(f"{path}: the encoder is damaged; {SETUP}") from error


def _require_extra() -> None:
    if missing := [package for package in PACKAGES if find_spec(package) is None]:
        raise SetupError(f'the encoder needs {", ".join(missing)}; run `pip install ".[accurate]"`')


def _stored_path(name: str, layers: int) -> Path:
    identity, source = name, Path(name)
    if source.is_dir():
        # A model that is retrained in place must not be answered by its old conversion.
        source = source.resolve()
        files = sorted([*source.glob("*.json"), *source.glob("*.safetensors")])
        stamps = [
            (file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()
        ]
        identity = f"{source}{stamps}"
    digest = hashlib.sha256(os.fsencode(identity)).hexdigest()[:10]
    label = re.sub(r"[^\w-]", "_", source.name, flags=re.ASCII)[:60]
    folder = Path(os.environ.get("IDGEN_MODELS") or cache_folder() / "encoders")
    return folder / f"{label}-{digest}-{layers}-layers-v{FORMAT}.onnx"
