"""The pronouns that people choose for themselves, and how a text says whose they are."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from idgen.english.wordlists import PRONOUNS
from idgen.parsing.parse import Parse

SUBJECT, OBJECT, POSSESSIVE, INDEPENDENT, REFLEXIVE, OBJECT_OR_POSSESSIVE = range(6)
STAND_INS = {
    "male": ("he", "him", "his", "his", "himself"),
    "female": ("she", "her", "her", "hers", "herself"),
}
THEY = {
    **{"they": SUBJECT, "them": OBJECT, "their": POSSESSIVE, "theirs": INDEPENDENT},
    **dict.fromkeys(("themself", "themselves", "theirself"), REFLEXIVE),
}
# By case, as numbered above. A word with a star also means something else, so it is no sign of its set.
_NEOPRONOUNS = {
    "ze": (
        "ze* zie zhe sie*",
        "zem zim*",
        "",
        "hirs zirs zers",
        "hirself zirself zerself zemself",
        "hir zir zer",
    ),
    "xe": (
        "xe* xie* xey",
        "xem xim",
        "xyr xis xeir",
        "xyrs xirs xers",
        "xemself xyrself xirself xerself",
        "xir xer",
    ),
    "ey": ("ey* e*", "em*", "eir", "eirs", "emself eirself", ""),
    "fae": ("fae*", "", "", "faers", "faerself", "faer"),
    "ae": ("ae*", "", "", "aers", "aerself", "aer*"),
    "ve": ("ve*", "ver*", "vis*", "", "verself", "vir*"),
    "ne": ("ne*", "nem*", "nir*", "nirs", "nemself nirself", ""),
}
_FORMS = {
    word.rstrip("*"): (family, case, not word.endswith("*"))
    for family, cases in _NEOPRONOUNS.items()
    for case, words in enumerate(cases)
    for word in words.split()
}
_SIGNS = frozenset(word for word, (_, _, is_sign) in _FORMS.items() if is_sign)
_TELLTALES = _SIGNS | {"nem", "nir", "aer", "zim", "vir"}
_THIRD = frozenset(word for word, pronoun in PRONOUNS.items() if pronoun.family in ("he", "she", "they"))
_STATABLE = _THIRD | _FORMS.keys()
_STATEMENT = re.compile(
    r"""(?P<set>\b[a-z]{1,5}(?:\ ?/\ ?[a-z]{1,10}){1,4}\b)
    | \bsingular\W{1,3}(?P<singular>they)\b
    | \b(?P<listed>they)(?:\W{1,5}(?:and\W{1,3})?(?:them|theirs?))*\W{1,3}pronouns?\b
    | \bpronouns?\W{1,3}(?:(?:is|are)\W{1,3})?(?P<named>they)(?=["'”’,.)]|\ and\ them)
      (?:\W{1,5}(?:and\W{1,3})?the(?:m|irs?)\b)*""",
    re.IGNORECASE | re.VERBOSE,
)
_TOPIC = re.compile(
    r"\b(?:non ?-? ?binary|gender ?-? ?(?:queer|fluid|neutral)|agender|enby|two ?- ?spirit|mx)\b"
)


class Statement(NamedTuple):
    """Such as the "they/them" of "Sam (they/them)" or "Sam uses they/them pronouns"."""

    first: int  # tokens; none if the layout took it for markup
    last: int
    words: tuple[str, ...]


def statements(parse: Parse) -> Iterator[Statement]:
    text = parse.text
    for match in _STATEMENT.finditer(text) if "/" in text or "ronoun" in text or "singular" in text else ():
        group = match.lastgroup or ""
        words = tuple(word.strip() for word in match[group].lower().split("/"))
        before, after = text[max(match.start() - 40, 0) : match.start()], text[match.end() : match.end() + 12]
        is_announced = "pronoun" in before.lower() + after or before.rstrip().endswith(("goes by", "go by"))
        if group == "set":
            # "He/she" is anybody, and "ve/ver" is nothing, unless they are called pronouns.
            is_usual = _STATABLE.issuperset(words) and set(families_of(words)) != {"he", "she"}
            is_aside = before.rstrip()[-1:] in "([,|" and after.lstrip()[:1] in ")],;|"
            is_new = words[0] not in PRONOUNS and after.lstrip().startswith("pronouns") and len(words[0]) < 5
            if not (is_new or (is_usual and (is_aside or is_announced or "use" in before[-12:]))):
                continue
        yield Statement(
            bisect_right(parse.ends, match.start(group)), bisect_left(parse.starts, match.end()) - 1, words
        )


def families_of(words: Iterable[str]) -> list[str]:
    """The subject form of each set in "she/her" or "he/they". An unknown one goes by its first word."""
    words, families = list(words), list[str]()
    for word in words:
        if word in _FORMS and word != "em":
            families.append(_FORMS[word][0])
        elif word in PRONOUNS and word != "em":
            families.append(PRONOUNS[word].family)
        elif not families:
            families.append(word)
    return list(dict.fromkeys(families))


def neopronouns(parse: Parse, stated: Iterable[tuple[str, ...]]) -> dict[int, tuple[str, int]]:
    """The set and the case of each token that is one, in the sets that are stated or that the text shows."""
    stated = list(stated)
    if not stated and _TELLTALES.isdisjoint(parse.lower):
        return {}
    signs = Counter(_FORMS[word][0] for word in parse.words if word in _SIGNS)  # "Hir" may be a name
    words = {word for word in set(parse.lower) if word in _FORMS}
    shown = {
        family
        for family, count in signs.items()
        if count > 1 or sum(_FORMS[w][0] == family for w in words) > 1
    }
    # Words that mean something else are signs too, where two of one set keep coming.
    repeated = Counter(w for t, w in enumerate(parse.words) if w in _TELLTALES and _is_a_word(parse, t))
    shown |= {
        _FORMS[word][0]
        for word, count in repeated.items()
        if count > 1
        and any(_FORMS[w][0] == _FORMS[word][0] and w != word and parse.lower.count(w) > 2 for w in words)
    }
    in_use = shown.union(*map(families_of, stated))
    forms = {word: _FORMS[word][:2] for word in words if _FORMS[word][0] in in_use}
    for own in stated:
        for case, word in enumerate(own if own[0] not in _STATABLE and own[0] not in PRONOUNS else ()):
            is_both = case in (OBJECT, POSSESSIVE) and (len(own) == 2 or own[1] == own[2])
            forms.setdefault(word, (own[0], OBJECT_OR_POSSESSIVE if is_both else case))
    return {t: forms[word] for t, word in enumerate(parse.lower) if word in forms and _is_a_word(parse, t)}


def is_about_gender(parse: Parse) -> bool:
    return _TOPIC.search(parse.text.lower()) is not None


def _is_a_word(parse: Parse, token: int) -> bool:
    """Not the "e" of "e-mail", the "ve" of "Ive", "the fae" or "Dr. Xie"."""
    start, end = parse.characters(token, token)
    before = parse.words[token - 1] if token else "."
    if (
        parse.text[start - 1 : start].isalnum()
        or parse.text[end : end + 1] == "-"
        or before in ("-", "the", "a")
    ):
        return False
    return parse.words[token].islower() or not before[0].isalnum()
