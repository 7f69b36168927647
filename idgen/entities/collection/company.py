"""The company that a name keeps: the other names of its documents."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from idgen.entities.collection.identity import Identity
from idgen.entities.collection.sightings import Sighting

_KEPT = 12  # names of each document, so that the cost does not grow with the square of their number


class Company:
    def __init__(self, sightings: Sequence[Sighting]) -> None:
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        for sighting in sightings:
            local, words = sighting.local, sighting.form.words
            # Unrelated texts share countries and given names.
            if local.is_name and not local.is_doubtful and sighting.type != "place":
                name = words[-1] if sighting.form.is_person else " ".join(words)
                counts[sighting.document][name] += sum(local.names.values())
        self._of_document = {
            document: frozenset(sorted(own, key=lambda name: (-own[name], name))[:_KEPT])
            for document, own in counts.items()
        }
        self._of_identity: dict[Identity, tuple[set[str], int]] = {}

    def shared(self, sighting: Sighting, identity: Identity) -> float:
        """The share of the document's other names that the entity has been seen with."""
        names, seen = self._of_identity.get(identity) or (set(), 0)
        for other in identity.sightings[seen:]:
            names |= self._of_document.get(other.document, frozenset())
        self._of_identity[identity] = names, len(identity.sightings)
        words = sighting.form.words
        own = self._of_document.get(sighting.document, frozenset()) - {*words, " ".join(words)}
        return len(own & names) / len(own) if own else 0.0
