"""Chains of one mention that a document holds only because a group or a quotation points to them."""

from dataclasses import replace

from idgen.document import Document, with_chains


def without_stray_singletons(document: Document, *, keep_parts: bool = False) -> Document:
    """For a format that cannot point to them, where a scorer would take them for claims of their own.

    They stay if singletons were asked for, as any singleton that nothing points to also shows.
    """
    single = {number for number, chain in enumerate(document.chains) if len(chain.mentions) == 1}
    in_groups = {
        n for group, chain in enumerate(document.chains) if chain.parts for n in (group, *chain.parts)
    }
    speakers = {quote.speaker for quote in document.quotes}
    stray = single - in_groups if keep_parts else single
    if not stray or document.singletons or single - in_groups - speakers:
        return document
    chains = (replace(c, mentions=()) if n in stray else c for n, c in enumerate(document.chains))
    return with_chains(document, chains)
