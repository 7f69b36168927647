"""The "I" who tells a story is one person, and none of those whom the story tells of."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from idgen.linking.people import identities
from idgen.mentions.table import MentionTable
from idgen.pairs import columns as c
from idgen.pairs.speech_columns import has_label, turn

NARRATOR = 'the "I" who tells the story'
TOLD_OF = "the narrator is not somebody whom the narration tells of"
_FEWEST_USES, _TOKENS_PER_USE = 15, 150  # a sparser "I" may be that of letters in a third-person story
_FEWEST_CALLS = 3


class Narrator(NamedTuple):
    mentions: list[int]  # each "I" outside quotations
    name: int | None  # a mention of it, if the other characters make it plain
    others: list[int]  # mentions of those who are told of


def find_narrator(table: MentionTable) -> Narrator | None:
    is_told, people = table[turn] < 0, table[identities]["person"]
    own = np.flatnonzero(table[c.is_i] & is_told).tolist()
    if len(own) < max(_FEWEST_USES, len(table.parse) // _TOKENS_PER_USE) or table[has_label].any():
        return None
    is_named = (people >= 0) & ~table[identities]["is_shared"]
    uses, told, called = (
        Counter(people[is_named & which].tolist())
        for which in (True, is_told & table[c.is_subject], ~is_told & table[c.is_vocative])
    )
    mention_of = dict(zip(people[is_named].tolist(), np.flatnonzero(is_named).tolist(), strict=True))
    others = {person for person, count in told.items() if count > max(1, uses[person] / 20)}
    # Whoever is often spoken to is there, so the narration would tell of anybody else.
    calls = [(person, count) for person, count in called.most_common() if person not in others]
    is_plain = calls and calls[0][1] >= max(_FEWEST_CALLS, 2 * sum(count for _, count in calls[1:2]))
    acting = is_told & ~table[c.is_participant] & table[c.is_person] & table[c.is_subject] & (people < 0)
    apart = [*(mention_of[person] for person in sorted(others)), *np.flatnonzero(acting).tolist()]
    return Narrator(own, mention_of[calls[0][0]] if is_plain else None, apart)
