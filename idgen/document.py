"""Frozen records for texts and their chains. Offsets count code points, and ends are exclusive."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Span = tuple[int, int]
Kind = Literal["name", "nominal", "pronoun"]


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that refer to something. `antecedent` is an index into the chain's mentions."""

    start: int
    end: int
    text: str
    head: Span | None = None
    kind: Kind | None = None
    antecedent: int | None = None
    confidence: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end:
            raise ValueError(f"{self.start}-{self.end} is not a span of text")
        if self.head and not self.start <= self.head[0] < self.head[1] <= self.end:
            raise ValueError(f"head {self.head} lies outside its mention {self.span}")

    @property
    def span(self) -> Span:
        return (self.start, self.end)


@dataclass(frozen=True, slots=True)
class Chain:
    """The mentions of one entity, in text order. A group's `parts` index the document's chains."""

    mentions: tuple[Mention, ...]
    name: str | None = None
    type: str | None = None
    aliases: tuple[str, ...] = ()
    parts: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Quote:
    """Words that somebody says or writes. `speaker` indexes the document's chains."""

    start: int
    end: int
    speaker: int | None = None
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Rewrite:
    """`text` replaces the reference at `start:end`; `source` is where its words stand."""

    start: int
    end: int
    text: str
    source: Span
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Judgement:
    """A label on one pair, in a corpus such as GAP that leaves all other pairs unknown."""

    pronoun: Span
    name: Span
    corefer: bool


@dataclass(frozen=True, slots=True)
class Message:
    """One turn of a conversation. `start:end` is what was said; the turn's label stands just before it."""

    role: str | None
    speaker: str | None
    start: int
    end: int
    given: Mapping[str, Any] = field(default_factory=dict, hash=False)  # the message as the user wrote it


@dataclass(frozen=True, slots=True)
class Document:
    """A text, with gold chains when it was read from a corpus and predicted ones when it was resolved."""

    id: str
    text: str
    chains: tuple[Chain, ...] = ()
    rewrites: tuple[Rewrite, ...] = ()
    tokens: tuple[Span, ...] | None = None
    sentences: tuple[Span, ...] | None = None
    speakers: tuple[str | None, ...] | None = None  # one a sentence
    genre: str | None = None
    ignored: tuple[Span, ...] = ()  # not prose: Markdown's code and link targets, a corpus's metadata
    judgements: tuple[Judgement, ...] = ()
    labelled: bool = False  # its chains or judgements are given, even if there are none
    format: str = "text"  # the reader that made it
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)  # the user's fields; the source
    messages: tuple[Message, ...] = ()
    quotes: tuple[Quote, ...] = ()
    original: object = field(default=None, compare=False, repr=False)  # what its reader keeps for its writer
    singletons: bool = field(default=False, compare=False, repr=False)  # whether it was resolved with them

    @property
    def resolved(self) -> str:
        """The text with its rewrites applied."""
        return rewritten(self.text, self.rewrites, (0, len(self.text)))

    def resolved_between(self, start: int, end: int) -> str:
        """A stretch of the text, such as a message, with the rewrites inside it applied."""
        first = bisect_left(self.rewrites, start, key=lambda rewrite: rewrite.start)
        last = bisect_right(self.rewrites, end, key=lambda rewrite: rewrite.end)
        return rewritten(self.text, self.rewrites[first:last], (start, end))

    def original_span(self, start: int, end: int) -> Span:
        """Where `resolved[start:end]` stands in `text`."""
        return _original_span(self.rewrites, (0, len(self.text)), start, end)

    def unlabelled(self) -> "Document":
        """What a resolver may see."""
        return replace(self, chains=(), rewrites=(), quotes=(), judgements=(), labelled=False)

    def raw(self) -> "Document":
        """Without the corpus's tokens, sentences and speakers."""
        return replace(self, tokens=None, sentences=None, speakers=None)


@dataclass(frozen=True, slots=True)
class Chunk:
    """A passage that stands on its own. `text` is rewritten; all offsets index the document's own text."""

    id: str
    document: str
    text: str
    start: int
    end: int
    rewrites: tuple[Rewrite, ...]
    entities: tuple[str, ...]
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def original_span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the document."""
        return _original_span(self.rewrites, (self.start, self.end), start, end)


@dataclass(frozen=True, slots=True)
class Corpus:
    """Labelled documents from one source, and so in one annotation scheme."""

    name: str
    documents: tuple[Document, ...]


def rewritten(text: str, rewrites: Iterable[Rewrite], passage: Span) -> str:
    """A passage of the text, with these rewrites of it applied."""
    parts, position = [], passage[0]
    for rewrite in rewrites:
        parts += [text[position : rewrite.start], rewrite.text]
        position = rewrite.end
    return "".join([*parts, text[position : passage[1]]])


def _original_span(rewrites: tuple[Rewrite, ...], passage: Span, start: int, end: int) -> Span:
    """Any part of a rewrite stands for all that it replaced."""
    length = passage[1] - passage[0] + sum(len(r.text) - (r.end - r.start) for r in rewrites)
    if not 0 <= start <= end <= length:
        raise ValueError(f"{start}-{end} does not lie in the {length} rewritten characters")

    def original(offset: int, is_end: bool) -> int:
        offset += passage[0]
        for rewrite in rewrites:
            if offset <= rewrite.start:
                break
            if offset < rewrite.start + len(rewrite.text):
                return rewrite.end if is_end else rewrite.start
            offset -= len(rewrite.text) - (rewrite.end - rewrite.start)
        return offset

    return original(start, False), original(end, True)


def text_order(mention: Mention) -> tuple[int, int]:
    """Sort key under which "her lawyer" comes before "her"."""
    return (mention.start, -mention.end)


def ordered_chains(groups: Iterable[Chain]) -> tuple[Chain, ...]:
    """Non-empty chains by first mention, each in text order. For mentions that carry no `antecedent`."""
    return with_chains(Document("", ""), groups).chains


def with_chains(document: Document, groups: Iterable[Chain]) -> Document:
    """With its chains ordered as by `ordered_chains`, and with parts and speakers following them.

    `groups` stand in the places that parts and speakers index, so leave a chain out by emptying it.
    A group that has lost a part has no parts.
    """
    chains = [replace(c, mentions=tuple(sorted(c.mentions, key=text_order))) for c in groups]
    kept = [number for number, chain in enumerate(chains) if chain.mentions]
    kept.sort(key=lambda number: text_order(chains[number].mentions[0]))
    places: dict[int | None, int] = {old: new for new, old in enumerate(kept)}

    def moved(chain: Chain) -> Chain:
        is_whole = all(part in places for part in chain.parts)
        return replace(chain, parts=tuple(places[part] for part in chain.parts) if is_whole else ())

    quotes = (replace(quote, speaker=places.get(quote.speaker)) for quote in document.quotes)
    return replace(document, chains=tuple(moved(chains[number]) for number in kept), quotes=tuple(quotes))
