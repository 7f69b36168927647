"""The records that say why a mention was linked, or was not."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from idgen.document import Mention, Span
from idgen.teaching.records import plain_record

Outcome = Literal[
    "linked", "outranked", "below threshold", "overruled", "pruned", "not a candidate", "not detected"
]
Decider = Literal["network", "descent", "rule", "names", "cast", "correction"]


@dataclass(frozen=True, slots=True)
class Level:
    """One retrieval, and the reference set that it left."""

    point: str
    instances: float  # weighted
    share: float  # of positives
    estimate: float  # what the descent would answer if it stopped here


@dataclass(frozen=True, slots=True)
class Influence:
    fact: str
    weight: float  # the log odds that the score loses without this fact


@dataclass(frozen=True, slots=True)
class LearnedScore:
    """The networks' opinion. The band of `chain` is the descent's first point."""

    pair: float
    chain: float  # of the antecedent's entity so far
    influences: tuple[Influence, ...]  # on the pair scorer, the weightiest first
    scorer: float | None = None  # the share that the pair scorer gave to that entity
    encoder: float | None = None  # and the tuned encoder, if there is one
    terms: tuple[Influence, ...] = ()  # all of the entity scorer's; they sum to its log odds


@dataclass(frozen=True, slots=True)
class TrackRecord:
    """How often such links were right in labelled documents."""

    right: int
    cases: int
    of: str  # what was counted


@dataclass(frozen=True, slots=True)
class RunnerUp:
    """The likeliest other entity."""

    entity: str
    mention: Mention
    confidence: float
    constraint: str | None  # that rules it out


@dataclass(frozen=True, slots=True)
class TrainingMention:
    head: str
    span: Span
    sentence: str | None = None  # known when the library carries the text, or its corpus is on disk


@dataclass(frozen=True, slots=True)
class TrainingInstance:
    corefer: bool
    antecedent: TrainingMention
    anaphor: TrainingMention
    corpus: str
    document: str
    shared_points: int  # with the pair being explained
    passage: tuple[str, ...] | None = None  # five pieces, of which the second and fourth are the mentions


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
    corrections: tuple[int, ...]  # the user's, if one binds this pair
    share: float  # formula 5's `p`
    r: float
    descent_confidence: float
    learned: LearnedScore | None
    instances: tuple[TrainingInstance, ...] = ()  # the most similar first
    decided_by: Decider = "descent"
    facts: tuple[Influence, ...] = ()  # the few that weighed most, in plain words; none for a rule
    track_record: TrackRecord | None = None  # of a link
    runner_up: RunnerUp | None = None  # to a link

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
    entity_type: str | None = None
    parts: tuple[str, ...] = ()  # the names of those who make up a group

    def to_record(self) -> dict[str, Any]:
        """Plain data for JSON."""
        return asdict(self, dict_factory=plain_record)
