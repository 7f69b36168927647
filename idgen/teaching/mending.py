"""The pairs to teach so that an analysis comes to have a document's given chains."""

import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from idgen.document import Document, Mention, Span
from idgen.english.names import is_name
from idgen.english.wordlists import PRONOUNS
from idgen.errors import IdgenWarning
from idgen.linking.analysis import Analysis
from idgen.mentions.heads import head_of
from idgen.parsing.parse import Parse
from idgen.resolution.folding import Wording, in_context
from idgen.resolution.pointing import exact_mention, mention_at


class Claim(NamedTuple):
    first: Span
    second: Span
    corefer: bool
    may_carry: bool = True  # to other texts, if the two are names


def mistakes(analysis: Analysis, document: Document) -> Iterator[Claim]:
    """Missing links, then wrong ones.

    A link may be wrong only in a span, or by the labeller's conventions, so cutting it says nothing of names.
    """
    table, entity_of = analysis.table, analysis.linking.entities.of
    chains = _chains(table.parse, document)
    chain_of = {span: number for number, chain in enumerate(chains) for span in chain}
    wrong: dict[Span, Span] = {}
    for link in analysis.linking.links:
        first, second = (mention_at(table, mention).span for mention in link[:2])
        if second not in chain_of or chain_of[second] != chain_of.get(first):
            wrong[second] = first
    for number, chain in enumerate(chains):
        seen: set[int] = set()
        for place, span in enumerate(chain):
            mention = exact_mention(table, span)
            # Naming the right antecedent of a pronoun is enough to cut its wrong link.
            moved = place > 0 and span in wrong and _is_pronoun(table.parse, span)
            if moved:
                del wrong[span]
            if place and (moved or mention is None or entity_of[mention] not in seen):
                yield Claim(_antecedent(table.parse, chain[:place], span), span, True)
            if mention is not None:
                seen.add(entity_of[mention])
            elif len(chain) == 1 < len(chains):  # it becomes a mention by differing from any other
                yield Claim(chains[number - 1 if number else 1][0], span, False, may_carry=False)
    yield from (Claim(first, second, False, may_carry=False) for second, first in wrong.items())


def links_around(analysis: Analysis, document: Document, claims: Sequence[Claim]) -> Iterator[Claim]:
    """Every other link of the chains that these claims mend.

    A clash between two distant mentions cuts their chain again just before each link that is taught.
    """
    parse, mended = analysis.table.parse, {claim.second for claim in claims if claim.corefer}
    for chain in _chains(parse, document):
        for place, span in enumerate(chain if mended.intersection(chain) else ()):
            if place and span not in mended:
                yield Claim(_antecedent(parse, chain[:place], span), span, True, may_carry=False)


def warn_of_differences(given: Document, resolved: Document) -> None:
    wanted, found = (
        {frozenset(m.span for m in chain.mentions) for chain in document.chains if len(chain.mentions) > 1}
        for document in (given, resolved)
    )
    if wanted != found:
        lost = set().union(*wanted) - set().union(*found) or set().union(*(wanted ^ found))
        message = (
            f"{given.id}: {len(wanted - found) or len(found - wanted)} chain(s) differ from those given, "
            f"as at {in_context(given.text, min(lost))}; a mention must be whole words, and in one chain"
        )
        warnings.warn(message, IdgenWarning, stacklevel=4)


def _chains(parse: Parse, document: Document) -> list[list[Span]]:
    """The given chains in whole words and tokens. A span given twice stays in its first chain."""
    wording, taken, chains = Wording(parse.text), set[Span](), []

    def widened(span: Span) -> Span | None:
        if not (extent := parse.tokens_at(span)):
            return None
        wider = wording.whole_words(parse.characters(*extent))[1:]
        return span if wider == span else widened(wider)

    for chain in document.chains:
        if spans := set(filter(None, (widened(mention.span) for mention in chain.mentions))) - taken:
            taken |= spans
            chains.append(sorted(spans, key=lambda span: (span[0], -span[1])))
    return chains


def _antecedent(parse: Parse, earlier: list[Span], span: Span) -> Span:
    """For a name, the closest name. Else the closest that is no pronoun, since a rewrite needs its words."""
    names = (other for other in reversed(earlier) if _is_name(parse, other)) if _is_name(parse, span) else ()
    nouns = (other for other in reversed(earlier) if not _is_pronoun(parse, other))
    return next(iter(names), None) or next(nouns, earlier[-1])


def _is_name(parse: Parse, span: Span) -> bool:
    key = head_of(parse, Mention(*span, ""))
    return key is not None and is_name(parse, key[0])


def _is_pronoun(parse: Parse, span: Span) -> bool:
    return parse.text[slice(*span)].lower() in PRONOUNS
