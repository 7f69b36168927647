"""What the layout asks of the lexicon."""

from idgen.english import lexicon
from idgen.english.wordlists import FUNCTION_WORDS, TITLES
from idgen.layout import Vocabulary

_ENDINGS = (("", ""), ("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""), ("n", ""))
_COMMON_GIVEN_NAME = 300  # births


def _is_word(word: str) -> bool:
    """An ordinary content word, perhaps inflected."""
    if word in FUNCTION_WORDS:
        return False
    stems = (word.removesuffix(ending) + stem for ending, stem in _ENDINGS if word.endswith(ending))
    return any(map(lexicon.is_common_word, stems)) or lexicon.noun(lexicon.singular(word)) is not None


def _is_person(word: str) -> bool:
    """A given name, a title or a noun for someone."""
    given, noun = lexicon.given_name(word), lexicon.noun(word)
    is_given = given is not None and given.count >= _COMMON_GIVEN_NAME
    return is_given or word in TITLES or (noun is not None and noun.person_share > 0.5)


ENGLISH = Vocabulary(_is_word, _is_person)
