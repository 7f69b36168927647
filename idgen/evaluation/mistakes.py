"""Missed and wrong links, each with its cause and the words around it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any

from idgen.document import Document, Mention, Span, text_order
from idgen.metrics import kind_of, match_mentions
from idgen.metrics.gap import is_chosen
from idgen.metrics.links import links_of
from idgen.metrics.matching import scored_chains

_CONTEXT = 40  # characters on each side


@dataclass(frozen=True)
class Excerpt:
    start: int
    end: int
    before: str
    text: str
    after: str


@dataclass(frozen=True)
class Mistake:
    error: str  # missed or wrong
    kind: str  # of the anaphor
    cause: str
    document: str
    anaphor: Excerpt
    antecedent: Excerpt


def find_mistakes(key: Document, response: Document, match: str) -> list[Mistake]:
    """The links that the scores by anaphor count against recall and precision. The texts must be equal."""
    found = _misjudged(key, response) if key.judgements and not key.chains else _unmet(key, response, match)
    return [
        Mistake(error, kind_of(anaphor), cause, key.id, excerpt(key, anaphor.span), excerpt(key, antecedent))
        for error, cause, anaphor, antecedent in sorted(found, key=lambda row: text_order(row[2]))
    ]


def group_mistakes(mistakes: Iterable[Mistake]) -> list[dict[str, Any]]:
    """Plain data, the largest group first."""
    groups: dict[tuple[str, str, str], list[dict[str, Any]]] = {}
    for mistake in mistakes:
        link = asdict(mistake)
        groups.setdefault((link.pop("error"), link.pop("kind"), link.pop("cause")), []).append(link)
    return [
        {"error": error, "kind": kind, "cause": cause, "links": links}
        for (error, kind, cause), links in sorted(
            groups.items(), key=lambda group: (-len(group[1]), group[0])
        )
    ]


def _unmet(key: Document, response: Document, match: str) -> Iterator[tuple[str, str, Mention, Span]]:
    chains = [sorted(mentions, key=text_order) for mentions in scored_chains(key, singletons=True)]
    gold = {mention.span: mention for mentions in chains for mention in mentions}
    entities = {mention.span: number for number, mentions in enumerate(chains) for mention in mentions}
    matched = match_mentions(gold.values(), (m for chain in response.chains for m in chain.mentions), match)
    right, wrong = set(), set()
    for anaphor, antecedent in (link for chain in response.chains for link in links_of(chain)):
        if anaphor.span not in matched:
            yield "wrong", "the key has no such anaphor", anaphor, antecedent.span
            continue
        own, other = matched[anaphor.span], matched.get(antecedent.span)
        if other and entities[other] == entities[own]:
            right.add(own)
        else:
            wrong.add(own)
            cause = "they are different entities" if other else "the key has no such antecedent"
            yield "wrong", cause, replace(anaphor, kind=kind_of(gold[own])), antecedent.span
    in_response = set(matched.values())
    for antecedent, anaphor in (link for mentions in chains for link in pairwise(mentions)):
        if anaphor.span in wrong:
            yield "missed", "the anaphor is linked elsewhere", anaphor, antecedent.span
        elif anaphor.span not in in_response:
            yield "missed", "the response has no such anaphor", anaphor, antecedent.span
        elif anaphor.span not in right:
            yield "missed", "the anaphor has no antecedent", anaphor, antecedent.span


def _misjudged(key: Document, response: Document) -> Iterator[tuple[str, str, Mention, Span]]:
    for judgement in key.judgements:
        chosen = is_chosen(judgement.pronoun, judgement.name, response)
        pronoun = Mention(*judgement.pronoun, key.text[slice(*judgement.pronoun)], kind="pronoun")
        if chosen and not judgement.corefer:
            yield "wrong", "they are different entities", pronoun, judgement.name
        elif judgement.corefer and not chosen:
            yield "missed", "the name is not in the pronoun's chain", pronoun, judgement.name


def excerpt(document: Document, span: Span) -> Excerpt:
    text, (start, end) = document.text, span
    return Excerpt(
        start, end, text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
    )
