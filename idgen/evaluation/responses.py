"""Scoring any system's output against a key."""

from os import PathLike
from pathlib import Path

from idgen.document import Corpus, Document
from idgen.errors import InputError
from idgen.evaluation.scoring import Figures, Policy, figures_of, score_document
from idgen.evaluation.signature import sign
from idgen.formats import read_corpus, read_documents
from idgen.formats.corpora.e2e import as_predicted
from idgen.formats.corpora.gap_response import read_gap_response
from idgen.metrics import pair_documents


def score(
    key: str | PathLike[str],
    response: str | PathLike[str],
    *,
    match: str | None = None,
    singletons: bool = False,
    errors: bool = False,
    encoding: str | None = None,
) -> Figures:
    """The figures that `idgen score --json` prints. `match` defaults to "head" on ACE, else "exact"."""
    corpus = read_corpus(key, encoding=encoding)
    policy = policy_for(corpus, match, singletons)
    pairs = read_responses(corpus, response, encoding)
    scored = [score_document(gold, found, policy, errors=errors) for gold, found in pairs]
    return figures_of(scored, sign_responses(corpus, policy))


def read_responses(
    key: Corpus, path: str | PathLike[str], encoding: str | None
) -> list[tuple[Document, Document]]:
    """Each key document with its response."""
    responses = read_gap_response(Path(path), key.documents, encoding) or [
        as_predicted(document) for document in read_documents([path], encoding=encoding) if document.labelled
    ]
    if not responses:
        remedy = "give a system's output, such as that of `idgen resolve -f jsonl`"
        raise InputError.at(path, None, "it has no document with chains", remedy)
    return pair_documents(key.documents, responses)


def policy_for(key: Corpus, match: str | None, singletons: bool) -> Policy:
    is_ace = all(document.format == "ace" for document in key.documents)
    return Policy(match or ("head" if is_ace else "exact"), singletons)


def sign_responses(key: Corpus, policy: Policy) -> str:
    return sign([key], "all", policy, library="unknown", mentions="response")
