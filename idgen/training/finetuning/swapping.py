"""Swapping genders, names and roles, so that neither an occupation nor a name's origin decides a link."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from idgen.english import lexicon
from idgen.english.lexicon.tables import contents
from idgen.english.wordlists import PRONOUNS, TITLES
from idgen.training.finetuning.passages import Passage

_PAIRS = """he/she him/her himself/herself mr/ms mr./ms. mr/mrs mr./mrs. mr/miss sir/madam lord/lady
man/woman men/women boy/girl boys/girls gentleman/lady gentlemen/ladies guy/girl male/female father/mother
dad/mom dad/mum papa/mamma daddy/mommy son/daughter sons/daughters brother/sister brothers/sisters
husband/wife uncle/aunt nephew/niece grandfather/grandmother grandpa/grandma grandson/granddaughter
boyfriend/girlfriend king/queen prince/princess duke/duchess emperor/empress count/countess actor/actress
widower/widow groom/bride monk/nun hero/heroine spokesman/spokeswoman chairman/chairwoman master/mistress
businessman/businesswoman landlord/landlady waiter/waitress god/goddess"""
_COUNTERPARTS = [pair.split("/") for pair in _PAIRS.split()]
_OPPOSITE = {a: b for pair in reversed(_COUNTERPARTS) for a, b in (pair, pair[::-1])}
_GENDER_SHARE, _NAME_SHARE = 0.35, 0.3
_TWIN_WORDS = 56


def swapped(passage: Passage, random: np.random.Generator) -> Passage:
    if random.random() < _GENDER_SHARE:
        return _renamed(_other_gender(passage), random, keeps_gender=False)
    return _renamed(passage, random, keeps_gender=True) if random.random() < _NAME_SHARE else passage


def _other_gender(passage: Passage) -> Passage:
    words = passage.words.copy()
    for token, (text, tag) in enumerate(zip(words["text"], words["tag"], strict=True)):
        word = text.lower()
        other = {"her": "his", "his": "her"}.get(word) if tag == "PRP$" else None
        other = other or {"hers": "his", "his": "hers"}.get(word) or _OPPOSITE.get(word)
        if other and tag.startswith(("NN", "PRP")):
            words["text"][token] = other.capitalize() if text[0].isupper() else other
    return replace(passage, words=words)


def _renamed(passage: Passage, random: np.random.Generator, keeps_gender: bool) -> Passage:
    """Every given name is drawn anew, a rare one as often as a common one."""
    words, new = passage.words.copy(), {}
    is_person = words["entity"] == "PERSON"
    for text in dict.fromkeys(words["text"][is_person & ~np.r_[False, is_person[:-1]]]):
        name = lexicon.given_name(text.lower())
        if name and text.istitle() and abs(name.female_share - 0.5) > 0.3 and text.lower() not in TITLES:
            names = _given_names((name.female_share > 0.5) == keeps_gender)
            new[text] = names[random.integers(len(names))]
    words["text"] = [new.get(text, text) for text in words["text"]]
    return replace(passage, words=words)


@cache
def _given_names(female: bool) -> list[str]:
    words = [line.split("\t")[0] for line in contents("given_names").splitlines()]
    return [
        word.capitalize()
        for word in words
        if (name := lexicon.given_name(word))
        and name.count >= 2000
        and abs(name.female_share - female) < 0.05
        and not lexicon.is_common_word(word)
    ]


class Twins:
    """Snippets whose people are known only by a role, once with "he" and once with "she"."""

    def __init__(self, documents: Sequence[Passage]) -> None:
        nouns = Counter(text for d in documents for text in d.words["text"][d.words["tag"] == "NN"])
        self._roles = sorted(text for text, count in nouns.items() if count > 1 and _is_role(text))
        self._snippets = [(document, tokens) for document in documents for tokens in _snippets(document)]

    def draw(self, random: np.random.Generator) -> list[Passage]:
        if not self._snippets or not self._roles:
            return []
        document, tokens = self._snippets[random.integers(len(self._snippets))]
        snippet = self._with_roles(document.take(tokens), random)
        return [snippet, _other_gender(snippet)]

    def _with_roles(self, snippet: Passage, random: np.random.Generator) -> Passage:
        words, roles = snippet.words, dict[object, str]()
        chains = dict(
            zip(snippet.candidates["token"].tolist(), snippet.candidates["chain"].tolist(), strict=True)
        )
        is_name = words["entity"] == "PERSON"
        is_name |= np.r_[is_name[1:], False] & [text.lower().rstrip(".") in TITLES for text in words["text"]]
        is_inner = is_name & np.r_[is_name[1:], False]
        for token in np.flatnonzero(~is_inner).tolist():
            if is_name[token] or _is_role(words["text"][token]):
                person = chains[token] if chains.get(token, -1) >= 0 else words["text"][token]
                words["text"][token] = roles.setdefault(
                    person, self._roles[random.integers(len(self._roles))]
                )
        snippet = snippet.take(kept := np.flatnonzero(~is_inner))
        opens = np.diff(snippet.words["sentence"], prepend=-1) != 0
        snippet.words["lead"][is_name[kept]] = np.where(opens, " The", " the")[is_name[kept]].tolist()
        snippet.candidates["before"] = -1  # the spans no longer hold
        return snippet


@cache
def _is_role(text: str) -> bool:
    noun = lexicon.noun(text)
    return bool(noun and noun.person_share > 0.9 and not noun.gender and text not in _OPPOSITE)


def _snippets(document: Passage) -> list[np.ndarray]:
    """A sentence with "he" or "she", and the one before if there is room, where two people come first."""
    words, found = document.words, dict[int, np.ndarray]()
    is_person = (words["entity"] == "PERSON") | [_is_role(text) for text in words["text"]]
    people = np.cumsum(is_person & ~np.r_[is_person[1:], False])
    for token in document.candidates["token"][document.candidates["asked"]].tolist():
        pronoun, sentence = PRONOUNS.get(words["text"][token].lower()), words["sentence"][token]
        if pronoun and pronoun.family in ("he", "she"):
            *starts, end = np.searchsorted(words["sentence"], sentence + np.array([0, -1, 1]))
            for start in starts:
                if end - start <= _TWIN_WORDS and people[token] - (people[start - 1] if start else 0) >= 2:
                    found.setdefault(sentence, np.arange(start, end))
    return list(found.values())
