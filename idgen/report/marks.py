"""Where the marks of nested and crossing mentions go in a text."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from idgen.document import Chain, Document, Mention, text_order


@dataclass(frozen=True, slots=True)
class Marked:
    """A mention, and its chain's place in `Document.chains`."""

    mention: Mention
    chain: int


@dataclass(frozen=True, slots=True)
class Edge:
    """A mark opens or closes. One that crosses another pauses and resumes, so that marks always nest."""

    action: Literal["open", "close", "pause", "resume"]
    marked: Marked


def marked_mentions(document: Document) -> list[Marked]:
    """Every chain's mentions, in text order."""
    found = (
        Marked(mention, number) for number, chain in enumerate(document.chains) for mention in chain.mentions
    )
    return sorted(found, key=lambda marked: text_order(marked.mention))


def runs_and_edges(document: Document) -> Iterator[str | Edge]:
    """The whole text in runs, with the edges of the marks between them."""
    opening: dict[int, list[Marked]] = defaultdict(list)
    cuts = {len(document.text)}
    for marked in marked_mentions(document):
        opening[marked.mention.start].append(marked)
        cuts.update(marked.mention.span)
    stack: list[Marked] = []
    position = 0
    for cut in sorted(cuts):
        if position < cut:
            yield document.text[position:cut]
        position = cut
        depth = next((i for i, marked in enumerate(stack) if marked.mention.end == cut), len(stack))
        stack, inner = stack[:depth], stack[depth:]
        yield from (Edge("close" if m.mention.end == cut else "pause", m) for m in reversed(inner))
        edges = [Edge("resume", marked) for marked in inner if marked.mention.end > cut]
        edges += [Edge("open", marked) for marked in opening.get(cut, ())]
        stack += [edge.marked for edge in edges]
        yield from edges


def entity_name(chain: Chain) -> str:
    """The chain's name or, failing that, its first words, on one line."""
    return one_line(chain.name or chain.mentions[0].text)


def one_line(text: str) -> str:
    return " ".join(text.split())
