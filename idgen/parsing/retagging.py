"""What the layout knows better than the parser: that a party's name is a name, and an address is none."""

from typing import Any

from idgen.parsing.placing import Places


def retag(columns: dict[str, Any], places: Places, literals: list[int]) -> None:
    words, tags, entities, entity_starts = (
        columns[c] for c in ("words", "tags", "entities", "entity_starts")
    )
    for token in literals:
        tags[token] = tags[token] if tags[token].startswith("PRP") else "NN"
        _leave_entity(columns, token)
    for token, kind in enumerate(places.block_kinds):
        if kind in ("label", "header"):
            _attach(columns, token, token, "ROOT")
            entities[token], entity_starts[token] = "", token
    for first, last, _ in places.parties:
        tokens, is_bare = range(first, last + 1), places.block_kinds[first] in ("label", "header")
        if words[first].islower() and not is_bare:
            continue
        head = max((t for t in tokens if words[t][0].isalpha()), default=last)
        is_company = (
            last > first and entities[first] == entities[last] == "ORG" and entity_starts[last] == first
        )
        _leave_entity(columns, last)
        for token in tokens:
            tags[token] = "NNP" if words[token][0].isalnum() else tags[token]
            entities[token] = "" if "@" in words[head] else "ORG" if is_company else "PERSON"
            entity_starts[token] = first
        top = head
        while columns["heads"][top] != top and columns["heads"][top] in tokens:
            top = columns["heads"][top]
        _attach(columns, head, *_governor(columns, top, head, tokens))
        for token in tokens:
            if token != head:
                _attach(columns, token, head, "compound")


def _governor(columns: dict[str, Any], top: int, head: int, name: range) -> tuple[int, str]:
    """What the name hangs from: nothing, if that word hangs from the name in turn."""
    token = governor = columns["heads"][top]
    while token not in name and columns["heads"][token] != token:
        token = columns["heads"][token]
    return (head, "ROOT") if token in name else (governor, columns["deps"][top])


def _attach(columns: dict[str, Any], token: int, head: int, dep: str) -> None:
    columns["heads"][token], columns["deps"][token] = head, dep


def _leave_entity(columns: dict[str, Any], token: int) -> None:
    """What is left of the entity after this token becomes one of its own."""
    starts, following = columns["entity_starts"], token + 1
    while following < len(starts) and starts[following] == starts[token]:
        starts[following] = token + 1
        following += 1
    columns["entities"][token], starts[token] = "", token
