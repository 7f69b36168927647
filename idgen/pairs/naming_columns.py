"""The names that a document itself gives: defined terms, spellings, and numbers that tell things apart."""

import re
import unicodedata

import numpy as np

from idgen.english.definitions import Definition, find_definitions
from idgen.english.syntax import lemma
from idgen.english.wordlists import FUNCTION_WORDS
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable

_CODE = re.compile(r"[A-Z]{0,4}-?\d[\d.]*[A-Za-z]?|[A-Z]|[IVX]{2,4}")
_DEFINED_WITHIN = 40  # mentions before a definition


def defined_term(table: MentionTable) -> np.ndarray:
    """A number shared by what a definition names and by the later uses of its term; else -1."""
    parse, numbers = table.parse, np.full(len(table), -1, np.int32)
    definitions = list(find_definitions(parse))[::-1]
    in_force: dict[str, int] = {}
    for mention, phrase in enumerate(table.phrases if definitions else ()):
        while definitions and definitions[-1].after < phrase.head:
            definition = definitions.pop()
            if (named := _defined(table, definition, mention)) is not None:
                numbers[named] = named if numbers[named] < 0 else numbers[named]
                in_force[" ".join(parse.words[definition.first : definition.last + 1])] = numbers[named]
        if phrase.form != "coordination" and phrase.role != "modifier":
            number = in_force.get(_term_of(table, phrase), -1)
            is_quoted = parse.words[phrase.head + 1 : phrase.head + 3] == ['"', ")"]  # named, not yet used
            if number >= 0 and phrase.last > table.lasts[number] and not is_quoted:
                numbers[mention] = number
    return numbers


def _term_of(table: MentionTable, phrase: Phrase) -> str:
    words = table.parse.words[phrase.first : max(phrase.head, phrase.name.last if phrase.name else 0) + 1]
    return " ".join(word for word in words if word.lower() not in ("the", "this", '"'))


def _defined(table: MentionTable, definition: Definition, before: int) -> int | None:
    """Of the mentions that end at a definition, one with the term's own noun, else the nearest name."""
    parse, phrases = table.parse, table.phrases
    end = definition.after - (parse.words[definition.after] in ',"')
    ending = [
        m
        for m in range(max(before - _DEFINED_WITHIN, 0), min(before + 1, len(table)))
        if phrases[m].head <= end <= phrases[m].last and phrases[m].kind != "pronoun"
    ]
    noun = lemma(parse, definition.last)
    alike = [m for m in ending if phrases[m].lemma == noun and phrases[m].role != "appositive"]
    fit = [m for m in ending if phrases[m].role not in ("appositive", "modifier")]
    unplaced = [m for m in fit if parse.entities[phrases[m].head] not in ("GPE", "DATE")]
    named = [m for m in unplaced if phrases[m].name]
    is_plural = parse.tags[definition.last] in ("NNS", "NNPS")
    joint = [m for m in fit if is_plural and phrases[m].form == "coordination"]
    if choice := joint or alike or named or unplaced or fit:
        return choice[-1]
    # The parser has cut the name from its description.
    sentence = parse.sentences[end]
    earlier = range(before - 1, max(before - _DEFINED_WITHIN, -1), -1)
    return next(
        (
            m
            for m in earlier
            if table.sentences[m] == sentence and phrases[m].name and phrases[m].role != "modifier"
        ),
        None,
    )


def spelling(table: MentionTable) -> np.ndarray:
    """A name's letters, without spaces, hyphens, accents or case."""

    def letters(phrase: Phrase) -> str:
        written = "".join(phrase.name.words) if phrase.name and not phrase.name.title else ""
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", written.casefold())))

    return table.ids(map(letters, table.phrases))


def designation(table: MentionTable) -> np.ndarray:
    """Columns: the "room" and "14" of "Room 14", or the "nurse" and "Ana" of "nurse Ana"; else -1."""
    parse = table.parse

    def parts(phrase: Phrase) -> tuple[str, str]:
        if phrase.kind == "pronoun" or phrase.form == "coordination" or phrase.semantic_class == "time":
            return ("", "")
        first = phrase.first + (parse.lower[phrase.first] == "the")
        for noun in (phrase.head, phrase.head - 1):
            code = noun + 1 + (parse.lower[noun + 1 : noun + 2] in (["#"], ["no."], ["number"]))
            if first <= noun < code <= phrase.last and is_noun(noun) and _CODE.fullmatch(parse.words[code]):
                continues = code < phrase.last and parse.ends[code] == parse.starts[code + 1]
                is_whole = not continues or parse.words[code + 1] not in "-/:"
                return (parse.lower[noun], parse.lower[code]) if is_whole else ("", "")
        is_called = (
            phrase.last == phrase.head == first + 1 and phrase.name and parse.words[phrase.head].istitle()
        )
        if is_called and is_noun(first) and parse.words[first].islower():
            return (parse.lower[first], parse.lower[phrase.head])
        return ("", "")

    def is_noun(token: int) -> bool:
        return parse.words[token].isalpha() and parse.lower[token] not in FUNCTION_WORDS

    return table.ids(part for phrase in table.phrases for part in parts(phrase)).reshape(-1, 2)


def designated(table: MentionTable) -> np.ndarray:
    """One number for each noun and designation together."""
    return table.ids(("designated", *row) if row[0] >= 0 else None for row in table[designation].tolist())
