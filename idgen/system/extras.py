"""The optional packages, and how to install them into the running environment."""

import shlex
import sys
from importlib.util import find_spec

# As in pyproject.toml. Remedies name the packages, since ".[extra]" works only in a checkout.
EXTRAS = {
    "documents": ("mammoth>=1.11", "pyarrow>=17", "pypdfium2>=4.30"),
}


def pip_command() -> list[str]:
    """The environments of `uv tool` and `uv venv` have no pip, and uv must be told which one is meant."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", sys.executable]


def install_remedy(extra: str) -> str:
    command = shlex.join(pip_command()) + "".join(f' "{package}"' for package in EXTRAS[extra])
    return f"add the `{extra}` extra with: {command}"
