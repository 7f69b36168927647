"""Scores. Each `count_*` function counts one document, and its `summarise*` adds the counts and divides."""

from idgen.metrics.alignment import align_response, pair_documents
from idgen.metrics.bootstrap import Interval, bootstrap, paired_bootstrap
from idgen.metrics.coreference import ALL, CONLL, count_document, summarise
from idgen.metrics.counts import Counts
from idgen.metrics.descriptions import count_descriptions, summarise_descriptions
from idgen.metrics.gap import count_gap, summarise_gap
from idgen.metrics.links import count_links, summarise_links
from idgen.metrics.matching import match_mentions
from idgen.metrics.rewrites import count_rewrites, judge_rewrites, summarise_rewrites
from idgen.metrics.words import head_of, kind_of

__all__ = [
    "ALL",
    "CONLL",
    "Counts",
    "Interval",
    "align_response",
    "bootstrap",
    "count_descriptions",
    "count_document",
    "count_gap",
    "count_links",
    "count_rewrites",
    "head_of",
    "judge_rewrites",
    "kind_of",
    "match_mentions",
    "pair_documents",
    "paired_bootstrap",
    "summarise",
    "summarise_descriptions",
    "summarise_gap",
    "summarise_links",
    "summarise_rewrites",
]
