"""A text with its chains marked, for a terminal."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from idgen.document import Chain, Document
from idgen.report.marks import entity_name, one_line, runs_and_edges

# Controls that drive a terminal, overrides that reorder what it shows, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Mid tones of the 256-colour palette, legible on light and dark backgrounds.
_COLOURS = (33, 166, 35, 170, 136, 37, 203, 99, 70, 131, 67, 205)
_RESET = "\x1b[0m"
_LISTED_WORDINGS = 6
_NAME_COLUMN = 32
_QUOTED_CHARACTERS = 64


def printable(text: str) -> str:
    """The text with control characters spelt out, as `\\x1b`. Tabs and line breaks stay."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def render_text(document: Document, colour: bool) -> str:
    """The text, each mention as `[words]N`, then the entities by that number, then who says what."""
    text = "".join(_marked_text(document, colour)).rstrip()
    entities = list(_entity_lines(document.chains, colour)) or ["No chains found."]
    quotes = ["", "Who says what:", *_quote_lines(document, colour)] if document.quotes else []
    return "\n".join([*([text, ""] if text else []), *entities, *quotes, ""])


def _marked_text(document: Document, colour: bool) -> Iterator[str]:
    chains: list[int] = []
    after_number = False
    for item in runs_and_edges(document):
        if isinstance(item, str):
            # A digit straight after a mark would read as part of its number.
            words = (" " if after_number and item[0].isdigit() else "") + printable(item)
            yield _painted(words, chains[-1], colour) if chains else words
            after_number = False
            continue
        chain = item.marked.chain
        if item.action in ("open", "resume"):
            chains.append(chain)
        else:
            chains.pop()
        sign = {"open": "[", "resume": "[…", "pause": f"…]{chain + 1}", "close": f"]{chain + 1}"}
        yield _painted(sign[item.action], chain, colour)
        after_number = item.action == "close"


def _entity_lines(chains: tuple[Chain, ...], colour: bool) -> Iterator[str]:
    labels = _labels(chains, range(len(chains)), colour)
    types = [printable(one_line(chain.type)) + "  " if chain.type else "" for chain in chains]
    width = max(map(len, types), default=0)
    digits = len(str(max((len(chain.mentions) for chain in chains), default=0)))
    indent = " " * (len(str(len(chains))) + 4)
    for number, chain in enumerate(chains):
        count = len(chain.mentions)
        counted = f"{count:>{digits}} {'mention: ' if count == 1 else 'mentions:'}"
        yield f"{labels[number]}  {types[number]:<{width}}{counted} {_wordings(chain)}"
        if chain.aliases:
            yield f"{indent}also called: {printable(one_line(' | '.join(chain.aliases)))}"
        if chain.parts:
            parts = (f"[{printable(entity_name(chains[part]))}]{part + 1}" for part in chain.parts)
            yield f"{indent}made up of: {' + '.join(parts)}"


def _quote_lines(document: Document, colour: bool) -> Iterator[str]:
    labels = _labels(document.chains, {quote.speaker for quote in document.quotes}, colour)
    for quote in document.quotes:
        words = one_line(document.text[quote.start : quote.end])
        if len(words) > _QUOTED_CHARACTERS:
            words = words[: _QUOTED_CHARACTERS - 1].rstrip() + "…"
        confidence = "" if quote.confidence is None else f"{quote.confidence:.2f}"
        yield f"{labels[quote.speaker]}  {confidence:4}  {printable(words)}"


def _labels(chains: tuple[Chain, ...], numbers: Iterable[int | None], colour: bool) -> dict[int | None, str]:
    """These entities' numbers and names, in columns. None is nobody."""
    names = {n: "(nobody)" if n is None else printable(entity_name(chains[n])) for n in numbers}
    digits, width = len(str(len(chains))), min(max(map(len, names.values()), default=0), _NAME_COLUMN)
    return {
        n: f"{'':{digits}}  {name:<{width}}"
        if n is None
        else _painted(f"{n + 1:>{digits}}  {name:<{width}}", n, colour)
        for n, name in names.items()
    }


def _wordings(chain: Chain) -> str:
    counts = Counter(printable(one_line(mention.text)) for mention in chain.mentions)
    listed = [f"{words} ×{n}" if n > 1 else words for words, n in counts.most_common(_LISTED_WORDINGS)]
    return " | ".join(listed + ["…"] * (len(counts) > _LISTED_WORDINGS))


def _painted(text: str, chain: int, colour: bool) -> str:
    return f"\x1b[38;5;{_COLOURS[chain % len(_COLOURS)]}m{text}{_RESET}" if colour else text
