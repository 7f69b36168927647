"""Who goes by "they", and which uses of the word mean them."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence

from idgen.english.pronoun_sets import THEY
from idgen.english.syntax import SUBJECTS
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_SEVERAL_AFTER = frozenset(("both", "all", "two", "three", "each"))
_SEVERAL_BEFORE = frozenset(("between", "among", "amongst"))
_COUNTING = frozenset(
    ("both", "all", "each", "either", "neither", "none", "some", "many", "most", "any", "few")
)
_NOT_NEW = ("modifier", "predicate", "appositive")
_MUTUAL = (["each", "other"], ["one", "another"])
_LOOK_BACK = 25  # mentions
_ONE_FADES, _SEVERAL_FADE = 0.75, 0.3  # what a sentence leaves of each in the reader's mind
_FORGOTTEN = 0.06


def lone_antecedents(table: MentionTable) -> Iterator[tuple[int, int]]:
    """Each name that a "they" follows with nobody else in sight, and how telling that is: 1 to 3."""
    parse, phrases = table.parse, table.phrases
    for mention, phrase in enumerate(phrases):
        if not _is_they(parse, phrase) or _says_several(table, phrase):
            continue
        subject = _subject_of(table, phrase) if phrase.case != "plain" else None
        if subject is not None and (own := int(table.at_token[subject])) >= 0 and phrases[own].name:
            between = phrases[own + 1 : mention]
            is_alone = not any(_is_several(p) and p.last < phrase.head for p in between)
            if is_alone and parse.child(subject, "conj") is None:
                is_with_another = any(
                    p.animacy == "person" and p.role not in _NOT_NEW and p.last < phrase.head for p in between
                )
                yield own, 3 if parse.lower[phrase.head] == "themself" else 1 if is_with_another else 2
        elif _is_subject(phrase) or (phrase.case != "plain" and subject is None):
            name = _only_subject_before(table, mention)
            if name is not None:
                yield name, 1


def _only_subject_before(table: MentionTable, mention: int) -> int | None:
    parse, phrase = table.parse, table.phrases[mention]
    for earlier in range(mention - 1, max(mention - _LOOK_BACK, -1), -1):
        other = table.phrases[earlier]
        if parse.sentences[phrase.head] > parse.sentences[other.head] + 1:
            break
        if other.role in _NOT_NEW or other.last >= phrase.head or not _in_one_voice(table, phrase, other):
            continue
        if other.name and _is_subject(other) and other.number == "singular":
            return earlier if parse.child(other.head, "conj") is None else None
        is_rival = other.animacy.endswith("person") and (
            _is_several(other) or other.name or _is_subject(other)
        )
        if other.form == "they" or is_rival or (_is_several(other) and _is_subject(other)):
            break
    return None


def followed_by_they(table: MentionTable, mention: int) -> bool:
    """Whether the next pronoun after a name is "they", with nobody else between."""
    phrase = table.phrases[mention]
    if table.parse.deps[phrase.head] == "conj" or table.parse.child(phrase.head, "conj") is not None:
        return False
    for other in table.phrases[mention + 1 : mention + _LOOK_BACK]:
        if table.parse.sentences[other.head] > table.sentences[mention] + 1 or other.form in ("he", "she"):
            break
        if other.role in _NOT_NEW or not _in_one_voice(table, phrase, other):
            continue
        if _is_they(table.parse, other):
            return not _says_several(table, other)
        if other.animacy.endswith("person") and (_is_several(other) or _is_subject(other)):
            break
    return False


def singular_uses(table: MentionTable, bearer: Sequence[Hashable], takers: Collection[Hashable]) -> list[int]:
    """The mentions at which "they" is one of the `takers`. `bearer` tells whose name each mention is."""
    parse, phrases = table.parse, table.phrases
    named = Counter(key for key, p in zip(bearer, phrases, strict=True) if key is not None and _is_subject(p))
    # In a text about them, they are never quite out of mind.
    floor = 0.5 * sum(named[key] for key in takers) / max(named.total(), 1)
    is_one: dict[int, bool] = {}  # by token
    one = people = things = 0.0  # how much each is in mind
    sentence, is_introduced = 0, False
    for mention in sorted(range(len(phrases)), key=lambda mention: phrases[mention].head):
        phrase = phrases[mention]
        passed, sentence = parse.sentences[phrase.head] - sentence, parse.sentences[phrase.head]
        one = max(one * _ONE_FADES**passed, floor * is_introduced)
        people, things = people * _SEVERAL_FADE**passed, things * _SEVERAL_FADE**passed
        weight = 1.0 if _is_subject(phrase) else 0.6
        if bearer[mention] in takers:
            is_one[phrase.head], is_introduced = True, True
            one = max(one, weight * (0.5 if parse.deps[phrase.head] == "conj" else 1.2))
            people, things = 0.8 * people, 0.8 * things
        elif _is_they(parse, phrase):
            verdict = _by_grammar(table, phrase, is_one)
            if verdict is None:
                is_object = parse.lower[phrase.head] == "them" and phrase.role != "indirect object"
                verdict = one > max(people, things * (1.3 if is_object else 0.7), _FORGOTTEN)
            is_one[phrase.head] = verdict
            one, people = (max(one, 1.1 * weight), people) if verdict else (one, max(people, weight))
        elif _is_several(phrase) and phrase.role not in _NOT_NEW and phrase.form != "we":
            if _is_subject(phrase):
                is_one.setdefault(phrase.head, False)
            if phrase.animacy.endswith("person") and phrase.number == "plural":
                people, one = max(people, 1.3 if _is_subject(phrase) else 0.4), 0.9 * one
            elif phrase.number == "plural":
                things = max(things, weight)
    return [m for m, phrase in enumerate(phrases) if phrase.form == "they" and is_one.get(phrase.head)]


def _is_they(parse: Parse, phrase: Phrase) -> bool:
    return phrase.form == "they" and parse.lower[phrase.head] in THEY


def _by_grammar(table: MentionTable, phrase: Phrase, is_one: dict[int, bool]) -> bool | None:
    word, subject = table.parse.lower[phrase.head], _subject_of(table, phrase)
    if word in ("themself", "theirself"):
        return True
    if _says_several(table, phrase):
        return False
    if subject not in is_one:
        return None
    is_joint = table.parse.child(subject, "conj") is not None
    if phrase.case != "plain":
        own = table.phrases[table.at_token[subject]]
        return (is_one[subject] and not is_joint) if is_one[subject] or own.animacy != "thing" else None
    is_object = (
        phrase.role in ("object", "indirect object") and table.parse.heads[subject] == phrase.predicate
    )
    return False if is_object and is_one[subject] else None


def _says_several(table: MentionTable, phrase: Phrase) -> bool:
    """As "they both", "two of them" and "they met each other" do."""
    parse, token = table.parse, phrase.head
    before, after = parse.lower[max(token - 2, 0) : token], parse.lower[token + 1 : token + 8]
    if phrase.case != "plain":
        return False
    if before[1:] == ["of"] and (before[0] in _COUNTING or parse.tags[token - 2] == "CD"):
        return True
    if (before and before[-1] in _SEVERAL_BEFORE and after[:1] != ["and"]) or not _SEVERAL_AFTER.isdisjoint(
        after[:1]
    ):
        return True
    if not _is_subject(phrase):
        return False
    own = parse.children[phrase.predicate]
    if any(parse.deps[t] == "attr" and parse.tags[t] == "NNS" for t in own):
        return True
    is_together = any(parse.lower[t] in ("together", "both") for t in own) and "with" not in after
    return is_together or any(after[i : i + 2] in _MUTUAL for i in range(len(after)))


def _subject_of(table: MentionTable, phrase: Phrase) -> int | None:
    """The token that is the subject of its clause, if that comes before it."""
    parse, verb = table.parse, phrase.predicate
    for _ in range(4):
        subject = parse.child(verb, *SUBJECTS)
        if subject is not None:
            return subject if subject < phrase.head else None
        verb = parse.heads[verb]
    return None


def _in_one_voice(table: MentionTable, one: Phrase, other: Phrase) -> bool:
    turns = table.speech.turn_of_token
    return turns[one.head] == turns[other.head]


def _is_subject(phrase: Phrase) -> bool:
    return phrase.role.endswith("subject")


def _is_several(phrase: Phrase) -> bool:
    is_anybody = phrase.animacy == "person" and phrase.lemma.endswith(("one", "body"))
    return phrase.number == "plural" or is_anybody or (phrase.animacy == "group" and not phrase.name)
