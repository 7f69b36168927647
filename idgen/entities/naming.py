"""What to call an entity: its full name, else its noun phrase."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from idgen.document import Span
from idgen.mentions.table import MentionTable

_LONGEST_PHRASE = 12
_TRAILING_DEPS = ("appos", "relcl", "acl", "advcl")


class Words(NamedTuple):
    text: str
    span: Span
    first: int  # token


def best_name(table: MentionTable, group: Sequence[int]) -> int:
    """The mention with the entity's fullest name, else its first noun phrase, else its first mention."""
    names = {mention: name for mention in group if (name := table.phrases[mention].name)}
    if not names:
        return next((m for m in group if table.phrases[m].kind == "nominal"), group[0])
    uses = Counter(word for name in names.values() for word in set(name.words))
    forms = Counter((name.title, name.words) for name in names.values())

    def fullness(mention: int) -> tuple[int, bool, int]:
        name = names[mention]
        support = sum(uses[word] for word in set(name.words[:1] + name.words[-1:]))
        if table.parse.words[name.last].isupper() and name.is_person:  # a signature or a heading
            support //= 4
        return (
            support + min(len(name.words), 3) * (not name.is_person),
            bool(name.title) and not name.given,
            forms[name.title, name.words],
        )

    return max(names, key=fullness)


def words_of(table: MentionTable, mention: int) -> Words:
    """A mention without its appositive, parenthesis, relative clause or "'s", on one line."""
    parse, phrase = table.parse, table.phrases[mention]
    first, last = phrase.first, phrase.last
    if phrase.name:
        name = phrase.name
        first, last = name.first, name.last
        if name.given and name.surname:
            first = next(t for t in range(first, last + 1) if parse.lower[t].rstrip(".") == name.given)
        elif phrase.first < first and parse.lower[first - 1] == "the":
            first -= 1
        elif not name.is_person and parse.lower[phrase.first] == "the" and first <= phrase.head:
            first = phrase.first
    else:
        last = _end_of_phrase(table, mention)
    while last > phrase.focus and (parse.tags[last] == "POS" or not parse.words[last][-1].isalnum()):
        if parse.words[last][0].isalpha():  # "Inc."
            break
        last -= 1
    while first < phrase.head and parse.words[first] in ('"', "'", "(", "["):
        first += 1
    span = parse.characters(first, last)
    return Words(" ".join(_prose(table, first, last).split()), span, first)


def _end_of_phrase(table: MentionTable, mention: int) -> int:
    parse, phrase = table.parse, table.phrases[mention]
    stops = ("(", "[", ";", ":", "—", "–", "--", *(() if phrase.form == "coordination" else (",",)))
    last = phrase.last
    for token in range(phrase.last, phrase.head, -1):
        if parse.words[token] in stops:
            last = token - 1
        elif parse.deps[token] in _TRAILING_DEPS and parse.subtree_firsts[token] > phrase.head:
            last = min(last, parse.subtree_firsts[token] - 1)
    return phrase.head if last - phrase.first >= _LONGEST_PHRASE and phrase.form != "coordination" else last


def _prose(table: MentionTable, first: int, last: int) -> str:
    """The tokens as written, without any markup between them."""
    parse = table.parse
    parts = [parse.text[parse.starts[first] : parse.ends[first]]]
    for token in range(first + 1, last + 1):
        gap = parse.text[parse.ends[token - 1] : parse.starts[token]]
        parts += [
            " " if any(map(str.isspace, gap)) else "",
            parse.text[parse.starts[token] : parse.ends[token]],
        ]
    return "".join(parts)
