"""Where converted encoders are kept, and how they get there."""

import hashlib
import os
import re
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from idgen.encoder.runtime import Encoder
from idgen.encoder.tuned import Tuned
from idgen.errors import OutputError, SetupError
from idgen.system.extras import install_remedy
from idgen.system.files import atomic_write, cache_folder

FORMAT = 1  # raise it whenever the graph changes
PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
SETUP = "run `idgen setup -c accurate`, or `idgen setup -l LIBRARY` for a library of your own"


def install_encoder(
    name: str, layers: int, revision: str | None = None, adapter: Tuned | None = None
) -> Path:
    """Convert the first `layers` layers of a Hugging Face model or folder, unless that is done already."""
    require_extra()
    from idgen.encoder.checkpoint import read_checkpoint
    from idgen.encoder.convert import convert

    try:
        load_encoder(name, layers, revision, adapter)
    except SetupError:  # absent or damaged
        model, path = convert(read_checkpoint(name, layers, revision)), _stored_path(name, layers, revision)
        with atomic_write(path) as file:
            file.write(model)
        if adapter:
            _joined_path(path, adapter).unlink(missing_ok=True)
            load_encoder(name, layers, revision, adapter)
    base = _converted(name, layers, revision)
    return _joined_path(base, adapter) if adapter else base


def load_encoder(
    name: str, layers: int, revision: str | None = None, adapter: Tuned | None = None
) -> Encoder:
    """An installed encoder, opened once in each process. Never downloads."""
    require_extra()
    path = _converted(name, layers, revision)
    if not path.is_file():
        raise SetupError(f"the encoder {name} ({layers} layers) is not installed in {path.parent}; {SETUP}")
    encoder = _open(path, adapter and _adapters.setdefault(adapter.body_fingerprint, adapter))
    if revision and encoder.revision not in (None, revision):
        raise SetupError(
            f"{path}: it is revision {encoder.revision:.8} of {name}, not {revision:.8}; {SETUP}"
        )
    return encoder


_adapters: dict[str, Tuned] = {}  # so that equal adapters share one encoder


@cache
def _open(path: Path, adapter: Tuned | None) -> Encoder:
    """An adapter that `setup` has not joined, as after an upgrade, is joined now."""
    try:
        if adapter is None:
            return Encoder(path, path)
        if not (stored := _joined_path(path, adapter)).is_file():
            from idgen.encoder.joining import joined

            model = joined(path, adapter.body)
            with suppress(OutputError), atomic_write(stored) as file:
                file.write(model)
            if not stored.is_file():  # the folder is read-only
                return Encoder(model, path)
            del model
        return Encoder(stored, path)
    except Exception as error:  # onnxruntime's errors have no narrower base
        raise SetupError(f"{path}: the encoder is damaged; {SETUP}") from error


def require_extra() -> None:
    if missing := [package for package in PACKAGES if find_spec(package) is None]:
        raise SetupError(f"the encoder needs {', '.join(missing)}; {install_remedy('accurate')}")


def _converted(name: str, layers: int, revision: str | None) -> Path:
    """What was installed without naming a revision serves too, since it is usually the same one."""
    exact, unpinned = _stored_path(name, layers, revision), _stored_path(name, layers, None)
    if exact.is_file() or unpinned.is_file():
        return exact if exact.is_file() else unpinned
    pinned = unpinned.parent.glob(f"{unpinned.stem}@*.onnx")
    return exact if revision else min((path for path in pinned if "+" not in path.name), default=exact)


def _joined_path(converted: Path, adapter: Tuned) -> Path:
    return converted.with_stem(f"{converted.stem}+{adapter.body_fingerprint}")


def _stored_path(name: str, layers: int, revision: str | None = None) -> Path:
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
    pin = f"@{revision:.12}" if revision and not source.is_dir() else ""
    return folder / f"{label}-{digest}-{layers}-layers-v{FORMAT}{pin}.onnx"
