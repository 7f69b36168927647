"""A descent's last retrieval: among the user's corrections, those most like the pair."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

import numpy as np

from idgen.config.schema import Settings
from idgen.document import Document, Mention
from idgen.english.lexicon import singular
from idgen.english.wordlists import PRONOUNS
from idgen.linking.questions import Questions
from idgen.mentions.detector import with_mentions
from idgen.mentions.reading import read_document
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs, columns, encode, features_named
from idgen.pairs.candidates import latest_before
from idgen.resolution.folding import folded_words
from idgen.resolution.model import Model
from idgen.resolution.pointing import meant_mention
from idgen.resolution.probing import pair_keys, pairs_from_keys, probe
from idgen.teaching.anchoring import passage
from idgen.teaching.corrections import Correction
from idgen.teaching.records import Level


class Likeness(NamedTuple):
    point: str
    weight: float  # of each correction, where the library's answer weighs 1


# The closest likeness that any correction has to a pair is the one retrieved.
LIKENESSES = (
    Likeness("your corrections of the same two phrases", 9.0),
    Likeness("your corrections with the same head words and main points", 1.0),
    Likeness("your corrections with the same anaphor head and main points", 0.1),
)
_PHRASES, _HEADS = 0, 1
# Corrections are made only where the library errs, so very many of one kind must not drown it.
_MOST_VOTES = 3
# Points that a pair's own two sentences are enough to recompute.
_MAIN_POINTS = ("A form", "B form", "AB head match", "AB modifiers", "AB number", "AB gender", "AB syntax")
_PRONOUN_POINTS = ("A role", "B role")
_FAR = 2  # sentences


class Side(NamedTuple):
    """What another mention must share with a taught one."""

    lemma: str
    form: str
    modifiers: frozenset[str]
    is_pronoun: bool


class Lesson(NamedTuple):
    """A correction with its points recomputed."""

    id: int
    corefer: bool
    antecedent: Side
    anaphor: Side
    points: int


def relevant(corrections: Sequence[Correction], table: MentionTable) -> list[Correction]:
    """Those worth parsing: every likeness needs the head of a correction's anaphor to be in the text."""
    heads = {word for lemma in {p.lemma for p in table.phrases} for word in folded_words(lemma)}

    def may_be_a_head(word: str) -> bool:
        return word in heads or (PRONOUNS[word].family if word in PRONOUNS else singular(word)) in heads

    return [c for c in corrections if any(map(may_be_a_head, folded_words(c.anaphor.words)))]


def lesson_of(correction: Correction, settings: Settings) -> Lesson | None:
    """Parses the correction's own few words. None if this parser finds no two mentions there."""
    text, *spans = passage(correction)
    reading = read_document(Document(correction.document, text), settings)
    table = MentionTable(reading, with_mentions([], reading.parse, [Mention(*span, "") for span in spans]))
    a, b = (meant_mention(table, span) for span in spans)
    if a is None or b is None or a >= b:
        return None
    points = _points(Pairs(table, np.array([a]), np.array([b])), np.array([correction.sentences_apart]))
    sides = [
        Side(p.lemma, p.form, frozenset(p.modifiers), p.kind == "pronoun")
        for p in (table.phrases[a], table.phrases[b])
    ]
    return Lesson(correction.id, correction.corefer, sides[0], sides[1], int(points[0]))


class Retrieval:
    """For each of `pairs`, the closest likeness that any lesson has to it, and those lessons' votes."""

    def __init__(self, pairs: Pairs, lessons: Sequence[Lesson]) -> None:
        points = _points(pairs, pairs.table.sentences[pairs.b] - pairs.table.sentences[pairs.a])
        self._matches = [(lesson, _rows_like(lesson, pairs, points)) for lesson in lessons]
        votes = np.zeros((len(pairs), len(LIKENESSES), 2), np.int32)
        for lesson, matches in self._matches:
            for likeness, rows in enumerate(matches):
                votes[rows, likeness, int(lesson.corefer)] += 1
        self._likeness = votes.any(2).argmax(1)
        votes = votes[np.arange(len(pairs)), self._likeness]
        counts, weights = votes.sum(1), np.array([likeness.weight for likeness in LIKENESSES])
        self._weights = weights[self._likeness] * np.minimum(counts, _MOST_VOTES)
        self._positive = votes[:, 1] / np.maximum(counts, 1)

    def shares(self, library_shares: np.ndarray, rows: slice = slice(None)) -> np.ndarray:
        weights = self._weights[rows]
        return (library_shares + weights * self._positive[rows]) / (1 + weights)

    def level(self, row: int, library_share: float) -> tuple[Level, tuple[int, ...]] | None:
        """One pair's last level and the ids of the corrections in it, if any is like the pair."""
        weight, likeness = float(self._weights[row]), self._likeness[row]
        if not weight:
            return None
        estimate = float(self.shares(np.array([library_share]), slice(row, row + 1))[0])
        ids = tuple(lesson.id for lesson, matches in self._matches if row in matches[likeness])
        return Level(LIKENESSES[likeness].point, weight, float(self._positive[row]), estimate), ids


def with_lifted_pairs(model: Model, questions: Questions, lessons: Sequence[Lesson]) -> Questions:
    """Add the pairs that lessons speak for by their words, but that were pruned or never met."""
    table, asked = questions.pairs.table, pair_keys(questions.pairs)
    keys = [asked[:0], *(_keys_to_lift(lesson, table) for lesson in lessons if lesson.corefer)]
    new = np.setdiff1d(np.concatenate(keys), asked)
    if not len(new):
        return questions
    scorer = model.questioner.scorer
    item_codes = scorer.item_codes(table) if scorer else None
    probed = probe(model.questioner, pairs_from_keys(table, new), item_codes)
    known = {"codes": probed.codes, "scores": probed.scores, "chain_scores": probed.scores}
    places = np.searchsorted(asked, new)
    arrays: dict[str, Any] = {
        field.name: np.insert(column, places, known.get(field.name, 0), axis=0)
        for field in fields(questions)
        if isinstance(column := getattr(questions, field.name), np.ndarray)
    }
    judged = [np.insert(column, places, 0) for column in questions.opinions.columns]
    arrays["opinions"] = replace(questions.opinions, columns=judged)
    return replace(questions, pairs=pairs_from_keys(table, np.insert(asked, places, new)), **arrays)


def _keys_to_lift(lesson: Lesson, table: MentionTable) -> np.ndarray:
    """Each mention like one of the lesson's, with the closest earlier mention like the other."""
    first, second = _like(lesson.antecedent, table), _like(lesson.anaphor, table)
    a = np.concatenate([latest_before(x - 1, y - 1, 1)[:, 0] for x, y in ((first, second), (second, first))])
    b = np.tile(np.arange(len(table)), 2)
    pairs = Pairs(table, a[a >= 0], b[a >= 0])
    if not len(pairs):
        return pair_keys(pairs)
    matches = _rows_like(lesson, pairs, _points(pairs, table.sentences[pairs.b] - table.sentences[pairs.a]))
    return pair_keys(pairs)[np.r_[matches[_PHRASES], matches[_HEADS]]]


def _rows_like(lesson: Lesson, pairs: Pairs, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows that have each likeness to the lesson."""
    table, first, second = pairs.table, lesson.antecedent, lesson.anaphor
    like_first, like_second = _like(first, table), _like(second, table)
    same_heads, same_points = like_first[pairs.a] & like_second[pairs.b], points == lesson.points
    # That two different phrases name one thing holds in any order and at any distance.
    is_synonymy = first.lemma != second.lemma and not (first.is_pronoun or second.is_pronoun)
    phrases = (same_heads | (like_second[pairs.a] & like_first[pairs.b])) & is_synonymy
    # Two pronouns have no words of their own to be alike in.
    heads = same_heads & same_points & (not (first.is_pronoun and second.is_pronoun))
    anaphors = same_points & (table[columns.lemma][pairs.b] == table.ids([second.lemma])[0])
    return np.flatnonzero(phrases), np.flatnonzero(heads), np.flatnonzero(anaphors)


def _like(side: Side, table: MentionTable) -> np.ndarray:
    """Mentions with this head and form and no other modifier: "the bank" is like "the central bank"."""
    like = table[columns.lemma] == table.ids([side.lemma])[0]
    for mention in np.flatnonzero(like).tolist():
        phrase = table.phrases[mention]
        like[mention] = phrase.form == side.form and side.modifiers.issuperset(phrase.modifiers)
    return like


def _points(pairs: Pairs, sentences_apart: np.ndarray) -> np.ndarray:
    """Each pair's main points as one number."""
    features = features_named([*_MAIN_POINTS, *_PRONOUN_POINTS])
    codes = encode(pairs, features)
    codes[~pairs.of(columns.is_pronoun)[1], len(_MAIN_POINTS) :] = 0
    sizes = [_FAR + 1, *(len(feature.values) for feature in features)]
    return np.ravel_multi_index((np.clip(sentences_apart, 0, _FAR), *codes.T), sizes)
