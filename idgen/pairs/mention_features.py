"""Features of one mention, each available for the antecedent and for the anaphor."""

import numpy as np

from idgen.english.syntax import EXPLETIVES, ROLES
from idgen.mentions import phrases
from idgen.mentions.heads import RECENCIES
from idgen.mentions.table import MentionTable
from idgen.pairs import columns as c
from idgen.pairs import speech_columns
from idgen.pairs.candidates import Pairs
from idgen.pairs.feature import YES_NO, bucket, first_that_holds, mention_feature
from idgen.pairs.word_features import agree

_NAME_FORMS = ("not a name", "full", "given", "surname", "titled", "other word", "other words")
_ODDS = ("under 5%", "5-15%", "15-30%", "30-50%", "50-70%", "70-85%", "85-95%", "over 95%")
_ODDS_LIMITS = np.array([0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95])


def _likelihood(table: MentionTable) -> np.ndarray:
    return _ODDS_LIMITS.searchsorted([phrase.likelihood for phrase in table.phrases])


def _refers_back(table: MentionTable) -> np.ndarray:
    return _ODDS_LIMITS.searchsorted([phrase.refers_back for phrase in table.phrases])


def _before_subject(table: MentionTable) -> np.ndarray:
    subject = table[c.following_subject]
    if subject.max(initial=-1) < 0:
        return np.zeros(len(table), np.uint8)
    agrees = agree(Pairs(table, np.arange(len(table)), subject))
    return first_that_holds(table[c.is_pronoun][subject], agrees, ~agrees) * (subject >= 0)


def _name_form(phrase: phrases.Phrase) -> str:
    name = phrase.name
    if not name:
        return "not a name"
    if not name.is_person:
        return "other word" if len(name.words) == 1 else "other words"
    return "titled" if name.title else "full" if len(name.words) > 1 else "given" if name.given else "surname"


def _length(table: MentionTable) -> np.ndarray:
    return bucket(table.lasts - table.firsts, 0, 1, 2, 4, 8)


def _modification(table: MentionTable) -> np.ndarray:
    before = table[c.modifiers][:, 0] >= 0
    return before + 2 * (table.lasts - table.heads > (table[c.case] == phrases.CASES.index("possessive")))


mention_feature("type", "form", ("NAM", "NOM", "PRO"), c.kind)
mention_feature("pronoun", "form", YES_NO, c.is_pronoun)
mention_feature("definite", "form", YES_NO, c.is_definite)
mention_feature("demonstrative", "form", YES_NO, c.is_demonstrative)
mention_feature("form", "form", phrases.FORMS, c.form)
mention_feature("case", "form", phrases.CASES, c.case)
mention_feature("length", "form", ("1", "2", "3", "4-5", "6-9", "10+"), _length)
mention_feature("modified", "modifiers", ("no", "before", "after", "both sides"), _modification)
mention_feature("other", "modifiers", YES_NO, c.says_other)
mention_feature("gender", "agreement", phrases.GENDERS, c.gender)
mention_feature("number", "agreement", phrases.NUMBERS, c.number)
mention_feature("animacy", "agreement", phrases.ANIMACIES, c.animacy)
mention_feature("semantic class", "meaning", phrases.CLASSES, c.semantic_class)
mention_feature("role", "syntax", ROLES, c.role)
mention_feature("depth", "syntax", ("0-1", "2", "3", "4-5", "6+"), lambda t: bucket(t[c.depth], 1, 2, 3, 5))
mention_feature("nesting", "syntax", ("0", "1", "2+"), lambda t: bucket(t[c.nesting], 0, 1))
mention_feature("expletive", "detector", EXPLETIVES, c.expletive)
mention_feature("is a mention", "detector", _ODDS, _likelihood)
mention_feature("refers back", "detector", _ODDS, _refers_back)
mention_feature(
    "place in sentence", "salience", ("1", "2", "3-4", "5+"), lambda t: bucket(t[c.rank_in_sentence], 0, 1, 3)
)
mention_feature("sentence", "salience", ("1", "2", "3-4", "5+"), lambda t: bucket(t.sentences, 0, 1, 3))
mention_feature("head seen before", "salience", RECENCIES, lambda t: t[c.recurrence][:, 0])
mention_feature("head seen after", "salience", RECENCIES, lambda t: t[c.recurrence][:, 1])
mention_feature("times seen", "salience", ("1", "2", "3-4", "5-9", "10+"), lambda t: t[c.recurrence][:, 2])
_COUNTS = ("0", "1", "2", "3-4", "5+")
mention_feature("times nearby", "salience", _COUNTS, lambda t: bucket(t[c.name_counts][:, 0], 0, 1, 2, 4))
mention_feature("times subject", "salience", _COUNTS, lambda t: bucket(t[c.name_counts][:, 1], 0, 1, 2, 4))
mention_feature(
    "before subject", "syntax", ("no", "a pronoun", "an agreeing noun", "another noun"), _before_subject
)
mention_feature("name form", "names", _NAME_FORMS, c.coded(_NAME_FORMS, _name_form))
mention_feature("quoted", "speech", YES_NO, lambda t: t[speech_columns.turn] >= 0)
mention_feature("speaks", "speech", YES_NO, speech_columns.speaks)
