"""A document's whole way, stage by stage, for the resolver, the component and evaluation alike."""

from dataclasses import replace
from typing import NamedTuple

from idgen.document import Document
from idgen.english.vocabulary import ENGLISH
from idgen.entities.chains import chains_and_quotes
from idgen.entities.groups import find_parts
from idgen.entities.speakers import find_speakers
from idgen.layout import find_layout
from idgen.linking.analysis import Analysis, decide
from idgen.mentions.reading import Reading, read_document
from idgen.resolution.guidance import Guidance
from idgen.resolution.model import Model
from idgen.rewriting.chunks import document_rewrites
from idgen.rewriting.rewriter import Rewriter


class Resolution(NamedTuple):
    document: Document  # with its chains and rewrites
    analysis: Analysis  # all that led to them, which explaining reads
    rewriter: Rewriter  # for rewriting any passage of it


def resolve(
    document: Document,
    model: Model,
    guidance: Guidance | None = None,
    *,
    reading: Reading | None = None,
    singletons: bool = False,
) -> Resolution:
    """`reading` spares the first two stages to a caller that has the parse: cached, or a spaCy pipeline's."""
    document, settings, guidance = document.unlabelled(), model.settings, guidance or Guidance()

    if reading is None:
        layout = find_layout(document, ENGLISH)
        reading = read_document(document, settings, layout)
    mentions, bindings = guidance.mentions(model, reading)
    scored_pairs = model.scored_pairs(mentions)
    questions, shares = guidance.descend(model, model.questioner.ask(scored_pairs, bindings))
    links = decide(questions, shares, settings, bindings)
    parts = find_parts(links)
    chains, quotes = chains_and_quotes(links, find_speakers(links), parts, singletons)
    rewriter = Rewriter(links, model.trust, settings.rewriting.threshold)
    rewrites = document_rewrites(rewriter, settings.rewriting)

    document = replace(document, chains=chains, rewrites=rewrites, quotes=quotes, singletons=singletons)
    return Resolution(document, links, rewriter)
