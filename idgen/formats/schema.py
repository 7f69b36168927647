"""The shapes of the values in idgen's JSON record."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, StrictBool, TypeAdapter, ValidationError

from idgen.document import Kind
from idgen.formats.fields import shown


def _whole(value: Any) -> Any:
    """Tables write 3 as 3.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


Offset = Annotated[int, Field(strict=True), BeforeValidator(_whole)]
Pair = tuple[Offset, Offset]
Confidence = Annotated[float, Field(strict=True, ge=0, le=1, allow_inf_nan=False)]


class MentionRecord(BaseModel):
    start: Offset
    end: Offset
    text: str | None = None
    head: Pair | None = None
    kind: Kind | None = None
    antecedent: Offset | None = None
    confidence: Confidence | None = None


class ChainRecord(BaseModel):
    mentions: list[MentionRecord]
    name: str | None = None
    type: str | None = None
    aliases: list[str] | None = None
    parts: list[Offset] | None = None


class QuoteRecord(BaseModel):
    start: Offset
    end: Offset
    speaker: Offset | None
    confidence: Confidence | None = None


class RewriteRecord(BaseModel):
    start: Offset
    end: Offset
    text: str
    source: Pair
    confidence: Confidence | None = None


class JudgementRecord(BaseModel):
    pronoun: Pair
    name: Pair
    corefer: StrictBool


class Annotations(BaseModel):
    """The keys that describe a record's text."""

    chains: list[ChainRecord] | None = None
    rewrites: list[RewriteRecord] | None = None
    quotes: list[QuoteRecord] | None = None
    tokens: list[Pair] | None = None
    sentences: list[Pair] | None = None
    speakers: list[str | None] | None = None
    genre: str | None = None
    ignored: list[Pair] | None = None
    judgements: list[JudgementRecord] | None = None


class ContentPart(BaseModel):
    """Images and tool calls have no text."""

    text: str | None = None


def _parts(content: Any) -> Any:
    parts = content if isinstance(content, list) else [] if content is None else [content]
    return [part if isinstance(part, dict) else {"text": part} for part in parts]


Label = Annotated[str | None, Field(coerce_numbers_to_str=True)]


class MessageRecord(BaseModel):
    role: Label = None
    name: Label = None
    speaker: Label = None
    content: Annotated[list[ContentPart] | None, BeforeValidator(_parts)] = Field(
        None, validation_alias=AliasChoices("content", "text")
    )


class PlacedMessage(MessageRecord):
    """As idgen writes it."""

    start: Offset
    end: Offset
    resolved: str


MESSAGES = TypeAdapter(list[MessageRecord])
PLACED_MESSAGES = TypeAdapter(list[PlacedMessage])


def described(error: ValidationError, within: str = "") -> str:
    """The first fault, as in `chains[0].mentions[2].end: input should be a valid integer, not "x"`."""
    fault = error.errors()[0]
    place = within + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    if fault["type"] == "missing":
        return f"{place.lstrip('.')} is missing"
    wanted = "input should be an object" if fault["type"] == "model_type" else fault["msg"]
    return f"{place.lstrip('.')}: {wanted[0].lower()}{wanted[1:]}, not {shown(fault['input'])}"
