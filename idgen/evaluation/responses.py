"""Scoring any system's output against a key."""

from os import PathLike

from idgen.errors import InputError
from idgen.evaluation.scoring import Figures, Policy, figures_of, score_document
from idgen.evaluation.signature import sign
from idgen.formats import read_corpus, read_documents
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
    responses = [document for document in read_documents([response], encoding=encoding) if document.labelled]
    if not responses:
        remedy = "give a system's output, such as that of `idgen resolve -f jsonl`"
        raise InputError.at(response, None, "it has no document with chains", remedy)
    is_ace = all(document.format == "ace" for document in corpus.documents)
    policy = Policy(match or ("head" if is_ace else "exact"), singletons)
    pairs = pair_documents(corpus.documents, responses)
    scored = [score_document(gold, found, policy, errors=errors) for gold, found in pairs]
    return figures_of(scored, sign([corpus], "all", policy, library="unknown", mentions="response"))
