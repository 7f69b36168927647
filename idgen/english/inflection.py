"""Fitting words into another place: capitals, possessives, contractions and agreement."""

import re

from idgen.english import lexicon
from idgen.english.syntax import SUBJECTS
from idgen.parsing.parse import Parse

_EXPANDED = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_SINGULAR = {
    "ai": "ai",
    "am": "is",
    "'m": "is",
    "are": "is",
    "'re": "is",
    "were": "was",
    "have": "has",
    "'ve": "has",
}
_FINITE_TAGS = ("VBP", "VBZ", "VBD", "MD")


def possessive(text: str, is_plural: bool, apostrophe: str) -> str:
    if text.endswith(("'s", "’s")):  # "McDonald's"
        return text
    return text + (apostrophe if is_plural and text[-1] in "sS" else f"{apostrophe}s")


def lowered(parse: Parse, text: str, first: int) -> str:
    """`text`, which starts at the token `first`, without a capital that only its place gave it."""
    word = parse.words[first]
    is_unknown = parse.tags[first].startswith("NN") and not lexicon.noun(lexicon.singular(parse.lower[first]))
    is_entity = parse.entities[first] in ("PERSON", "ORG", "GPE", "NORP")
    is_proper = parse.tags[first].startswith("NNP") or is_entity or is_unknown
    is_numbered = text[len(word) :].lstrip()[:1].isdigit() and parse.tags[first] == "NN"
    opens = first == 0 or not parse.words[first - 1][0].isalnum()
    opens = opens or parse.sentences[first - 1] != parse.sentences[first]
    is_plain = opens and not is_proper and not is_numbered and word.istitle() and word != "I"
    is_plain = is_plain and not _keeps_capital(parse, text)
    return text[0].lower() + text[1:] if is_plain or word in ("The", "A", "An") else text


def _keeps_capital(parse: Parse, text: str) -> bool:
    """Whether the text has these words with their capitals inside a sentence too, as "Burning Hill"."""
    words = text.split()[:2]
    is_name_like = len(words) == 2 and words[1][0].isupper()
    return is_name_like and re.search(rf"(?<=[a-z] ){re.escape(' '.join(words))}", parse.text) is not None


def cased_like(text: str, replaced: str) -> str:
    """With the capitals that the place of the `replaced` word needs. "iPhone" keeps its own."""
    if replaced.isupper() and len(replaced) > 1:
        return text.upper()
    return text[0].upper() + text[1:] if replaced[0].isupper() and text.split()[0].islower() else text


def contraction_after(parse: Parse, token: int) -> str | None:
    """The full form of a short verb that is joined to this token."""
    verb = token + 1
    if verb == len(parse) or parse.starts[verb] != parse.ends[token]:
        return None
    short, governor = parse.lower[verb], parse.heads[verb]
    following = next((t for t in range(verb + 1, len(parse)) if parse.tags[t] != "RB"), verb)
    word = parse.lower[following]
    tag = parse.tags[following if parse.tags[following].startswith("VB") else governor]
    if short == "'d":
        is_past = (
            tag in ("VBN", "VBD") or word in ("been", "got") or parse.lower[verb + 1 : verb + 2] == ["better"]
        )
        return "had" if is_past and word not in ("be", "have") else "would"
    is_perfect = word in ("been", "got") or (
        parse.tags[governor] in ("VBN", "VBD") and parse.deps[verb] == "aux"
    )
    if short == "'s" and parse.tags[verb] != "POS":
        return "has" if is_perfect else "is"
    return _EXPANDED.get(short)


def finite_verbs(parse: Parse, subject: int) -> list[int]:
    """The verbs that agree with a subject: its own, and those joined to it that have no other."""
    if parse.deps[subject] not in SUBJECTS:
        return []
    clauses, verbs = [parse.heads[subject]], list[int]()
    for clause in clauses:
        helpers = [c for c in parse.children[clause] if parse.deps[c] in ("aux", "auxpass")]
        verb = min([clause, *helpers])
        # The tagger often takes a present tense for an infinitive.
        is_present = parse.tags[verb] == "VB" and (verbs or clause == clauses[0]) and not helpers
        if is_present and clause == clauses[0]:
            is_present = parse.lower[subject] in ("i", "we", "they") or parse.deps[clause] != "ccomp"
        elif is_present:
            is_present = verbs[-1] == parse.heads[clause]
        if parse.tags[verb] in _FINITE_TAGS or is_present:
            verbs.append(verb)
        joined = (c for c in parse.children[clause] if parse.deps[c] == "conj")
        clauses += [c for c in joined if parse.child(c, *SUBJECTS, "expl") is None]
    return verbs


def third_singular(parse: Parse, verb: int) -> str:
    """The form of a finite verb that goes with "she", in lower case."""
    word = parse.lower[verb]
    if word in _SINGULAR or parse.tags[verb] not in ("VBP", "VB"):
        return _SINGULAR.get(word, word)
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search("(s|x|z|ch|sh|[^o]o)$", word) else f"{word}s"
