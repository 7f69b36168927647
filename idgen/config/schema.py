"""Validated settings. `configs/default.yaml` gives each key's default and meaning."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class EncoderSettings(Section):
    name: str | None
    layers: Count
    channels: tuple[int, ...]
    tuned: str | None


class MentionSettings(Section):
    gold: bool
    threshold: Share
    epochs: Count
    width: Count


class PairSettings(Section):
    training: Literal["soon", "candidates"]
    window: Count
    features: Annotated[tuple[str, ...], Field(min_length=1)]


class LearnedSettings(Section):
    enabled: bool
    without: tuple[str, ...]
    folds: Annotated[int, Field(ge=2)]
    epochs: Count
    width: Count


class DescentSettings(Section):
    criterion: str
    min_support: Count
    min_gain: Annotated[float, Field(ge=0)]
    min_documents: Count
    confidence: Literal["final", "path"]
    prior: Annotated[float, Field(gt=0)]
    r: Literal["auto"] | Annotated[float, Field(gt=0, lt=1)]


class LinkingSettings(Section):
    linker: str
    threshold: Share
    constraints: bool


class RewritingSettings(Section):
    threshold: Share
    rewrite: Literal["auto", "pronouns", "references"]
    chunk_size: Count


class EvaluationSettings(Section):
    folds: Annotated[int, Field(ge=2)]
    match: Literal["auto", "exact", "head", "corefud"]
    singletons: Literal["auto"] | bool


class Settings(Section):
    corpus: tuple[str, ...]
    genres: tuple[str, ...]
    library: str | None
    seed: Annotated[int, Field(ge=0)]
    spacy_model: str
    encoder: EncoderSettings
    mentions: MentionSettings
    pairs: PairSettings
    learned: LearnedSettings
    descent: DescentSettings
    linking: LinkingSettings
    rewriting: RewritingSettings
    evaluation: EvaluationSettings


# These are recorded in a library and cannot change without rebuilding it.
BUILD_TIME = ("spacy_model", "encoder", "mentions", "pairs", "learned")

# A library built before a key existed was built as if the key had this value.
ADDED_LATER: dict[str, object] = {
    "encoder.tuned": None,
    "rewriting.rewrite": "auto",
    "rewriting.chunk_size": 600,
}
