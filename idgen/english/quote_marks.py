"""Pairing quotation marks. It reads characters, since a tokenizer leaves some marks inside words."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from idgen.document import Span
from idgen.parsing.parse import Parse

_CODE = r"(?<![\w`])(?P<ticks>``?)[^`\n]{1,200}(?<![\s(])(?P=ticks)(?![\w`])"  # it and its marks quote nobody
_MARK = re.compile(rf"{_CODE}|``|''(?!\w)|[\"“”„«»‘’'`]")
_ELISION = re.compile(r"(?:em|tis|twas|twere|twill|twould|cause|till?|n|bout|\d\ds?)\b")
_LONGEST = {True: 2000, False: 600}  # tokens without a mark, in double quotes and in single ones
_MOST_UNMARKED_PARAGRAPHS = 3  # verses or a list within a speech


class Quoted(NamedTuple):
    """With its marks."""

    span: Span
    first: int
    last: int


class _Mark(NamedTuple):
    span: Span
    token: int
    is_double: bool
    opens: bool | None  # None if neither its spacing nor its shape shows
    is_doubtful: bool  # it may be an apostrophe: "the girls' room", "'ouse"


def find_quoted(parse: Parse) -> list[Quoted]:
    """Outermost quotations. One that is left open at a paragraph's end goes on if the next opens again."""
    marks, found, place = list(_marks(parse)), list[Quoted](), 0
    while place < len(marks):
        mark = marks[place]
        if mark.opens or (mark.opens is None and mark.is_double):
            quoted, place = _from(parse, marks, place)
            if quoted and found and quoted.first == found[-1].last:  # one token holds both marks
                quoted = quoted._replace(first=quoted.first + 1)
            found += [quoted] if quoted and quoted.first <= quoted.last else []
        place += 1
    return found


def outermost(quotations: Iterable[Quoted]) -> list[Quoted]:
    """In text order, without any that starts inside an earlier one."""
    kept: list[Quoted] = []
    for quoted in sorted(quotations, key=lambda quoted: quoted.span):
        if not kept or quoted.first > kept[-1].last:
            kept.append(quoted)
    return kept


def _marks(parse: Parse) -> Iterator[_Mark]:
    text = parse.text
    for match in _MARK.finditer(text):
        start, end = match.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        is_double = match[0] not in "‘’'`"
        if match["ticks"] or (not is_double and before.isalnum() and after.isalnum()):
            continue
        token = bisect_right(parse.ends, start)
        if token == len(parse) or parse.starts[token] > start or token in parse.unread:
            continue
        opens = _opens(match[0], before, after)
        if is_double:
            yield _Mark((start, end), token, True, opens, False)
        elif not opens:
            is_possessive = before.isalnum() or (before.isspace() and parse.tags[token] == "POS")
            yield _Mark((start, end), token, False, opens, is_possessive)
        elif match[0] != "’" and not (after.isalnum() and before.isspace() and _is_clitic(parse, token, end)):
            yield _Mark((start, end), token, False, True, after.islower())


def _is_clitic(parse: Parse, token: int, end: int) -> bool:
    return bool(_ELISION.match(parse.text, end)) or parse.lower[token] in (
        "'s",
        "'d",
        "'m",
        "'ll",
        "'re",
        "'ve",
    )


def _opens(mark: str, before: str, after: str) -> bool | None:
    is_free_before, is_free_after = before.isspace() or before in "([", after.isspace()
    if is_free_before != is_free_after:
        return is_free_before
    if mark[0] in "“„‘`«”’»":
        return mark[0] in "“„‘`«"
    if is_free_before or (before.isalnum() and after.isalnum()):
        return None
    if after.isalnum() or after == "_":
        return None if before in ",.?!" else True
    return False if before.isalnum() or after in ",.;:?!)]" else None


def _from(parse: Parse, marks: Sequence[_Mark], place: int) -> tuple[Quoted | None, int]:
    """The quotation that a mark opens, if any, and the place of the last mark that it uses up."""
    opening, paragraphs = marks[place], parse.paragraphs
    latest, used = opening, place
    apostrophe = None  # the first that could close it

    def closed_at(end: int) -> tuple[Quoted, int]:
        return Quoted((opening.span[0], marks[end].span[1]), opening.token, marks[end].token), end

    for following in range(place + 1, len(marks)):
        mark = marks[following]
        skipped = paragraphs[mark.token] - paragraphs[latest.token]
        if mark.token - latest.token > _LONGEST[opening.is_double] or skipped > _MOST_UNMARKED_PARAGRAPHS:
            break
        if mark.is_double != opening.is_double:
            continue
        begins_paragraph = skipped > 0 and paragraphs[mark.token - 1] != paragraphs[mark.token]
        if skipped == 1 and begins_paragraph and apostrophe is None and not opening.is_doubtful:
            latest, used = mark, following
        elif skipped and (mark.opens is not False or not mark.is_double):
            break
        elif not mark.opens and not mark.is_doubtful:
            return closed_at(following)
        elif not mark.opens:
            apostrophe = apostrophe or following
        elif not mark.is_double and bool(apostrophe) + opening.is_doubtful > mark.is_doubtful:
            break  # this one is likelier to open a quotation than ours is to be open still
        else:
            latest, used = mark, following
    if apostrophe:
        return closed_at(apostrophe)
    last = bisect_right(paragraphs, paragraphs[latest.token]) - 1
    if not opening.is_double or not 0 < last - latest.token <= _LONGEST[True]:
        return None, used
    return Quoted((opening.span[0], parse.ends[last]), opening.token, last), used
