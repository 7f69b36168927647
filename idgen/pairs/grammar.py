"""What grammar says of a pair: that it corefers (a rule), or does not (a bar).

Each is measured when a library is built. Those that are nearly always right outrank the descent,
and the scorers weigh them all.
"""

from collections.abc import Callable

import numpy as np

from idgen.english.syntax import EXPLETIVES
from idgen.mentions.phrases import FORMS
from idgen.mentions.table import MentionTable
from idgen.pairs import columns as c
from idgen.pairs import naming_rules, party_rules
from idgen.pairs.candidates import Pairs
from idgen.pairs.feature import feature, first_that_holds
from idgen.pairs.place_features import sentence_distance, syntax
from idgen.pairs.speech_features import speech_role, voice
from idgen.pairs.word_features import agree, modifiers, names

Test = Callable[[Pairs], np.ndarray]
_is_it, _is_they = (c.among(c.form, FORMS, form) for form in ("it", "they"))
_is_identified = c.among(c.form, FORMS, "definite", "possessed")
_is_weather = c.among(c.expletive, EXPLETIVES, "weather")


def _is_clear(table: MentionTable) -> np.ndarray:
    return np.array([phrase.likelihood > 0.4 for phrase in table.phrases], bool)


def _is_personal_name(table: MentionTable) -> np.ndarray:
    return np.array([bool(p.name and p.name.is_person) for p in table.phrases], bool) & table[_is_clear]


def _same_name(pairs: Pairs) -> np.ndarray:
    return pairs.both(_is_personal_name) & pairs.same(c.core) & np.equal(*pairs.of(c.title))


def _related_name(pairs: Pairs) -> np.ndarray:
    related = names.has(pairs, "same", "B is part of A", "A is part of B", "nickname")
    return pairs.both(_is_personal_name) & related & agree(pairs)


def _nickname(pairs: Pairs) -> np.ndarray:
    return (
        pairs.both(_is_personal_name)
        & names.has(pairs, "nickname")
        & ~pairs.both(_has_surname)
        & agree(pairs)
    )


def _has_surname(table: MentionTable) -> np.ndarray:
    return table[c.surname] >= 0


def _acronym(pairs: Pairs) -> np.ndarray:
    return (
        names.has(pairs, "acronym")
        & pairs.both(_is_clear)
        & (pairs.table.firsts[pairs.b] > pairs.table.lasts[pairs.a])
    )


def _speaker(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(c.is_i)
    return (speech_role.has(pairs, "A speaks B") & second) | (speech_role.has(pairs, "B speaks A") & first)


def _addressee(pairs: Pairs) -> np.ndarray:
    first, second = pairs.of(c.is_you)
    return (speech_role.has(pairs, "B is said to A") & second) | (
        speech_role.has(pairs, "A is said to B") & first
    )


def _one_voice(pairs: Pairs) -> np.ndarray:
    return pairs.both(c.is_i) & voice.has(pairs, "narrator", "same turn", "same speaker")


def _reflexive(pairs: Pairs) -> np.ndarray:
    return syntax.has(pairs, "subject and reflexive") & agree(pairs) & ~pairs.of(c.is_appositive)[1]


def _two_voices(pairs: Pairs) -> np.ndarray:
    (i_a, i_b), (you_a, you_b) = pairs.of(c.is_i), pairs.of(c.is_you)
    one_turn = voice.has(pairs, "same turn", "same speaker")
    return (i_a & i_b & voice.has(pairs, "different speakers")) | (one_turn & ((i_a & you_b) | (you_a & i_b)))


def _not_the_speaker(pairs: Pairs) -> np.ndarray:
    (you_a, you_b), (other_a, other_b) = pairs.of(c.is_you), pairs.of(c.is_third_person)
    spoken_b, spoken_a = speech_role.has(pairs, "A speaks B"), speech_role.has(pairs, "B speaks A")
    return (spoken_b & (you_b | other_b)) | (spoken_a & (you_a | other_a))


def _own_part(pairs: Pairs) -> np.ndarray:
    return syntax.has(pairs, "possessor") | (syntax.has(pairs, "nested") & pairs.of(c.is_coordination)[0])


def _contrast(pairs: Pairs) -> np.ndarray:
    rivals = modifiers.has(pairs, "each has its own") & ~pairs.either(c.is_name)
    return modifiers.has(pairs, "contrast") | rivals


def _is_one_person(table: MentionTable) -> np.ndarray:
    return table[c.is_person] & np.array([phrase.number == "singular" for phrase in table.phrases], bool)


def _is_one_of_two(table: MentionTable) -> np.ndarray:
    """A named person whose clause has another, whom "they" would take in too."""
    named, predicates = table[_is_one_person] & table[c.is_name], table[c.predicate]
    return named & (np.bincount(predicates[named], minlength=len(table.parse))[predicates] > 1)


def _half_of_they(pairs: Pairs) -> np.ndarray:
    return pairs.of(_is_one_of_two)[0] & pairs.of(_is_they)[1] & _near(pairs)


def _tells_who(table: MentionTable) -> np.ndarray:
    """The "it" of "It was Ana" and "Is it the nurse?", but not of "It is a leader"."""
    is_plain = np.array([p.last == p.head and not p.modifiers for p in table.phrases], bool)
    is_known = table[c.is_name] | table[c.is_pronoun] | (table[_is_identified] & is_plain)
    clauses = table[c.predicate][table[c.is_predicate] & table[_is_one_person] & is_known]
    return table[_is_it] & table[c.is_subject] & np.isin(table[c.predicate], clauses)


def _caller(pairs: Pairs) -> np.ndarray:
    (called_a, called_b), (i_a, i_b) = pairs.of(c.is_vocative), pairs.of(c.is_i)
    return ((called_a & i_b) | (called_b & i_a)) & voice.has(pairs, "same turn", "narrator") & _near(pairs)


def _near(pairs: Pairs) -> np.ndarray:
    return sentence_distance(pairs) <= 1


SAME_NAME, NICKNAME = "the same name", "a nickname"
RULES: dict[str, Test] = {
    "they name one speaker or addressee": party_rules.one_party,
    '"I" is the one named as speaking or writing': party_rules.named_speaker,
    '"you" is the one written to': party_rules.reader,
    '"you" is the other of two speakers': party_rules.other_party,
    "a term that the document defines": naming_rules.definition,
    "another name that the document gives": naming_rules.alias,
    SAME_NAME: _same_name,
    "a form of the same name": _related_name,
    NICKNAME: _nickname,
    "an acronym": _acronym,
    "a name spelt another way": naming_rules.respelt_name,
    "the same noun and number": naming_rules.same_designation,
    '"I" is the speaker': _speaker,
    '"you" is the addressee': _addressee,
    'one speaker\'s "I"': _one_voice,
    '"you" is the one called by name': party_rules.one_called,
    "a reflexive and its subject": _reflexive,
}
# Their pronoun waits for the rule, and takes no other antecedent.
CLAIMING_RULES = ('"I" is the speaker', '"you" is the addressee')

BARS: dict[str, Test] = {
    "a subject is not its own object": lambda pairs: (
        syntax.has(pairs, "subject and object") & pairs.of(c.is_pronoun)[1]
    ),
    "a phrase is not its own possessor or part": _own_part,
    "their modifiers contrast": _contrast,
    "they are items of one list": lambda pairs: pairs.same(c.first_conjunct),
    "they are different people in the conversation": lambda pairs: _two_voices(pairs) | _caller(pairs),
    "they are different parties to the exchange": party_rules.two_parties,
    'a speaker\'s label is not "it"': party_rules.label_and_it,
    'whoever speaks, or is addressed, is not "he" or "she"': party_rules.third_person,
    "their numbers or names tell them apart": naming_rules.other_designation,
    'a speaker is not "you", "he" or "she" in their own words': _not_the_speaker,
    'this "it" refers to nothing': lambda pairs: pairs.either(_is_weather),
    '"they" is not just one of two people named together': _half_of_they,
    'an "it" that tells who is no earlier thing': lambda pairs: (
        pairs.of(_tells_who)[1] & ~pairs.of(c.is_person)[0] & ~pairs.of(c.is_pronoun)[0]
    ),
}


def holds(name: str, test: Test, pairs: Pairs) -> np.ndarray:
    if name not in pairs.computed:
        pairs.computed[name] = test(pairs).astype(bool)
    return pairs.computed[name]


@feature("AB rule", "grammar", ("none", *RULES))
def first_rule(pairs: Pairs) -> np.ndarray:
    return first_that_holds(*(holds(name, test, pairs) for name, test in RULES.items()))


@feature("AB bar", "grammar", ("none", *BARS))
def first_bar(pairs: Pairs) -> np.ndarray:
    return first_that_holds(*(holds(name, test, pairs) for name, test in BARS.items()))


def matches(tests: dict[str, Test], pairs: Pairs, closest: int) -> np.ndarray:
    """Rows of (antecedent, anaphor, test number): each anaphor's `closest` nearest for each test."""
    found = [np.zeros((0, 3), np.int32)]
    for number, (name, test) in enumerate(tests.items()):
        if not len(places := holds(name, test, pairs).nonzero()[0]):
            continue
        held = pairs.take_plain(places)
        rows = held.count_closer(np.ones(len(held), bool)) < closest
        found.append(np.array([held.a, held.b, np.full(len(held), number)]).T[rows])
    return np.concatenate(found)
