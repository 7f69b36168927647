"""Facts about single mentions, each computed once for a document and then indexed by pairs."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from idgen.english import lexicon
from idgen.english.syntax import EXPLETIVES, ROLES, SUBJECTS
from idgen.english.wordlists import COLOURS, DIRECTIONS, ORDINALS, OTHERS, THIRD_PERSON
from idgen.mentions import phrases
from idgen.mentions.heads import RECENCIES, recurrences
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import Column, MentionTable
from idgen.pairs.layout_columns import said_before

_NEARBY = 60  # mentions


def coded(values: Sequence[str], of: Callable[[Phrase], str]) -> Column:
    codes = {value: code for code, value in enumerate(values)}
    return lambda table: np.array([codes[of(phrase)] for phrase in table.phrases], np.uint8)


def keyed(of: Callable[[Phrase], Hashable]) -> Column:
    return lambda table: table.ids(of(phrase) for phrase in table.phrases)


def among(column: Column, values: Sequence[str], *wanted: str) -> Column:
    is_wanted = np.array([value in wanted for value in values])
    return lambda table: is_wanted[table[column]]


kind = coded(phrases.KINDS, lambda p: p.kind)
form = coded(phrases.FORMS, lambda p: p.form)
case = coded(phrases.CASES, lambda p: p.case)
gender = coded(phrases.GENDERS, lambda p: p.gender)
number = coded(phrases.NUMBERS, lambda p: p.number)
animacy = coded(phrases.ANIMACIES, lambda p: p.animacy)
semantic_class = coded(phrases.CLASSES, lambda p: p.semantic_class)
role = coded(ROLES, lambda p: p.role)
expletive = coded(EXPLETIVES, lambda p: p.expletive)

is_name = among(kind, phrases.KINDS, "name")
is_pronoun = among(kind, phrases.KINDS, "pronoun")
is_third_person = among(form, phrases.FORMS, "he", "she", "it", "they")
is_i = among(form, phrases.FORMS, "i")
is_you = among(form, phrases.FORMS, "you")
is_participant = among(form, phrases.FORMS, "i", "we", "you")
is_definite = among(form, phrases.FORMS, "definite")
is_demonstrative = among(form, phrases.FORMS, "demonstrative", "this or that")
is_coordination = among(form, phrases.FORMS, "coordination")
is_reflexive = among(case, phrases.CASES, "reflexive")
is_subject = among(role, ROLES, "main subject", "subject")
is_object = among(role, ROLES, "object", "indirect object")
is_possessor = among(role, ROLES, "possessor")
is_predicate = among(role, ROLES, "predicate")
is_vocative = among(role, ROLES, "vocative")
is_appositive = among(role, ROLES, "appositive")
is_person = among(animacy, phrases.ANIMACIES, "person", "likely person")

lemma = keyed(lambda p: p.lemma)
string = keyed(lambda p: p.string)
core = keyed(lambda p: p.core)
description = keyed(lambda p: p.description)
given = keyed(lambda p: p.name and p.name.given)
surname = keyed(lambda p: p.name and p.name.surname)
title = keyed(lambda p: p.name and p.name.title)
initials = keyed(lambda p: p.name.acronym if p.name and len(p.name.words) > 1 else "")
acronym = keyed(lambda p: p.name.acronym if p.name and len(p.name.words) == 1 else "")


def place(table: MentionTable) -> np.ndarray:
    """Its number in its own document, which is what a column that points to mentions holds."""
    return np.arange(len(table))


def is_among(values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """`np.isin`, without the fixed cost that would outweigh all else on a sentence."""
    known = set(wanted.ravel().tolist())
    return np.array([value in known for value in values.tolist()], bool)


def name_words(table: MentionTable) -> np.ndarray:
    return table.id_sets(lambda p: p.name.words if p.name else (), 5)


def nicknames(table: MentionTable) -> np.ndarray:
    """Other forms of the given name that this document uses."""
    used = {phrase.name.given for phrase in table.phrases if phrase.name}
    return table.id_sets(lambda p: sorted(lexicon.name_variants(p.name.given) & used) if p.name else (), 3)


def content(table: MentionTable) -> np.ndarray:
    return table.id_sets(lambda p: p.content, 6)


def modifiers(table: MentionTable) -> np.ndarray:
    return table.id_sets(lambda p: p.modifiers[::-1], 3)


def opposites(table: MentionTable) -> np.ndarray:
    used = {word for phrase in table.phrases for word in phrase.modifiers}
    return table.id_sets(lambda p: sorted(w for m in p.modifiers for w in lexicon.antonyms(m) & used), 3)


def contrast_sets(table: MentionTable) -> np.ndarray:
    """The mention's word from each set of words that exclude each other."""
    parse = table.parse

    def words(phrase: Phrase) -> list[str]:
        if phrase.kind == "pronoun":
            return []
        numbers = [
            t
            for t in parse.children[phrase.head]
            if parse.tags[t] == "CD" and phrase.first <= t <= phrase.last
        ]
        chosen = [next((m for m in phrase.modifiers if m in s), "") for s in (ORDINALS, COLOURS, DIRECTIONS)]
        return [*chosen, parse.lower[numbers[0]] if numbers else ""]

    return table.id_sets(words, 4)


def says_other(table: MentionTable) -> np.ndarray:
    lower = table.parse.lower
    return np.array([not OTHERS.isdisjoint(lower[p.first : p.head]) for p in table.phrases], bool)


def senses(table: MentionTable) -> np.ndarray:
    return table.id_sets(lambda p: sorted(p.noun.senses) if p.noun else (), 3)


def hypernyms(table: MentionTable) -> np.ndarray:
    """Those that are senses of some mention here."""
    used = {sense for phrase in table.phrases if phrase.noun for sense in phrase.noun.senses}
    return table.id_sets(lambda p: sorted(p.noun.hypernyms & used) if p.noun else (), 4)


def vector_row(table: MentionTable) -> np.ndarray:
    return table.parse.vector_rows[table.heads]


def governor(table: MentionTable) -> np.ndarray:
    return table.at_heads(table.parse.heads)


def predicate(table: MentionTable) -> np.ndarray:
    return np.array([phrase.predicate for phrase in table.phrases], np.int32)


def predicate_word(table: MentionTable) -> np.ndarray:
    return table.ids(table.parse.lower[phrase.predicate][:5] for phrase in table.phrases)


def upper_predicate(table: MentionTable) -> np.ndarray:
    """The word that governs its clause."""
    return np.array([table.parse.heads[phrase.predicate] for phrase in table.phrases], np.int32)


def clause_subject(table: MentionTable) -> np.ndarray:
    """The head of its clause's subject, which may be shared with an earlier verb; -1 if none."""
    parse = table.parse

    def subject(verb: int) -> int:
        for _ in range(4):
            own = parse.child(verb, *SUBJECTS)
            if own is not None or parse.deps[verb] not in ("conj", "xcomp", "advcl"):
                return -1 if own is None else own
            verb = parse.heads[verb]
        return -1

    return np.array([subject(phrase.predicate) for phrase in table.phrases], np.int32)


def possessor(table: MentionTable) -> np.ndarray:
    parse = table.parse
    owners = [parse.child(phrase.head, "poss") for phrase in table.phrases]
    return table.ids(
        "" if t is None else table.phrases[m].lemma if (m := table.at_token[t]) >= 0 else "" for t in owners
    )


def paragraph(table: MentionTable) -> np.ndarray:
    return table.at_heads(table.parse.paragraphs)


def depth(table: MentionTable) -> np.ndarray:
    return table.at_heads(table.parse.depths)


def nesting(table: MentionTable) -> np.ndarray:
    """How many mentions it lies inside."""
    open_ends: list[int] = []
    counts = []
    for phrase in table.phrases:
        open_ends = [end for end in open_ends if end >= phrase.first]
        counts.append(len(open_ends))
        open_ends.append(phrase.last)
    return np.array(counts, np.int32)


def rank_in_sentence(table: MentionTable) -> np.ndarray:
    ranks = table[said_before]
    return ranks - ranks[np.maximum.accumulate(table.sentences).searchsorted(table.sentences)]


def recurrence(table: MentionTable) -> np.ndarray:
    """Columns: how recently its head came before, how soon it comes again, how often so far."""
    keys = [
        p.name.words[0] if p.name and p.name.given and not p.name.surname else p.lemma for p in table.phrases
    ]
    before, after, counts = recurrences(table.parse, table.heads.tolist(), keys)
    codes = {value: code for code, value in enumerate(RECENCIES)}
    return np.array([[codes[v] for v in before], [codes[v] for v in after], counts], np.uint8).T


def first_conjunct(table: MentionTable) -> np.ndarray:
    """The token that heads the list in which it stands, else its own head."""
    parse = table.parse

    def first(token: int) -> int:
        while parse.deps[token] == "conj" and parse.heads[token] < token:
            token = parse.heads[token]
        return token

    return np.array([first(phrase.head) for phrase in table.phrases], np.int32)


def following_subject(table: MentionTable) -> np.ndarray:
    """For a mention in a phrase that comes before its sentence's subject, that subject; else -1."""
    parse = table.parse

    def subject(token: int) -> int:
        top = token
        for _ in range(12):
            own = parse.child(parse.heads[top], *SUBJECTS)
            if own is not None and own != top and top < own < parse.heads[top]:
                return own
            top = parse.heads[top]
        return -1

    return table.at_token[[subject(p.head) if p.form in THIRD_PERSON else -1 for p in table.phrases]]


def following_lemma(table: MentionTable) -> np.ndarray:
    subjects = table[following_subject]
    return np.where(subjects >= 0, table[lemma][subjects], -1)


def name_counts(table: MentionTable) -> np.ndarray:
    """Columns: how often its name or head occurs nearby, and how often as a subject."""
    words = table[name_words]
    lone = table[is_name] & (words[:, 1] < 0)
    keys = np.where(table[is_name] & is_among(words[:, 0], words[lone, 0]), words[:, 0], table[lemma])
    places = keys.astype(np.int64) * (len(table) + 2 * _NEARBY) + np.arange(len(table))

    def nearby(counted: np.ndarray) -> np.ndarray:
        ordered = np.sort(counted)
        return ordered.searchsorted(places + _NEARBY) - ordered.searchsorted(places - _NEARBY)

    return np.array([nearby(places), nearby(places[table[is_subject]])]).T


def heads_coordination(table: MentionTable) -> np.ndarray:
    return is_among(table.heads, table.heads[table[is_coordination]])
