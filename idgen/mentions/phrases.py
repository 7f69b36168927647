"""What is known of each mention: its kind, form, gender, number, animacy, class and role."""

from collections.abc import Sequence
from dataclasses import dataclass

from idgen.document import Kind
from idgen.english import lexicon
from idgen.english.names import Name, is_name, read_names
from idgen.english.syntax import determiner, expletive, lemma, predicate_of, role_of
from idgen.english.wordlists import (
    DEMONSTRATIVES,
    INDEFINITE_PEOPLE,
    PLACE_ADVERBS,
    PRONOUNS,
    QUANTIFIERS,
)
from idgen.mentions.detector import Found, appositions
from idgen.parsing.parse import Parse

KINDS = ("name", "nominal", "pronoun")
FORMS = (
    *("i", "we", "you", "he", "she", "it", "they", "this or that", "relative", "here or there", "name"),
    *("definite", "demonstrative", "possessed", "indefinite", "quantified", "bare", "number", "coordination"),
)
CASES = ("plain", "possessive", "independent", "reflexive")
GENDERS = ("unknown", "male", "female", "likely male", "likely female", "neuter")
NUMBERS = ("unknown", "singular", "plural")
ANIMACIES = ("unknown", "person", "likely person", "group", "animal", "thing")
CLASSES = (
    *(
        "unknown",
        "person",
        "organisation",
        "place",
        "facility",
        "vehicle",
        "weapon",
        "animal",
        "time",
        "event",
    ),
    *("object", "abstract", "quantity"),
)
_CLASS_OF_LABEL = {
    "PERSON": "person",
    "NORP": "person",
    "ORG": "organisation",
    "GPE": "place",
    "LOC": "place",
    "FAC": "facility",
    "DATE": "time",
    "TIME": "time",
    "EVENT": "event",
    "PRODUCT": "object",
    "WORK_OF_ART": "object",
    "LAW": "abstract",
    "LANGUAGE": "abstract",
    **dict.fromkeys(("MONEY", "PERCENT", "QUANTITY"), "quantity"),
}
_ANIMACY_OF_CLASS = {"unknown": "unknown", "person": "person", "organisation": "group", "animal": "animal"}
_PRONOUN_TRAITS = {  # gender, number, animacy
    "i": ("unknown", "singular", "person"),
    "we": ("unknown", "plural", "person"),
    "you": ("unknown", "unknown", "person"),
    "he": ("male", "singular", "person"),
    "she": ("female", "singular", "person"),
    "it": ("neuter", "singular", "thing"),
    "they": ("unknown", "plural", "unknown"),
}
_OWN_MENTION = 0.6  # an appositive this likely to be a mention stays one
_CONTENT_TAGS = ("NN", "JJ", "CD", "VBN", "VBG")


@dataclass(slots=True)
class Phrase:
    first: int
    last: int
    head: int
    likelihood: float
    refers_back: float
    lemma: str
    role: str
    predicate: int  # the word whose argument it is, past any preposition or possessed noun
    kind: Kind = "nominal"
    form: str = "bare"
    case: str = "plain"
    gender: str = "unknown"
    number: str = "unknown"
    animacy: str = "unknown"
    semantic_class: str = "unknown"
    expletive: str = "no"
    name: Name | None = None
    description: str = ""  # the noun in apposition to its name
    noun: lexicon.Noun | None = None
    string: str = ""  # its words, without articles, demonstratives and "'s"
    core: str = ""  # the same, as far as the head
    modifiers: tuple[str, ...] = ()  # content words before the head
    content: tuple[str, ...] = ()  # all content words, the head first
    own_pronouns: str = ""  # "they" or "ze", on the names and pronouns of a person who goes by those

    @property
    def focus(self) -> int:
        """The head that users are shown: of "the mayor, Ana Ruiz", the name's."""
        return self.name.last if self.name and self.name.first > self.head else self.head


def describe(parse: Parse, found: Sequence[Found]) -> list[Phrase]:
    phrases, named = [], []
    for first, last, head, coordinated, likelihood, refers_back in found:
        role, predicate = role_of(parse, head, first, last), predicate_of(parse, head)
        phrase = Phrase(first, last, head, likelihood, refers_back, lemma(parse, head), role, predicate)
        phrases.append(phrase)
        if not coordinated and _is_pronoun(parse, head):
            _describe_pronoun(parse, phrase)
            continue
        _describe_words(parse, phrase)
        if coordinated:
            _describe_coordination(parse, phrase)
        elif is_name(parse, head):
            named.append(phrase)
        else:
            _describe_nominal(parse, phrase)
    names = read_names(parse, [(phrase.first, phrase.last, phrase.head) for phrase in named])
    for phrase, name in zip(named, names, strict=True):
        _describe_name(parse, phrase, name)
    absorbed = {
        inner
        for outer, inner in appositions(parse, found)
        if _merge_apposition(phrases[outer], phrases[inner]) and phrases[inner].likelihood < _OWN_MENTION
    }
    return [phrase for place, phrase in enumerate(phrases) if place not in absorbed]


def _is_pronoun(parse: Parse, head: int) -> bool:
    word, tag = parse.lower[head], parse.tags[head]
    if word in PRONOUNS:
        is_acronym = word in ("us", "it") and parse.words[head].isupper() and tag.startswith("NN")
        return tag.startswith("PRP") or not (is_acronym or word in ("mine", "i", "u", "em", "ur", "ye", "'s"))
    return tag in ("WP", "WP$", "WDT") or word in DEMONSTRATIVES or word in ("here", "there")


def _describe_pronoun(parse: Parse, phrase: Phrase) -> None:
    word, tag = parse.lower[phrase.head], parse.tags[phrase.head]
    phrase.kind, phrase.string, phrase.core = "pronoun", word, word
    if word in PRONOUNS:
        phrase.form, phrase.case = PRONOUNS[word]
        if word == "her" and (tag == "PRP$" or phrase.role == "possessor"):
            phrase.case = "possessive"
        phrase.gender, phrase.number, phrase.animacy = _PRONOUN_TRAITS[phrase.form]
        phrase.semantic_class = "person" if phrase.animacy == "person" else "unknown"
        phrase.expletive = expletive(parse, phrase.head)
    elif word in PLACE_ADVERBS:
        phrase.form, phrase.semantic_class, phrase.animacy = "here or there", "place", "thing"
    elif tag.startswith("W"):
        phrase.form = "relative"
    else:
        phrase.form, phrase.number = "this or that", "plural" if word in ("these", "those") else "singular"


def _describe_words(parse: Parse, phrase: Phrase) -> None:
    lower, tags, head = parse.lower, parse.tags, phrase.head
    tokens = [t for t in range(phrase.first, phrase.last + 1) if lower[t][0].isalnum() and tags[t] != "DT"]
    phrase.string = " ".join(lower[t] for t in tokens)
    phrase.core = " ".join(lower[t] for t in tokens if t <= head)
    content = [t for t in tokens if t != head and tags[t].startswith(_CONTENT_TAGS)]
    phrase.modifiers = tuple(lower[t] for t in content if t < head)
    phrase.content = tuple(dict.fromkeys([phrase.lemma, *(lemma(parse, t) for t in content)]))
    phrase.case = "possessive" if tags[phrase.last] == "POS" else "plain"
    phrase.number = "plural" if tags[head] in ("NNS", "NNPS") else "singular"


def _describe_coordination(parse: Parse, phrase: Phrase) -> None:
    _describe_nominal(parse, phrase)
    phrase.form, phrase.gender, phrase.core = "coordination", "unknown", phrase.string
    conjunction = parse.child(phrase.head, "cc")
    phrase.number = "unknown" if conjunction is not None and parse.lower[conjunction] == "or" else "plural"
    pronoun = PRONOUNS.get(parse.lower[phrase.head])
    if parse.entities[phrase.head] == "PERSON" or (pronoun and pronoun.family != "it"):
        phrase.semantic_class = phrase.animacy = "person"


def _describe_nominal(parse: Parse, phrase: Phrase) -> None:
    head, word = phrase.head, determiner(parse, phrase.head)
    count = parse.child(head, "nummod")
    if word in ("the", "possessor"):
        phrase.form = "definite" if word == "the" else "possessed"
    elif word in DEMONSTRATIVES:
        phrase.form = "demonstrative"
    elif word in ("a", "an", "another") or phrase.lemma in INDEFINITE_PEOPLE:
        phrase.form = "indefinite"
    elif not word and count is not None and count > head:  # the number of "Room 14" picks one out
        phrase.form = "definite"
    elif word or phrase.lemma in QUANTIFIERS or count is not None:
        phrase.form = "quantified"
    elif parse.tags[head] == "CD":
        phrase.form = "number"
    if not parse.tags[head].startswith("NN"):
        phrase.number = "unknown"
    noun = phrase.noun = lexicon.noun(phrase.lemma)
    by_label = _CLASS_OF_LABEL.get(parse.entities[head], "unknown")
    _set_class(phrase, noun.category if noun and by_label not in ("time", "quantity") else by_label)
    if phrase.lemma in INDEFINITE_PEOPLE or phrase.lemma == "people":
        _set_class(phrase, "person")
    elif noun:
        if phrase.animacy != "person" and noun.person_share > 0.3:
            phrase.animacy, phrase.gender = "likely person", "unknown"
        phrase.gender = noun.gender or phrase.gender


def _describe_name(parse: Parse, phrase: Phrase, name: Name) -> None:
    phrase.kind, phrase.form, phrase.name = "name", "name", name
    phrase.core = " ".join(name.words)
    if not name.is_person:
        phrase.noun = lexicon.proper_name(phrase.core) or lexicon.noun(phrase.lemma)
    by_label = _CLASS_OF_LABEL.get(name.label)
    _set_class(phrase, by_label or (phrase.noun.category if phrase.noun else "unknown"))
    if name.is_person:
        phrase.gender = name.gender
        if parse.child(phrase.head, "det") is None:
            phrase.number = "singular"
    elif name.gender != "unknown" and name.label != "DATE" and parse.child(phrase.head, "det") is None:
        phrase.gender, phrase.animacy = name.gender, "likely person"
    elif phrase.animacy == "person" and phrase.noun and phrase.noun.gender:
        phrase.gender = phrase.noun.gender
    elif (
        not phrase.noun
        and len(name.words) == 1
        and not name.acronym
        and parse.child(phrase.head, "det") is None
    ):
        phrase.gender = phrase.animacy = "unknown"  # the entity recogniser can only guess at such a word


def _merge_apposition(outer: Phrase, inner: Phrase) -> bool:
    """In "the mayor, Ana Ruiz" and "Ana Ruiz, the mayor", one half has the name and the other the noun."""
    if outer.form == "coordination" or outer.number != inner.number or "pronoun" in (outer.kind, inner.kind):
        return inner.likelihood < 0.1
    if outer.name and inner.name and not inner.name.acronym == outer.name.acronym != "":
        return inner.likelihood < 0.1  # "Leeds, England"
    if inner.name and not outer.name:
        outer.kind, outer.form, outer.name, outer.core = "name", "name", inner.name, inner.core
        outer.lemma, outer.description = inner.lemma, outer.lemma
        if outer.animacy != "person" or inner.animacy == "person":
            outer.semantic_class, outer.animacy = inner.semantic_class, inner.animacy
    elif outer.name and not inner.name:
        outer.noun, outer.description = inner.noun or outer.noun, inner.lemma
    if (
        outer.animacy.endswith("person")
        and outer.gender not in ("male", "female")
        and inner.gender.endswith("male")
    ):
        outer.gender = inner.gender
    return True


def _set_class(phrase: Phrase, semantic_class: str) -> None:
    phrase.semantic_class = semantic_class
    phrase.animacy = _ANIMACY_OF_CLASS.get(semantic_class, "thing")
    phrase.gender = "neuter" if phrase.animacy in ("thing", "group") else "unknown"
