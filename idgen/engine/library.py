"""The instance library: the instances, where they came from, and everything else that training made."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from idgen import limits
from idgen.engine.instances import ARRAY_TYPES, Instances
from idgen.system import plain
from idgen.system.storage import corrupt, foreign, load_plain, save_plain, too_large
from idgen.version import __version__


@dataclass(frozen=True, eq=False)
class Library:
    instances: Instances
    settings: dict[str, Any]  # plain data; saved dicts come back with their keys sorted
    parts: dict[str, dict[str, np.ndarray]]  # learned weights
    documents: tuple[str, ...]  # ids
    sources: tuple[dict[str, Any], ...]  # one a corpus
    document_sources: np.ndarray  # for each document, an index into `sources`
    mention_spans: np.ndarray  # the mention table: offsets in the mention's document
    mention_heads: tuple[str, ...]  # and head words
    version: str = __version__  # of the idgen that built it
    provenance: dict[str, Any] = field(default_factory=dict)  # what the weights depend on; empty in format 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "document_sources", np.asarray(self.document_sources, np.int32))
        object.__setattr__(self, "mention_spans", np.asarray(self.mention_spans, np.int32).reshape(-1, 2))

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the content, whichever version of idgen built it."""
        return hashlib.sha256(plain.dumps(_content(self), sort_keys=True)).hexdigest()[:8]


def save_library(library: Library, path: Path | str) -> None:
    """Equal libraries give equal bytes."""
    _check(library)
    arrays = [getattr(library.instances, name) for name in ARRAY_TYPES]
    arrays += [array for part in library.parts.values() for array in part.values()]
    if sum(array.nbytes for array in [*arrays, library.mention_spans]) > limits.MAX_LIBRARY_BYTES:
        raise too_large(path)
    stamp = {"kind": "library", "version": library.version, "fingerprint": library.fingerprint}
    save_plain(_content(library) | stamp, path, sort_keys=True)


def load_library(path: Path | str) -> Library:
    data = load_plain(path)
    if not isinstance(data, dict) or not isinstance(data.get("kind"), str) or data["kind"] != "library":
        raise foreign(path)
    try:
        library = _library_from(data)
        _check(library)
    except KeyError as error:
        raise corrupt(path, f"it lacks {error}") from error
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError) as error:
        raise corrupt(path, error) from error
    return library


def _content(library: Library) -> dict[str, Any]:
    instances = library.instances
    words = sorted(set(library.mention_heads))
    numbers = {word: number for number, word in enumerate(words)}
    return {
        "features": tuple(instances.features),
        "values": tuple(map(tuple, instances.values)),
        "instances": {name: getattr(instances, name) for name in ARRAY_TYPES},
        "settings": library.settings,
        "provenance": library.provenance,
        "parts": library.parts,
        "documents": tuple(library.documents),
        "sources": tuple(library.sources),
        "document_sources": library.document_sources,
        "mention_spans": library.mention_spans,
        "head_words": words,
        "mention_heads": np.array([numbers[word] for word in library.mention_heads], np.uint32),
    }


def _library_from(data: dict[str, Any]) -> Library:
    library = Library(
        instances=Instances(data["features"], data["values"], **data["instances"]),
        settings=data["settings"],
        parts=data["parts"],
        documents=data["documents"],
        sources=data["sources"],
        document_sources=data["document_sources"],
        mention_spans=data["mention_spans"],
        mention_heads=tuple(map(data["head_words"].__getitem__, data["mention_heads"].tolist())),
        version=data["version"],
        provenance=data.get("provenance", {}),
    )
    vars(library)["fingerprint"] = data["fingerprint"]
    return library


def _check(library: Library) -> None:
    instances = library.instances
    names = [library.version, library.fingerprint, *library.documents, *set(library.mention_heads)]
    names += [*instances.features, *(value for values in instances.values for value in values)]
    if not all(isinstance(name, str) for name in names):
        raise ValueError("a name is not a string")
    if not all(
        isinstance(part, dict)
        for part in (library.settings, library.provenance, library.parts, *library.sources)
    ):
        raise ValueError("the settings, parts and sources must be dicts")
    if not all(isinstance(array, np.ndarray) for part in library.parts.values() for array in part.values()):
        raise ValueError("a learned part holds something other than arrays")
    if library.document_sources.shape != (len(library.documents),):
        raise ValueError("each document must have one source")
    if len(library.mention_spans) != len(library.mention_heads):
        raise ValueError("each mention must have one span and one head")
    for what, indices, count in (
        ("source", library.document_sources, len(library.sources)),
        ("document", instances.documents, len(library.documents)),
        ("antecedent", instances.antecedents, len(library.mention_heads)),
        ("anaphor", instances.anaphors, len(library.mention_heads)),
    ):
        if len(indices) and not 0 <= indices.min() <= indices.max() < count:
            raise ValueError(f"an index points to no {what}")
