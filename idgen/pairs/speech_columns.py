"""Who says each mention, and to whom: by its turn's label, or by the quote that it lies in."""

import numpy as np

from idgen.english.wordlists import SPEECH_VERBS
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.pairs import columns as c


def label(table: MentionTable) -> np.ndarray:
    return table.ids(("speaker", table.parse.speakers[phrase.head]) for phrase in table.phrases)


def has_label(table: MentionTable) -> np.ndarray:
    return np.array([table.parse.speakers[phrase.head] is not None for phrase in table.phrases], bool)


def label_words(table: MentionTable) -> np.ndarray:
    """The words of its speaker's label, which may be written as "AnaRuiz" or "ana_ruiz"."""

    def words(phrase: Phrase) -> list[str]:
        written = table.parse.speakers[phrase.head] or ""
        spaced = "".join(f" {c}" if c.istitle() and not written.isupper() else c for c in written)
        return spaced.replace("_", " ").lower().split()[::-1]

    return table.id_sets(words, 3)


def turn(table: MentionTable) -> np.ndarray:
    return table.at_heads(table.speech.turn_of_token)


def speech_roles(table: MentionTable) -> np.ndarray:
    """Columns: the mentions that are its quote's speaker and addressee, and whether each is certain."""
    rows = [(t.speaker, t.addressee, t.is_attributed, t.is_addressed) for t in table.speech.turns]
    roles = np.array([*rows, (-1, -1, 0, 0)], np.int32)[table[turn]]
    roles[:, :2] = table.at_token[roles[:, :2]]
    return roles


def speaks(table: MentionTable) -> np.ndarray:
    lower = table.parse.lower
    return table[c.is_subject] & np.array([lower[p.predicate] in SPEECH_VERBS for p in table.phrases], bool)


def speaker_name(table: MentionTable) -> np.ndarray:
    """The head word of its quote's speaker, unless that is a pronoun."""
    speakers = table[speech_roles][:, 0]
    return np.where((speakers >= 0) & ~table[c.is_pronoun][speakers], table[c.lemma][speakers], -1)
