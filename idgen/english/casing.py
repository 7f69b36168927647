"""Helping the parser to see names: in text typed without capitals, or where one is also a verb."""

from idgen.english import lexicon
from idgen.english.wordlists import AFTER_A_NAME, FUNCTION_WORDS, TITLES

_WELL_KNOWN_NAME = 2000


def respell(words: list[str]) -> tuple[list[str], list[str]]:
    cased = restore_case(words)
    return cased, with_stand_ins(cased)


def restore_case(words: list[str]) -> list[str]:
    """The words as they are, unless almost none has a capital."""
    if sum(word[0].isupper() and word != "I" for word in words) > len(words) // 100:
        return words
    cased: list[str] = []
    for word in words:
        previous = cased[-1] if cased else ""
        cased.append(word.capitalize() if word.islower() and _is_name(word, previous) else word)
    return cased


def with_stand_ins(words: list[str]) -> list[str]:
    """For the parser alone, which reads "Will" as a verb even where no question can follow."""
    return [
        "Bill" if word == "Will" and (following.endswith("ed") or following in AFTER_A_NAME) else word
        for word, following in zip(words, [*words[1:], ""], strict=False)
    ]


def _is_name(word: str, previous: str) -> bool:
    if word in ("i", "mr", "mrs", "ms", "dr", "mr.", "mrs.", "ms.", "dr."):
        return True
    if (
        word in FUNCTION_WORDS
        or not word.isalpha()
        or previous in ("a", "an")
        or lexicon.is_common_word(word)
    ):
        return False
    if previous.istitle() and previous.lower().rstrip(".") in TITLES:
        return True
    given = lexicon.given_name(word)
    if lexicon.noun(lexicon.singular(word)):
        return given is not None and given.count >= _WELL_KNOWN_NAME and previous not in ("the", "my", "your")
    return given is not None or lexicon.proper_name(word) is not None
