"""Finding the mention that a person names: `she`, `she#2`, `@120` or `@120-131`."""

import re

import numpy as np

from idgen.document import Mention, Span
from idgen.errors import InputError
from idgen.mentions.heads import head_of
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording, folded_words, in_context, one_line

Pointer = str | int | Span | Mention

_OFFSETS = re.compile(r"@(\d{1,12})(?:[-:](\d{1,12}))?")
_NUMBERED = re.compile(r"(.*\S)#(\d{1,12})", re.DOTALL)
_LISTED = 5


def spans_named(pointer: Pointer, table: MentionTable, source: str) -> list[Span]:
    """Where the pointer may point. Only words without a number can give several places."""
    text = table.parse.text
    if isinstance(pointer, str) and (offsets := _OFFSETS.fullmatch(pointer)):
        pointer = (int(offsets[1]), int(offsets[2])) if offsets[2] else int(offsets[1])
    if isinstance(pointer, str):
        return _occurrences(pointer, text, source)
    if isinstance(pointer, Mention):
        pointer = pointer.span
    start, end = (pointer, pointer + 1) if isinstance(pointer, int) else pointer
    extent = table.parse.tokens_at((start, end)) if 0 <= start < end <= len(text) else None
    if extent is None:
        place = f"offset {start}" if isinstance(pointer, int) else f"offsets {start}-{end}"
        remedy = f"count characters from 0, up to the text's {len(text)}"
        raise InputError.at(source, None, f"there is no word at {place}", remedy)
    if isinstance(pointer, int):
        starting = np.flatnonzero(table.firsts == extent[0])
        if len(starting) and table.at_token[extent[0]] < 0:
            return [mention_at(table, int(starting[-1])).span]
    return [table.parse.characters(*extent)]


def only_span(pointer: Pointer, table: MentionTable, source: str) -> Span:
    spans = spans_named(pointer, table, source)
    if len(spans) == 1:
        return spans[0]
    every = _whole_words(str(pointer), table.parse.text)
    choices = [f'"{pointer}#{n}" for {in_context(table.parse.text, s, 20)}' for n, s in enumerate(every, 1)]
    remedy = f"say which: {'; '.join(choices[:_LISTED])}{'; and so on' * (len(every) > _LISTED)}"
    raise InputError.at(source, None, f'"{pointer}" occurs {len(every)} times', remedy)


def exact_mention(table: MentionTable, span: Span) -> int | None:
    first, last = table.parse.tokens_at(span) or (-1, -1)
    found = np.flatnonzero((table.firsts == first) & (table.lasts == last))
    return int(found[0]) if len(found) else None


def meant_mention(table: MentionTable, span: Span) -> int | None:
    """The mention with this span, else with its head, else the person whose name it is part of."""
    parse, exact = table.parse, exact_mention(table, span)
    key, extent = head_of(parse, Mention(*span, "")), parse.tokens_at(span)
    if exact is not None or key is None or extent is None:
        return exact
    around = np.flatnonzero((table.firsts <= key[0]) & (key[0] <= table.lasts))[::-1].tolist()
    for mention in around:
        phrase = table.phrases[mention]
        if key[0] in (phrase.head, phrase.focus) and key[1] == (phrase.form == "coordination"):
            return mention
    for mention in around:
        phrase = table.phrases[mention]
        if (
            phrase.name
            and phrase.name.is_person
            and phrase.name.first <= extent[0] <= extent[1] <= phrase.last
        ):
            return mention if extent[1] <= phrase.name.last else None
    return None


def mention_at(table: MentionTable, mention: int) -> Mention:
    parse, phrase = table.parse, table.phrases[mention]
    head = parse.characters(phrase.focus, phrase.focus)
    return Mention(*parse.characters(phrase.first, phrase.last), table.text(mention), head, phrase.kind)


def _occurrences(pointer: str, text: str, source: str) -> list[Span]:
    numbered = _NUMBERED.fullmatch(pointer)
    words = numbered[1] if numbered else pointer
    spans = _whole_words(words, text)
    if not spans:
        remedy = "give whole words as the text has them, or an offset such as @120"
        raise InputError.at(source, None, f'"{one_line(words)}" is not in the text', remedy)
    if not numbered:
        return [span for span in spans if text[slice(*span)] == words] or spans
    if not 1 <= int(numbered[2]) <= len(spans):
        cause = f'there is no occurrence {numbered[2]} of "{one_line(words)}"'
        raise InputError.at(source, None, cause, f"count from 1, up to {len(spans)}")
    return [spans[int(numbered[2]) - 1]]


def _whole_words(phrase: str, text: str) -> list[Span]:
    wording, words = Wording(text), folded_words(phrase)
    return [wording.span(place, len(words)) for place in wording.find(words)]
