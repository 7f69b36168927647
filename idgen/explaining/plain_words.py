"""Points and the entity scorer's inputs as sentences. {A} and {B} are the mentions, and {E} is A's entity.

A value that only says that its feature does not apply has no sentence. A sentence reads as a reason for a
link, unless it begins with "-", for a reason against, or "?", for either.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import exp
from typing import NamedTuple

from idgen.explaining.records import Influence
from idgen.pairs.grammar import BARS, RULES
from idgen.resolution.folding import one_line

_FACTS, _LEAST_WEIGHT, _LEAST_CONTRARY = 3, 0.05, 0.5
_LONGEST_QUOTE = 40

_SAME_WORDS, _SAME_HEAD = "These very words have stood for {E} before", "It repeats a word used for {E}"
_SAME_PRONOUN = "This pronoun has been used for {E} before"
_JUST_BEFORE, _FAR = "{A} comes just before it", "-{A} is far back"
_REFERS_BACK, _LOOKS_NEW = "{B} reads like a reference to something known", "-{B} reads like something new"
_TRAITS = {
    "gender": ("They agree in gender", "-They differ in gender"),
    "number": ("They agree in number", "-They differ in number"),
    "animacy": ("Both are animate, or neither is", "-One is a person and the other is not"),
    "semantic class": ("They are the same kind of thing", "-They are different kinds of thing"),
}


class Anaphor(NamedTuple):
    """What the wording depends on."""

    is_pronoun: bool
    animacy: str


def _rank(kind: str) -> dict[str, str]:
    return {
        "none": f"{{A}} is the nearest {kind}",
        "1": f"?{{A}} is the second nearest {kind}",
        **dict.fromkeys(("2", "3-4", "5+"), f"-{{A}} is far from the nearest {kind}"),
    }


def _of_each(feature: str, sentences: dict[str, str]) -> dict[str, dict[str, str]]:
    return {
        f"{side} {feature}": {value: f"?{{{side}}} {words}" for value, words in sentences.items()}
        for side in "AB"
    }


_POINTS: dict[str, dict[str, str]] = {
    **{f"AB {trait}": {"same": same, "different": other} for trait, (same, other) in _TRAITS.items()},
    **_of_each("type", {"NAM": "is a name", "NOM": "is a noun phrase", "PRO": "is a pronoun"}),
    **_of_each("pronoun", {"yes": "is a pronoun"}),
    **_of_each("definite", {"yes": "is definite"}),
    **_of_each("demonstrative", {"yes": "is demonstrative"}),
    "AB string match": {"yes": _SAME_WORDS},
    "AB head match": {"yes": _SAME_HEAD},
    "AB match up to head": {"yes": _SAME_HEAD},
    "AB both names": {"yes": "?Both are names"},
    "AB alias": {"yes": "One name is a form of the other"},
    "AB names": {
        "titles differ": "-Their titles differ",
        "given names differ": "-Their given names differ",
        "same": _SAME_WORDS,
        "acronym": "One is the other's acronym",
        **dict.fromkeys(("B is part of A", "A is part of B"), "One name is a form of the other"),
        "nickname": "One is a nickname for the other",
        "share a word": "-The names share only a word",
        "different": "-The names differ",
    },
    "AB shared words": {
        "all": _SAME_WORDS,
        **dict.fromkeys(("all of B's", "all of A's", "B's head in A", "A's head in B", "some"), _SAME_HEAD),
        "none": "-They share no word",
    },
    "AB modifiers": {
        "contrast": "-Their modifiers contrast",
        "same": "They have the same modifiers",
        "B adds none": "{B} adds nothing new to {A}",
        **dict.fromkeys(("A has none", "B adds some"), "-{B} adds something that {A} lacks"),
        "each has its own": "-Their modifiers differ",
    },
    "AB possessors": {"same": "They have the same possessor", "different": "-Their possessors differ"},
    "AB word relation": {
        "synonyms": "They are synonyms",
        "B is more general": "{B} is a more general word for {A}",
        "A is more general": "{A} is a more general word for {B}",
    },
    "AB vector similarity": {
        **dict.fromkeys(("under 0.2", "0.2-0.35"), "-Their words are far apart in meaning"),
        **dict.fromkeys(("0.5-0.7", "over 0.7"), "Their words are close in meaning"),
    },
    "AB called": {
        "by this noun": "The text describes the name with this very noun",
        "by a like noun": "The text describes the name with a similar noun",
        "another name is": "-The text uses this noun for another name",
        "by other nouns": "-The text describes the name with other nouns",
    },
    "AB sentence distance": {
        "0": "They are in one sentence",
        "1": "{A} is in the sentence before",
        "2": "?{A} is two sentences back",
        **dict.fromkeys(("3", "4-5", "6-9", "10-19", "20+"), _FAR),
    },
    "AB mention distance": {
        "1": _JUST_BEFORE,
        **dict.fromkeys(("2", "3", "4"), "Few mentions stand between them"),
        **dict.fromkeys(("10-14", "15-29", "30-99", "100+"), _FAR),
    },
    "AB word distance": {
        **dict.fromkeys(("0", "1", "2"), _JUST_BEFORE),
        **dict.fromkeys(("3-5", "6-10"), "{A} is only a few words back"),
        "41+": _FAR,
    },
    "AB paragraph distance": {"0": "They are in one paragraph", "2+": _FAR},
    "AB closer agreeing mentions": _rank("mention that fits"),
    "AB closer agreeing subjects": _rank("subject that fits"),
    "AB closer agreeing nouns": _rank("name or noun that fits"),
    "AB closer head matches": _rank("use of this word"),
    "AB closer names of the type": _rank("name of the right kind"),
    "AB appositive": {"yes": "{B} stands in apposition to {A}"},
    "AB syntax": {
        "appositive": "{B} stands in apposition to {A}",
        **dict.fromkeys(("possessor", "nested"), "-One is part of the other"),
        "subject and predicate": "The sentence says that {A} is {B}",
        "subject and object": "-They are subject and object of one verb",
        **dict.fromkeys(
            ("subject and reflexive", "subject and possessor", "subject and other"),
            "{A} is the subject of its clause",
        ),
        "same clause": "?They are in one clause",
        "subject above": "{A} is the subject of the clause around it",
    },
    "AB cataphora": {
        "B is the subject after A": "{B} is the subject that {A} leads up to",
        "A is named by the subject after B": "The subject that follows repeats {A}",
    },
    "AB parallel": {
        "same role and verb": "They play the same part with the same verb",
        "same role": "They play the same part in their clauses",
        "same verb": "They go with the same verb",
    },
    "AB voice": {
        **dict.fromkeys(("same turn", "speakers with one name", "same speaker"), "One speaker says both"),
        **dict.fromkeys(("speakers with two names", "different speakers"), "?Different speakers say them"),
        "next turn": "?{B} is in the reply to {A}",
        "turn after next": "{B} is two turns on, when the same speaker talks again",
        **dict.fromkeys(("A quoted", "B quoted"), "?Only one of them is in a quotation"),
    },
    "AB speech role": {
        **dict.fromkeys(("A speaks B", "A names B's speaker"), "{A} is the one who says {B}"),
        **dict.fromkeys(("B speaks A", "B names A's speaker"), "{B} is the one who says {A}"),
        "B is said to A": "{B} is said to {A}",
        "A is said to B": "{A} is said to {B}",
        "A may speak B": "{A} seems to be the one who says {B}",
        "B may speak A": "{B} seems to be the one who says {A}",
        "B may be said to A": "{B} seems to be said to {A}",
        "A may be said to B": "{A} seems to be said to {B}",
    },
    "AB party": {
        "same": "They stand for one party to the exchange",
        "different": "-They stand for different parties to the exchange",
    },
    "AB turn distance": {"0": "One speaker says both", "1": "?{B} is in the reply to {A}"},
    "AB blocks": {
        **dict.fromkeys(("A labels B's block", "A is the term of B's block"), "{A} is this passage's label"),
        "same block": "They are in one paragraph",
        "A heads B's block": "{A} is in this section's heading",
        "A is under the heading of B's block": "{A} stands just under this section's heading",
        "A leads B's list": "{A} introduces this list",
        "same list": "They are in one list",
        "other sections": "-They are in different sections",
    },
}
_INPUTS = {
    **{
        f"{words} {verb} in {trait}": sentence
        for trait, sentences in _TRAITS.items()
        for verb, sentence in zip(("agree", "disagree"), sentences, strict=True)
        for words in ("nouns", "pronouns")
    },
    "has a name": "{E} has been named",
    "has only pronouns": "-Only pronouns have stood for {E} so far",
    "has this head": _SAME_HEAD,
    "has these words": _SAME_WORDS,
    "has a rival name": "-{E} has a name that conflicts with {B}",
    "has another third-person pronoun": "-Another pronoun has been used for {E}",
    "has another I, we or you": "?{E} has been a speaker or addressee",
    "no noun in reach": "-No name or noun for {E} is near",
}


@cache
def point_sentence(point: str, anaphor: Anaphor) -> str | None:
    feature, _, value = point.partition(": ")
    if feature in ("AB rule", "AB bar"):
        return _constraint(value)
    return _for_anaphor(_POINTS.get(feature, {}).get(value), anaphor)


def input_sentence(name: str, value: float, anaphor: Anaphor) -> str | None:
    """`value` is as `entity_options` computes it."""
    match name:
        case "size":
            return "{E} has been mentioned often" if exp(value) > 3.5 else None
        case "distance":
            return "-{E} has not been mentioned for a while" if exp(2 * value) > 15 else None
        case "has this form":
            return _SAME_PRONOUN if anaphor.is_pronoun else None
        case "later pronouns, among nouns":
            return "The pronouns that follow also point to {E}" if value > 0.5 else None
        case "detector: refers back":
            return None if anaphor.is_pronoun and value > 0 else _REFERS_BACK if value > 0 else _LOOKS_NEW
    return _for_anaphor(_INPUTS.get(name), anaphor) or _constraint(name)


def _for_anaphor(sentence: str | None, anaphor: Anaphor) -> str | None:
    same_gender, _, same_animacy, same_class = (sentences[0] for sentences in _TRAITS.values())
    if anaphor.animacy == "person" and sentence in (same_animacy, same_class):
        return "Both are people"
    if anaphor.animacy in ("thing", "group") and sentence in (same_animacy, same_gender):
        return "Neither is a person"
    return _SAME_PRONOUN if anaphor.is_pronoun and sentence in (_SAME_WORDS, _SAME_HEAD) else sentence


def _constraint(name: str) -> str | None:
    if name in RULES:
        return f"A rule speaks for it: {name}"
    return f"-A rule speaks against it: {name}" if name in BARS else None


def main_facts(
    weighed: Iterable[tuple[str | None, float]], linked: bool, antecedent: str, anaphor: str, entity: str
) -> tuple[Influence, ...]:
    """The weightiest on the side that won, then one against it. Facts that read the same are added up.

    Inputs overlap, so one may weigh against its own sense to correct another. That is no reason to give.
    """
    totals: dict[str, float] = defaultdict(float)
    for sentence, weight in weighed:
        if sentence:
            totals[sentence] += weight
    side = 1 if linked else -1
    sensible = [(s.lstrip("-?"), w) for s, w in totals.items() if s[0] == "?" or (s[0] == "-") == (w < 0)]
    ranked = sorted(sensible, key=lambda fact: -side * fact[1])
    chosen = [fact for fact in ranked[:_FACTS] if side * fact[1] >= _LEAST_WEIGHT]
    chosen += [fact for fact in ranked[-1:] if -side * fact[1] >= _LEAST_CONTRARY]
    words = {"A": quoted(antecedent), "B": quoted(anaphor), "E": quoted(entity)}
    return tuple(Influence(sentence.format_map(words), weight) for sentence, weight in chosen)


def quoted(text: str) -> str:
    words = one_line(text)
    return f"“{words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1] + '…'}”"
