"""A document's whole way, stage by stage, for the resolver, the component and evaluation alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from idgen.document import Document
from idgen.entities.chains import chains_and_quotes
from idgen.entities.groups import with_groups
from idgen.entities.speakers import find_speakers
from idgen.entities.voices import with_voices
from idgen.linking.analysis import Analysis, decide
from idgen.linking.linkers import Bindings
from idgen.mentions.reading import Reading, read_document
from idgen.mentions.table import MentionTable
from idgen.pairs.stacking import rows_of
from idgen.resolution.guidance import Guidance
from idgen.resolution.model import Model
from idgen.rewriting.chunks import document_rewrites
from idgen.rewriting.rewriter import Rewriter
from idgen.rewriting.targets import Targets
from idgen.system.collector import collector_paused, return_free_memory

_MANY_MENTIONS = 10_000


class Resolution(NamedTuple):
    document: Document  # with its chains and rewrites
    analysis: Analysis  # all that led to them, which explaining reads
    rewriter: Rewriter  # for rewriting any passage of it


@collector_paused()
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
        reading = model.encoding(read_document(document, settings))
    mentions, bindings = guidance.mentions(model, reading)
    del reading  # the mentions may have a second one, with a person's own pronouns respelt
    scored = model.scored_pairs(mentions)
    _tidy_if_long(mentions)
    questions = model.questioner.ask(scored, bindings)
    del scored
    _tidy_if_long(mentions)
    questions, shares = guidance.descend(model, questions)
    _tidy_if_long(mentions)
    return _concluded(document, decide(questions, shares, settings, bindings), model, singletons, bindings)


@collector_paused()
def resolve_each(
    documents: Sequence[Document], readings: Sequence[Reading], model: Model, singletons: bool = False
) -> list[Resolution]:
    """What `resolve` gives without guidance. Short texts share the cost of each stage, and nothing else."""
    questions = model.questions_of_each(readings)
    shares = model.descent.shares(np.concatenate([own.codes for own in questions]))
    places = rows_of([own.pairs for own in questions])
    links = [decide(own, shares[rows], model.settings) for own, rows in zip(questions, places, strict=True)]
    return [
        _concluded(d.unlabelled(), own, model, singletons) for d, own in zip(documents, links, strict=True)
    ]


def _concluded(
    document: Document, links: Analysis, model: Model, singletons: bool, bindings: Bindings | None = None
) -> Resolution:
    settings = model.settings
    _tidy_if_long(links.table)
    speakers = find_speakers(links)
    _tidy_if_long(links.table)
    links, spoken = with_voices(links, speakers, settings, bindings or Bindings())
    _tidy_if_long(links.table)
    links, parts = with_groups(links) if settings.linking.constraints else (links, {})
    chains, quotes = chains_and_quotes(links, spoken, parts, singletons)
    _tidy_if_long(links.table)
    rewriter = Rewriter(Targets(links, parts, model.trust, settings.rewriting.threshold))
    rewrites = document_rewrites(rewriter, settings.rewriting)

    document = replace(document, chains=chains, rewrites=rewrites, quotes=quotes, singletons=singletons)
    return Resolution(document, links, rewriter)


def _tidy_if_long(mentions: MentionTable) -> None:
    if len(mentions) > _MANY_MENTIONS:
        mentions.forget_wide_columns()
        return_free_memory()
