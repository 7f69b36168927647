"""What to call an entity: its full name, else its noun phrase."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from idgen.document import Span
from idgen.english import lexicon
from idgen.english.inflection import lowered
from idgen.english.names import Name
from idgen.english.wordlists import TITLES
from idgen.formats.cast import CastMember
from idgen.linking.name_forms import is_broken, stray_words
from idgen.mentions.table import MentionTable
from idgen.pairs.naming_columns import defined_term
from idgen.parsing.parse import Parse

_LONGEST_PHRASE = 12
_LONGEST_ITEM = 40  # tokens
_TRAILING_DEPS = ("appos", "relcl", "acl", "advcl")
_PLAIN_TITLES = ("mr", "mrs", "ms", "miss", "mx", "sir", "lady")
_YEAR = re.compile(r"(?:1[89]|20)\d\d[a-z]?")
_BREAK = re.compile(r"[\r\n\xad]")


class Words(NamedTuple):
    text: str
    span: Span
    first: int  # tokens
    last: int


def best_name(table: MentionTable, group: Sequence[int]) -> int:
    """The mention with the entity's fullest name, else its first noun phrase, else its first mention."""
    names = {mention: name for mention in group if (name := table.phrases[mention].name)}
    if len(names) > 1:
        names = {m: name for m, name in names.items() if _is_clean(table, m, name)} or names
    if listed := {m: name for m, name in names.items() if name.members}:
        names = listed
    elif any(table.phrases[mention].kind == "nominal" for mention in group):
        names = {m: name for m, name in names.items() if not _is_ordinary_word(table.parse, name)}
    if not names:
        return next((m for m in group if table.phrases[m].kind == "nominal"), group[0])
    uses = Counter(word for name in names.values() for word in set(name.words))
    forms = Counter((name.title, name.words) for name in names.values())
    commonest = max(names.values(), key=lambda name: forms[name.title, name.words])

    def fullness(mention: int) -> tuple[bool, int, bool, int]:
        name = names[mention]
        support = sum(uses[word] for word in set(name.words[:1] + name.words[-1:]))
        if commonest.label == "GPE" and name.label != "GPE":  # "Ohio", and once "Veltro Ohio"
            support = 0
        elif len(name.words) > 1:
            support += uses[name.acronym]
        if table.parse.words[name.last].isupper() and name.is_person:  # a signature or a heading
            support //= 4
        elif not name.is_person and in_heading(table.parse, name.last):  # where every word has a capital
            support = 0
        return (
            has_name(table, mention),
            support + min(len(name.words), 3) * (not name.is_person),
            bool(name.title) and not name.given,
            forms[name.title, name.words],
        )

    return max(names, key=fullness)


def member_of(table: MentionTable, mention: int) -> CastMember | None:
    """The one in the user's cast whom a name means."""
    name = table.phrases[mention].name
    return name.members[0] if name and name.members else None


def name_of(table: MentionTable, mention: int) -> Words:
    """Its own words, unless the cast has a name for them."""
    words, member = words_of(table, mention), member_of(table, mention)
    return words._replace(text=member.name) if member else words


def aliases_of(table: MentionTable, group: Sequence[int], name: str) -> tuple[str, ...]:
    """The other names that the text gives an entity, the commonest first, each in one spelling."""
    parse, spellings = table.parse, defaultdict[str, Counter[str]](Counter)
    for mention in group:
        own = table.phrases[mention].name
        if own and _is_alias(table, mention, own):
            words = words_of(table, mention)
            titles = (t for t in range(own.first, words.first) if parse.lower[t].rstrip(".") in TITLES)
            first = next(titles, words.first) if own.title else words.first
            text = words_between(parse, first, words.last).text
            spellings[_plain(text)][lowered(parse, text, first) if text.startswith("The ") else text] += 1
    spellings.pop(_plain(name), None)
    by_use = sorted(spellings.values(), key=lambda counts: -counts.total())
    return tuple(max(counts, key=lambda text: (not text.isupper(), counts[text])) for counts in by_use)


def _is_alias(table: MentionTable, mention: int, name: Name) -> bool:
    """Not "Sir", and not a piece of a longer name."""
    parse, after = table.parse, name.last + 1
    if name.members or table[defined_term][mention] >= 0:
        return True
    is_piece = parse.deps[name.last] == "compound" and parse.tags[after : after + 1] in (["NNP"], ["NNPS"])
    if is_piece or (TITLES.issuperset(name.words) and not name.title):
        return False
    return has_name(table, mention) and _is_clean(table, mention, name)


def _is_clean(table: MentionTable, mention: int, name: Name) -> bool:
    return bool(name.members) or not (table[stray_words][mention] or is_broken(table.parse, name))


def _plain(name: str) -> str:
    return name.casefold().removeprefix("the ").replace(".", "")


def has_name(table: MentionTable, mention: int) -> bool:
    """Whether it is a proper name, and not a role with a capital: "the Carrier", "Customer", "Q"."""
    parse, name = table.parse, table.phrases[mention].name
    if name and name.members:
        return True
    if not name or name.label in ("DATE", "TIME"):
        return False
    if len(name.words) > 1 or name.title or name.given or name.surname or name.first < name.last:
        return True
    word = name.words[0]
    if parse.block_kinds[name.last] == "greeting":  # "Dear Friends"
        word = lexicon.singular(word)
    noun = lexicon.noun(word) if lexicon.is_common_word(word) else None
    is_role = noun and (noun.person_share > 0.5 or (name.first > 0 and parse.lower[name.first - 1] == "the"))
    return len(word) > 1 and not is_role and not _is_ordinary_word(parse, name)


def _is_ordinary_word(parse: Parse, name: Name) -> bool:
    """Whether only the start of a sentence gave it a capital, as in "Preheat the oven"."""
    opens = name.first == 0 or parse.sentences[name.first - 1] != parse.sentences[name.first]
    if opens and name.first == name.last and parse.tags[name.last + 1 : name.last + 2] == ["DT"]:
        return True
    if name.label or name.first < name.last or not opens or _is_numbered(parse, name.last):
        return False
    return parse.deps[name.first] == "ROOT" or lexicon.noun(name.words[0]) is not None


def is_specific(table: MentionTable, mention: int) -> bool:
    """Whether a noun phrase holds a name, as "the Aero jacket" and "the sale of Veltro" do."""
    parse, tokens = table.parse, range(table.phrases[mention].first, _end_of_phrase(table, mention) + 1)
    return any(parse.tags[t].startswith("NNP") and parse.entities[t] not in ("", "DATE") for t in tokens)


def in_heading(parse: Parse, token: int) -> bool:
    return parse.block_kinds[token] == "heading"


def words_of(table: MentionTable, mention: int) -> Words:
    """A mention without its appositive, parenthesis, relative clause or "'s", on one line."""
    parse, phrase = table.parse, table.phrases[mention]
    first, last = phrase.first, phrase.last
    if phrase.name and phrase.name.members:
        first, last = phrase.name.first, phrase.name.last
        return words_between(parse, first - (phrase.first < first and parse.lower[first - 1] == "the"), last)
    if phrase.name:
        name = phrase.name
        first, last = name.first, name.last
        for token in range(first + 1, last):
            if name.title and parse.lower[token].rstrip(".") in _PLAIN_TITLES and token < phrase.focus:
                first = token  # "Poor Mr. Ruiz"
            elif parse.words[token] in ("-", "–") and parse.spaces[token - 1] and token < phrase.focus:
                first = token + 1  # a headline's "Celtic - Strachan"
            elif name.is_person and parse.lower[token] == "of" and token == phrase.focus + 1 > first + 1:
                last = token - 1  # "Ana Ruiz of Veltro"
        first += first < phrase.focus and _is_list_letter(parse, first)
        if name.is_person and _is_barrelled(parse, last):
            last += 2
        # "The GNU General Public License" has a title in it, and is nobody.
        is_thing = parse.lower[phrase.first] == "the" and not lexicon.given_name(name.given)
        if name.given and name.surname and not (is_thing and lexicon.is_common_word(name.given)):
            first = next(
                (t for t in range(first, last + 1) if parse.lower[t].rstrip(".") == name.given), first
            )
        elif phrase.first < first and parse.lower[first - 1] == "the":
            first -= 1
        elif _takes_article(parse, name) and parse.lower[phrase.first] == "the" and first <= phrase.head:
            first = phrase.first
    else:
        last = _end_of_phrase(table, mention)
    if _is_numbered(parse, last):
        last += 1
    while last > phrase.focus and (parse.tags[last] == "POS" or not parse.words[last][-1].isalnum()):
        if parse.words[last][0].isalpha():  # "Inc."
            break
        last -= 1
    while first < phrase.head and parse.words[first] in ('"', "'", "(", "["):
        first += 1
    return words_between(parse, first, last)


def words_between(parse: Parse, first: int, last: int) -> Words:
    """The tokens as written, whole, on one line and without any markup between them."""
    written = ""
    for token in range(first, last + 1):
        gap = parse.text[parse.ends[token - 1] : parse.starts[token]]
        after_hyphen = token > first + 1 and parse.words[token - 1] == "-" and not parse.spaces[token - 2]
        is_spaced = any(map(str.isspace, gap)) and not (after_hyphen and _BREAK.search(gap))
        word = parse.text[parse.starts[token] : parse.ends[token]]
        if token - 1 in parse.unread and written.endswith("-"):  # another tokenizer's half of a word
            written, is_spaced = written[:-1], False
        written += " " * is_spaced + (parse.words[token] if _BREAK.search(word) else word)
    return Words(" ".join(written.split()), parse.characters(first, last), first, last)


def _takes_article(parse: Parse, name: Name) -> bool:
    """A person's name does not, unless it is a rank or a noun, as in "the old Duke"."""
    word = parse.words[name.last]
    return not name.is_person or (name.first == name.last and (word.islower() or word.lower() in TITLES))


def _is_list_letter(parse: Parse, token: int) -> bool:
    """Whether an initial only numbers an item, as "B." does on the line after "A."."""
    letter = parse.words[token]
    if not re.fullmatch(r"[B-Z]\.", letter) or not _opens_line(parse, token):
        return False
    earlier = range(max(token - _LONGEST_ITEM, 0), token)
    return any(parse.words[t] == f"{chr(ord(letter[0]) - 1)}." and _opens_line(parse, t) for t in earlier)


def _opens_line(parse: Parse, token: int) -> bool:
    return token == 0 or "\n" in parse.text[parse.ends[token - 1] : parse.starts[token]]


def _is_barrelled(parse: Parse, last: int) -> bool:
    """Whether a second surname follows, which the mention's span cut off."""
    hyphen, second = (*parse.words[last + 1 : last + 3], "", "")[:2]
    return hyphen == "-" and not parse.spaces[last] and second.istitle()


def _is_numbered(parse: Parse, last: int) -> bool:
    """Whether a number follows that belongs to the name, as in "Ticket 8812"."""
    number = last + 1
    if number == len(parse) or parse.heads[number] != last or parse.deps[number] != "nummod":
        return False
    if parse.entities[last] in ("PERSON", "GPE", "ORG") and not lexicon.is_common_word(parse.lower[last]):
        return False  # a score, or an age
    if _YEAR.fullmatch(parse.words[number]) and parse.words[number + 1 : number + 2] in ([")"], [";"]):
        return False  # a citation
    return parse.words[number][0].isdigit() and parse.text[parse.ends[last] : parse.starts[number]].isspace()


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
