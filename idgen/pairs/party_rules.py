"""What follows from who speaks to whom in a conversation or a letter."""

import numpy as np

from idgen.layout import BLOCK_KINDS
from idgen.mentions.phrases import FORMS
from idgen.mentions.table import MentionTable
from idgen.pairs import columns as c
from idgen.pairs import speech_columns as s
from idgen.pairs.candidates import Pairs
from idgen.pairs.layout_columns import block_kind, is_label

_is_it = c.among(c.form, FORMS, "it")
_is_he_or_she = c.among(c.form, FORMS, "he", "she")
_in_header = c.among(block_kind, BLOCK_KINDS, "header")


def _is_named(table: MentionTable) -> np.ndarray:
    return table[s.named_party] >= 0


def _is_in_letter(table: MentionTable) -> np.ndarray:
    return np.full(len(table), table[_is_named].any() and not table[is_label].any())


def _is_only_copied(table: MentionTable) -> np.ndarray:
    """Named in a header, and not as its sender. One person may be listed there in forms that look unlike."""
    return table[_in_header] & (table[s.named_party] != table[s.label])


def _addressed_by_i(table: MentionTable) -> np.ndarray:
    return np.where(table[c.is_i] & (table[s.turn] < 0), table[s.addressee], -1)


def _firsts(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    rows, is_first = np.flatnonzero(among), np.zeros(len(keys), bool)
    is_first[rows[np.unique(keys[rows], return_index=True)[1]]] = True
    return is_first


def _is_first_i(table: MentionTable) -> np.ndarray:
    return _firsts(table[s.speaker_changes], table[c.is_i] & (table[s.party] >= 0))


def _is_first_naming(table: MentionTable) -> np.ndarray:
    return _firsts(table[s.named_party], table[_is_named])


def one_party(pairs: Pairs) -> np.ndarray:
    return pairs.same(s.named_party)


def named_speaker(pairs: Pairs) -> np.ndarray:
    """Only where a turn first says "I", or its speaker is first named. The rest follow from each other."""
    opens = (pairs.of(_is_named)[0] & pairs.of(_is_first_i)[1]) | (
        pairs.of(c.is_i)[0] & pairs.of(_is_first_naming)[1]
    )
    return pairs.same(s.party) & opens


def _named_addressee(pairs: Pairs) -> np.ndarray:
    return pairs.same(s.party) & pairs.either(_is_named) & pairs.either(c.is_you)


def reader(pairs: Pairs) -> np.ndarray:
    return _named_addressee(pairs) & pairs.both(_is_in_letter)


def other_party(pairs: Pairs) -> np.ndarray:
    return _named_addressee(pairs) & ~pairs.both(_is_in_letter)


def one_called(pairs: Pairs) -> np.ndarray:
    """A name that is called out, and a "you" in the same breath."""
    (called_a, called_b), (you_a, you_b) = pairs.of(s.is_called), pairs.of(s.is_pointed_you)
    together = np.equal(*pairs.of(s.turn)) & (
        pairs.table.sentences[pairs.a] == pairs.table.sentences[pairs.b]
    )
    return ((called_a & you_b) | (you_a & called_b)) & together & pairs.either(c.is_name)


def two_parties(pairs: Pairs) -> np.ndarray:
    """A "you" may be misjudged, or be anybody, so it bars only its own speaker."""
    first, second = pairs.of(s.party)
    differ = (first >= 0) & (second >= 0) & (first != second) & pairs.either(_is_named)
    speaker_a, speaker_b = pairs.of(s.label)
    you_a, you_b = pairs.of(c.is_you)
    doubtful = (you_a & (second != speaker_a)) | (you_b & (first != speaker_b)) | pairs.both(_is_only_copied)
    (to_a, to_b), (named_a, named_b) = pairs.of(_addressed_by_i), pairs.of(s.named_party)
    return (differ & ~doubtful) | ((to_a >= 0) & (to_a == named_b)) | ((to_b >= 0) & (to_b == named_a))


def _not_spoken_of(table: MentionTable) -> np.ndarray:
    """Columns: the writer and the reader whom a "he" or "she" outside quotes cannot be; else -1."""
    paragraphs = table[c.paragraph]
    # A paragraph without a label of its own may be an editor's note.
    is_addressed = table[_is_in_letter] | np.isin(paragraphs, paragraphs[table[is_label]])
    present = np.c_[
        np.where(table[s.has_label], table[s.label], -1), np.where(is_addressed, table[s.addressee], -1)
    ]
    return np.where((table[_is_he_or_she] & (table[s.turn] < 0))[:, None], present, -1)


def third_person(pairs: Pairs) -> np.ndarray:
    named, present = pairs.of(s.named_party)[0], pairs.of(_not_spoken_of)[1]
    return (named >= 0) & ((named == present[:, 0]) | (named == present[:, 1]))


def label_and_it(pairs: Pairs) -> np.ndarray:
    return pairs.either(is_label) & pairs.either(_is_it)
