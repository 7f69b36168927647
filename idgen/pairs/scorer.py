"""The learned pair scorer, whose band is the first point of a descent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from idgen.errors import ConfigError, LibraryError
from idgen.learning import Choices, Items, Ranker, Vocabulary, softmax_with_none
from idgen.learning.ranker import Weights
from idgen.mentions.heads import standing_for, word_columns
from idgen.mentions.table import MentionTable
from idgen.pairs import FEATURES, Feature, Pairs, columns, encode
from idgen.pairs.feature import MENTION_FEATURES

BAND_FEATURE = "AB learned score"
_BAND_LIMITS = (0.01, 0.03, *(step / 20 for step in range(1, 20)), 0.98, 0.995)
BANDS = tuple(f"{low:g}-{high:g}" for low, high in zip((0, *_BAND_LIMITS), (*_BAND_LIMITS, 1), strict=True))
MAIN_SCHEME = "main"
_SHORTLIST_SCORE, _SHORTLIST_ANCHOR = 0.002, 0.01


def band_of(scores: np.ndarray) -> np.ndarray:
    return np.searchsorted(_BAND_LIMITS, scores).astype(np.uint8)


def features_without(groups: Sequence[str]) -> tuple[list[Feature], list[str]]:
    """The pair features and the mention features that the scorer may see."""
    known = sorted({feature.group for feature in FEATURES.values()} | {"words"})
    if unknown := set(groups) - set(known):
        raise ConfigError(f'learned.without: unknown group "{min(unknown)}"; choose from {", ".join(known)}')
    of_pairs = [f for f in FEATURES.values() if f.name.startswith("AB ") and f.group not in groups]
    of_mentions = [name for name, (group, _) in MENTION_FEATURES.items() if group not in groups]
    return of_pairs, of_mentions + ([] if "words" in groups else ["word"])


def mention_columns(table: MentionTable, features: Sequence[str], scheme: str) -> dict[str, list]:
    parse, phrases = table.parse, table.phrases
    found: dict[str, list] = {"scheme": [scheme] * len(table), "short text": [len(parse) < 200] * len(table)}
    for name in features:
        if name in MENTION_FEATURES:
            found[name] = table[MENTION_FEATURES[name][1]].astype(int).tolist()
    if "word" in features:
        found |= word_columns(parse, table.heads.tolist())
        found["first word"] = [parse.lower[phrase.first] for phrase in phrases]
        found["word before"] = [parse.lower[phrase.first - 1] for phrase in phrases]
        found["word after"] = [parse.lower[min(phrase.last + 1, len(parse) - 1)] for phrase in phrases]
        found["supersense"] = [phrase.noun and phrase.noun.supersense for phrase in phrases]
        found["clause"] = [parse.deps[phrase.predicate] for phrase in phrases]
    return found


def choices_of(pairs: Pairs, items: Items, features: Sequence[Feature]) -> Choices:
    starts, sizes = pairs.groups()
    heads = pairs.table.heads
    signals = pairs.table.reading.attention_between(heads[pairs.a], heads[pairs.b])
    return Choices(items, pairs.b[starts], sizes, pairs.a, encode(pairs, features), signals)


def mention_dense(table: MentionTable, mentions: np.ndarray, features: Sequence[str]) -> np.ndarray:
    return table.reading.head_dense(table.heads[mentions])[:, : None if "word" in features else 0]


def anchors(pairs: Pairs) -> np.ndarray:
    """The pairs of a third-person pronoun with a name or noun phrase."""
    return ~pairs.of(columns.is_pronoun)[0] & pairs.of(columns.is_third_person)[1]


def encoder_tokens(table: MentionTable) -> np.ndarray:
    """The word that stands for each mention in a tuned encoder."""
    return np.array(
        [standing_for(table.parse, p.head, p.last, p.form == "coordination") for p in table.phrases]
    )


@dataclass(frozen=True, eq=False)
class Opinions:
    """Of the pair scorer, then of a tuned encoder: two columns each, with a row for each pair.

    An anaphor's scores and its chance of having no antecedent sum to one. Its anchor scores do the same
    among a pronoun's names and noun phrases alone.
    """

    columns: Sequence[np.ndarray]
    has_encoder: bool

    def by_judge(self) -> dict[str, Sequence[np.ndarray]]:
        return {"scorer": self.columns[:2]} | ({"encoder": self.columns[2:]} if self.has_encoder else {})

    @cached_property
    def scores(self) -> np.ndarray:
        return np.mean([scores for scores, _ in self.by_judge().values()], axis=0)

    @cached_property
    def anchor_scores(self) -> np.ndarray:
        return np.mean([anchor_scores for _, anchor_scores in self.by_judge().values()], axis=0)


@dataclass(frozen=True)
class PairScorer:
    pair_features: Sequence[Feature]
    mention_features: Sequence[str]
    words: Vocabulary
    rankers: Sequence[Ranker]

    def item_codes(self, table: MentionTable, scheme: str = MAIN_SCHEME) -> np.ndarray:
        return self.words.encode(mention_columns(table, self.mention_features, scheme))

    def shortlist(
        self, pairs: Pairs, item_codes: np.ndarray, fold: int | None = None
    ) -> tuple[Pairs, np.ndarray]:
        """The pairs worth a descent, with the columns of their `Opinions`.

        One ranker and the encoder prune, and all score the rest. With `fold`, only the ranker blind to it.
        """
        first, *others = self.rankers if fold is None else [self.rankers[fold]]
        odds, encoded = first.scores(self._choices(pairs, item_codes)), _encoder_odds(pairs)
        scores, anchor_scores = np.maximum(_probabilities(pairs, odds), _probabilities(pairs, encoded))
        rows = np.flatnonzero((scores > _SHORTLIST_SCORE) | (anchor_scores > _SHORTLIST_ANCHOR))
        pairs, odds = pairs.take(rows), odds[rows]
        if others and len(rows):
            choices = self._choices(pairs, item_codes)
            odds = np.mean([odds, *(ranker.scores(choices) for ranker in others)], axis=0)
        return pairs, np.array([*_probabilities(pairs, odds), *_probabilities(pairs, encoded[rows])])

    def unpruned_scores(self, pairs: Pairs, item_codes: np.ndarray) -> np.ndarray:
        choices = self._choices(pairs, item_codes)
        odds = np.mean([ranker.scores(choices) for ranker in self.rankers], axis=0)
        columns = [*_probabilities(pairs, odds), *_probabilities(pairs, _encoder_odds(pairs))]
        return Opinions(columns, pairs.table.reading.tuned_heads is not None).scores

    def _choices(self, pairs: Pairs, item_codes: np.ndarray) -> Choices:
        used = np.zeros(len(pairs.table), bool)
        used[pairs.a] = used[pairs.b] = True
        mentions, row = np.flatnonzero(used), np.cumsum(used) - 1
        items = Items(item_codes[mentions], mention_dense(pairs.table, mentions, self.mention_features))
        whole = choices_of(pairs, items, self.pair_features)
        return Choices(
            items, row[whole.choosers], whole.sizes, row[whole.options], whole.codes, whole.signals
        )

    def to_parts(self) -> dict[str, Weights]:
        names = {
            "pair features": Vocabulary(feature.name for feature in self.pair_features),
            "mention features": Vocabulary(self.mention_features),
            "words": self.words,
        }
        rankers = {f"pair scorer {i}": ranker.to_arrays() for i, ranker in enumerate(self.rankers)}
        return {"pair words": {name: entries.to_array() for name, entries in names.items()}, **rankers}

    @classmethod
    def from_parts(cls, parts: Mapping[str, Weights], values: Mapping[str, Sequence[str]]) -> "PairScorer":
        """`values` are the features' in training. Weights follow a value's name; a new value has none."""
        names = {name: Vocabulary.from_array(array) for name, array in parts["pair words"].items()}
        of_pairs, of_mentions = names["pair features"].entries, names["mention features"].entries
        for name in [*of_pairs, *(f"A {name}" for name in of_mentions if name != "word")]:
            if name not in FEATURES:
                raise LibraryError(
                    f'the library needs the feature "{name}", which this idgen lacks; upgrade idgen'
                )
        features = [FEATURES[name] for name in of_pairs]
        places = [[_place(values[f.name], value) for value in f.values] for f in features]
        rankers = [
            Ranker(parts[name]).recoded(places) for name in sorted(parts) if name.startswith("pair scorer")
        ]
        words = Vocabulary(_renumbered(entry, values) for entry in names["words"].entries)
        return cls(features, of_mentions, words, rankers)


def _place(values: Sequence[str], value: str) -> int | None:
    return values.index(value) if value in values else None


def _renumbered(entry: str, values: Mapping[str, Sequence[str]]) -> str:
    """A vocabulary knows a mention feature's value by its number."""
    column, _, number = entry.partition("	")
    if column not in MENTION_FEATURES or not number.isdecimal():
        return entry
    return f"{column}	{_place(FEATURES[f'A {column}'].values, values[f'A {column}'][int(number)])}"


def _encoder_odds(pairs: Pairs) -> np.ndarray:
    reading = pairs.table.reading
    if reading.tuned_heads is None or reading.tuned_states is None or not len(pairs):
        return np.full(len(pairs), -1e4, np.float32)
    mentions, rows = np.unique(np.r_[pairs.a, pairs.b], return_inverse=True)
    tokens = pairs.table[encoder_tokens][mentions]
    words = [reading.parse.lower[token] for token in tokens.tolist()]
    return reading.tuned_heads.link_odds(reading.tuned_states, words, tokens, *rows.reshape(2, -1))


def _probabilities(pairs: Pairs, odds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    sizes = pairs.groups()[1]
    return softmax_with_none(odds, sizes), softmax_with_none(np.where(anchors(pairs), odds, -1e4), sizes)
