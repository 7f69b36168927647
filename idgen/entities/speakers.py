"""Who says each quotation."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from idgen.document import Span
from idgen.english.quote_marks import Quoted
from idgen.entities.speech.characters import Characters
from idgen.entities.speech.cues import gather
from idgen.entities.speech.letters import with_letters
from idgen.entities.speech.turns import find_turns
from idgen.entities.speech.weighing import Weights, likeliest
from idgen.linking.analysis import Analysis
from idgen.mentions.table import MentionTable

WEIGHTS_FILE = Path(__file__).parent / "speech" / "weights.json"
_LEAST_CONFIDENCE = 0.2


class Spoken(NamedTuple):
    span: Span
    speaker: int | None  # one of the speaker's mentions
    confidence: float | None


def find_speakers(analysis: Analysis) -> list[Spoken]:
    """Every quotation in text order, with or without a speaker."""
    quotations = quotations_in(analysis.table)
    if not quotations:
        return []
    characters = characters_in(analysis.table, analysis.groups, quotations)
    return attribute(quotations, characters, sureness_of(analysis), _weights())


def quotations_in(table: MentionTable) -> list[Quoted]:
    return with_letters(table.parse, table.speech.quotations)


def characters_in(
    table: MentionTable, groups: Sequence[Sequence[int]], quotations: Sequence[Quoted]
) -> Characters:
    is_quoted = [False] * len(table.parse)
    for _, first, last in quotations:
        is_quoted[first : last + 1] = [True] * (last + 1 - first)
    return Characters(table, groups, find_turns(table, quotations, is_quoted), is_quoted)


def sureness_of(analysis: Analysis) -> dict[int, float]:
    return {mention: link.confidence for mention, link in analysis.link_of.items()}


def attribute(
    quotations: Sequence[Quoted],
    characters: Characters,
    sureness: Mapping[int, float],
    weights: Weights,
) -> list[Spoken]:
    spoken = {quoted: Spoken(quoted.span, None, None) for quoted in quotations}
    if characters.turns:
        evidence = gather(characters, sureness, list(weights.cues))
        slots, confidences = likeliest(evidence, weights)
        for turn, options, slot, confidence in zip(
            characters.turns, evidence.options, slots, confidences.round(4).tolist(), strict=True
        ):
            if confidence >= _LEAST_CONFIDENCE:
                speaker = characters[options[slot]].mention
                spoken |= {quoted: Spoken(quoted.span, speaker, confidence) for quoted in turn.quotations}
    return list(spoken.values())


@cache
def _weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes()))
