"""Giving the "I" and "you" of a quotation to its speaker and hearer, and its "he" and "she" to others.

Linked one by one, they pass from turn to turn, and so from one person to another.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from idgen.config.schema import Settings
from idgen.entities.speakers import Spoken
from idgen.linking.analysis import Analysis
from idgen.linking.linkers import Bindings, Link, Voices, link
from idgen.mentions.phrases import Phrase

SPEAKER, HEARER = '"I" is the quotation\'s speaker', '"you" is the other speaker of the exchange'
_SURE = 0.4  # of a speaker; at less, the scorers' own guess is as good
SPOKEN_OF = 'a quotation\'s "he" or "she" is not its speaker'
_SURE_TO_BAR = 0.5
_EXCHANGE_GAP = 60  # tokens of narration, after which a turn answers nobody


class _Turn(NamedTuple):
    speaker: int | None  # the entity
    confidence: float
    quotations: list[tuple[int, int]]  # their first and last tokens


class _Party(NamedTuple):
    entity: int
    confidence: float
    rule: str


def with_voices(
    analysis: Analysis, spoken: Sequence[Spoken], settings: Settings, bindings: Bindings
) -> tuple[Analysis, Sequence[Spoken]]:
    """Link the text again, now that its speakers are known."""
    questions, entity_of, linking = analysis.questions, analysis.linking.entities.of, settings.linking
    if not (spoken and questions.grammar):
        return analysis, spoken
    anchors = _Anchors(analysis)
    voices, bars = dict[int, Link](), list[tuple[int, int, str]]()
    for mention, form, parties in _pronouns(analysis, _turns(analysis, spoken)):
        party = parties.get("you" if form == "you" else "i")
        anchor = anchors.near(party.entity, mention) if party else None
        if party is None or anchor is None or anchor == mention:
            continue
        if form in parties:
            voices[mention] = Link(min(anchor, mention), max(anchor, mention), party.confidence, party.rule)
        elif party.confidence >= _SURE_TO_BAR:
            bars.append((anchor, mention, SPOKEN_OF))
    is_joined = all(entity_of[own.antecedent] == entity_of[own.anaphor] for own in voices.values())
    if is_joined and all(entity_of[anchor] != entity_of[mention] for anchor, mention, _ in bars):
        return analysis, spoken
    relinked = link(
        questions.pairs,
        analysis.confidence,
        questions.scores,
        linking.linker,
        linking.threshold,
        questions.grammar,
        bindings,
        Voices(voices, bars),
    )

    def anchored(quote: Spoken) -> Spoken:
        anchor = None if quote.speaker is None else anchors.near(entity_of[quote.speaker], quote.speaker)
        return quote if anchor is None else quote._replace(speaker=anchor)

    return replace(analysis, linking=relinked), list(map(anchored, spoken))


class _Anchors:
    """The mentions that will still stand for an entity when its quoted pronouns have been moved."""

    def __init__(self, analysis: Analysis) -> None:
        self._table, entity_of = analysis.table, analysis.linking.entities.of
        self._groups = {entity_of[group[0]]: group for group in analysis.groups}
        self._of = cache(self._find)

    def near(self, entity: int, mention: int) -> int | None:
        """The last before this mention, else the first."""
        own = self._of(entity)
        return own[max(bisect_left(own, mention) - 1, 0)] if own else None

    def _find(self, entity: int) -> list[int]:
        phrases, turns, group = self._table.phrases, self._table.speech.turn_of_token, self._groups[entity]
        named = [m for m in group if phrases[m].name and phrases[m].role != "modifier"]
        narrated = [m for m in group if turns[phrases[m].head] < 0]
        return [m for m in named if _is_named(phrases[m])] or narrated or named


def _is_named(phrase: Phrase) -> bool:
    return phrase.name is not None and phrase.name.is_person


def _turns(analysis: Analysis, spoken: Sequence[Spoken]) -> list[_Turn]:
    parse, entity_of = analysis.table.parse, analysis.linking.entities.of
    turns: list[_Turn] = []
    for quote in spoken:
        if tokens := parse.tokens_at(quote.span):
            speaker = None if quote.speaker is None else entity_of[quote.speaker]
            is_near = turns and tokens[0] - turns[-1].quotations[-1][1] < _EXCHANGE_GAP
            if is_near and (speaker, quote.confidence) == turns[-1][:2]:
                turns[-1].quotations.append(tokens)
            else:
                turns.append(_Turn(speaker, quote.confidence or 0, [tokens]))
    return turns


def _pronouns(analysis: Analysis, turns: Sequence[_Turn]) -> Iterator[tuple[int, str, dict[str, _Party]]]:
    """Each quoted pronoun with its form, and who are "I" and "you" there."""
    table = analysis.table
    for number, turn in enumerate(turns):
        if turn.speaker is None or turn.confidence < _SURE:
            continue
        said = [m for quotation in turn.quotations for m in _said_in(analysis, *quotation)]
        parties = {"i": _Party(turn.speaker, turn.confidence, SPEAKER)}
        is_called = any(table.phrases[m].role == "vocative" and _is_named(table.phrases[m]) for m in said)
        hearer = None if is_called else _hearer(turns, number)
        if hearer and hearer.speaker is not None and hearer.confidence >= _SURE:
            parties["you"] = _Party(hearer.speaker, turn.confidence * hearer.confidence, HEARER)
        # In 'Berg said that "he was robbed"', the words are partly the reporter's.
        first = turn.quotations[0][0]
        is_direct = not "".join(table.parse.words[first : first + 2]).lstrip("\"'").islower()
        forms = ("i", "you", "he", "she") if is_direct else ("i", "you")
        for mention in said:
            phrase = table.phrases[mention]
            if phrase.form in forms and phrase.first == phrase.last:  # not "you two"
                yield mention, phrase.form, parties


def _said_in(analysis: Analysis, first: int, last: int) -> Iterator[int]:
    """Its mentions, but for those of a quotation inside it."""
    table = analysis.table
    parse, start, is_inner = table.parse, first + 1, False
    for mention in range(*table.firsts.searchsorted([first, last + 1])):
        head = table.phrases[mention].head
        for token in range(start, head):
            if parse.words[token] in "'\"" and parse.paragraphs[token] == parse.paragraphs[token - 1]:
                is_inner = not parse.spaces[token] and parse.spaces[token - 1]
        start = max(start, head)
        if not is_inner:
            yield mention


def _hearer(turns: Sequence[_Turn], number: int) -> _Turn | None:
    """The turn that it answers, else the one that answers it."""
    turn = turns[number]
    for other in (*turns[max(number - 1, 0) : number], *turns[number + 1 : number + 2]):
        gap = max(
            turn.quotations[0][0] - other.quotations[-1][1], other.quotations[0][0] - turn.quotations[-1][1]
        )
        if other.speaker != turn.speaker and gap < _EXCHANGE_GAP:
            return other
    return None
