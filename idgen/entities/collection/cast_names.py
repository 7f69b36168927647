"""The user's own names, which count whatever they look like."""

from collections import defaultdict
from collections.abc import Sequence

from idgen.entities.collection.forms import spelling, words_in
from idgen.entities.collection.telling import is_ordinary
from idgen.formats.cast import CastMember


class CastNames:
    def __init__(self, cast: Sequence[CastMember]) -> None:
        self._bearers: dict[str, dict[CastMember, None]] = defaultdict(dict)
        self._without_capitals: set[str] = set()
        for member in cast:
            for name in (member.name, *member.aliases):
                self._bearers[spelling(name)][member] = None
                if _lacks_capitals(name):
                    self._without_capitals.add(spelling(name))

    def __contains__(self, written: str) -> bool:
        return bool(self.bearers(written))

    def bearers(self, written: str) -> list[CastMember]:
        """In any spelling, but "the apple" is not Apple."""
        if not self._bearers or (own := spelling(written)) not in self._bearers:
            return []
        is_mere_words = _lacks_capitals(written) and all(map(is_ordinary, words_in(written)))
        if is_mere_words and own not in self._without_capitals:
            return []
        members = list(self._bearers[own])
        return [member for member in members if member.name == written] or members


def _lacks_capitals(written: str) -> bool:
    return written.removeprefix("The ").islower()
