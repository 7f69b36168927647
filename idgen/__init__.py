"""English coreference resolution by instance-based dynamic generalization."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from idgen.document import Chain, Chunk, Document, Mention, Quote, Rewrite
from idgen.errors import IdgenError, IdgenWarning
from idgen.version import __version__

if TYPE_CHECKING:
    from idgen.entities.collection.register import Entity, join_entities
    from idgen.evaluation.responses import score
    from idgen.evaluation.running import evaluate
    from idgen.explaining.explained import Explained
    from idgen.explaining.records import Explanation, Verdict
    from idgen.formats import read_documents, to_record
    from idgen.resolver import Resolver, build_library
    from idgen.teaching.corrections import Correction
    from idgen.teaching.teacher import Taught

# Imported on first use, so that `idgen --help` and every spaCy pipeline start quickly.
_LAZY = {
    "Correction": "idgen.teaching.corrections",
    "Entity": "idgen.entities.collection.register",
    "join_entities": "idgen.entities.collection.register",
    "Explained": "idgen.explaining.explained",
    "Explanation": "idgen.explaining.records",
    "Taught": "idgen.teaching.teacher",
    "Verdict": "idgen.explaining.records",
    "read_documents": "idgen.formats",
    "to_record": "idgen.formats",
    "Resolver": "idgen.resolver",
    "build_library": "idgen.resolver",
    "evaluate": "idgen.evaluation.running",
    "score": "idgen.evaluation.responses",
}

__all__ = [
    "Chain",
    "Chunk",
    "Correction",
    "Document",
    "Entity",
    "Explained",
    "Explanation",
    "IdgenError",
    "IdgenWarning",
    "Mention",
    "Quote",
    "Resolver",
    "Rewrite",
    "Taught",
    "Verdict",
    "__version__",
    "build_library",
    "evaluate",
    "join_entities",
    "read_documents",
    "score",
    "to_record",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'idgen' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
