"""Features of where a pair stands: distance, competition and syntax."""

import numpy as np

from idgen.pairs import columns as c
from idgen.pairs.candidates import Pairs
from idgen.pairs.feature import YES_NO, bucket, feature, first_that_holds
from idgen.pairs.layout_columns import is_label, said_before
from idgen.pairs.word_features import agree

_CLOSER = ("does not apply", "none", "1", "2", "3-4", "5+")


@feature("AB sentence distance", "distance", ("0", "1", "2", "3", "4-5", "6-9", "10-19", "20+"))
def sentence_distance(pairs: Pairs) -> np.ndarray:
    return bucket(pairs.table.sentences[pairs.b] - pairs.table.sentences[pairs.a], 0, 1, 2, 3, 5, 9, 19)


@feature(
    "AB mention distance", "distance", ("1", "2", "3", "4", "5-6", "7-9", "10-14", "15-29", "30-99", "100+")
)
def mention_distance(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(said_before)
    return bucket(second - first, 1, 2, 3, 4, 6, 9, 14, 29, 99)


@feature("AB word distance", "distance", ("nested", "0", "1", "2", "3-5", "6-10", "11-20", "21-40", "41+"))
def word_distance(pairs: Pairs) -> np.ndarray:
    return bucket(pairs.table.firsts[pairs.b] - pairs.table.lasts[pairs.a], 0, 1, 2, 3, 6, 11, 21, 41)


@feature("AB paragraph distance", "distance", ("0", "1", "2+"))
def paragraph_distance(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(c.paragraph)
    return bucket(second - first, 0, 1)


def _closer(pairs: Pairs, marked: np.ndarray) -> np.ndarray:
    return (1 + bucket(pairs.count_closer(marked), 0, 1, 2, 4)) * marked


@feature("AB closer agreeing mentions", "salience", _CLOSER)
def closer_agreeing(pairs: Pairs) -> np.ndarray:
    return _closer(pairs, _may_refer(pairs))


@feature("AB closer agreeing subjects", "salience", _CLOSER)
def closer_subjects(pairs: Pairs) -> np.ndarray:
    return _closer(pairs, _may_refer(pairs) & pairs.of(c.is_subject)[0])


@feature("AB closer agreeing nouns", "salience", _CLOSER)
def closer_nouns(pairs: Pairs) -> np.ndarray:
    return _closer(pairs, _may_refer(pairs) & ~pairs.of(c.is_pronoun)[0])


@feature("AB closer head matches", "salience", _CLOSER)
def closer_head_matches(pairs: Pairs) -> np.ndarray:
    return _closer(pairs, pairs.same(c.lemma))


def _may_refer(pairs: Pairs) -> np.ndarray:
    same_person = np.equal(*pairs.of(c.is_participant)) & ~pairs.of(is_label)[0]
    return agree(pairs) & same_person & ~syntax.has(pairs, "nested", "possessor", "subject and object")


@feature("AB appositive", "syntax", YES_NO)
def appositive(pairs: Pairs) -> np.ndarray:
    in_apposition = pairs.of(c.is_appositive)[1] & (pairs.of(c.governor)[1] == pairs.table.heads[pairs.a])
    return in_apposition & ~pairs.of(c.is_coordination)[0]


@feature(
    "AB syntax",
    "syntax",
    (
        *(
            "other sentence",
            "appositive",
            "possessor",
            "nested",
            "subject and predicate",
            "subject and reflexive",
        ),
        *("subject and object", "subject and possessor", "subject and other", "same clause", "subject above"),
        *("clause above", "clause below", "same sentence"),
    ),
)
def syntax(pairs: Pairs) -> np.ndarray:
    near, table = np.flatnonzero(sentence_distance(pairs) == 0), pairs.table
    local = pairs.take_plain(near)
    head_a, (verb_a, verb_b), (upper_a, upper_b) = (
        table.heads[local.a],
        local.of(c.predicate),
        local.of(c.upper_predicate),
    )
    nested, possessor = table.lasts[local.b] <= table.lasts[local.a], local.of(c.is_possessor)[1]
    subject = local.of(c.is_subject)[0] & (local.of(c.clause_subject)[1] == head_a)
    subject &= local.of(c.is_coordination)[0] == table[c.heads_coordination][local.a]
    codes = np.zeros(len(pairs), np.uint8)
    codes[near] = first_that_holds(
        appositive(local) > 0,
        nested
        & (
            (possessor & (local.of(c.governor)[1] == head_a))
            | (table.firsts[local.a] == table.firsts[local.b])
        ),
        nested,
        subject & local.of(c.is_predicate)[1],
        subject & local.of(c.is_reflexive)[1],
        subject & local.of(c.is_object)[1] & (verb_a == verb_b),
        subject & possessor,
        subject,
        verb_a == verb_b,
        (verb_a == upper_b) & local.of(c.is_subject)[0],
        verb_a == upper_b,
        verb_b == upper_a,
        np.ones(len(local), bool),
    )
    return codes


@feature("AB cataphora", "syntax", ("no", "B is the subject after A", "A is named by the subject after B"))
def cataphora(pairs: Pairs) -> np.ndarray:
    after_a, lemma_after_b = pairs.of(c.following_subject)[0], pairs.of(c.following_lemma)[1]
    return first_that_holds(
        after_a == pairs.of(c.place)[1], (lemma_after_b >= 0) & (lemma_after_b == pairs.of(c.lemma)[0])
    )


@feature("AB parallel", "syntax", ("no", "same role and verb", "same role", "same verb"))
def parallel(pairs: Pairs) -> np.ndarray:
    role = pairs.same(c.role) | pairs.both(c.is_subject)
    verb = pairs.same(c.predicate_word) & ~pairs.same(c.predicate)
    return first_that_holds(role & verb, role, verb)
