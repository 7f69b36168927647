"""What a parse says of one word: its lemma, determiner, role and construction."""

from idgen.english import lexicon
from idgen.english.wordlists import PRONOUNS, RAISING_VERBS, WEATHER_WORDS
from idgen.parsing.parse import Parse

SUBJECTS = ("nsubj", "nsubjpass")
ARGUMENTS = frozenset((*SUBJECTS, "dobj", "pobj", "attr", "dative", "poss", "appos"))
EXPLETIVES = ("no", "weather", "extraposition", "cleft", "raising", "predicate", "other it")
ROLES = (
    *("other", "main subject", "subject", "object", "indirect object", "prepositional object", "possessor"),
    *("predicate", "appositive", "modifier", "conjunct", "vocative", "fragment"),
)
_ROLE_OF_DEP = {
    "dobj": "object",
    "dative": "indirect object",
    "pobj": "prepositional object",
    "poss": "possessor",
    "attr": "predicate",
    "oprd": "predicate",
    "appos": "appositive",
    "compound": "modifier",
    "nmod": "modifier",
    "amod": "modifier",
    "conj": "conjunct",
    "ROOT": "fragment",
}


def conjunct(parse: Parse, token: int) -> int | None:
    child = parse.child(token, "conj")
    return child if child is not None and child > token else None


def lemma(parse: Parse, token: int) -> str:
    word = parse.lower[token]
    if word in PRONOUNS:
        return PRONOUNS[word].family
    return lexicon.singular(word) if parse.tags[token] in ("NNS", "NNPS") else word


def determiner(parse: Parse, token: int) -> str:
    child = parse.child(token, "det", "poss")
    if child is None:
        return ""
    return "possessor" if parse.deps[child] == "poss" else parse.lower[child]


def expletive(parse: Parse, token: int) -> str:
    """The construction around an "it", several of which show that it refers to nothing."""
    if parse.lower[token] != "it":
        return "no"
    verb = parse.heads[token]
    if parse.deps[token] not in SUBJECTS:
        return "other it"
    predicate = parse.child(verb, "acomp", "attr", "oprd")
    continued = parse.child(verb, "xcomp")
    if any(t is not None and parse.lower[t] in WEATHER_WORDS for t in (verb, predicate, continued)):
        return "weather"
    clauses = [c for c in parse.children[verb] if c > verb and parse.deps[c] in ("ccomp", "xcomp", "csubj")]
    clauses += [c for c in parse.children[verb] if c > verb and parse.child(c, "aux") == c - 1 > verb]
    if predicate is not None:
        if parse.child(predicate, "relcl") is not None:
            return "cleft"
        if parse.deps[predicate] == "attr" and verb < token:  # "Was it the postman?"
            return "cleft"
        follows = clauses or parse.child(predicate, "xcomp", "ccomp") is not None
        return "extraposition" if follows else "predicate" if parse.deps[predicate] == "attr" else "other it"
    if clauses and (parse.lower[verb] in RAISING_VERBS or parse.deps[token] == "nsubjpass"):
        return "raising"
    return "other it"


def role_of(parse: Parse, head: int, first: int, last: int) -> str:
    dep = parse.deps[head]
    if dep in SUBJECTS:
        verb = parse.heads[head]
        return "main subject" if parse.deps[verb] in ("ROOT", "conj") else "subject"
    greeted = first > 0 and parse.lower[first - 1] in ("hi", "hello", "hey", "dear")
    if greeted and parse.words[head].istitle():
        return "vocative"
    if (
        dep in ("npadvmod", "appos", "intj", "dep", "ROOT")
        and last - first < 3
        and _is_set_off(parse, first, last)
    ):
        noun = lexicon.noun(parse.lower[head])
        calls_someone = parse.entities[head] == "PERSON" or (noun is not None and noun.person_share > 0.5)
        if calls_someone and (dep != "appos" or parse.tags[parse.heads[head]] == "PRP"):
            return "vocative"
    return _ROLE_OF_DEP.get(dep, "other")


def _is_set_off(parse: Parse, first: int, last: int) -> bool:
    before = parse.words[first - 1] if first else "."
    after = parse.words[last + 1] if last + 1 < len(parse) else "."
    return "," in (before, after) and not before[0].isalnum() and not after[0].isalnum()


def predicate_of(parse: Parse, head: int) -> int:
    token = head
    for _ in range(8):
        token = parse.heads[token]
        if parse.tags[token].startswith(("VB", "MD")):
            break
    return token
