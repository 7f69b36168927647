"""Which chains may be groups, which entities may be their parts, and the facts that speak for each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from idgen.english.syntax import determiner
from idgen.english.wordlists import MARRIAGE_WORDS
from idgen.linking.analysis import Analysis
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_COUNTS = {
    **dict.fromkeys(("both", "two", "either", "neither", "couple", "pair", "duo"), 2),
    **{"three": 3, "trio": 3, "four": 4, "five": 5},
}
_POINTING_BACK = frozenset(("the", "these", "those", "both", "either", "neither", "all"))
_SURE = 0.7  # a link to a nearby plural that is not questioned
_RECIPROCAL = frozenset(("together", "both", "each"))
_PEOPLE = ("person", "likely person")
_REACH, _MOST_PEOPLE, _MOST_THINGS = 40, 5, 6  # in mentions, and in entities
_SUBJECTS = ("main subject", "subject")


class Question(NamedTuple):
    """Which two of `members` are parts of what `anaphor` stands for? A pair has all three's facts."""

    anaphor: int
    piece: list[int]  # the mentions that would leave its chain with it; none if it begins the chain
    stated: int | None  # how many parts its words say that it has
    facts: list[str]
    members: dict[int, list[str]]  # by the latest mention of each entity
    pairs: dict[tuple[int, int], list[str]]


def questions_of(analysis: Analysis) -> Iterator[Question]:
    table, parse, entity_of = analysis.table, analysis.table.parse, analysis.linking.entities.of
    anaphors = {m: family for m, phrase in enumerate(table.phrases) if (family := _family(parse, phrase))}
    if not anaphors:
        return
    chains = {entity_of[group[0]]: group for group in analysis.groups}
    neighbours = defaultdict(list)
    for link in analysis.linking.links:
        neighbours[link.anaphor].append(link.antecedent)
        neighbours[link.antecedent].append(link.anaphor)
    for anaphor, family in anaphors.items():
        phrase, chain = table.phrases[anaphor], chains[entity_of[anaphor]]
        piece = [] if chain[0] == anaphor else _loose_piece(analysis, neighbours, anaphor)
        if piece is None:
            continue
        members = _candidates(analysis, anaphor, family)
        pairs = {
            (a, b): _both_ways(family, list(_pair_facts(table, table.phrases[a], table.phrases[b])))
            for a, b in combinations(reversed(members), 2)
            if _may_pair(parse, family, table.phrases[a], table.phrases[b])
        }
        if not pairs:
            continue
        arguments, described = _fellow_arguments(analysis, anaphor), {}
        for rank, member in enumerate(members):
            entity = entity_of[member]
            facts = [f"rank {min(rank, 5)}", f"size {min(len(chains[entity]).bit_length(), 4)}"]
            if entity == entity_of[anaphor]:
                facts.append("linked")
            elif entity in arguments:
                facts.append("argument")
            described[member] = _both_ways(
                family, [*facts, *_member_facts(table, phrase, table.phrases[member])]
            )
        facts = [f"mentions {min(len(piece or chain).bit_length(), 4)}", f"choices {len(pairs).bit_length()}"]
        facts += _link_facts(analysis, anaphor) if piece else ["first"]
        facts = _both_ways(family, ["asked", *facts, *_anaphor_facts(table, phrase)])
        yield Question(anaphor, piece, _count(parse, phrase), facts, described, pairs)


def _loose_piece(analysis: Analysis, neighbours: Mapping[int, list[int]], anaphor: int) -> list[int] | None:
    """The mentions that hang on its link. None if the link is beyond doubt, or they could not be a group."""
    phrases, sentences, link = analysis.table.phrases, analysis.table.sentences, analysis.link_of.get(anaphor)
    if not link or link.rule:
        return None
    antecedent, own = phrases[link.antecedent], phrases[anaphor]
    if antecedent.number == "plural":
        is_near = sentences[anaphor] - sentences[link.antecedent] <= 1
        # Breaking a run of pronouns loses more right links than it finds groups.
        if own.kind != "pronoun" or antecedent.form == own.form or (is_near and link.confidence > _SURE):
            return None
    piece, seen = [anaphor], {anaphor, link.antecedent}
    for mention in piece:
        for other in neighbours[mention]:
            if other not in seen:
                is_plural = phrases[other].number == "plural" or _count(analysis.table.parse, phrases[other])
                if other < anaphor or not is_plural:
                    return None
                seen.add(other)
                piece.append(other)
    return sorted(piece)


def _link_facts(analysis: Analysis, anaphor: int) -> list[str]:
    table, link = analysis.table, analysis.link_of[anaphor]
    antecedent = table.phrases[link.antecedent]
    distance = int(table.sentences[anaphor] - table.sentences[link.antecedent])
    return [
        f"linked to {antecedent.number}",
        f"linked to {antecedent.number} {antecedent.animacy}",
        f"linked to {antecedent.number} over {min(distance.bit_length(), 3)}",
        *(f"linked above {step}" for step in (0.5, 0.65, 0.8) if link.confidence > step),
    ]


def _both_ways(family: str, facts: list[str]) -> list[str]:
    """There are few examples, so the families share one weight for a fact, and each adds its own."""
    return facts + [f"{family}: {fact}" for fact in facts]


def _family(parse: Parse, phrase: Phrase) -> str | None:
    if phrase.form in ("we", "they"):
        is_free = phrase.case != "reflexive" and not phrase.own_pronouns and parse.words[phrase.head] != "'s"
        return phrase.form if is_free else None
    if phrase.kind != "nominal" or phrase.form == "coordination" or phrase.semantic_class == "time":
        return None
    if phrase.role in ("appositive", "modifier", "predicate", "other"):
        return None
    if _count(parse, phrase):
        after = parse.lower[phrase.head + 1 : phrase.head + 3]
        is_partitive = after[:1] == ["of"] and after[-1] not in ("them", "us")
        return "counted" if parse.lower[phrase.first] in _POINTING_BACK and not is_partitive else None
    is_bare = phrase.form == "definite" and phrase.last == phrase.head == phrase.first + 1
    return "plural" if phrase.number == "plural" and (is_bare or phrase.form == "demonstrative") else None


def _count(parse: Parse, phrase: Phrase) -> int | None:
    """Of "the pair", "both sides" and "either side", but not of "the three-day week" or "both A and B"."""
    words = [parse.lower[phrase.head]]
    for child in parse.children[phrase.head]:
        agrees = phrase.number == "plural" or parse.lower[child] in ("either", "neither")
        if child < phrase.head and agrees and parse.deps[child] != "preconj":
            words.append(parse.lower[child])
    return next((_COUNTS[word] for word in words if word in _COUNTS), None)


def _candidates(analysis: Analysis, anaphor: int, family: str) -> list[int]:
    """The latest mention of each nearby entity, nearest first."""
    phrases, entity_of = analysis.table.phrases, analysis.linking.entities.of
    own, seen, found = phrases[anaphor], set(), []
    room = {True: _MOST_PEOPLE, False: 0 if family == "we" else _MOST_THINGS}
    for mention in range(anaphor - 1, max(anaphor - _REACH, 0) - 1, -1):
        phrase = phrases[mention]
        if phrase.last >= own.first or entity_of[mention] in seen:
            continue
        if phrase.form == "they" and entity_of[mention] == entity_of[anaphor]:
            continue
        seen.add(entity_of[mention])
        if phrase.form in ("we", "relative", "here or there") or phrase.semantic_class == "time":
            continue
        if phrase.form in ("i", "you") and family != "we":
            continue
        is_person = phrase.animacy in _PEOPLE or (phrase.kind == "name" and phrase.animacy == "unknown")
        if room[is_person] > 0 or (family != "we" and phrase.lemma == own.lemma):
            room[is_person] -= 1
            found.append(mention)
    return found


def _may_pair(parse: Parse, family: str, a: Phrase, b: Phrase) -> bool:
    if b.first <= a.last and (b.role != "possessor" or a.form == "coordination"):
        return False
    if family == "we":
        return (a.form == "i") != (b.form == "i")
    is_alike = (a.animacy in _PEOPLE) == (b.animacy in _PEOPLE)
    return is_alike or parse.sentences[a.head] == parse.sentences[b.head]


def _fellow_arguments(analysis: Analysis, anaphor: int) -> set[int]:
    """The entities that its own verb also takes: in "they thanked her", she is not one of them."""
    phrases = analysis.table.phrases
    return {
        analysis.linking.entities.of[mention]
        for mention in range(max(anaphor - 3, 0), min(anaphor + 4, len(phrases)))
        if phrases[mention].predicate == phrases[anaphor].predicate and phrases[mention].role != "possessor"
    }


def _anaphor_facts(table: MentionTable, phrase: Phrase) -> Iterator[str]:
    parse = table.parse
    yield f"form {phrase.form}"
    yield f"refers back {int(4 * phrase.refers_back)}"
    yield f"quoted {table.speech.turn_of_token[phrase.head] >= 0}"
    if phrase.kind == "pronoun":
        yield f"anaphor {phrase.role}"
        words = parse.lower[phrase.head : phrase.head + 5] + parse.lower[phrase.head - 1 : phrase.head]
        yield f"reciprocal {not _RECIPROCAL.isdisjoint(words)}"
        verbs = (phrase.predicate, *parse.children[phrase.predicate])
        yield f"past {any(parse.tags[verb] == 'VBD' for verb in verbs)}"
        yield f"verb {parse.lower[phrase.predicate]}"
    else:
        yield f"determiner {determiner(parse, phrase.head)}"
        yield f"modified {phrase.last > phrase.head} {len(phrase.modifiers) > 1}"
        yield f"noun {phrase.lemma}"


def _member_facts(table: MentionTable, anaphor: Phrase, member: Phrase) -> Iterator[str]:
    parse, turns = table.parse, table.speech.turn_of_token
    yield f"sentences {min((parse.sentences[anaphor.head] - parse.sentences[member.head]).bit_length(), 4)}"
    yield f"paragraph {parse.paragraphs[anaphor.head] == parse.paragraphs[member.head]}"
    yield f"turn {turns[anaphor.head] == turns[member.head]}"
    yield f"member {member.role}"
    yield f"member {member.form}"
    yield f"member {member.number}"
    yield f"member {member.number} {member.kind} {member.animacy in _PEOPLE}"
    yield f"animacy {member.animacy}"
    yield f"likely {int(3 * member.likelihood)}"
    if anaphor.kind != "pronoun":
        yield f"same noun {anaphor.lemma in (member.lemma, *member.modifiers)}"
        yield f"same class {anaphor.semantic_class == member.semantic_class}"
        yield from _likeness(table, "noun", anaphor, member)


def _pair_facts(table: MentionTable, a: Phrase, b: Phrase) -> Iterator[str]:
    parse = table.parse
    relation = _relation(parse, a, b)
    people = sum(phrase.animacy in _PEOPLE and phrase.number == "singular" for phrase in (a, b))
    yield relation
    yield f"people {people}"
    yield f"people {people} {relation}"
    yield f"alike {a.semantic_class == b.semantic_class} {a.kind == b.kind == 'name'}"
    yield f"one role {a.role == b.role}"
    if "pronoun" not in (a.kind, b.kind):
        yield f"one noun {a.lemma == b.lemma}"
        yield from _likeness(table, "pair", a, b)
    if not MARRIAGE_WORDS.isdisjoint((a.lemma, b.lemma, parse.lower[b.predicate])):
        yield "marriage"


def _relation(parse: Parse, a: Phrase, b: Phrase) -> str:
    if b.first <= a.last:
        return "possessor"
    if parse.sentences[a.head] != parse.sentences[b.head]:
        return "next sentence" if parse.sentences[b.head] - parse.sentences[a.head] == 1 else "far apart"
    if parse.heads[b.head] == a.head:
        return "conjuncts" if b.role == "conjunct" else "dependent"
    if parse.lower[parse.heads[b.head]] == "with":
        return "with"
    if a.role in _SUBJECTS and a.predicate == b.predicate:
        return "subject and object" if b.role in ("object", "indirect object") else "one verb"
    return "two subjects" if a.role in _SUBJECTS and b.role in _SUBJECTS else "one sentence"


def _likeness(table: MentionTable, name: str, a: Phrase, b: Phrase) -> Iterator[str]:
    """One fact for each step that the cosine of the heads' vectors reaches."""
    rows = table.parse.vector_rows[a.head], table.parse.vector_rows[b.head]
    if min(rows) >= 0:
        x, y = table.vectors[rows[0]], table.vectors[rows[1]]
        cosine = x @ y / (np.sqrt((x @ x) * (y @ y)) + 1e-6)
        yield from (f"{name} like {step}" for step in (0.2, 0.35, 0.5) if cosine > step)
