"""The words that a mention lends to another place, checked so that they can stand there."""

from collections.abc import Callable
from typing import NamedTuple

from idgen.document import Span
from idgen.english import lexicon
from idgen.english.inflection import lowered, possessive
from idgen.english.wordlists import DEMONSTRATIVES, PRONOUNS
from idgen.entities.naming import Words, has_name, in_heading, words_between, words_of
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_NO_REFERENT = ("no", "any", "every", "each", "neither", "none", "which", "what", "whose", "either")
_INTRODUCING = ("a", "an", "one", "another", "some", "many", "most", "several", *DEMONSTRATIVES)
_LOOSE_TAGS = ("IN", "CC", "TO", "DT", "WDT", "WP", "WRB", "MD", "HYPH", ",", ":")
_LONGEST_NAME = 12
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
    if (
        not phrase.name
        and phrase.form != "coordination"
        and not _has_clean_tail(table, words, phrase, target)
    ):
        words = words_between(parse, words.first, phrase.head)
    if not _is_whole(parse, words, phrase) or words.first <= table.heads[target] <= words.last:
        return None
    first, is_plural = words.first, _ends_plural(parse, words, phrase)
    text = lowered(parse, words.text, first)
    if phrase.name:
        return Insertion(text, words.span, is_plural)
    moved = [t for t in range(first, words.last + 1) if _changes_meaning(table, t, table.heads[target])]
    if parse.lower[first] in _NO_REFERENT or (moved and (moved != [first] or parse.tags[first] != "PRP$")):
        return None
    if not moved and not _introduces(parse, first, phrase):
        return Insertion(
            "the " * _lacks_article(parse, phrase, table.phrases[target]) + text, words.span, is_plural
        )
    rest = words_between(parse, first + 1, words.last)
    if moved and table.at_token[first] >= 0 and (known := owner(int(table.at_token[first]))):
        text = f"{possessive(known.text, known.is_plural, apostrophe)} {rest.text}"
        return Insertion(text, rest.span, is_plural, known.confidence)
    return Insertion(f"the {rest.text.removeprefix('own ')}", rest.span, is_plural)


def _ends_plural(parse: Parse, words: Words, phrase: Phrase) -> bool:
    if not phrase.name:
        return parse.tags[words.last] in ("NNS", "NNPS")
    word = parse.lower[words.last]
    is_plural_noun = lexicon.singular(word) != word and lexicon.is_common_word(lexicon.singular(word))
    return phrase.number == "plural" or (is_plural_noun and not phrase.name.is_person)


def _introduces(parse: Parse, first: int, phrase: Phrase) -> bool:
    """Whether it opens with a word that, said again, would bring in a second one. "The" takes its place."""
    is_determiner = (
        first < phrase.head and parse.heads[first] == phrase.head and phrase.form != "coordination"
    )
    following = parse.lower[first + 1 : first + 2]
    return is_determiner and parse.lower[first] in _INTRODUCING and following not in (["lot"], ["couple"])


def _lacks_article(parse: Parse, phrase: Phrase, target: Phrase) -> bool:
    """As "two sisters" does, and a headline's "former leader"."""
    if (
        parse.tags[phrase.first] in ("DT", "PDT", "PRP$")
        or parse.child(phrase.head, "det", "poss") is not None
    ):
        return False
    is_counted = parse.deps[phrase.first] == "nummod" and parse.heads[phrase.first] == phrase.head
    return is_counted or (phrase.form == "bare" and target.form in ("he", "she") and phrase.noun is not None)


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


def _has_clean_tail(table: MentionTable, words: Words, phrase: Phrase, target: int) -> bool:
    """Whether what follows the head can come along. Before an "'s", only an "of" or a number can."""
    parse, tail = table.parse, range(phrase.head + 1, words.last + 1)
    if not tail:
        return True
    if table.phrases[target].case != "plain" and parse.lower[tail[0]] != "of" and parse.tags[tail[0]] != "CD":
        return False
    return (
        parse.tags[words.last] not in _LOOSE_TAGS
        and table.heads[target] not in tail
        and (parse.lower[tail[0]] == "of" or "CC" not in parse.tags[tail[0] : tail[-1]])
        and _is_balanced(words.text)
        and not any(parse.tags[t].startswith(("PRP", *_CLAUSE_TAGS)) for t in tail)
    )


def _is_whole(parse: Parse, words: Words, phrase: Phrase) -> bool:
    first, last = words.first, words.last
    if parse.paragraphs[first] != parse.paragraphs[last] or not _is_balanced(words.text):
        return False
    if any(word in ("'ll", "'re", "'ve", "'d", "'m", "n't") for word in parse.lower[first : last + 1]):
        return False
    if in_heading(parse, last) and not (phrase.name and _is_name_alone(parse, first, last)):
        return False
    if phrase.name:
        return last - first < _LONGEST_NAME
    if parse.tags[first] in ("IN", "CC", "TO", "POS", ",", "VB") or parse.tags[last] in _LOOSE_TAGS:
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
    return text.count('"') % 2 == 0 and all(text.count(a) == text.count(b) for a, b in ("()", "[]", "“”"))
