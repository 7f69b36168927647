"""The words of one block, gathered from runs of markup."""

import re

from idgen.document import Span

SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_SPACES = re.compile(r"[ \t\r\n\f]+")


class Inline:
    """Spaces are folded as a browser folds them, and none is left at either end."""

    def __init__(self) -> None:
        self.ignored: list[Span] = []
        self.gap = ""  # what will stand before the next word
        self._parts: list[str] = []
        self._length = 0

    def __bool__(self) -> bool:
        return bool(self._parts)

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def write(self, run: str, is_prose: bool = True) -> None:
        run = _SPACES.sub(" ", run)
        if run[:1].isspace():
            self.gap = self.gap or " "
        if words := run.strip():
            self.append(words, [] if is_prose else [(0, len(words))])
            self.gap = " " * run[-1].isspace()

    def append(self, text: str, ignored: list[Span]) -> None:
        """`text` as it is, after the gap."""
        gap = self.gap if self._parts else ""
        start = self._length + len(gap)
        self._parts += [gap, text]
        self._length, self.gap = start + len(text), ""
        self.ignored += [(start + first, start + last) for first, last in ignored]
