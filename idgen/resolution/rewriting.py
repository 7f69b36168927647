"""Putting an entity's name in place of a pronoun, so that the sentence still reads."""

import numpy as np

from idgen.document import Rewrite
from idgen.mentions.parse import Parse
from idgen.mentions.phrases import Phrase
from idgen.resolution.analysis import Analysis
from idgen.resolution.naming import Words, words_of
from idgen.resolution.taught_rewrites import follow_corrections
from idgen.resolution.trust import proposals, trust_of

_EXPANDED = {"'re": "are", "'ve": "have", "'ll": "will"}
_NO_REFERENT = ("no", "any", "every", "each", "neither", "none", "which", "what")


def find_rewrites(analysis: Analysis, threshold: float, weights: np.ndarray | None) -> tuple[Rewrite, ...]:
    table, parse = analysis.table, analysis.table.parse
    apostrophe = "’" if parse.text.count("’") + parse.text.count("“") > parse.text.count("'") else "'"
    rewrites = {}
    found = list(proposals(analysis))
    choices = {p.pronoun: (p.source, trust) for p, trust in zip(found, trust_of(found, weights), strict=True)}
    for pronoun, (source, trust) in follow_corrections(analysis, choices, threshold).items():
        phrase, origin = table.phrases[pronoun], table.phrases[source]
        if trust < threshold or not _fits(parse, phrase, origin):
            continue
        words = words_of(table, source)
        start, end = parse.characters(phrase.head, phrase.head)
        if words.span[0] <= start < words.span[1]:
            continue
        text = _cased(parse, words, parse.text[start:end])
        if phrase.case != "plain":
            text += (
                apostrophe
                if origin.number == "plural" and text[-1] in "sS" and _ends_plural(parse, words)
                else f"{apostrophe}s"
            )
        elif verb := _expanded_contraction(parse, phrase.head, text):
            text, end = f"{text} {verb}", parse.ends[phrase.head + 1]
        rewrites[start] = Rewrite(start, end, text, words.span, round(trust, 4))
    return tuple(rewrites[start] for start in sorted(rewrites))


def _fits(parse: Parse, pronoun: Phrase, source: Phrase) -> bool:
    """Whether the sentence keeps its meaning and its grammar."""
    token = pronoun.head
    if parse.lower[source.first] in _NO_REFERENT or parse.lower[token] in ("'em", "em"):
        return False
    if parse.text[parse.ends[token] : parse.ends[token] + 1].isalpha():  # "its" or "hes", typed for "it's"
        return False
    if parse.lower[token] == "they" and source.number == "singular":
        verbs = [parse.heads[token], *parse.children[parse.heads[token]]]
        return not any(parse.tags[t] == "VBP" or parse.lower[t] == "were" for t in verbs)
    return True


def _ends_plural(parse: Parse, words: Words) -> bool:
    extent = parse.tokens_at(words.span)
    return extent is not None and parse.tags[extent[1]] in ("NNS", "NNPS")


def _cased(parse: Parse, words: Words, pronoun: str) -> str:
    text, word = words.text, parse.words[words.first]
    if pronoun.isupper():
        return text.upper()
    if pronoun[0].isupper():
        return text[0].upper() + text[1:] if word.islower() else text
    is_proper = parse.tags[words.first] in ("NNP", "NNPS") or parse.entities[words.first] in (
        "PERSON",
        "ORG",
        "GPE",
        "NORP",
    )
    opens = words.first == 0 or not parse.words[words.first - 1][0].isalnum()
    opens = opens or parse.sentences[words.first - 1] != parse.sentences[words.first]
    if word.lower() in ("the", "a", "an") or (opens and not is_proper and word.istitle() and word != "I"):
        return text[0].lower() + text[1:]
    return text


def _expanded_contraction(parse: Parse, pronoun: int, text: str) -> str | None:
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
