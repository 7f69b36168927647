"""Word knowledge from WordNet and given-name counts. Every function takes lower-case words.

`scripts/build_lexicon.py` writes the tables; SOURCES.md has the credits and licences.
"""

from idgen.english.lexicon.names import GivenName, given_name, name_variants
from idgen.english.lexicon.words import (
    CATEGORIES,
    SUPERSENSES,
    Noun,
    antonyms,
    is_common_word,
    noun,
    proper_name,
    singular,
)

__all__ = [
    "CATEGORIES",
    "SUPERSENSES",
    "GivenName",
    "Noun",
    "antonyms",
    "given_name",
    "is_common_word",
    "name_variants",
    "noun",
    "proper_name",
    "singular",
]
