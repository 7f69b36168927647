"""Finding a library's training documents on disk."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path, PurePath

from idgen.document import Document
from idgen.errors import IdgenWarning, InputError
from idgen.formats import read_documents
from idgen.training.transcripts import as_transcript


class CorpusTexts:
    """Looks in the corpora given, the config's and the library's own, and in the `CORPORA` folder."""

    def __init__(self, given: Sequence[Path], configured: Sequence[str]) -> None:
        for path in given:
            if not path.exists():
                raise InputError.at(
                    path, None, "no such corpus", "give a file or folder that the library was built from"
                )
        self._corpora = [path for path in (*given, *map(Path, configured)) if path.exists()]
        self._read: dict[Path, dict[str, Document]] = {}
        self._listed: dict[Path, dict[str, list[Path]]] = {}

    def versions(self, id: str, corpus: str) -> Iterator[str]:
        """Each text that may be this document. Files named after it or its corpus spare reading the rest."""
        own = [Path(corpus)] if corpus and Path(corpus).exists() else []
        roots = [*self._corpora, *own, self._usual_folder]
        named = [
            path for name in (id, corpus) for root in roots for path in self._files(root).get(_stem(name), ())
        ]
        for path in [*named, *own, *self._corpora]:
            if document := self._documents(path).get(id):
                yield document.text
                if any(document.speakers or ()):  # a library may have learned from it in this form
                    yield as_transcript(document).text

    @cached_property
    def _usual_folder(self) -> Path:
        return Path(os.environ.get("CORPORA") or "corpora")

    def _documents(self, path: Path) -> dict[str, Document]:
        if path not in self._read:
            with warnings.catch_warnings(action="ignore", category=IdgenWarning):
                self._read[path] = {d.id: d for d in read_documents(path, on_error=lambda _: None)}
        return self._read[path]

    def _files(self, root: Path) -> dict[str, list[Path]]:
        if root not in self._listed:
            files = self._listed[root] = defaultdict(list)
            for folder, _, names in sorted(os.walk(root)):
                for name in sorted(names):
                    files[_stem(name)].append(Path(folder, name))
        return self._listed[root]


def _stem(name: str) -> str:
    return PurePath(name).name.partition(".")[0]
