"""Plain data from the records that teaching and explaining report."""

from typing import Any


def plain_record(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(fields)
    if "kind" in record:  # a mention, which stands here outside any chain
        del record["antecedent"], record["confidence"]
    return record
