"""Putting an entity's name in place of a pronoun, so that the sentence still reads."""

import numpy as np

from idgen.document import Rewrite
from idgen.english.inflection import cased, ends_plural, expanded_contraction
from idgen.entities.naming import words_of
from idgen.linking.analysis import Analysis
from idgen.mentions.phrases import Phrase
from idgen.parsing.parse import Parse
from idgen.rewriting.taught import follow_corrections
from idgen.rewriting.trust import proposals, trust_of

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
        text = cased(parse, words.text, words.first, parse.text[start:end])
        if phrase.case != "plain":
            text += (
                apostrophe
                if origin.number == "plural" and text[-1] in "sS" and ends_plural(parse, words.span)
                else f"{apostrophe}s"
            )
        elif verb := expanded_contraction(parse, phrase.head, text):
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
