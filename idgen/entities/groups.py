"""Split antecedents: the entities that together make up a "they" or a "we"."""

from collections.abc import Mapping, Sequence

from idgen.linking.analysis import Analysis

Parts = Mapping[int, Sequence[int]]  # from a group's first mention to one mention of each part


def find_parts(analysis: Analysis) -> Parts:
    """No scorer proposes any yet."""
    return {}
