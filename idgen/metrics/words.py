"""A mention's head and kind: its own if it has them, else a guess from its words, without a parser."""

import re

from idgen.document import Kind, Mention, Span

MASCULINE = frozenset(["he", "him", "his", "himself"])
FEMININE = frozenset(["she", "her", "hers", "herself"])
THIRD_PERSON = (
    MASCULINE
    | FEMININE
    | {"it", "its", "itself", "they", "them", "their", "theirs", "themselves", "themself"}
)
_OTHER_PRONOUNS = re.compile(
    r"i|me|my|mine|myself|we|us|ours?|ourselves|you|yours?|yourself|yourselves|thou|thee|thy|thine|ye"
    r"|this|that|these|those|who|whom|whose|which"
)
_WORD = re.compile(r"\w+(?:[-.,&]\w+|['’](?![sS]\b)\w+)*")
_POSSESSIVE = re.compile(r"\s*['’][sS]?\s*$")
_POSTMODIFIER = re.compile(
    r"[,;:](?!\d)|[(\[—–]|--|\s(?:about|after|against|among|and|around|as|at|before|behind|between|by|during|for"
    r"|from|in|into|like|near|of|on|or|over|than|that|through|to|under|upon|when|where|which|who|whom|whose"
    r"|with|within|without)\s"
)


def head_of(mention: Mention) -> Span:
    """The guess is the last word before any preposition, relative word, conjunction or comma."""
    if mention.head:
        return mention.head
    words = list(_WORD.finditer(_POSSESSIVE.sub("", mention.text)))
    if not words:
        return mention.span
    modifier = _POSTMODIFIER.search(mention.text, words[0].end())
    head = [word for word in words if not modifier or word.end() <= modifier.start()][-1]
    return (mention.start + head.start(), mention.start + head.end())


def kind_of(mention: Mention) -> Kind:
    if mention.kind:
        return mention.kind
    lowered = mention.text.lower()
    if mention.text != "US" and (lowered in THIRD_PERSON or _OTHER_PRONOUNS.fullmatch(lowered)):
        return "pronoun"
    start = head_of(mention)[0] - mention.start
    return "name" if mention.text[start : start + 1].isupper() else "nominal"
