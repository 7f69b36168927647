"""Letters within a longer text: where those without quotation marks lie, and who signs one."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from idgen.english.quote_marks import Quoted
from idgen.entities.speech.tags import Tag
from idgen.layout.letters import greeting_in, signature_in
from idgen.layout.lines import lines_of
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_GREETING = re.compile(r"^[ \t]*((?:my )?dear(?:est)? [^\r\n]{1,40})(?=[\r\n])", re.IGNORECASE | re.MULTILINE)
_LONGEST_LETTER = 12_000  # characters
_LONGEST_SIGNATURE = 6  # tokens


def with_letters(parse: Parse, quotations: Sequence[Quoted]) -> list[Quoted]:
    """A letter takes the place of the quotations in it."""
    found = sorted([*quotations, *_unquoted_letters(parse)], key=lambda quoted: quoted.span)
    kept: list[Quoted] = []
    for quoted in found:
        if not kept or quoted.first > kept[-1].last:
            kept.append(quoted)
    return kept


def _unquoted_letters(parse: Parse) -> Iterator[Quoted]:
    """From a greeting to a signature. A text that is one letter, or mail with headers, quotes nobody."""
    text = parse.text
    starts = [match.start(1) for match in _GREETING.finditer(text)]
    if not starts or "header" in parse.block_kinds:
        return
    for start, following in zip(starts, [*starts[1:], len(text)], strict=True):
        lines = lines_of(text[start : min(following, start + _LONGEST_LETTER)])
        greeting, signature = greeting_in(lines[0]), signature_in(lines[1:])
        if greeting and greeting.lines and signature and signature.is_certain and signature.name:
            span = (start, start + signature.name[1])
            tokens = parse.tokens_at(span)
            is_framed = any(word in (".", ":") for word in parse.words[: tokens[0] if tokens else 0][-3:])
            if tokens and (is_framed or len(starts) > 1):
                yield Quoted(span, *tokens)


def signature_of(table: MentionTable, quoted: Quoted) -> Tag | None:
    """A name that ends a quotation of several lines, and has the last line to itself."""
    parse = table.parse
    last = next(
        (t for t in range(quoted.last, quoted.first, -1) if parse.words[t][0].isalpha()), quoted.first
    )
    first = last
    while first > quoted.first and "\n" not in parse.text[parse.ends[first - 1] : parse.starts[first]]:
        first -= 1
        if last - first > _LONGEST_SIGNATURE:
            return None
    if parse.paragraphs[quoted.first] == parse.paragraphs[last]:
        return None
    is_set_off = (
        parse.paragraphs[first - 1] != parse.paragraphs[first] or parse.block_kinds[last] == "signature"
    )
    is_after_farewell = parse.words[first - 1] == "," and parse.words[last + 1 : last + 2] not in (
        ["!"],
        ["?"],
    )
    words = [word for word in parse.words[first : last + 1] if word[0].isalpha()]
    if not (is_set_off or is_after_farewell) or not all(word[0].isupper() for word in words):
        return None
    mentions = range(bisect_left(table.firsts, first), bisect_left(table.firsts, last + 1))
    mention = next((m for m in reversed(mentions) if table.phrases[m].name), None)
    return None if mention is None else Tag(last, table.phrases[mention].head, mention)
