"""The words that a mention lends to another place, checked so that they can stand there."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from idgen.document import Span
from idgen.english import lexicon
from idgen.english.inflection import lowered, possessive
from idgen.english.wordlists import COMPANY_SUFFIXES, DEMONSTRATIVES, PRONOUNS, TITLES
from idgen.entities.naming import Words, has_name, in_heading, member_of, words_between, words_of
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_NO_REFERENT = ("no", "any", "every", "each", "neither", "none", "which", "what", "whose", "either")
_INTRODUCING = ("a", "an", "one", "another", "some", "many", "most", "several", *DEMONSTRATIVES)
_LOOSE_TAGS = ("IN", "CC", "TO", "DT", "WDT", "WP", "WRB", "MD", "HYPH", ",", ":")
_LONGEST_NAME, _LONGEST_POSSESSOR = 12, 10
_NAMED_WITHOUT_ARTICLE = ("university", "college", "school", "hospital", "bank", *COMPANY_SUFFIXES)
_COMMON_GIVEN_NAME = 5000  # births
_MARKUP = frozenset("<>[]{}|=*`")
_BROKEN_OFF = re.compile(r"^(?:et )?al\b(?![- ]\w)|\w-(?: (?!and |or )|$)")  # "et al", "Luther evalu-"
# A sign-off, a date or a telephone number that a signature has run into the name.
_SIGNED = re.compile(r"(?i)^(?:thanks|thx|regards|cheers|sincerely) |\d+ ?[-/.] ?\d+ ?[-/.] ?\d{2}")
_OPEN_QUOTE = re.compile(r" ['‘][A-Z][^'’]*$")
_CODE = re.compile(r"`+([^`]+)`+")
_CLAUSE_TAGS = ("VBD", "VBZ", "VBP", "MD", "WDT", "WP", "WRB", "UH")


class Insertion(NamedTuple):
    text: str
    span: Span  # where its words stand
    is_plural: bool
    confidence: float = 1.0  # in the owner that it names, if any


Owner = Callable[[int], Insertion | None]  # the trusted words for a possessive pronoun


def insertion(
    table: MentionTable, source: int, target: int, owner: Owner, apostrophe: str
) -> Insertion | None:
    """None if the words would be garbled, or would mean something else at the target."""
    parse, phrase = table.parse, table.phrases[source]
    if parse.block_kinds[phrase.head] in ("label", "header") and not has_name(table, source):
        return None  # "User", "Q"
    words = words_of(table, source)
    if member := member_of(table, source):
        return Insertion(member.name, words.span, phrase.number == "plural")
    if phrase.name and _opens_with_a_role(parse, words):
        words = words_between(parse, words.first + 1, words.last)
    elif phrase.name and (start := _start_after_office(parse, words)):
        words = words_between(parse, start, words.last)
    elif not phrase.name and phrase.form != "coordination":
        words = words_between(parse, words.first, _last_to_copy(table, words, phrase, target))
    if table.phrases[target].case != "plain" and words.last - words.first >= _LONGEST_POSSESSOR:
        return None
    if not _is_whole(parse, words, phrase) or words.first <= table.heads[target] <= words.last:
        return None
    first, is_plural = words.first, _ends_plural(parse, words, phrase)
    text = lowered(parse, _with_code_marks(parse, words), first)
    if phrase.name:
        opening = phrase.first if phrase.first < first else None
        if opening is not None and parse.tags[opening] == "PRP$" and text.lower() in TITLES:
            return None  # "my Lady"
        is_counted = opening is not None and parse.lower[opening] in ("a", "an") and not phrase.name.is_person
        is_initials = phrase.name.label == "GPE" and text.isupper() and phrase.role == "modifier"
        lacks_article = (
            is_initials  # "UK troops"
            or is_counted  # "a used Cessna"
            or _is_headlined(table, phrase, target, text)
            or _lost_its_owner(parse, words, phrase)
        )
        return Insertion("the " * lacks_article + text, words.span, is_plural)
    moved = [t for t in range(first, words.last + 1) if _changes_meaning(table, t, table.heads[target])]
    if parse.lower[first] in _NO_REFERENT or (moved and (moved != [first] or parse.tags[first] != "PRP$")):
        return None
    if not moved and not _introduces(parse, first, phrase):
        return Insertion(
            "the " * _lacks_article(table, source, table.phrases[target]) + text, words.span, is_plural
        )
    rest = words_between(parse, first + 1, words.last)
    rest = rest._replace(text=_with_code_marks(parse, rest))
    if moved and table.at_token[first] >= 0 and (known := owner(int(table.at_token[first]))):
        text = f"{possessive(known.text, known.is_plural, apostrophe)} {rest.text}"
        return Insertion(text, rest.span, is_plural, known.confidence)
    return Insertion(f"the {rest.text.removeprefix('own ')}", rest.span, is_plural)


def listed(parts: Sequence[Insertion | None]) -> Insertion | None:
    """As in "Tom, Ana and the dog". Its span is the first part's."""
    found = list(filter(None, parts))
    if len({part.text for part in found}) < len(parts):
        return None
    *others, last = found
    text = " and ".join(filter(None, (", ".join(part.text for part in others), last.text)))
    return Insertion(text, found[0].span, last.is_plural, prod(part.confidence for part in found))


def _with_code_marks(parse: Parse, words: Words) -> str:
    """A name that Markdown sets as code stays code, and so keeps its small letter too."""
    start, end = words.span
    while start and parse.text[start - 1] == "`":
        start -= 1
    while parse.text[end : end + 1] == "`":
        end += 1
    written = " ".join(parse.text[start:end].split())
    return written if _CODE.sub(r"\1", written) == words.text else words.text


def _opens_with_a_role(parse: Parse, words: Words) -> bool:
    """As "Executive Mark Hurd" does, whose "Chief" was left behind."""
    if words.last - words.first != 2:
        return False
    role, given, surname = parse.lower[words.first : words.last + 1]
    is_role = lexicon.is_common_word(role) and not lexicon.given_name(role) and role not in TITLES
    is_person = is_common_given_name(given) and not lexicon.is_common_word(surname)
    return is_role and is_person and parse.tags[words.first] != "DT"


def _start_after_office(parse: Parse, words: Words) -> int | None:
    """Where the person begins in "President of Peru Ana Ruiz"."""
    first = max(words.first - 2, 0)  # the mention may begin at "Peru"
    before = parse.lower[first : words.last]
    is_person = parse.entities[words.last] == "PERSON" or is_common_given_name(parse.lower[words.last - 1])
    if "of" not in before or not is_person:
        return None
    of = first + before.index("of")
    start = max(parse.entity_starts[words.last], of + 2)
    is_place = lexicon.proper_name(parse.lower[of + 1]) or parse.entity_starts[words.last] > of + 1
    is_office = parse.lower[of - 1] in TITLES and is_place and not is_common_given_name(parse.lower[of + 1])
    return start if is_office and words.first < start < words.last else None


def _lost_its_owner(parse: Parse, words: Words, name: Phrase) -> bool:
    """As "Peru's Truth Commission" does, which then needs "the", and not "Ohio's Veltro"."""
    is_owned = words.first > 0 and parse.tags[words.first - 1] in ("POS", "PRP$")
    is_common = lexicon.noun(lexicon.singular(parse.lower[name.head])) is not None
    is_body = name.semantic_class == "organisation" and parse.lower[name.head] not in _NAMED_WITHOUT_ARTICLE
    return is_owned and is_common and is_body and words.first < words.last


def is_common_given_name(word: str) -> bool:
    known = lexicon.given_name(word)
    return known is not None and known.count >= _COMMON_GIVEN_NAME


def _ends_plural(parse: Parse, words: Words, phrase: Phrase) -> bool:
    if not phrase.name:
        return parse.tags[words.last] in ("NNS", "NNPS")
    word = parse.lower[words.last]
    is_plural_noun = lexicon.singular(word) != word and lexicon.is_common_word(lexicon.singular(word))
    return phrase.number == "plural" or (is_plural_noun and not phrase.name.is_person)


def _introduces(parse: Parse, first: int, phrase: Phrase) -> bool:
    """Whether it opens with a word that, said again, would bring in a second one. "The" takes its place."""
    is_own = parse.heads[first] == phrase.head or parse.lower[first] in ("a", "an")  # "a children's toy"
    is_determiner = first < phrase.head and is_own and phrase.form != "coordination"
    following = parse.lower[first + 1 : first + 2]
    return is_determiner and parse.lower[first] in _INTRODUCING and following not in (["lot"], ["couple"])


def _lacks_article(table: MentionTable, source: int, target: Phrase) -> bool:
    """As "two sisters" does, and a headline's "former leader" or "fire helicopter"."""
    parse, phrase = table.parse, table.phrases[source]
    if (
        parse.tags[phrase.first] in ("DT", "PDT", "PRP$")
        or parse.child(phrase.head, "det", "poss") is not None
    ):
        return False
    is_counted = parse.deps[phrase.first] == "nummod" and parse.heads[phrase.first] == phrase.head
    if is_counted or phrase.form != "bare" or phrase.number == "plural":
        return is_counted
    if parse.deps[phrase.head] == "conj" and parse.child(parse.heads[phrase.head], "det") is not None:
        return True  # "an old port and capital of the province"
    is_title = in_heading(parse, phrase.head) or parse.sentences[phrase.head] == 0
    is_person = target.form in ("he", "she") and phrase.noun is not None
    is_repeated = target.form in ("definite", "demonstrative") and target.lemma == phrase.lemma
    return is_person or is_repeated or (is_title and bool(table[_is_countable][source]))


def _is_headlined(table: MentionTable, name: Phrase, target: int, text: str) -> bool:
    """Whether a headline dropped the article that "the telescope" has, from "Hubble Space Telescope"."""
    own, parse = table.phrases[target], table.parse
    is_title = in_heading(parse, name.head) or parse.paragraphs[name.head] == 0 < parse.paragraphs[own.head]
    is_bare = name.semantic_class not in ("person", "place") and not text.lower().startswith("the ")
    has_article = own.kind != "pronoun" and parse.lower[own.first] == "the"
    return is_title and is_bare and has_article and parse.lower[own.head] == parse.lower[name.head]


def _is_countable(table: MentionTable) -> np.ndarray:
    """Whether the text has its noun after "a" or in the plural."""
    counted = {p.lemma for p in table.phrases if p.form == "indefinite" or p.number == "plural"}
    return np.array([phrase.lemma in counted for phrase in table.phrases], bool)


def _changes_meaning(table: MentionTable, token: int, target: int) -> bool:
    """Whether it is a pronoun that cannot be copied. "My" can, within the words of one speaker."""
    parse, turns = table.parse, table.speech.turn_of_token
    if not parse.tags[token].startswith("PRP"):
        return False
    is_one_voice = all(
        column[token] == column[target] for column in (parse.speakers, parse.addressees, turns)
    )
    pronoun = PRONOUNS.get(parse.lower[token])
    return not (
        pronoun and pronoun.family in ("i", "we", "you") and parse.tags[token] == "PRP$" and is_one_voice
    )


def _last_to_copy(table: MentionTable, words: Words, phrase: Phrase, target: int) -> int:
    """What follows a head is often misparsed, so only a number, an "of" or a phrase with a name is kept."""
    parse, last = table.parse, phrase.head
    if words.last == last + 1 and parse.tags[words.last] == "CD":
        return words.last
    is_possessor = table.phrases[target].case != "plain"
    is_amount = phrase.semantic_class == "quantity" or parse.entities[last] == "CARDINAL"
    if is_possessor and parse.tags[last] == "NNS" and not is_amount:
        return last  # "the managers of land's" would make the land the owner
    cuts = [t for t in range(last + 1, words.last + 1) if parse.tags[t] in ("IN", "TO")]
    for start, end in pairwise([*cuts, words.last + 1]):
        tags, is_of = parse.tags[start + 1 : end], parse.lower[start] == "of"
        is_phrase = start == last + 1 and tags and tags[-1].startswith(("NN", "CD"))
        is_needed = is_phrase and (
            is_of or (tags[-1].startswith("NNP") and "CC" not in tags and not is_possessor)
        )
        if (
            not is_needed
            or parse.lower[start] == "between"  # its second half is often left outside the mention
            or start <= table.heads[target] < end
            or any(t.startswith(("PRP", *_CLAUSE_TAGS)) for t in tags)
        ):
            break
        last = end - 1
    return last if _is_balanced(words_between(parse, words.first, last).text) else phrase.head


def _is_whole(parse: Parse, words: Words, phrase: Phrase) -> bool:
    first, last = words.first, words.last
    if parse.paragraphs[first] != parse.paragraphs[last] or not _is_balanced(words.text):
        return False
    if _BROKEN_OFF.search(words.text):
        return False
    if _MARKUP.intersection(words.text) or any(
        word in ("'ll", "'re", "'ve", "'d", "'m", "n't") for word in parse.lower[first : last + 1]
    ):
        return False
    if in_heading(parse, last) and not (phrase.name and _is_name_alone(parse, first, last)):
        return False
    if phrase.name:
        is_counted = any(parse.tags[t] == "CD" and parse.words[t].islower() for t in range(first, last))
        is_suffix = words.text.lower().rstrip(".") in COMPANY_SUFFIXES
        return last - first < _LONGEST_NAME and not (is_counted or is_suffix or _SIGNED.search(words.text))
    if parse.tags[first] in ("IN", "CC", "TO", "POS", ",", "VB", "RB") or parse.tags[last] in _LOOSE_TAGS:
        return False
    is_noun = parse.tags[phrase.head].startswith(("NN", "CD")) or parse.lower[first] == "the"
    has_clause = any(tag in _CLAUSE_TAGS for tag in parse.tags[first : last + 1])
    return is_noun and not has_clause and parse.sentences[first] == parse.sentences[last]


def _is_name_alone(parse: Parse, first: int, last: int) -> bool:
    """In a heading a capital shows nothing, so a name must be recognised as one and hold no verb."""
    is_gerund = parse.lower[first].endswith("ing") and first < last and parse.entities[first] != "PERSON"
    is_whole = parse.entities[last] and parse.entity_starts[last] <= first + 1
    return bool(is_whole) and not is_gerund and not parse.tags[first].startswith("VB")


def _is_balanced(text: str) -> bool:
    if _OPEN_QUOTE.search(text):
        return False
    return text.count('"') % 2 == 0 and all(text.count(a) == text.count(b) for a, b in ("()", "[]", "“”"))
