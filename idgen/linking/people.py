"""Names first: who the people of a long text are, settled over all of it before any link is made."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from idgen.linking.census import Census
from idgen.linking.name_forms import Person, breath_of, distinct
from idgen.mentions.cast import cast_identity
from idgen.mentions.table import MentionTable

LONG_TEXT = 600  # tokens; in fewer, the scorers have every name in view
IDENTITY = np.dtype([("person", np.int32), ("gender", "U7"), ("is_shared", bool), ("confidence", float)])
_SURE = 0.98
_CLOSE, _FAR = 50, 1500  # tokens: nearer than the first is no nearer, and past the second no farther


def identities(table: MentionTable) -> np.ndarray:
    """An IDENTITY for each mention. Its person is -1 unless it is a name that could be settled."""
    found = np.zeros(len(table), IDENTITY)
    found["person"] = -1
    census = Census(table)
    numbers = {person: number for number, person in enumerate(census.people)}
    for person, number in numbers.items():
        found[person.mentions] = (number, person.gender, False, _SURE)
    for mention, person, share in _shared_mentions(table, census):
        found[mention] = (numbers[person], person.gender, True, min(share, _SURE))
    return found


def cast_identities(table: MentionTable) -> np.ndarray:
    """The same from the cast alone, for a linker that has no constraints."""
    found = np.zeros(len(table), IDENTITY)
    found["person"] = table[cast_identity]
    return found


def _shared_mentions(table: MentionTable, census: Census) -> Iterable[tuple[int, Person, float]]:
    """Each goes to a bearer who was lately called by a name of their own, but not in the same breath."""
    for form, mentions, candidates in census.shared:
        people, own = distinct(candidates), set(table.heads[mentions].tolist())
        places = [[place for place in person.places if place not in own] for person in people]
        usual = len(mentions) if not form.title else min(len(mentions), len(places[0]) or 1)
        priors = [
            0.4
            * min((len(sure) if form.title else p.uses[form.words[-1]] + 1) / usual, 1)
            * (0.3 if form.title and form.title not in p.titles else 1)
            for p, sure in zip(people, places, strict=True)
        ]
        priors[0] = 1
        for mention in mentions:
            weights = [
                prior * _presence(table, mention, sure) for prior, sure in zip(priors, places, strict=True)
            ]
            yield mention, people[weights.index(max(weights))], max(weights) / sum(weights)


def _presence(table: MentionTable, mention: int, places: list[int]) -> float:
    head = table.phrases[mention].head
    after = bisect_left(places, head)
    nearest = places[max(after - 1, 0) : after + 1]
    breath = breath_of(table, mention)
    if any((table.parse.sentences[t], table.speech.turn_of_token[t]) == breath for t in nearest):
        return 1 / _FAR
    return 1 / (_CLOSE + min([_FAR, *(head - t if t < head else 3 * (t - head) for t in nearest)]))
