"""People who go by "they", "ze" or the like, resolved as anyone else is.

The scorers have met too few of them. So their pronouns are read as "he" or "she", whichever the text uses
less for others, and a mark on the mentions keeps their chains apart from those others'.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace

from idgen.english import lexicon
from idgen.english import pronoun_sets as sets
from idgen.english.wordlists import FUNCTION_WORDS
from idgen.linking.name_forms import pronouns_after
from idgen.linking.people import identities
from idgen.linking.singular_they import followed_by_they, lone_antecedents, singular_uses
from idgen.mentions.phrases import Phrase
from idgen.mentions.reading import Reading, read_parse
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse
from idgen.parsing.parser import load_spacy
from idgen.parsing.respelling import respelt

_GENDERS = {"he": "male", "she": "female"}
_TELLING = 4  # the evidence that a "they" needs, in a text that does not speak of gender
_OFTEN_NAMED, _FOLLOWED = 3, 2
_WORDS_PER_ACCIDENT = 5000
_LOOK_BACK = 30  # mentions


def with_own_pronouns(
    table: MentionTable, spacy_model: str, find_mentions: Callable[[Reading], MentionTable]
) -> MentionTable:
    """The table itself, unless somebody in it has pronouns that are stated or unusual."""
    parse, stated = table.parse, list(sets.statements(table.parse))
    listed = {
        mention: tuple(pronouns.split("/"))
        for mention, phrase in enumerate(table.phrases)
        if phrase.name and phrase.name.members and (pronouns := phrase.name.members[0].pronouns)
        if phrase.animacy not in ("thing", "group") and phrase.number == "singular"
    }
    unread = {token for statement in stated for token in range(statement.first, statement.last + 1)}
    new = sets.neopronouns(parse, {*(statement.words for statement in stated), *listed.values()})
    new = {token: form for token, form in new.items() if token not in unread}
    lone = list(lone_antecedents(table))
    is_hinted = bool(stated or new) or (bool(lone) and sets.is_about_gender(parse))
    ungendered = _never_he_or_she(table) if lone else []
    if not (is_hinted or listed or ungendered or sum(weight for _, weight in lone) >= _TELLING):
        return table

    bearer = _bearers(table)
    chosen = _shown_by_they(table, bearer, lone, is_hinted) | {bearer[m]: ["they"] for m in ungendered}
    chosen |= _shown_by_neopronouns(table, bearer, new, chosen.keys())
    owners = ((_owner(table, statement), statement.words) for statement in stated)
    for mention, words in (*owners, *listed.items()):  # the cast outranks the text, and that our guesses
        if mention is not None:
            chosen[bearer[mention]] = sets.families_of(words)
    takers = {key for key, families in chosen.items() if "they" in families}
    singular = [table.phrases[m].head for m in singular_uses(table, bearer, takers)] if takers else []
    forms = new | {t: ("they", sets.THEY[parse.lower[t]]) for t in singular if t not in unread}
    names = {
        p.name.last: chosen[key]
        for p, key in zip(table.phrases, bearer, strict=True)
        if p.name and key in chosen
    }

    genders = _stand_in_genders(table, list(chosen.values()), {family for family, _ in forms.values()})
    if forms:
        stand_ins = {t: _stand_in(parse, t, case, genders[family]) for t, (family, case) in forms.items()}
        parse = respelt(parse, stand_ins, new, load_spacy(spacy_model))
    if forms or unread:
        reading = read_parse(replace(parse, unread=parse.unread | unread), table.reading.vectors)
        table = find_mentions(reading)
    elif not stated and all(set(families) <= {"he", "she", "it"} for families in chosen.values()):
        return table  # the cast has said all that there is to say
    else:
        table = find_mentions(table.reading)
    _mark(table, names, {token: family for token, (family, _) in forms.items()}, genders)
    return table


def _bearers(table: MentionTable) -> list[Hashable]:
    """Whose name each mention is, or None. A name that was not taken for a person's stands for itself."""
    people = table[identities]["person"].tolist()
    return [
        person if person >= 0 else phrase.core if phrase.name and phrase.role != "modifier" else None
        for person, phrase in zip(people, table.phrases, strict=True)
    ]


def _never_he_or_she(table: MentionTable) -> list[int]:
    """A mention of each person whom "they" keeps following, and who is too often named to have no pronoun."""
    named = defaultdict(list)
    for mention, phrase in enumerate(table.phrases):
        if (
            phrase.name
            and phrase.name.is_person
            and phrase.number == "singular"
            and phrase.role != "modifier"
        ):
            named[phrase.name.words[-1]].append(mention)
    return [own[0] for own in named.values() if len(own) >= _OFTEN_NAMED and _has_only_they(table, own)]


def _has_only_they(table: MentionTable, mentions: list[int]) -> bool:
    phrases = [table.phrases[mention] for mention in mentions]
    has_title = any(p.name and p.name.title and p.gender in _GENDERS.values() for p in phrases)
    if has_title or sum(phrase.role.endswith("subject") for phrase in phrases) < _FOLLOWED:
        return False
    following = sum(followed_by_they(table, mention) for mention in mentions)
    needed = max(_FOLLOWED + _accidents(table), len(mentions) / 5)
    return following >= needed and not pronouns_after(table, mentions).total()


def _accidents(table: MentionTable) -> int:
    """How often a plural "they" may follow somebody's name by chance. A novel has many names to try."""
    return len(table.parse) // _WORDS_PER_ACCIDENT


def _shown_by_they(
    table: MentionTable, bearer: Sequence[Hashable], lone: Sequence[tuple[int, int]], is_hinted: bool
) -> dict[Hashable, list[str]]:
    """Those whom "they" keeps following, as "he" or "she" follows others."""
    votes, mentions = Counter[Hashable](), defaultdict(list)
    for mention, weight in lone:
        votes[bearer[mention]] += weight
    for mention, key in enumerate(bearer):
        if key in votes:
            mentions[key].append(mention)
    found = {}
    needed = (min(max(votes.values(), default=0), 3) if is_hinted else _TELLING) + _accidents(table)
    for key, count in votes.items():
        phrases = [table.phrases[mention] for mention in mentions[key]]
        is_person = isinstance(key, int) or (count > 2 and all(_may_be_person(p, is_hinted) for p in phrases))
        if key is None or count < needed or not is_person:
            continue
        others = pronouns_after(table, mentions[key])
        if count >= (2 if is_hinted else 4) * others.total():
            found[key] = ["they"]
    return found


def _shown_by_neopronouns(
    table: MentionTable,
    bearer: Sequence[Hashable],
    new: dict[int, tuple[str, int]],
    taken: Collection[Hashable],
) -> dict[Hashable, list[str]]:
    """Those who, when last named, are followed by a neopronoun and not by "he" or "she"."""
    parse, votes = table.parse, defaultdict[Hashable, Counter[str]](Counter)
    named = {p.head: (key, p) for key, p in zip(bearer, table.phrases, strict=True) if key is not None}
    latest, since = None, 0
    for token, word in enumerate(parse.lower if new else ()):
        if token in new or word in ("he", "his", "she", "her"):
            if latest is not None and parse.sentences[token] <= since + 1:
                votes[latest][new[token][0] if token in new else ""] += 1
            latest = None
        elif token in named and named[token][1].role.endswith("subject"):
            latest, since = named[token][0], parse.sentences[token]
    commonest = {key: counts.most_common(1)[0] for key, counts in votes.items()}
    return {
        key: [family]
        for key, (family, count) in commonest.items()
        if family and count > votes[key][""]
        if key not in taken or all(count >= own[family] for own in votes.values())
    }


def _may_be_person(phrase: Phrase, is_hinted: bool) -> bool:
    """Chosen names are often ordinary words, which the entity recogniser takes for anything."""
    name = phrase.name
    if not name or phrase.number != "singular" or (name.acronym and len(name.words) == 1):
        return False
    return is_hinted or (len(name.words) == 1 and lexicon.given_name(name.words[0]) is not None)


def _owner(table: MentionTable, statement: sets.Statement) -> int | None:
    """The name just before a statement of pronouns, else the last one that was a subject."""
    end = int(table.firsts.searchsorted(statement.first))
    recent = [(m, table.phrases[m]) for m in range(end - 1, max(end - _LOOK_BACK, -1), -1)]
    names = [(m, p, p.name) for m, p in recent if p.name and p.role != "modifier" and p.number == "singular"]
    beside = (m for m, _, name in names if 0 < statement.first - name.last <= 2)
    people = [
        (m, p) for m, p, name in names if name.is_person or (not name.label and p.role.endswith("subject"))
    ]
    subjects = (m for m, p in people if p.role.endswith("subject"))
    return next(beside, next(subjects, people[0][0] if people else None))


def _stand_in_genders(table: MentionTable, chosen: list[list[str]], families: set[str]) -> dict[str, str]:
    """For each set of pronouns, the gender that it is read as. One who says "he/they" has settled that."""
    used = Counter(phrase.gender for phrase in table.phrases if phrase.form in _GENDERS)
    rarer = sorted(("female", "male"), key=used.__getitem__)
    genders: dict[str, str] = {}
    for own in sorted(chosen, key=lambda own: _GENDERS.keys().isdisjoint(own)):
        known = (_GENDERS.get(family) or genders.get(family) for family in own)
        gender = next(filter(None, known), None) or min(rarer, key=used.__getitem__)
        if not set(own) <= genders.keys() | _GENDERS.keys():
            used[gender] += 10
        genders = dict.fromkeys(own, gender) | genders
    return dict.fromkeys(families, min(rarer, key=used.__getitem__)) | genders | _GENDERS


def _stand_in(parse: Parse, token: int, case: int, gender: str) -> str:
    if case == sets.OBJECT_OR_POSSESSIVE:
        following = parse.lower[token + 1 : token + 2] or ["."]
        owns = following[0][0].isalnum() and following[0] not in FUNCTION_WORDS
        case = sets.POSSESSIVE if owns and parse.tags[token + 1] not in ("RB", "RP", "IN") else sets.OBJECT
    word, own = sets.STAND_INS[gender][case], parse.words[token]
    return word.upper() if own.isupper() and len(own) > 1 else word.title() if own[0].isupper() else word


def _mark(
    table: MentionTable, names: dict[int, list[str]], pronouns: dict[int, str], genders: dict[str, str]
) -> None:
    """Sets that one person uses get one mark, and none if "he" or "she" is among them."""
    marks = {
        f: "" if _GENDERS.keys() & set(own) else own[0]
        for own in sorted(names.values(), key=len)
        for f in own
    }
    for phrase in table.phrases:
        if phrase.kind == "pronoun" and (family := pronouns.get(phrase.head)):
            phrase.own_pronouns = marks.get(family, family)
            phrase.string = phrase.core = phrase.own_pronouns + phrase.string
        elif phrase.name and (own := names.get(phrase.name.last)) and own[0] != "it":
            phrase.gender, phrase.own_pronouns = genders[own[0]], marks[own[0]]
            phrase.number, phrase.animacy, phrase.semantic_class = "singular", "person", "person"
            phrase.name = replace(phrase.name, label="PERSON", gender=phrase.gender, is_gender_stated=True)
