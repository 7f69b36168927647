"""What explaining still asks of corrections, which no longer vote in a descent."""

from typing import Protocol

from idgen.teaching.records import Level


class Retrieval(Protocol):
    def level(self, row: int, library_share: float) -> tuple[Level, tuple[int, ...]] | None: ...
