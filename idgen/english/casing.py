"""Capitals: restoring them to names typed without, and telling names from the words that they look like."""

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


def with_lookalikes(parse: Parse) -> Parse:
    return _with_modal_names(_with_acronyms(parse))


def _with_modal_names(parse: Parse) -> Parse:
    """A modal has a subject or a bare verb. "Will" or "May" with neither is a name."""
    tokens = [
        token
        for token, tag in enumerate(parse.tags)
        if tag == "MD" and parse.words[token].istitle() and _is_well_known(parse.lower[token])
    ]
    tags, deps = parse.tags.copy(), parse.deps.copy()
    for token in tokens:
        verb = parse.heads[token]
        has_subject = parse.child(verb, "nsubj", "nsubjpass", "expl", "csubj") is not None
        if verb != token and tags[verb] != "VB" and not has_subject and parse.child(verb, "auxpass") is None:
            tags[token], deps[token] = "NNP", "nsubj"
    return replace(parse, tags=tags, deps=deps) if tokens else parse


def _is_well_known(word: str) -> bool:
    given = lexicon.given_name(word)
    return given is not None and given.count >= _WELL_KNOWN_NAME


def _with_acronyms(parse: Parse) -> Parse:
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
        return _is_well_known(word) and previous not in ("the", "my", "your")
    return given is not None or lexicon.proper_name(word) is not None
