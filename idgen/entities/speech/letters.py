"""Letters and epigraphs within a longer text: who signs them, and where letters without marks lie."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from idgen.document import Span
from idgen.english.quote_marks import Quoted, outermost
from idgen.entities.speech.tags import Tag
from idgen.layout.letters import greeting_in, signature_in
from idgen.layout.lines import Line, lines_of
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_GREETING = re.compile(r"^[ \t]*((?:my )?dear(?:est)? [^\r\n]{1,40})(?=[\r\n])", re.IGNORECASE | re.MULTILINE)
_FAREWELL = re.compile(
    r"\b(?:yours,? (?:\w+ )?(?:\w+ly|ever|&c|etc)|(?:\w+ly|ever) yours|"
    r"your (?:\w+ )?(?:affectionate|loving|obedient|humble|devoted) \w+)[\s,.—-]+$",
    re.IGNORECASE,
)
_LONGEST_LETTER = 12_000  # characters
_LONGEST_SIGNATURE = 6  # tokens


def with_letters(parse: Parse, quotations: Sequence[Quoted]) -> list[Quoted]:
    """A letter takes the place of the quotations in it."""
    return outermost([*quotations, *_unquoted_letters(parse)])


def _unquoted_letters(parse: Parse) -> Iterator[Quoted]:
    """From a greeting to a signature. A text that is one letter, or mail with headers, quotes nobody."""
    text = parse.text
    starts = [match.start(1) for match in _GREETING.finditer(text)]
    if not starts or "header" in parse.block_kinds:
        return
    for start, following in zip(starts, [*starts[1:], len(text)], strict=True):
        lines = lines_of(text[start : min(following, start + _LONGEST_LETTER)])
        greeting = greeting_in(lines[0])
        if greeting and greeting.lines and (name := _signed_name(lines[1:])):
            span = (start, start + name[1])
            tokens = parse.tokens_at(span)
            is_framed = not {".", ":"}.isdisjoint(text[max(start - 40, 0) : start].rstrip()[-3:])
            if tokens and (is_framed or len(starts) > 1):
                yield Quoted(span, *tokens)


def _signed_name(lines: Sequence[Line]) -> Span | None:
    """The name after a farewell, else the first that has a line to itself."""
    signature = signature_in(lines)
    if signature and signature.is_certain:
        return signature.name
    alone = (signature_in(pair) for pair in pairwise(lines))
    return next((signature.name for signature in alone if signature), None)


def signature_of(table: MentionTable, quoted: Quoted) -> Tag | None:
    """A name that ends a quotation, after a farewell or on a line of its own."""
    parse = table.parse
    last = next(
        (t for t in range(quoted.last, quoted.first, -1) if parse.words[t][0].isalpha()), quoted.first
    )
    first = last + 1
    while first - 1 > quoted.first and parse.words[first - 1][0].isupper():
        first -= 1
        if _starts_line(parse, first):
            break
    if first > last or parse.words[last + 1 : last + 2] in (["!"], ["?"]):
        return None
    lead = parse.text[max(quoted.span[0], parse.starts[first] - 60) : parse.starts[first]].rstrip("\"“‘'")
    opener = first - (parse.words[first - 1] in ('"', "'"))
    is_set_off = (
        parse.paragraphs[opener - 1] != parse.paragraphs[first] or parse.block_kinds[last] == "signature"
    )
    has_line = is_set_off or (_starts_line(parse, opener) and parse.words[opener - 1] == ",")
    is_long = parse.paragraphs[quoted.first] != parse.paragraphs[last]
    return _signed(table, first, last) if (is_long and has_line) or _FAREWELL.search(lead) else None


def credit_of(table: MentionTable, quoted: Quoted) -> Tag | None:
    """The dash and name that follow an epigraph and end their line."""
    parse, first = table.parse, quoted.last + 2
    if first >= len(parse) or parse.words[first - 1] not in ("—", "–", "--"):
        return None
    end = first
    while end < len(parse) and parse.words[end][0].isupper() and not _starts_line(parse, end):
        end += 1
    is_alone = end == len(parse) or parse.paragraphs[end] != parse.paragraphs[first]
    is_credit = is_alone or (_starts_line(parse, first - 1) and parse.words[end] == ",")
    return _signed(table, first, end - 1) if end > first and is_credit else None


def _starts_line(parse: Parse, token: int) -> bool:
    return "\n" in parse.text[parse.ends[token - 1] : parse.starts[token]]


def _signed(table: MentionTable, first: int, last: int) -> Tag | None:
    if last - first > _LONGEST_SIGNATURE:
        return None
    # The mention may begin in the farewell: "Your loving mother, Ana Ruiz".
    mentions = range(*(bisect_left(table.firsts, t) for t in (first - _LONGEST_SIGNATURE, last + 1)))
    named = (m for m in reversed(mentions) if (name := table.phrases[m].name) and name.last >= first)
    mention = next(named, None)
    return None if mention is None else Tag(last, table.phrases[mention].head, mention)
