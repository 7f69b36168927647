"""The pairs to teach so that an analysis comes to have a document's given chains."""

from collections.abc import Iterator

from idgen.document import Document, Span
from idgen.english.wordlists import PRONOUNS
from idgen.linking.analysis import Analysis
from idgen.resolution.pointing import exact_mention, mention_at


def mistakes(analysis: Analysis, document: Document) -> Iterator[tuple[Span, Span, bool]]:
    """Wrong links, then missing ones, each as two spans and whether they corefer."""
    table, entity_of = analysis.table, analysis.linking.entities.of
    chains = _chains(analysis, document)
    chain_of = {span: number for number, chain in enumerate(chains) for span in chain}
    wrong: dict[Span, Span] = {}
    for link in analysis.linking.links:
        first, second = (mention_at(table, mention).span for mention in link[:2])
        if second not in chain_of or chain_of[second] != chain_of.get(first):
            wrong[second] = first
    for chain in chains:
        seen: set[int] = set()
        for place, span in enumerate(chain):
            mention = exact_mention(table, span)
            # Naming the right antecedent of a pronoun is enough to cut its wrong link.
            moved = place > 0 and span in wrong and _is_pronoun(document, span)
            if moved:
                del wrong[span]
            if place and (moved or mention is None or entity_of[mention] not in seen):
                yield _antecedent(document, chain[:place]), span, True
            if mention is not None:
                seen.add(entity_of[mention])
    yield from ((first, second, False) for second, first in wrong.items())


def _chains(analysis: Analysis, document: Document) -> list[list[Span]]:
    """The given chains in whole tokens. A span given twice stays in its first chain."""
    parse, taken, chains = analysis.table.parse, set[Span](), []
    for chain in document.chains:
        extents = filter(None, (parse.tokens_at(mention.span) for mention in chain.mentions))
        spans = {parse.characters(*extent) for extent in extents} - taken
        taken |= spans
        chains.append(sorted(spans, key=lambda span: (span[0], -span[1])))
    return chains


def _antecedent(document: Document, earlier: list[Span]) -> Span:
    """The closest that is not a pronoun, since a rewrite needs its words."""
    return next((span for span in reversed(earlier) if not _is_pronoun(document, span)), earlier[-1])


def _is_pronoun(document: Document, span: Span) -> bool:
    return document.text[slice(*span)].lower() in PRONOUNS
