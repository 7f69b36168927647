"""The mention detector: one scorer says which heads are mentions, another picks their spans."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from idgen.document import Mention
from idgen.encoder.heads import EDGE_REACH
from idgen.english.syntax import conjunct
from idgen.errors import LibraryError
from idgen.learning import Choices, Items, Ranker, Vocabulary, softmax_with_none
from idgen.learning.ranker import Weights
from idgen.mentions.boundaries import CODE_SIZES, EdgeOptions, edge_options
from idgen.mentions.heads import Heads, head_columns, head_of, standing_for, word_columns
from idgen.mentions.parties import fitted_spans, party_heads
from idgen.mentions.reading import Reading
from idgen.parsing.parse import Parse

_BLOCK = 2000  # heads scored at once, which bounds memory
_ENCODER_INSISTS = -1.4  # log odds above which its mention is kept, whatever the head scorers say


class Found(NamedTuple):
    """A mention in tokens, with how likely it is to be one and to refer back."""

    first: int
    last: int
    head: int
    coordinated: bool
    likelihood: float
    refers_back: float


@dataclass(frozen=True)
class Detector:
    head_words: Vocabulary
    scorers: Sequence[Ranker]
    span_words: Vocabulary
    span_scorer: Ranker
    edge_weight: float = 0.0  # of a tuned encoder's opinion on spans, beside the span scorer's

    def detect(self, reading: Reading, threshold: float, fold: int | None = None) -> list[Found]:
        """Mentions in text order. With `fold`, only the scorer that never saw that fold is asked."""
        return self.detect_each([reading], threshold, fold)[0]

    def detect_each(
        self, readings: Sequence[Reading], threshold: float, fold: int | None = None
    ) -> list[list[Found]]:
        heads, odds = zip(
            *(self._likely_heads(reading, threshold, fold) for reading in readings), strict=True
        )
        parses = [reading.parse for reading in readings]
        options = edge_options(parses, heads)
        edges = map(self._spans, readings, heads, options)
        return list(map(partial(_mentions, threshold), parses, heads, odds, edges))

    def _likely_heads(self, reading: Reading, threshold: float, fold: int | None) -> tuple[Heads, np.ndarray]:
        odds, tokens = self._likelihoods(reading, fold), reading.heads.tokens.tolist()
        odds[:, 1] = np.maximum(odds[:, 1], _insisted_on(reading) * threshold)
        if parties := party_heads(reading.parse):
            is_party = np.array([token in parties for token in tokens], bool)
            odds[is_party] = (odds[is_party] + 1e-6) / (odds[is_party] + 1e-6).sum(1, keepdims=True)
        is_appositive = np.array([reading.parse.deps[token] == "appos" for token in tokens], bool)
        is_kept = (odds.sum(1) >= threshold) | is_appositive
        return reading.heads.take(is_kept), odds[is_kept]

    def _likelihoods(self, reading: Reading, fold: int | None) -> np.ndarray:
        """For each head, the chance that it begins a chain and that it continues one."""
        if not len(reading.heads.tokens):
            return np.zeros((0, 2))
        codes, blocks = self.head_words.encode(head_columns(reading.parse, reading.heads)), []
        scorers = self.scorers if fold is None else [self.scorers[fold % len(self.scorers)]]
        for rows in _blocks(len(codes)):
            choices = class_choices(Items(codes[rows], reading.head_dense(reading.heads.tokens[rows])))
            scores = np.add.reduce([scorer.scores(choices) for scorer in scorers]) / len(scorers)
            blocks.append(softmax_with_none(scores, choices.sizes).reshape(-1, 2))
        return np.concatenate(blocks)

    def _spans(self, reading: Reading, heads: Heads, options: EdgeOptions) -> np.ndarray:
        edges, blocks = np.zeros((2, len(heads.tokens)), np.int64), list(_blocks(len(heads.tokens)))
        for rows, own in zip(blocks, options.split(map(len, blocks)), strict=True):
            choices = span_choices(reading, heads.take(rows), own, self.span_words)
            owners, scores = np.arange(len(own.sizes)).repeat(own.sizes), self.span_scorer.scores(choices)
            if self.edge_weight:
                scores += self.edge_weight * _edge_odds(reading, heads.take(rows), owners, own.tokens)
            best = np.lexsort((scores, owners))[own.sizes.cumsum() - 1]
            edges[:, rows] = own.tokens[best].reshape(-1, 2).T
        return edges

    def to_parts(self) -> dict[str, Weights]:
        words = {"heads": self.head_words.to_array(), "spans": self.span_words.to_array()}
        scorers = {f"head scorer {i}": scorer.to_arrays() for i, scorer in enumerate(self.scorers)}
        scorers["encoder edges"] = {"weight": np.array([self.edge_weight])}
        return {"detector words": words, "span scorer": self.span_scorer.to_arrays(), **scorers}

    @classmethod
    def from_parts(cls, parts: Mapping[str, Weights]) -> "Detector":
        words = parts["detector words"]
        scorers = [Ranker(parts[name]) for name in sorted(parts) if name.startswith("head scorer")]
        heads, spans = Vocabulary.from_array(words["heads"]), Vocabulary.from_array(words["spans"])
        span_scorer = Ranker(parts["span scorer"])
        if [*span_scorer.offsets, len(span_scorer.weights["pair_codes"])] != [0, *np.cumsum(CODE_SIZES)]:
            raise LibraryError("the library's span scorer has inputs that this idgen lacks; upgrade idgen")
        edge_weight = float(parts["encoder edges"]["weight"][0]) if "encoder edges" in parts else 0.0
        return cls(heads, scorers, spans, span_scorer, edge_weight)


def _mentions(
    threshold: float, parse: Parse, heads: Heads, odds: np.ndarray, edges: np.ndarray
) -> list[Found]:
    firsts, lasts = fitted_spans(parse, heads.tokens, *edges)
    columns = (firsts, lasts, heads.tokens, heads.coordinated, odds.sum(1), odds[:, 1])
    found = [Found(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]
    found = _in_text_order(sorted(found, key=lambda mention: mention.likelihood))
    # An unlikely appositive stays only to describe the mention that it lies in.
    describing = {inner for outer, inner in appositions(parse, found) if found[outer].likelihood >= threshold}
    return [m for place, m in enumerate(found) if m.likelihood >= threshold or place in describing]


def encoder_tokens(parse: Parse, heads: Heads) -> np.ndarray:
    tokens = heads.tokens.copy()
    joined = tokens[heads.coordinated].tolist()
    tokens[heads.coordinated] = [standing_for(parse, t, _last_conjunct(parse, t), True) for t in joined]
    return tokens


def _last_conjunct(parse: Parse, token: int) -> int:
    while (following := conjunct(parse, token)) is not None:
        token = following
    return token


def _insisted_on(reading: Reading) -> np.ndarray | bool:
    """The heads that a tuned encoder takes for mentions."""
    if reading.tuned_heads is None or reading.tuned_states is None:
        return False
    tokens = encoder_tokens(reading.parse, reading.heads)
    odds = [
        reading.tuned_heads.mention_odds(reading.tuned_states, tokens[rows]) for rows in _blocks(len(tokens))
    ]
    return np.concatenate(odds) > _ENCODER_INSISTS


def _edge_odds(reading: Reading, heads: Heads, owners: np.ndarray, edges: np.ndarray) -> np.ndarray | float:
    """`owners` count two a head: its first word's choice, then its last's."""
    if reading.tuned_heads is None or reading.tuned_states is None:
        return 0.0
    tokens, (rows, sides) = encoder_tokens(reading.parse, heads), np.divmod(owners, 2)
    distances = (edges - tokens[rows]) * (2 * sides - 1)
    odds = reading.tuned_heads.edge_odds(reading.tuned_states, tokens)[
        rows, sides, distances.clip(0, EDGE_REACH - 1)
    ]
    return np.where(distances < 0, -12, odds.clip(min=-12))


def with_mentions(
    found: Sequence[Found], parse: Parse, given: Sequence[Mention], only: bool = False
) -> list[Found]:
    """Add mentions that a corpus or a user gave, in place of any found with the same head."""
    known = {(mention.head, mention.coordinated): mention for mention in found}
    added = []
    for mention in given:
        extent, key = parse.tokens_at(mention.span), head_of(parse, mention)
        if extent and key:
            added.append(Found(*extent, *key, 1.0, known[key].refers_back if key in known else 0.5))
    taken = {(mention.head, mention.coordinated) for mention in added}
    return _in_text_order([*(m for key, m in known.items() if not only and key not in taken), *added])


def appositions(parse: Parse, found: Sequence[Found]) -> Iterator[tuple[int, int]]:
    """The places of each mention and of an appositive that its span takes in."""
    places = {mention.head: place for place, mention in enumerate(found) if not mention.coordinated}
    for inner, mention in enumerate(found):
        outer = places.get(parse.heads[mention.head]) if parse.deps[mention.head] == "appos" else None
        if outer is not None and found[outer].head < mention.head <= found[outer].last:
            yield outer, inner


def _in_text_order(found: Sequence[Found]) -> list[Found]:
    """Of mentions with one span, the last stays."""
    distinct = {(mention.first, -mention.last): mention for mention in found}
    return [distinct[span] for span in sorted(distinct)]


def class_choices(items: Items) -> Choices:
    """Each item chooses between beginning a chain, continuing one and being no mention."""
    own = np.arange(len(items.codes))
    classes = (np.arange(2 * len(own)) % 2).astype(np.uint8)[:, None]
    return Choices(items, own, np.full(len(own), 2), own.repeat(2), classes)


def span_choices(reading: Reading, heads: Heads, options: EdgeOptions, words: Vocabulary) -> Choices:
    """Two choices a head: its first token, then its last."""
    tokens = np.array(sorted(set(options.tokens.tolist())), np.int64)
    items = Items(words.encode(word_columns(reading.parse, tokens.tolist())), reading.token_dense(tokens))
    choosers, offered = tokens.searchsorted(heads.tokens).repeat(2), tokens.searchsorted(options.tokens)
    return Choices(items, choosers, options.sizes, offered, options.codes)


def _blocks(count: int) -> Iterator[np.ndarray]:
    return (np.arange(start, min(start + _BLOCK, count)) for start in range(0, count, _BLOCK))
