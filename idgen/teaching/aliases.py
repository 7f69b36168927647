"""All that a correction says about other texts: that two names are one entity's, or are not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from idgen.document import Span
from idgen.english import lexicon
from idgen.english.names import Name, is_name, read_names
from idgen.english.wordlists import TITLES
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse
from idgen.resolution.folding import Wording, folded_words, one_line
from idgen.teaching.corrections import Correction

Key = tuple[str, ...]
_NO_ENTITY = ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "ORDINAL", "CARDINAL", "NORP")


class Carried(NamedTuple):
    """Two uses of names in this text, which a correction of another text settles."""

    correction: Correction
    first: Span
    second: Span


def names_taught(table: MentionTable, a: int, b: int) -> tuple[str, ...]:
    """The two mentions' names, if what is taught of them holds in other texts too."""
    parse, first, second = table.parse, table.phrases[a].name, table.phrases[b].name
    if not (first and second and _identifies(parse, first) and _identifies(parse, second)):
        return ()
    names = tuple(one_line(parse.text[slice(*parse.characters(n.first, n.last))]) for n in (first, second))
    return names if _are_independent(*map(_key, names)) else ()


def carried(corrections: Sequence[Correction], reading: Reading, wording: Wording) -> Iterator[Carried]:
    """A correction carries to a text that uses both its names, where neither may be somebody else's."""
    words = set(wording.words)
    relevant = [(c, keys) for c in corrections if (keys := _keys(c)) and words.issuperset(keys[0] + keys[1])]
    if not relevant:
        return
    uses = _names_in(reading)
    relevant = [(correction, keys) for correction, keys in relevant if all(key in uses for key in keys)]
    people = defaultdict[Key, list[Key]](list)  # one text's "Sam" may be Okafor, and another's Reed
    for correction, keys in relevant:
        for own, other in (keys, keys[::-1]) if correction.corefer else ():
            people[own] += [other] if uses[other][0].is_person else []

    def is_shared(own: Key, other: Key) -> bool:
        core = set(uses[own][0].words)
        return any(set(person).isdisjoint(other) for person in people[own]) or any(
            core <= set(names[0].words) and not set(key) <= set(own) and not set(key) <= set(other)
            for key, names in uses.items()
        )

    for correction, (one, other) in relevant:
        if not (correction.corefer and (is_shared(one, other) or is_shared(other, one))):
            both = sorted(
                (reading.parse.characters(name.first, name.last), key)
                for key in (one, other)
                for name in uses[key]
            )
            for (first, first_key), (second, second_key) in pairwise(both):
                if correction.corefer or first_key != second_key:
                    yield Carried(correction, first, second)


def _keys(correction: Correction) -> tuple[Key, Key] | None:
    names = correction.names
    if names is None:  # it is older than that field
        anchors = (correction.antecedent.words, correction.anaphor.words)
        names = anchors if not any(words.islower() for words in anchors) else ()
    if len(names) != 2:
        return None
    first, second = map(_key, names)
    return (first, second) if _are_independent(first, second) else None


@lru_cache(maxsize=10_000)
def _key(name: str) -> Key:
    words = folded_words(name)
    words = words[words[:1] == ["the"] : -2 if words[-2:] == ["'", "s"] else None]
    return tuple(word for word in words if word[0].isalnum())


def _are_independent(first: Key, second: Key) -> bool:
    """Whether "Ford" is "Henry Ford" depends on the text."""
    return not (set(first) <= set(second) or set(second) <= set(first))


def _names_in(reading: Reading) -> dict[Key, list[Name]]:
    """Whatever the detector thinks of them, since it may drop a name that is used once."""
    parse, heads = reading.parse, reading.heads
    named = [
        (parse.subtree_firsts[head], parse.subtree_lasts[head], head)
        for head in heads.tokens[~heads.coordinated].tolist()
        if parse.deps[head] not in ("compound", "amod", "nmod") and is_name(parse, head)
    ]
    uses = defaultdict(list)
    for name in dict.fromkeys(read_names(parse, named)):
        if _identifies(parse, name):
            uses[_key(parse.text[slice(*parse.characters(name.first, name.last))])].append(name)
    return uses


def _identifies(parse: Parse, name: Name) -> bool:
    """Not a date, nor a role with capitals: each text has its own "Landlord", "CEO" and "the Company"."""
    words, is_definite = parse.lower[name.first : name.last + 1], parse.lower[name.first - 1] == "the"
    is_abbreviation, head = parse.words[name.last].isupper(), lexicon.noun(lexicon.singular(words[-1]))
    if name.label in _NO_ENTITY:
        return False
    is_titled = words[0].rstrip(".") in TITLES and words[-1] not in TITLES and not lexicon.noun(words[0])
    if not is_definite and (lexicon.given_name(words[0]) or is_titled):
        return True
    sense = head or (lexicon.proper_name(words[-1]) if is_abbreviation else None)
    if words[-1] in TITLES or (sense and sense.person_share > 0.5):
        return False
    phrase = " ".join(words)
    if not head or is_abbreviation or (lexicon.proper_name(phrase) and not lexicon.noun(phrase)):
        return True
    if len(words) == 1:
        return bool(name.label) and not is_definite and head.category != "organisation"
    is_plain = all(lexicon.is_common_word(word) or lexicon.noun(word) for word in words[:-1])
    return not (is_plain and is_definite and head.category == "organisation")
