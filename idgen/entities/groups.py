"""Split antecedents: the entities that together make up a "they" or a "we"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from idgen.linking.analysis import Analysis


@dataclass(frozen=True, slots=True)
class Members:
    """One mention of each of a group's parts, in text order. No two are of one entity."""

    mentions: tuple[int, ...]
    confidence: float  # that these, and no others, are what the group's first mention stands for

    def __iter__(self) -> Iterator[int]:
        return iter(self.mentions)


Parts = Mapping[int, Members]  # by the group's first mention


def find_parts(analysis: Analysis) -> Parts:
    """No scorer proposes any yet."""
    return {}
