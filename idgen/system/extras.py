"""The optional packages, and how to install them into the running environment."""

import sys
from importlib.util import find_spec

# As in pyproject.toml. Remedies name the packages, since ".[extra]" works only in a checkout.
_ACCURATE = (
    "huggingface-hub>=0.27",
    "onnx>=1.17",
    "onnxruntime>=1.20",
    "safetensors>=0.4.5",
    "tokenizers>=0.21",
)
EXTRAS = {
    "accurate": _ACCURATE,
    "train": (*_ACCURATE, "torch>=2.13"),
    "dask": ("distributed>=2025.1",),
    "documents": ("mammoth>=1.11", "pyarrow>=17", "pypdfium2>=4.30"),
}


def install_command() -> str:
    """The environments of `uv tool` and `uv venv` have no pip, and uv must be told which one is meant."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"


def install_remedy(extra: str) -> str:
    packages = " ".join(f'"{package}"' for package in EXTRAS[extra])
    return f"add the [{extra}] extra with: {install_command()} {packages}"
