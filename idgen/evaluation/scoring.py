"""From keys and responses to figures: overall, and by fold, genre and kind of anaphor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from idgen import metrics
from idgen.document import Document
from idgen.evaluation.mistakes import Mistake, find_mistakes, group_mistakes
from idgen.metrics import Counts

Figures = dict[str, Any]


class Policy(NamedTuple):
    match: str
    singletons: bool


class ChainCounts(NamedTuple):
    coreference: Counts
    links: Counts
    rewrites: Counts


@dataclass(frozen=True)
class Scored:
    """One document's counts. A key with judgements and no chains has only `gap`."""

    fold: str | None
    genre: str | None
    chains: ChainCounts | None
    gap: Counts | None
    mistakes: Sequence[Mistake] | None


def score_document(
    key: Document, response: Document, policy: Policy, *, fold: str | None = None, errors: bool = False
) -> Scored:
    chains = None
    if key.chains or not key.judgements:
        chains = ChainCounts(
            metrics.count_document(key, response, match=policy.match, singletons=policy.singletons),
            metrics.count_links(key, response, match=policy.match),
            metrics.count_rewrites(key, response),
        )
    gap = metrics.count_gap(key, response) if key.judgements else None
    return Scored(
        fold, key.genre, chains, gap, find_mistakes(key, response, policy.match) if errors else None
    )


def figures_of(scored: Sequence[Scored], signature: str) -> Figures:
    """Plain data, as `--json` prints it."""
    figures = _headline(scored)
    if counted := [document.chains for document in scored if document.chains]:
        coreference, links, rewrites = zip(*counted, strict=True)
        figures["intervals"] = {
            name: list(metrics.bootstrap(coreference, statistic)[1:]) if len(coreference) > 1 else None
            for name, statistic in STATISTICS.items()
        }
        figures["by_anaphor"] = metrics.summarise_links(links)
        figures["rewrites"] = metrics.summarise_rewrites(rewrites)
    figures["by_fold"] = _grouped(scored, lambda document: document.fold)
    figures["by_genre"] = dict(sorted(_grouped(scored, lambda document: document.genre).items()))
    if listed := [document.mistakes for document in scored if document.mistakes is not None]:
        figures["errors"] = group_mistakes(mistake for mistakes in listed for mistake in mistakes)
    return figures | {"signature": signature}


STATISTICS: dict[str, Callable[[list[Counts]], float]] = {
    "muc": lambda counts: metrics.summarise(counts)["muc"]["f1"],
    "conll": lambda counts: metrics.summarise(counts)["conll"],
}


def _headline(scored: Sequence[Scored]) -> Figures:
    figures: Figures = {}
    if coreference := [document.chains.coreference for document in scored if document.chains]:
        figures |= metrics.summarise(coreference)
    if gap := [document.gap for document in scored if document.gap]:
        figures["gap"] = metrics.summarise_gap(gap)
    return figures | {"documents": len(scored)}


def _grouped(scored: Sequence[Scored], group_of: Callable[[Scored], str | None]) -> dict[str, Figures]:
    groups: dict[str, list[Scored]] = {}
    for document in scored:
        if name := group_of(document):
            groups.setdefault(name, []).append(document)
    return {name: _headline(members) for name, members in groups.items()}
