"""Features of who speaks a pair's mentions, and to whom."""

import numpy as np

from idgen.pairs import columns as c
from idgen.pairs import speech_columns as s
from idgen.pairs.candidates import Pairs
from idgen.pairs.feature import bucket, feature, first_that_holds


@feature(
    "AB voice",
    "speech",
    (
        *("narrator", "same turn", "speakers with one name", "speakers with two names", "next turn"),
        *("turn after next", "other turns", "A quoted", "B quoted", "different speakers", "same speaker"),
    ),
)
def voice(pairs: Pairs) -> np.ndarray:
    (turn_a, turn_b), (name_a, name_b) = pairs.of(s.turn), pairs.of(s.speaker_name)
    quoted = (turn_a >= 0) & (turn_b >= 0)
    return first_that_holds(
        quoted & (turn_a == turn_b),
        pairs.same(s.speaker_name),
        (name_a >= 0) & (name_b >= 0),
        quoted & (turn_b - turn_a == 1),
        quoted & (turn_b - turn_a == 2),
        quoted,
        turn_a >= 0,
        turn_b >= 0,
        ~pairs.same(s.label),
        pairs.both(s.has_label),
    )


@feature(
    "AB speech role",
    "speech",
    (
        *(
            "none",
            "A speaks B",
            "B speaks A",
            "B is said to A",
            "A is said to B",
            "A may speak B",
            "B may speak A",
        ),
        *("B may be said to A", "A may be said to B", "A names B's speaker", "B names A's speaker"),
    ),
)
def speech_role(pairs: Pairs) -> np.ndarray:
    table, (name_a, name_b) = pairs.table, pairs.of(c.is_name)
    of_a, of_b = table[s.speech_roles].T[:, pairs.a], table[s.speech_roles].T[:, pairs.b]
    a, b = pairs.of(c.place)
    roles = (of_b[0] == a, of_a[0] == b, of_b[1] == a, of_a[1] == b)
    sure = (of_b[2], of_a[2], of_b[3], of_a[3])
    (lemma_a, lemma_b), (speaker_a, speaker_b) = pairs.of(c.lemma), pairs.of(s.speaker_name)
    labelled = pairs.both(s.has_label)
    return first_that_holds(
        *(role & (certain > 0) for role, certain in zip(roles, sure, strict=True)),
        *roles,
        (lemma_a == speaker_b) | (pairs.shared(c.name_words, s.label_words, name_a & labelled) > 0),
        (lemma_b == speaker_a) | (pairs.shared(s.label_words, c.name_words, name_b & labelled) > 0),
    )


@feature("AB party", "speech", ("unknown", "same", "different", "only A's is known", "only B's is known"))
def party(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(s.party)
    return first_that_holds(pairs.same(s.party), (first >= 0) & (second >= 0), first >= 0, second >= 0)


@feature("AB turn distance", "speech", ("no speakers", "0", "1", "2", "3-4", "5+"))
def turn_distance(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(s.speaker_changes)
    return (1 + bucket(second - first, 0, 1, 2, 4)) * pairs.both(s.has_label)
