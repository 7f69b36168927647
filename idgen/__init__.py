"""English coreference resolution by instance-based dynamic generalization."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from idgen.document import Chain, Document, Mention, Rewrite
from idgen.errors import IdgenError, IdgenWarning
from idgen.version import __version__

if TYPE_CHECKING:
    from idgen.evaluation.responses import score
    from idgen.evaluation.running import evaluate
    from idgen.resolution.resolver import Resolver, build_library

# Imported on first use, so that `idgen --help` and every spaCy pipeline start quickly.
_LAZY = {
    "Resolver": "idgen.resolution.resolver",
    "build_library": "idgen.resolution.resolver",
    "evaluate": "idgen.evaluation.running",
    "score": "idgen.evaluation.responses",
}

__all__ = [
    "Chain",
    "Document",
    "IdgenError",
    "IdgenWarning",
    "Mention",
    "Resolver",
    "Rewrite",
    "__version__",
    "build_library",
    "evaluate",
    "score",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'idgen' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
