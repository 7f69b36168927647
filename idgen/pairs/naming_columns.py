"""The names that a document itself gives: defined terms, spellings, and numbers that tell things apart."""

import re
from itertools import takewhile

import numpy as np

from idgen.english.definitions import Definition, find_definitions
from idgen.english.names import letters
from idgen.english.syntax import lemma
from idgen.english.wordlists import FUNCTION_WORDS
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable

_CODE = re.compile(r"[A-Z]{0,4}-?\d[\d.]*[A-Za-z]?|[A-Z]|[IVX]{2,4}")
_DEFINED_WITHIN = 40  # mentions before a definition


def _definitions(table: MentionTable) -> np.ndarray:
    """Columns: the mention that a definition names, for it and each use of the term; 1 if an alias."""
    parse, rows = table.parse, np.full((len(table), 2), -1, np.int32)
    definitions = list(find_definitions(parse))[::-1]
    terms = {token for d in definitions for token in range(d.first, d.last + 1)}
    in_force: dict[str, np.ndarray] = {}
    for mention, phrase in enumerate(table.phrases if definitions else ()):
        while definitions and definitions[-1].after < phrase.head:
            definition = definitions.pop()
            if (named := _defined(table, definition, mention, terms)) is not None:
                if rows[named, 0] < 0:
                    rows[named] = (named, definition.is_alias)
                in_force[" ".join(parse.words[definition.first : definition.last + 1])] = rows[named]
                if parse.words[table.heads[named] + 1] == '"':
                    in_force[_term_of(table, table.phrases[named])] = rows[named]
        if phrase.form != "coordination" and (phrase.role != "modifier" or phrase.head in terms):
            rows[mention] = in_force.get(_term_of(table, phrase), rows[mention])
    return rows


def defined_term(table: MentionTable) -> np.ndarray:
    return table[_definitions][:, 0]


def has_alias(table: MentionTable) -> np.ndarray:
    return table[_definitions][:, 1] > 0


def _term_of(table: MentionTable, phrase: Phrase) -> str:
    words = table.parse.words[phrase.first : max(phrase.head, phrase.name.last if phrase.name else 0) + 1]
    return " ".join(word for word in words if word.lower() not in ("the", "this", '"', "'"))


def _defined(table: MentionTable, definition: Definition, before: int, terms: set[int]) -> int | None:
    """Of the mentions that end at a definition, one with the term's own noun, else the nearest name."""
    parse, phrases = table.parse, table.phrases
    end = definition.after - (parse.words[definition.after] in ',"')
    ending = [
        m
        for m in range(max(before - _DEFINED_WITHIN, 0), min(before + 1, len(table)))
        if phrases[m].head <= end <= phrases[m].last and phrases[m].kind != "pronoun"
        if phrases[m].head not in terms and parse.entities[phrases[m].head] != "DATE"
    ]
    noun = lemma(parse, definition.last)
    alike = [m for m in ending if phrases[m].lemma == noun and phrases[m].role != "appositive"]
    fit = [m for m in ending if phrases[m].role not in ("appositive", "modifier")]
    unplaced = [m for m in fit if parse.entities[phrases[m].head] not in ("GPE", "LOC", "FAC")]
    named = [m for m in unplaced if phrases[m].name and not parse.words[phrases[m].first].isdigit()]
    is_plural = parse.tags[definition.last] in ("NNS", "NNPS")
    joint = [m for m in fit if is_plural and phrases[m].form == "coordination"]
    if choice := joint or alike or named or unplaced or fit:
        return choice[-1]
    # The parser has cut the name from its description.
    sentence = parse.sentences[end]
    nearest_first = range(before - 1, max(before - _DEFINED_WITHIN, -1), -1)
    earlier = takewhile(lambda m: phrases[m].head not in terms, nearest_first)
    return next(
        (
            m
            for m in earlier
            if table.sentences[m] == sentence and phrases[m].name and phrases[m].role != "modifier"
            if parse.entities[phrases[m].head] not in ("DATE", "GPE")
        ),
        None,
    )


def spelling(table: MentionTable) -> np.ndarray:
    """A name's letters, without spaces, hyphens, accents or case."""

    def spelt(phrase: Phrase) -> str:
        name = phrase.name if phrase.role != "modifier" else None
        return letters("".join(name.words)) if name and not name.title and "." not in name.words[0] else ""

    return table.ids(map(spelt, table.phrases))


def designation(table: MentionTable) -> np.ndarray:
    """Columns: the "room" and "14" of "Room 14", or the "nurse" and "Ana" of "nurse Ana"; else -1."""
    parse = table.parse

    def parts(phrase: Phrase) -> tuple[str, str]:
        if phrase.first == phrase.last or (phrase.last == phrase.head and is_plain(phrase.head)):
            return ("", "")
        if phrase.kind == "pronoun" or phrase.form == "coordination" or phrase.semantic_class == "time":
            return ("", "")
        first = phrase.first + (parse.lower[phrase.first] == "the")
        for noun in (phrase.head, phrase.head - 1):
            code = noun + 1 + (parse.lower[noun + 1 : noun + 2] in (["#"], ["no."], ["number"]))
            if first <= noun < code <= phrase.last and is_noun(noun) and is_code(code):
                continues = code < phrase.last and parse.ends[code] == parse.starts[code + 1]
                is_whole = not continues or parse.words[code + 1] not in "-/:"
                is_whole = is_whole and phrase.role != "modifier"
                is_whole = is_whole and not (code < phrase.last and parse.words[code + 1].istitle())
                return (parse.lower[noun], parse.lower[code]) if is_whole else ("", "")
        is_called = (
            phrase.last == phrase.head == first + 1 and phrase.name and parse.words[phrase.head].istitle()
        )
        if is_called and is_noun(first) and parse.words[first].islower():
            return (parse.lower[first], parse.lower[phrase.head])
        return ("", "")

    def is_plain(token: int) -> bool:
        return parse.words[token].islower() and parse.words[token].isalpha()

    def is_code(token: int) -> bool:
        return parse.tags[token] != "PRP" and _CODE.fullmatch(parse.words[token]) is not None

    def is_noun(token: int) -> bool:
        return parse.words[token].isalpha() and parse.lower[token] not in FUNCTION_WORDS

    return table.ids(part for phrase in table.phrases for part in parts(phrase)).reshape(-1, 2)


def designated(table: MentionTable) -> np.ndarray:
    """One number for each noun and designation together."""
    return table.ids(("designated", *row) if row[0] >= 0 else None for row in table[designation].tolist())
