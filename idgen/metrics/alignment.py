"""Bringing a response to its key: the right document, and the same offsets."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from idgen.document import Document, Mention, Span
from idgen.errors import IdgenWarning, InputError


def pair_documents(
    keys: Iterable[Document], responses: Iterable[Document]
) -> list[tuple[Document, Document]]:
    """Each key with the response of its id, aligned. A missing response is empty; two lone documents pair."""
    key_of, response_of = _by_id(keys, "key"), _by_id(responses, "response")
    if len(key_of) == len(response_of) == 1:
        response_of = dict(zip(key_of, response_of.values(), strict=True))
    # A document that has been through brat is named after its text file.
    spellings = {name.removesuffix(".txt"): name for name in key_of}
    if not response_of.keys() & key_of.keys() and len(spellings) == len(key_of):
        renamed = (
            replace(d, id=spellings.get(d.id.removesuffix(".txt"), d.id)) for d in response_of.values()
        )
        response_of = _by_id(renamed, "response")
    if unknown := [name for name in response_of if name not in key_of]:
        remedy = f"use the key's ids, such as {next(iter(key_of))!r}" if key_of else "the key is empty"
        raise InputError(f"the response has {_listed(unknown)} that the key lacks; {remedy}")
    if missing := [name for name in key_of if name not in response_of]:
        warnings.warn(f"the response lacks {_listed(missing)}, scored as empty", IdgenWarning, stacklevel=2)
    return [
        (key, align_response(key, response_of.get(key.id) or key.unlabelled())) for key in key_of.values()
    ]


def align_response(key: Document, response: Document) -> Document:
    """The response's chains and rewrites on the key's text, which may differ from its own in spacing only."""
    if key.text == response.text:
        return response
    _check_same_characters(key, response)
    theirs, ours = _non_space_offsets(response.text), _non_space_offsets(key.text)

    def moved(span: Span) -> Span:
        first, stop = np.searchsorted(theirs, span)
        if first == stop:
            cause = f"the response's span {span[0]}-{span[1]} holds only spaces"
            raise InputError.at(key.id, None, cause, "correct its offsets")
        return (int(ours[first]), int(ours[stop - 1]) + 1)

    def moved_mention(mention: Mention) -> Mention:
        start, end = moved(mention.span)
        head = moved(mention.head) if mention.head else None
        return replace(mention, start=start, end=end, text=key.text[start:end], head=head)

    chains = [replace(chain, mentions=tuple(map(moved_mention, chain.mentions))) for chain in response.chains]
    rewrites = []
    for rewrite in response.rewrites:
        start, end = moved((rewrite.start, rewrite.end))
        rewrites.append(replace(rewrite, start=start, end=end, source=moved(rewrite.source)))
    return replace(key.unlabelled(), id=response.id, chains=tuple(chains), rewrites=tuple(rewrites))


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for document in documents:
        if document.id in found:
            raise InputError(f"the {side} has two documents named {document.id!r}; give each its own id")
        found[document.id] = document
    return found


def _listed(names: list[str]) -> str:
    shown = ", ".join(map(repr, names[:3])) + (", ..." if len(names) > 3 else "")
    return f"{len(names)} document{'s' if len(names) > 1 else ''} ({shown})"


def _non_space_offsets(text: str) -> np.ndarray:
    return np.fromiter((match.start() for match in re.finditer(r"\S", text)), np.int64)


def _check_same_characters(key: Document, response: Document) -> None:
    squeezed = ["".join(document.text.split()) for document in (key, response)]
    if squeezed[0] == squeezed[1]:
        return
    shared = next(
        (i for i, (a, b) in enumerate(zip(*squeezed, strict=False)) if a != b), min(map(len, squeezed))
    )

    def excerpt(text: str) -> str:
        offsets = _non_space_offsets(text)
        return repr(text[offsets[shared] :][:30]) if shared < len(offsets) else "no more text"

    cause = (
        f"the texts differ: the key has {excerpt(key.text)} where the response has {excerpt(response.text)}"
    )
    raise InputError.at(key.id, None, cause, "resolve the key's own text and score that")
