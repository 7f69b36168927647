"""Each anaphor against each whole entity that it might join, as named inputs for the entity scorer.

The entities are those of a provisional pass. Only their mentions before the anaphor describe them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import logit

from idgen.linking.linkers import Grammar, Provisional
from idgen.mentions.phrases import FORMS
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs
from idgen.pairs import columns as c
from idgen.pairs.candidates import BLOCK_PAIRS
from idgen.pairs.grammar import BARS, RULES
from idgen.pairs.scorer import Opinions, encoder_tokens
from idgen.pairs.word_features import AGREEMENTS, names

KINDS = ("he or she", "it", "they", "i, we or you", "another pronoun", "name", "definite", "another noun")
_KIND_OF_FORM = {
    **{"he": 0, "she": 0, "it": 1, "they": 2, "i": 3, "we": 3, "you": 3},
    **{"this or that": 4, "relative": 4, "here or there": 4, "name": 5, "definite": 6, "demonstrative": 6},
}
FORM_KINDS = np.array([_KIND_OF_FORM.get(form, 7) for form in FORMS])
_FLOOR = 0.002
_FOLLOWERS = 4  # the later pronouns of a run that have a say

Inputs = Iterator[tuple[str, np.ndarray]]


@dataclass(frozen=True, eq=False)
class EntityOptions:
    """One row an option; each anaphor's are adjacent."""

    of_pair: np.ndarray  # each pair's option, or -1 where a constraint or a correction has settled it
    links: Pairs  # the pair by which the anaphor would join
    kinds: np.ndarray
    each_input: Callable[[], Inputs]  # a novel's would take 200 MB together

    @cached_property
    def inputs(self) -> dict[str, np.ndarray]:
        return dict(self.each_input())


def entity_options(
    pairs: Pairs, opinions: Opinions, provisional: Provisional, grammar: Grammar | None
) -> EntityOptions:
    options = _Options(pairs, provisional)
    by_score = np.lexsort((opinions.scores[options.rows], options.of_row))
    links = pairs.take_plain(options.rows[by_score[np.cumsum(np.bincount(options.of_row)) - 1]])
    of_pair = np.full(len(pairs), -1)
    of_pair[options.rows] = options.of_row

    def inputs() -> Inputs:
        yield "bias", np.ones(len(links))
        yield from _votes(options, opinions)
        yield from _profile(options)
        yield from _constraints(options, grammar)
        yield from _anaphor(pairs.table, options.anaphors, opinions.has_encoder)

    return EntityOptions(of_pair, links, anaphor_kinds(pairs.table)[links.b], inputs)


def anaphor_kinds(table: MentionTable) -> np.ndarray:
    return FORM_KINDS[table[c.form]]


class _Options:
    def __init__(self, pairs: Pairs, provisional: Provisional) -> None:
        self.pairs, self.table, self.entity_of = pairs, pairs.table, provisional.entity_of.astype(np.int64)
        self.size, self.rows = len(pairs.table), np.flatnonzero(~provisional.settled)
        self.keys, self.of_row = np.unique(self.key(pairs.a, pairs.b)[self.rows], return_inverse=True)
        self.anaphors, self.entities = np.divmod(self.keys, self.size)
        self.members = np.argsort(self.entity_of, kind="stable")  # by entity, in text order
        places = self.entity_of[self.members] * self.size + self.members
        self.first, self.end = (
            np.searchsorted(places, self.entities * self.size + at) for at in (0, self.anaphors)
        )

    def key(self, antecedents: np.ndarray, anaphors: np.ndarray) -> np.ndarray:
        return anaphors.astype(np.int64) * self.size + self.entity_of[antecedents]

    def total(self, by_pair: np.ndarray) -> np.ndarray:
        return np.bincount(self.of_row, by_pair[self.rows], len(self.keys))

    def count(self, by_mention: np.ndarray) -> np.ndarray:
        """Summed over each entity's mentions before the anaphor."""
        sums = np.concatenate([[0], by_mention[self.members]]).cumsum(dtype=np.int32)
        return sums[self.end] - sums[self.first]


def _votes(options: _Options, opinions: Opinions) -> Inputs:
    pairs, table = options.pairs, options.table
    is_pronoun = table[c.is_third_person][options.anaphors]
    offers_noun = is_pronoun & (options.total(~pairs.of(c.is_pronoun)[0]) > 0)
    yield "no noun in reach", is_pronoun & ~offers_noun
    for judge, (scores, anchor_scores) in opinions.by_judge().items():
        own, anchored = options.total(scores), options.total(anchor_scores)
        given = np.bincount(pairs.b, scores, options.size)[options.anaphors]
        overruled = given - np.bincount(options.anaphors, own, options.size)[options.anaphors]
        nothing = np.maximum(1 - given + 0.07 * overruled, 0)
        yield f"{judge}: odds", np.log((own + _FLOOR) / (nothing + _FLOOR))
        yield f"{judge}: share", 2 * own
        yield f"{judge}: share of nothing", 2 * nothing
        yield f"{judge}: among nouns", np.log(anchored + 0.03) * offers_noun
    yield (
        "later pronouns, among nouns",
        _followers(options, options.total(opinions.anchor_scores)) * offers_noun,
    )


def _followers(options: _Options, anchored: np.ndarray) -> np.ndarray:
    """What the rest of a run of pronouns, which will follow this one, thinks of the entity's nouns."""
    table, members = options.table, options.members
    after, following = np.full(options.size + 1, -1), members[1:]
    in_run = (np.diff(options.entity_of[members]) == 0) & (np.diff(table[c.form][members]) == 0)
    after[members[:-1][in_run]] = following[in_run]
    current, total = options.anaphors, np.zeros(len(anchored))
    for _ in range(_FOLLOWERS):
        current = after[current]
        keys = current * options.size + options.entities
        places = np.searchsorted(options.keys, keys).clip(max=len(anchored) - 1)
        total += np.where(options.keys[places] == keys, anchored[places], 0)
    return np.log1p(2 * total)


def _profile(options: _Options) -> Inputs:
    table, pairs, anaphors = options.table, options.pairs, options.anaphors
    is_pronoun, forms, same_form = table[c.is_pronoun], table[c.form], np.zeros(len(anaphors), np.int32)
    for form in np.unique(forms):
        np.copyto(same_form, options.count(forms == form), where=forms[anaphors] == form)
    yield "size", np.log(options.end - options.first).clip(max=4)
    yield "distance", np.log(anaphors - options.members[options.end - 1]) / 2
    yield "has a name", options.count(table[c.is_name]) > 0
    yield "has only pronouns", options.count(~is_pronoun) == 0
    yield "has this form", same_form > 0
    for name, column in (("third-person pronoun", c.is_third_person), ("I, we or you", c.is_participant)):
        others = options.count(table[column]) - same_form * table[column][anaphors]
        yield f"has another {name}", others > 0
    for trait, (column, agreement) in AGREEMENTS.items():
        values = table[column]
        for name, chosen in (("pronouns", is_pronoun), ("nouns", ~is_pronoun)):
            counts = np.zeros((3, len(anaphors)), np.int64)  # by what `agreement` says of them
            for value in np.unique(values[chosen]):
                verdicts = agreement[values[anaphors], value]
                counts[verdicts, np.arange(len(anaphors))] += options.count(chosen & (values == value))
            for verdict, code in (("agree", 1), ("disagree", 2)):
                yield f"{name} {verdict} in {trait}", counts[code] / counts.sum(0).clip(min=1)
    yield "has this head", options.total(pairs.same(c.lemma)) > 0
    yield "has these words", options.total(pairs.same(c.string)) > 0
    blocks = np.array_split(np.arange(len(pairs)), len(pairs) // BLOCK_PAIRS + 1)
    rivals = [
        names.has(pairs.take(rows), "titles differ", "given names differ", "different") for rows in blocks
    ]
    yield "has a rival name", options.total(np.concatenate(rivals)) > 0


def _constraints(options: _Options, grammar: Grammar | None) -> Inputs:
    """A rule or a bar on any one mention speaks for or against its whole entity."""
    for tests, rows in ((RULES, grammar.rules), (BARS, grammar.bars)) if grammar else ():
        for number, name in enumerate(tests):
            a, b, _ = rows[rows[:, 2] == number].T
            if len(a):
                yield name, np.isin(options.keys, options.key(a, b))


def _anaphor(table: MentionTable, anaphors: np.ndarray, has_encoder: bool) -> Inputs:
    yield "detector: refers back", logit(table[_refers_back][anaphors].clip(0.01, 0.99)) / 2
    if has_encoder:
        yield "encoder: is a mention", table[_mention_odds][anaphors].clip(-5, 5) / 2


def _refers_back(table: MentionTable) -> np.ndarray:
    return np.array([phrase.refers_back for phrase in table.phrases])


def _mention_odds(table: MentionTable) -> np.ndarray:
    reading = table.reading
    assert reading.tuned_heads and reading.tuned_states is not None
    return reading.tuned_heads.mention_odds(reading.tuned_states, table[encoder_tokens])
