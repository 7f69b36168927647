"""What kind of thing each entity is."""

from collections.abc import Sequence

from idgen.mentions.table import MentionTable

# GUM's ten. A building is a place; a product or a vehicle is an object.
TYPES = (
    *("person", "organisation", "place", "object", "event"),
    *("time", "animal", "plant", "substance", "abstract"),
)


def types_of(table: MentionTable, groups: Sequence[Sequence[int]]) -> list[str | None]:
    is_person = (any(table.phrases[m].form in ("he", "she", "i") for m in group) for group in groups)
    return ["person" if verdict else None for verdict in is_person]
