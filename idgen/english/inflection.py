"""Fitting words into another place: capitals, possessives and contractions."""

from idgen.document import Span
from idgen.parsing.parse import Parse

_EXPANDED = {"'re": "are", "'ve": "have", "'ll": "will"}


def ends_plural(parse: Parse, span: Span) -> bool:
    extent = parse.tokens_at(span)
    return extent is not None and parse.tags[extent[1]] in ("NNS", "NNPS")


def cased(parse: Parse, text: str, first: int, pronoun: str) -> str:
    """`text`, which starts at the token `first`, with the capitals that the pronoun's place needs."""
    word = parse.words[first]
    if pronoun.isupper():
        return text.upper()
    if pronoun[0].isupper():
        return text[0].upper() + text[1:] if word.islower() else text
    is_proper = parse.tags[first] in ("NNP", "NNPS") or parse.entities[first] in (
        "PERSON",
        "ORG",
        "GPE",
        "NORP",
    )
    opens = first == 0 or not parse.words[first - 1][0].isalnum()
    opens = opens or parse.sentences[first - 1] != parse.sentences[first]
    if word.lower() in ("the", "a", "an") or (opens and not is_proper and word.istitle() and word != "I"):
        return text[0].lower() + text[1:]
    return text


def expanded_contraction(parse: Parse, pronoun: int, text: str) -> str | None:
    """The full verb, where the short one cannot follow these words."""
    token = pronoun + 1
    if token == len(parse) or parse.starts[token] != parse.ends[pronoun]:
        return None
    short = parse.lower[token]
    is_perfect = parse.deps[token] == "aux" and parse.tags[parse.heads[token]] in ("VBN", "VBD")
    if short == "'d":
        return "had" if is_perfect or parse.lower[token + 1 : token + 2] == ["better"] else "would"
    if short == "'s" and text[-1] in "sS":
        return "has" if is_perfect else "is"
    return _EXPANDED.get(short)
