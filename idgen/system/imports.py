"""spaCy imports PyTorch wherever that is installed, which costs 170 MB and seconds of every start."""

import sys
from importlib import import_module, metadata

_is_own_process = False


def claim_process() -> None:
    """Say that this process runs idgen alone. In any other, later code may want PyTorch in spaCy."""
    global _is_own_process
    _is_own_process = True


def import_spacy_lightly() -> None:
    """For a pipeline that does not use PyTorch. Another's plug-in might, so then nothing is changed."""
    if not _is_own_process or "torch" in sys.modules or "spacy" in sys.modules:
        return
    if any(not entry.module.startswith("idgen.") for entry in metadata.entry_points(group="spacy_factories")):
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # Python's way to make an import fail
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
