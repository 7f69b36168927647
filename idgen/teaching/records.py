"""What teaching and explaining both report."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Level:
    """One retrieval, and the reference set that it left."""

    point: str
    instances: float  # weighted
    share: float  # of positives
    estimate: float  # what the descent would answer if it stopped here


def plain_record(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(fields)
    if "kind" in record:  # a mention, which stands here outside any chain
        del record["antecedent"], record["confidence"]
    return record
