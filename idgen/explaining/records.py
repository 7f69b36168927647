"""The records that say why a mention was linked, or was not."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from idgen.document import Mention, Span
from idgen.teaching.records import Level, plain_record

Outcome = Literal[
    "linked", "outranked", "below threshold", "overruled", "pruned", "not a candidate", "not detected"
]


@dataclass(frozen=True, slots=True)
class Influence:
    fact: str
    weight: float  # the log odds that the score loses without this fact


@dataclass(frozen=True, slots=True)
class LearnedScore:
    """The trained scorer's opinion. The band of `chain` is the descent's first point."""

    pair: float
    chain: float  # summed over the antecedent's chain so far
    influences: tuple[Influence, ...]  # the weightiest first


@dataclass(frozen=True, slots=True)
class TrainingMention:
    head: str
    span: Span
    sentence: str | None = None  # known when the corpus is on disk


@dataclass(frozen=True, slots=True)
class TrainingInstance:
    corefer: bool
    antecedent: TrainingMention
    anaphor: TrainingMention
    corpus: str
    document: str
    shared_points: int  # with the pair being explained


@dataclass(frozen=True, slots=True)
class Verdict:
    """What became of one pair, and its descent."""

    antecedent: Mention
    anaphor: Mention
    outcome: Outcome
    reason: str  # the outcome, as a sentence
    confidence: float  # the resolver's: that of the descent, unless a rule made the link
    same_chain: bool
    rule: str | None  # that made the link
    constraint: str | None  # that keeps the two apart
    levels: tuple[Level, ...]  # the first is the whole library
    stop: str  # why the descent went no deeper in the library
    corrections: tuple[int, ...]  # the user's, retrieved by the last level
    share: float  # formula 5's `p`
    r: float
    descent_confidence: float
    learned: LearnedScore | None
    instances: tuple[TrainingInstance, ...] = ()  # from the library's final set, the most similar first

    @property
    def formula(self) -> str:
        """Formula 5 with this pair's numbers."""
        p, r = f"{self.share:.3f}", f"{self.r:.3g}"
        line = f"{p} / (2 × {r})" if self.share <= self.r else f"0.5 + ({p} - {r}) / (2 × (1 - {r}))"
        return f"{line} = {self.descent_confidence:.3f}"


@dataclass(frozen=True, slots=True)
class Candidate:
    mention: Mention
    confidence: float
    outcome: Outcome
    same_chain: bool


@dataclass(frozen=True, slots=True)
class Explanation:
    """`verdict` is on the mention asked about, else the winner, else the best candidate, if any."""

    mention: Mention
    entity: str | None  # the name of its chain
    antecedent: Mention | None
    threshold: float
    candidates: tuple[Candidate, ...]  # the winner, then by confidence
    pruned: int  # further candidates, which the learned scorer dropped
    verdict: Verdict | None

    def to_record(self) -> dict[str, Any]:
        """Plain data for JSON."""
        return asdict(self, dict_factory=plain_record)
