"""Who says each mention, and to whom: by its turn's label, or by the quote that it lies in."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from idgen.english.wordlists import SPEECH_VERBS
from idgen.mentions.parties import party_heads
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.pairs import columns as c

_ASKING = ("can", "could", "would", "will", "do", "did", "have", "are")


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


def named_party(table: MentionTable) -> np.ndarray:
    """The speaker or addressee that it names in a label, header, greeting or signature; else -1."""
    if not table.parse.parties:
        return np.full(len(table), -1, np.int32)
    names = {head: party.name for head, party in party_heads(table.parse).items()}
    return _party_ids(table, (names.get(phrase.head) for phrase in table.phrases))


def addressee(table: MentionTable) -> np.ndarray:
    return _party_ids(table, (table.parse.addressees[phrase.head] for phrase in table.phrases))


def party(table: MentionTable) -> np.ndarray:
    """The speaker or addressee that it names, or that it stands for as "I" or "you"; else -1."""
    is_i, is_you = table[c.is_i] & table[has_label], table[is_pointed_you]
    return np.select(
        [table[named_party] >= 0, table[turn] >= 0, is_i, is_you],
        [table[named_party], -1, table[label], table[addressee]],
        -1,
    )


def _party_ids(table: MentionTable, names: Iterable[str | None]) -> np.ndarray:
    return table.ids(name and ("speaker", name) for name in names)


def is_pointed_you(table: MentionTable) -> np.ndarray:
    return table[c.is_you] & ~table[_is_filler]


def _is_filler(table: MentionTable) -> np.ndarray:
    """The "you" of "you know" and "you see", which is nobody."""
    parse = table.parse

    def is_filler(token: int) -> bool:
        verb = token + 1
        if parse.lower[verb : verb + 1] not in (["know"], ["see"]):
            return False
        return verb + 1 == len(parse) or parse.deps[verb] == "parataxis" or parse.words[verb + 1] in ",.-—"

    return np.array([p.form == "you" and is_filler(p.head) for p in table.phrases], bool)


def speaker_changes(table: MentionTable) -> np.ndarray:
    """How often the speaker has changed before it."""
    speakers = table.parse.speakers
    return np.cumsum([False, *(a != b for a, b in pairwise(speakers))])[table.heads]


def is_called(table: MentionTable) -> np.ndarray:
    """A vocative, or a name that opens a request without its comma: "Ana could you"."""
    parse = table.parse

    def opens_request(phrase: Phrase) -> bool:
        before, after = parse.neighbours[0][phrase.first], phrase.last + 1
        opens = before < 0 or parse.sentences[before] != parse.sentences[phrase.first]
        asks = parse.lower[after + 1 : after + 2] == ["you"] and parse.lower[after] in _ASKING
        return opens and asks and parse.block_kinds[phrase.head] != "label"

    return table[c.is_vocative] | np.array([bool(p.name) and opens_request(p) for p in table.phrases], bool)
