"""Two systems on one key: their scores, how far these differ, and the links on which they do."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from os import PathLike
from typing import Any, NamedTuple

from idgen import metrics
from idgen.document import Document, Span, text_order
from idgen.evaluation.mistakes import excerpt
from idgen.evaluation.responses import policy_for, read_responses, sign_responses
from idgen.evaluation.scoring import Figures, Scored, figures_of, score_document
from idgen.formats import read_corpus
from idgen.metrics.bootstrap import Statistic
from idgen.metrics.gap import is_chosen, overall
from idgen.metrics.links import links_of
from idgen.metrics.matching import scored_chains

_GROUPS = {(True, False): "a", (False, True): "b", (False, False): "neither"}


class _Choice(NamedTuple):
    antecedent: Span | None
    right: bool


def compare(
    key: str | PathLike[str],
    a: str | PathLike[str],
    b: str | PathLike[str],
    *,
    match: str | None = None,
    singletons: bool = False,
    encoding: str | None = None,
) -> Figures:
    """The figures that `idgen compare --json` prints. Each difference is B's score less A's."""
    corpus = read_corpus(key, encoding=encoding)
    policy = policy_for(corpus, match, singletons)
    signature = sign_responses(corpus, policy)
    first, second = (read_responses(corpus, path, encoding) for path in (a, b))
    scored = [[score_document(*pair, policy) for pair in pairs] for pairs in (first, second)]
    links = [
        link
        for (gold, found_a), (_, found_b) in zip(first, second, strict=True)
        for link in _differing(gold, found_a, found_b, policy.match)
    ]
    return {
        "a": {"name": str(a)} | figures_of(scored[0], signature),
        "b": {"name": str(b)} | figures_of(scored[1], signature),
        "differences": _differences(*scored),
        "links": links,
        "documents": len(first),
        "signature": signature,
    }


def _differences(a: Sequence[Scored], b: Sequence[Scored]) -> Figures:
    def f1(name: str) -> Statistic:
        return lambda counts: metrics.summarise(counts)[name]["f1"]

    chains = [[document.chains.coreference for document in side if document.chains] for side in (a, b)]
    judged = [[document.gap for document in side if document.gap] for side in (a, b)]
    measures = {name: (f1(name), chains) for name in metrics.CONLL}
    measures["conll"] = (lambda counts: metrics.summarise(counts)["conll"], chains)
    measures["gap"] = (overall("f1"), judged)
    differences = {}
    for name, (statistic, (counts_a, counts_b)) in measures.items():
        if counts_a:
            value, *interval = metrics.paired_bootstrap(counts_b, counts_a, statistic)
            differences[name] = {
                "a": statistic(counts_a),
                "b": statistic(counts_b),
                "difference": value,
                "interval": interval if len(counts_a) > 1 else None,
            }
    return differences


def _differing(key: Document, a: Document, b: Document, match: str) -> Iterator[dict[str, Any]]:
    """Two right antecedents are no difference, since the chains are the same with either."""
    rows = _judged(key, a, b) if key.judgements and not key.chains else _linked(key, a, b, match)
    for anaphor, first, second in rows:
        if first != second and not (first.right and second.right):
            yield {
                "document": key.id,
                "right": _GROUPS[first.right, second.right],
                "anaphor": asdict(excerpt(key, anaphor)),
                "a": first.antecedent and asdict(excerpt(key, first.antecedent)),
                "b": second.antecedent and asdict(excerpt(key, second.antecedent)),
            }


def _judged(key: Document, a: Document, b: Document) -> Iterator[tuple[Span, _Choice, _Choice]]:
    for judgement in key.judgements:
        chosen = (is_chosen(judgement.pronoun, judgement.name, response) for response in (a, b))
        first, second = (_Choice(judgement.name if yes else None, yes == judgement.corefer) for yes in chosen)
        yield judgement.pronoun, first, second


def _linked(key: Document, a: Document, b: Document, match: str) -> Iterator[tuple[Span, _Choice, _Choice]]:
    """No link is right for a mention that has no antecedent in the key."""
    chains = [sorted(mentions, key=text_order) for mentions in scored_chains(key, singletons=True)]
    entities = {mention.span: number for number, mentions in enumerate(chains) for mention in mentions}
    anaphors = {mention.span for mentions in chains for mention in mentions[1:]}

    def choices(response: Document) -> dict[Span, _Choice]:
        gold, found = (mention for mentions in chains for mention in mentions), response.chains
        matched = metrics.match_mentions(gold, (m for chain in found for m in chain.mentions), match)
        made = {}
        for link in (link for chain in found for link in links_of(chain)):
            anaphor, antecedent = (matched.get(mention.span, mention.span) for mention in link)
            right = all(m.span in matched for m in link) and entities[anaphor] == entities[antecedent]
            made[anaphor] = _Choice(antecedent, right)
        return made

    first, second = choices(a), choices(b)
    for span in sorted(first.keys() | second.keys()):
        unlinked = _Choice(None, span not in anaphors)
        yield span, first.get(span, unlinked), second.get(span, unlinked)
