"""Each entity as the `Chain` that users are given."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from idgen.document import Chain, Mention, Quote
from idgen.entities.groups import Parts
from idgen.entities.naming import aliases_of, best_name, member_of, name_of
from idgen.entities.speakers import Spoken
from idgen.entities.types import types_of
from idgen.layout import UNNAMED
from idgen.linking.analysis import Analysis
from idgen.mentions.table import MentionTable
from idgen.pairs.speech_columns import turn

_LIKELY_SINGLETON = 0.5


def chains_of(analysis: Analysis, singletons: bool = False) -> tuple[Chain, ...]:
    """Enough for scoring: no types, parts or speakers."""
    return tuple(chain_of(analysis, group) for group in _kept(analysis, singletons))


def chains_and_quotes(
    analysis: Analysis, spoken: Sequence[Spoken], parts: Parts, singletons: bool = False
) -> tuple[tuple[Chain, ...], tuple[Quote, ...]]:
    speakers = [quote.speaker for quote in spoken if quote.speaker is not None]
    kept = _kept(analysis, singletons, chain(speakers, parts, *parts.values()))
    place = {mention: number for number, group in enumerate(kept) for mention in group}
    chains = [chain_of(analysis, *each) for each in zip(kept, types_of(analysis.table, kept), strict=True)]
    for whole, members in parts.items():
        chains[place[whole]] = _with_parts(chains, place[whole], tuple(place[part] for part in members))
    quotes = (
        Quote(*quote.span, None if quote.speaker is None else place[quote.speaker], quote.confidence)
        for quote in spoken
    )
    return tuple(chains), tuple(quotes)


def _with_parts(chains: Sequence[Chain], whole: int, parts: tuple[int, ...]) -> Chain:
    """A type that the parts share says more than the group's own "they"."""
    types = {chains[part].type for part in parts}
    return replace(chains[whole], parts=parts, type=types.pop() if len(types) == 1 else chains[whole].type)


def _kept(analysis: Analysis, singletons: bool, pointed_to: Iterable[int] = ()) -> list[list[int]]:
    phrases, needed = analysis.table.phrases, set(pointed_to)
    return [
        group
        for group in analysis.groups
        if len(group) > 1
        or group[0] in needed
        or member_of(analysis.table, group[0])
        or (singletons and phrases[group[0]].likelihood >= _LIKELY_SINGLETON)
    ]


def chain_of(analysis: Analysis, group: list[int], type: str | None = None) -> Chain:
    table, parse = analysis.table, analysis.table.parse
    places, mentions = {mention: place for place, mention in enumerate(group)}, []
    for mention in group:
        phrase, own = table.phrases[mention], analysis.link_of.get(mention)
        start, end = parse.characters(phrase.first, phrase.last)
        head = parse.characters(phrase.focus, phrase.focus)
        antecedent, confidence = (places[own.antecedent], round(own.confidence, 4)) if own else (None, None)
        mentions.append(Mention(start, end, parse.text[start:end], head, phrase.kind, antecedent, confidence))
    best = best_name(table, group)
    name, member = _speaker(table, group) or name_of(table, best).text, member_of(table, best)
    return Chain(tuple(mentions), name, (member and member.type) or type, aliases_of(table, group, name))


def _speaker(table: MentionTable, group: list[int]) -> str | None:
    """Who says a chain's "I", where the text itself never names them."""
    if any(table.phrases[mention].kind == "name" for mention in group):
        return None
    own = (m for m in group if table.phrases[m].form == "i" and table[turn][m] < 0)
    speaker = next((table.parse.speakers[table.heads[mention]] for mention in own), None)
    return None if not speaker or speaker.startswith(UNNAMED) else speaker
