"""Capitals: restoring them to names typed without, and telling an acronym from a shout."""

from dataclasses import replace

from idgen.english import lexicon
from idgen.english.wordlists import FUNCTION_WORDS, TITLES
from idgen.parsing.parse import Parse

_WELL_KNOWN_NAME = 2000


def restore_case(words: list[str]) -> list[str]:
    """The words as they are, unless almost none has a capital."""
    if sum(word[0].isupper() and word != "I" for word in words) > len(words) // 100:
        return words
    cased: list[str] = []
    for word in words:
        previous = cased[-1] if cased else ""
        cased.append(word.capitalize() if word.islower() and _is_name(word, previous) else word)
    return cased


def with_acronyms(parse: Parse) -> Parse:
    """With "IT" tagged as a pronoun where the words beside it shout too, and as a name elsewhere."""
    tokens = [token for token, word in enumerate(parse.words) if word == "IT"]
    if not tokens:
        return parse
    tags = parse.tags.copy()
    for token in tokens:
        beside = (t for t in (token - 1, token + 1) if 0 <= t < len(parse))
        shouts = any(parse.sentences[t] == parse.sentences[token] and _is_shouted(parse, t) for t in beside)
        tags[token] = "PRP" if shouts else "NNP"
    return replace(parse, tags=tags)


def _is_shouted(parse: Parse, token: int) -> bool:
    """In capitals, and no acronym."""
    word = parse.lower[token]
    is_ordinary = word in FUNCTION_WORDS or parse.tags[token][:2] in ("VB", "RB", "RP")
    is_ordinary = is_ordinary or (len(word) > 3 and lexicon.is_common_word(word))
    return parse.words[token].isupper() and word not in ("i", "a", "us") and is_ordinary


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
