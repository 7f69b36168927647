"""Given names: their gender, frequency and nicknames."""

from dataclasses import dataclass
from functools import lru_cache

from idgen.english.lexicon.tables import lookup


@dataclass(frozen=True, slots=True)
class GivenName:
    female_share: float
    count: int  # US births since 1880, plus 1,000 for each other locale that lists the name


@lru_cache(maxsize=2**15)
def given_name(word: str) -> GivenName | None:
    fields = lookup("given_names", word)
    return GivenName(int(fields[0]) / 100, int(fields[1])) if fields else None


@lru_cache(maxsize=2**15)
def name_variants(word: str) -> frozenset[str]:
    """A name's nicknames and a nickname's full forms, without the word itself."""
    return frozenset(lookup("nicknames", word) or ())
