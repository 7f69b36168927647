"""Corpus parses, kept on disk by content."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from idgen.document import Document
from idgen.errors import IdgenError
from idgen.parsing.parse import Parse
from idgen.parsing.parser import Respell, load_spacy, parse_document
from idgen.system.files import cache_folder
from idgen.system.storage import load_plain, save_plain
from idgen.version import __version__


def cached(kind: str, key: object, compute: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """What `compute` gives, stored under the key's hash. A damaged or unwritable entry only costs time."""
    digest = hashlib.sha256(ascii((__version__, key)).encode()).hexdigest()[:32]
    path = cache_folder() / kind / f"{digest}.pkl"
    with suppress(IdgenError):
        return load_plain(path)
    data = compute()
    with suppress(IdgenError):
        save_plain(data, path, compress=False)
    return data


def cached_parse(document: Document, model: str, respell: Respell) -> Parse:
    def compute() -> dict[str, Any]:
        parse = parse_document(document, load_spacy(model), respell)
        return {field.name: getattr(parse, field.name) for field in fields(parse)}

    seen = (document.text, document.tokens, document.sentences, document.speakers, document.ignored)
    key = (model, _version_of(model), seen, document.format == "markdown")
    return Parse(**cached("parses", key, compute))


@cache
def _version_of(model: str) -> str:
    if (Path(model) / "meta.json").is_file():
        return (Path(model) / "meta.json").read_text(encoding="utf-8")
    try:
        return metadata.version(model)
    except metadata.PackageNotFoundError:
        return str(load_spacy(model).meta["version"])
