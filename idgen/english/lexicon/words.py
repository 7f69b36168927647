"""What WordNet knows of a word: its class, gender, hypernyms, singular and opposites."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from idgen.english.lexicon.tables import contents, lookup

# WordNet's noun files in its own order; "top" holds the few roots that belong to no other.
SUPERSENSES = (
    *("top", "act", "animal", "artifact", "attribute", "body", "cognition", "communication", "event"),
    *("feeling", "food", "group", "location", "motive", "object", "person", "phenomenon", "plant"),
    *("possession", "process", "quantity", "relation", "shape", "state", "substance", "time"),
)
CATEGORIES = (
    *("person", "organisation", "place", "facility", "vehicle", "weapon", "animal", "time", "event"),
    *("object", "abstract"),
)
HYPERNYM_STEPS = 4

_GENDERS: dict[str, Literal["male", "female"]] = {"m": "male", "f": "female"}
_PLURAL_ENDINGS = (
    *(("s", ""), ("ies", "y"), ("men", "man"), ("children", "child"), ("people", "person")),
    *((f"{stem}es", stem) for stem in ("s", "x", "z", "ch", "sh", "o")),
)


@dataclass(frozen=True, slots=True)
class Noun:
    supersense: str  # one of SUPERSENSES
    person_share: float  # of its uses, going by smoothed sense counts
    gender: Literal["male", "female"] | None  # by meaning, never by stereotype
    category: str  # one of CATEGORIES
    senses: frozenset[int]  # its three likeliest synsets
    hypernyms: frozenset[int]  # their near ancestors, without the most general ones


@lru_cache(maxsize=2**15)
def noun(lemma: str) -> Noun | None:
    """A common noun, in the singular."""
    return _read_noun("nouns", lemma)


@lru_cache(maxsize=2**15)
def proper_name(phrase: str) -> Noun | None:
    """A name that WordNet capitalises, with single spaces between its words."""
    return _read_noun("proper_names", phrase)


@lru_cache(maxsize=2**15)
def singular(word: str) -> str:
    """The singular of a plural noun. A word that does not look plural comes back as it is."""
    irregular = lookup("irregular_plurals", word) or []
    if word.endswith("ss") or word in irregular:
        return word
    regular = [word.removesuffix(end) + stem for end, stem in _PLURAL_ENDINGS if word.endswith(end)]
    known = irregular + [form for form in regular if len(form) > 1 and noun(form)]
    if known:
        return max(known, key=_tagged_count)
    if noun(word):
        return word
    if named := [form for form in regular if len(form) > 2 and proper_name(form)]:
        return named[0]
    # Coinages such as "smartphones" are regular.
    is_coinage = len(word) > 3 and not word.endswith(("us", "is", "'s")) and not proper_name(word)
    return word.removesuffix("s") if is_coinage else word


@lru_cache(maxsize=2**15)
def antonyms(word: str) -> frozenset[str]:
    """The opposites of an adjective or a noun."""
    return frozenset(lookup("antonyms", word) or ())


@lru_cache(maxsize=2**15)
def is_common_word(word: str) -> bool:
    """Whether WordNet's tagged texts use this lemma as an ordinary word, as they do "rose" and "bill"."""
    return lookup("common_words", word) is not None


def _tagged_count(lemma: str) -> int:
    fields = lookup("nouns", lemma)
    return int(fields[0]) if fields else 0


def _read_noun(table: str, lemma: str) -> Noun | None:
    fields = lookup(table, lemma)
    if fields is None:
        return None
    _, supersense, person_percent, gender, category, *synsets = fields
    senses = frozenset(map(int, synsets))
    return Noun(
        supersense=SUPERSENSES[int(supersense)],
        person_share=int(person_percent) / 100,
        gender=_GENDERS.get(gender),
        category=CATEGORIES[int(category)],
        senses=senses,
        hypernyms=_ancestors(senses),
    )


@cache
def _parents() -> list[str]:
    """Line n lists the parents of synset n."""
    return contents("parents").split("\n")


def _ancestors(synsets: frozenset[int]) -> frozenset[int]:
    found: set[int] = set()
    for _ in range(HYPERNYM_STEPS):
        synsets = frozenset(int(parent) for synset in synsets for parent in _parents()[synset].split())
        found |= synsets
    return frozenset(found)
