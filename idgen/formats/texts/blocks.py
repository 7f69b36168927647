"""A text put together from blocks, with a blank line between each two."""

from collections.abc import Iterable
from typing import Any

from idgen.document import Document, Span
from idgen.formats.checks import checked, merged
from idgen.formats.source import check_length


class Blocks:
    def __init__(self, name: str) -> None:
        self._name = name
        self._parts: list[str] = []
        self._ignored: list[Span] = []
        self.end = 0

    def add(self, text: str, ignored: Iterable[Span] = (), joint: str = "\n\n") -> Span:
        """Where `text` comes to stand. `ignored` indexes it, and another `joint` continues the last block."""
        if not text:
            return (self.end, self.end)
        joint = joint if self._parts else ""
        start = self.end + len(joint)
        self.end = start + len(text)
        check_length(self.end, self._name)
        self._parts += [joint, text]
        self._ignored += [(start + first, start + last) for first, last in ignored]
        return (start, self.end)

    @property
    def text(self) -> str:
        return "".join(self._parts)

    @property
    def ignored(self) -> tuple[Span, ...]:
        return merged(self._ignored)

    def document(self, id: str, format: str, metadata: dict[str, Any]) -> Document:
        document = Document(id, self.text, ignored=self.ignored, format=format, metadata=metadata)
        return checked(document, self._name)
