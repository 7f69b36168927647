"""Training documents: their detected mentions, and which pairs of those the gold labels settle."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from idgen.document import Corpus, Document
from idgen.mentions.heads import head_of
from idgen.mentions.phrases import FORMS
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs, columns
from idgen.pairs.scorer import MAIN_SCHEME
from idgen.training.detector import Gold, GoldHead

OTHER_SCHEME, BASE_PHRASES, JUDGED_PAIRS = "other", "base phrases", "pairs"
SCHEMES = (MAIN_SCHEME, OTHER_SCHEME, BASE_PHRASES, JUDGED_PAIRS)
_POSSESSIVE = re.compile(r"\b(?:his|its|their)\b")
# Schemes differ most on the rest: predicates, generics and indefinites.
_is_anaphoric = columns.among(
    columns.form,
    FORMS,
    "i",
    "we",
    "you",
    "he",
    "she",
    "it",
    "they",
    "name",
    "definite",
    "demonstrative",
    "possessed",
)


@dataclass(frozen=True, eq=False)
class Example:
    document: Document
    reading: Reading
    source: int = 0
    scheme: str = MAIN_SCHEME

    @cached_property
    def gold(self) -> Gold:
        """Gold mentions by head. Of two with one head, the longer stays."""
        parse, gold = self.reading.parse, dict[tuple[int, bool], GoldHead]()
        for number, chain in enumerate(self.document.chains):
            for place, mention in enumerate(chain.mentions):
                # Only ACE's heads are part of its scheme; a treebank's differ from our parser's.
                key = head_of(
                    parse, mention if self.document.format == "ace" else replace(mention, head=None)
                )
                extent = parse.tokens_at(mention.span)
                if (
                    key
                    and extent
                    and (key not in gold or extent[1] - extent[0] > gold[key].last - gold[key].first)
                ):
                    gold[key] = GoldHead(*extent, number, place > 0)
        return gold


def examples_of(corpora: Sequence[Corpus], readings: Sequence[Reading], singletons: bool) -> list[Example]:
    schemes = [scheme_of(corpus.documents, singletons) for corpus in corpora]
    documents = [(document, source) for source, corpus in enumerate(corpora) for document in corpus.documents]
    return [
        Example(d, r, source, schemes[source]) for (d, source), r in zip(documents, readings, strict=True)
    ]


def marks_singletons(documents: Sequence[Document]) -> bool:
    sizes = [len(chain.mentions) for document in documents for chain in document.chains]
    return sizes.count(1) > len(sizes) / 20


def scheme_of(documents: Sequence[Document], main_marks_singletons: bool) -> str:
    """Whether a corpus marks what the first one does. Marking singletons or not is the sign of that.

    One that leaves possessive pronouns unmarked, as TNE does, says nothing of any phrase that it leaves out.
    """
    if any(document.judgements for document in documents):
        return JUDGED_PAIRS
    if marks_singletons(documents) == main_marks_singletons:
        return MAIN_SCHEME
    marked = sum(bool(_POSSESSIVE.fullmatch(m.text)) for d in documents for c in d.chains for m in c.mentions)
    written = sum(len(_POSSESSIVE.findall(document.text)) for document in documents)
    return BASE_PHRASES if 20 * marked < written - 20 else OTHER_SCHEME


def label_pairs(example: Example, pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """Which pairs corefer, and for which that is known: an unmarked pair of another scheme is unknown."""
    if example.scheme == JUDGED_PAIRS:
        return _judged(example.document, pairs)
    phrases, gold = pairs.table.phrases, example.gold
    keys = [(phrase.head, phrase.form == "coordination") for phrase in phrases]
    chains = np.array([gold[key].chain if key in gold else -1 for key in keys])
    labels = (chains[pairs.a] == chains[pairs.b]) & (chains[pairs.b] >= 0)
    if example.scheme == MAIN_SCHEME:
        return labels, np.ones(len(pairs), bool)
    known = (chains[pairs.b] >= 0) & pairs.of(_is_anaphoric)[1]
    return labels, known & (chains[pairs.a] >= 0) if example.scheme == BASE_PHRASES else known


def _judged(document: Document, pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
    """The pronoun against names and things; other pronouns and nouns for people may be the same person."""
    table, nothing = pairs.table, np.zeros(len(pairs), bool)
    right = [judgement for judgement in document.judgements if judgement.corefer]
    if not right:
        return nothing, nothing
    named = _headed_in(table, right[0].name)
    words, wrong = table[columns.name_words], np.zeros(len(table), bool)
    for judgement in document.judgements:
        wrong |= _headed_in(table, judgement.name) & (not judgement.corefer)
    shares_word = np.isin(words, words[named][words[named] >= 0]).any(1)
    same = named | (
        np.isin(table[columns.core], table[columns.core][named]) & table[columns.is_name] & ~wrong
    )
    doubtful = table[columns.is_pronoun] | shares_word | (table[columns.is_person] & ~table[columns.is_name])
    asked = _headed_in(table, right[0].pronoun)[pairs.b]
    labels = asked & same[pairs.a]
    return labels, asked & (same | wrong | ~doubtful)[pairs.a] & labels.any()


def _headed_in(table: MentionTable, span: tuple[int, int]) -> np.ndarray:
    first, last = table.parse.tokens_at(span) or (0, -1)
    heads = np.array([phrase.focus for phrase in table.phrases])
    return (first <= heads) & (heads <= last) & ~table[columns.is_coordination]
