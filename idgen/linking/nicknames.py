"""Which given names are forms of one another."""

import re
from collections.abc import Iterable
from itertools import product

from idgen.english import lexicon
from idgen.english.names import letters

HOUSEHOLD_NAME = 200_000  # births
_PET_ENDING = re.compile(r"(?<=\w\w)(?:ie|ey|y)$")


def variants_of(given: str) -> set[str]:
    """The lexicon may have a pet name in only one of its spellings."""
    spellings = {given, *(_PET_ENDING.sub(ending, given) for ending in ("ie", "ey", "y"))}
    return {variant for spelling in spellings for variant in lexicon.name_variants(spelling)}


def has_pet_name(first: Iterable[str], second: Iterable[str]) -> bool:
    """A listed one, such as "Peggy". A story seldom has it for one person and "Margaret" for another."""
    pairs = (sorted(pair, key=len) for pair in product(first, second))
    return any(
        len(short) + 1 < len(long) and _PET_ENDING.search(short) and long in variants_of(short)
        for short, long in pairs
    )


def are_variants(first: Iterable[str], second: Iterable[str]) -> bool:
    """Listed nicknames, and those made by clipping: "Eliza", or "Evie" from "Evelyn"."""
    for pair in product(first, second):
        short, long = sorted(map(letters, pair), key=len)
        known = lexicon.given_name(short)  # "Mary" is no clipping of "Martha"
        stem = short if known and known.count > HOUSEHOLD_NAME else _PET_ENDING.sub("", short)
        stem = stem[:-1] if stem != short and stem[-1] == stem[-2] else stem
        if short != long and (long in variants_of(short) or (len(short) > 2 and long.startswith(stem))):
            return True
    return False
