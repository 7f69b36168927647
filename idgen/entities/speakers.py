"""Who says each quotation."""

from typing import NamedTuple

from idgen.document import Span
from idgen.linking.analysis import Analysis


class Spoken(NamedTuple):
    span: Span
    speaker: int | None  # one of the speaker's mentions
    confidence: float | None


def find_speakers(analysis: Analysis) -> list[Spoken]:
    """No scorer proposes any yet."""
    return []
