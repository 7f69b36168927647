"""Choosing what to rewrite: every pronoun, or each entity once in a passage."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from idgen.document import Rewrite, Span
from idgen.english.inflection import lowered
from idgen.entities.naming import has_name, words_of
from idgen.linking.analysis import Analysis
from idgen.rewriting.inputs import cases
from idgen.rewriting.insertion import Insertion, insertion
from idgen.rewriting.proposals import DESCRIPTION, KINDS, PRONOUN, SHORT_NAME, SPEAKER, referents
from idgen.rewriting.taught import Choice, follow_corrections
from idgen.rewriting.trust import Trust
from idgen.rewriting.wording import Edit, Place


class _Target(NamedTuple):
    kind: str
    source: int
    confidence: float


class Rewriter:
    """One resolved document, from which any passage can be rewritten."""

    def __init__(self, analysis: Analysis, trust: Trust, threshold: float) -> None:
        self._analysis, self._table, self.parse = analysis, analysis.table, analysis.table.parse
        self._trust, self._threshold = trust, threshold
        self._referents = referents(analysis)
        text = self.parse.text
        self._apostrophe = "’" if text.count("’") + text.count("“") > text.count("'") else "'"
        self._starts = [self.parse.starts[phrase.first] for phrase in self._table.phrases]

    def pronouns(self, passage: Span) -> tuple[Rewrite, ...]:
        """Every third-person pronoun that is sure enough."""
        found = (self._pronoun(mention) for mention in self._mentions_in(passage))
        return _apart(filter(None, found), passage)

    def references(self, passage: Span) -> tuple[Rewrite, ...]:
        """For each entity, the first mention that is sure enough, unless the reader has its name by then."""
        by_entity = defaultdict(list)
        for mention in self._mentions_in(passage):
            by_entity[self._analysis.linking.entities.of[mention]].append(mention)
        found = (self._first_need(mentions, passage) for mentions in by_entity.values())
        return _apart(filter(None, found), passage)

    def entities(self, passage: Span) -> tuple[str, ...]:
        """The names of those that the passage names, or surely points to."""
        names = []
        for mention in self._mentions_in(passage):
            target = self._target(mention)
            source = target.source if target else mention
            phrase = self._table.phrases[source]
            is_noun = self.parse.tags[phrase.focus].startswith("NN")
            if has_name(self._table, source) and is_noun:
                best = self._best_names.get(source, source)
                words = words_of(self._table, best)
                names.append(lowered(self.parse, words.text, words.first))
        return tuple(dict.fromkeys(names))

    @cached_property
    def _best_names(self) -> dict[int, int]:
        """One spelling for all the mentions that give an entity's full name."""
        found: dict[int, int] = {}
        for referent in self._referents:
            found |= dict.fromkeys(referent.sources, referent.best)
        return found

    @cached_property
    def _pronouns(self) -> dict[int, _Target]:
        return self._trusted({PRONOUN})

    @cached_property
    def _others(self) -> dict[int, _Target]:
        return self._trusted(set(KINDS) - {PRONOUN})

    def _target(self, mention: int) -> _Target | None:
        return self._pronouns.get(mention) or self._others.get(mention)

    def _trusted(self, kinds: set[str]) -> dict[int, _Target]:
        """For each mention, the first words that are sure enough and can be copied."""
        options: dict[int, list[_Target]] = defaultdict(list)
        for case in cases(self._analysis, self._referents, kinds):
            kind, mention, source, _ = case.proposal
            options[mention].append(_Target(kind, source, self._trust.of(case)))
        found = {m: next((t for t in own if self._is_usable(m, t)), own[0]) for m, own in options.items()}
        choices: dict[int, Choice] = {m: (target.source, target.confidence) for m, target in found.items()}
        taught = follow_corrections(self._analysis, choices, self._threshold)
        return {
            mention: _Target(found[mention].kind, source, trust)
            for mention, (source, trust) in taught.items()
            if trust >= self._threshold
        }

    def _is_usable(self, mention: int, target: _Target) -> bool:
        is_sure = target.confidence >= self._threshold
        return is_sure and bool(insertion(self._table, target.source, mention, lambda _: None, "'"))

    def _mentions_in(self, passage: Span) -> Iterator[int]:
        for mention in range(bisect_left(self._starts, passage[0]), bisect_left(self._starts, passage[1])):
            if self.parse.ends[self._table.phrases[mention].focus] <= passage[1]:
                yield mention

    def _pronoun(self, mention: int) -> Rewrite | None:
        target = self._pronouns.get(mention)
        words = self._words(mention, target) if target else None
        if not target or not words:
            return None
        edit = Place(self._table, mention, target.source, words, self._apostrophe).pronoun_replaced()
        # Those who read these rewrites expect each to begin at its pronoun.
        return (
            self._rewrite(edit, target, words) if edit and edit.first == self._table.heads[mention] else None
        )

    def _first_need(self, mentions: list[int], passage: Span) -> Rewrite | None:
        phrases, sentences = self._table.phrases, self._table.sentences
        for mention in mentions:
            if not (target := self._target(mention)):
                continue
            origin = phrases[target.source]
            told = [
                m
                for m in mentions
                if (phrases[m].kind != "pronoun" and not origin.name and target.kind == PRONOUN)
                or m == target.source
                or self.parse.block_kinds[phrases[m].head] == "label"
                or (phrases[m].core == origin.core and phrases[m].kind == origin.kind and origin.name)
            ]
            if told and (
                target.kind in (DESCRIPTION, SHORT_NAME) or sentences[told[0]] <= sentences[mention]
            ):
                return None
            words = self._words(mention, target)
            edit = self._edit(mention, target, words, passage) if words else None
            if edit and words and _lies_in(self.parse.characters(edit.first, edit.last), passage):
                return self._rewrite(edit, target, words)
        return None

    def _edit(self, mention: int, target: _Target, words: Insertion, passage: Span) -> Edit | None:
        """Inside a quotation, all that the speaker did not say is in square brackets."""
        phrases = self._table.phrases
        phrase, place = phrases[mention], Place(self._table, mention, target.source, words, self._apostrophe)
        is_quoted = self._table.speech.turn_of_token[phrase.head] >= 0
        brackets = "[]" if is_quoted else "()"
        if target.kind == SPEAKER:
            # "Mona is late. I missed the bus" would read as two people.
            is_alone = sum(phrases[m].form == phrase.form for m in self._mentions_in(passage)) == 1
            is_plain = phrase.form == "i" or phrase.role.endswith("subject") or phrase.case != "plain"
            replaced = place.pronoun_replaced() if is_alone and is_plain and not is_quoted else None
            return replaced or place.pronoun_glossed(brackets)
        if target.kind == PRONOUN:
            return _marked(place.pronoun_replaced(), is_quoted) or place.pronoun_glossed(brackets)
        if not place.gains_words():
            return None
        if target.kind == SHORT_NAME:
            return _marked(place.name_completed(), is_quoted) or place.glossed(brackets)
        return (None if is_quoted else place.description_replaced()) or place.glossed(brackets)

    def _words(self, mention: int, target: _Target) -> Insertion | None:
        def owner(pronoun: int) -> Insertion | None:
            known = self._target(pronoun)
            if not known or known.source == target.source:
                return None
            words = insertion(self._table, known.source, mention, lambda _: None, self._apostrophe)
            is_sure = known.confidence * target.confidence >= self._threshold
            return words._replace(confidence=known.confidence) if words and is_sure else None

        return insertion(self._table, target.source, mention, owner, self._apostrophe)

    def _rewrite(self, edit: Edit, target: _Target, words: Insertion) -> Rewrite:
        start, end = self.parse.characters(edit.first, edit.last)
        return Rewrite(start, end, edit.text, words.span, round(target.confidence * words.confidence, 4))


def _marked(edit: Edit | None, is_quoted: bool) -> Edit | None:
    return edit._replace(text=f"[{edit.text}]") if edit and is_quoted else edit


def _lies_in(span: Span, passage: Span) -> bool:
    return passage[0] <= span[0] and span[1] <= passage[1]


def _apart(rewrites: Iterable[Rewrite], passage: Span) -> tuple[Rewrite, ...]:
    """In text order, without any that overlaps an earlier one or the passage's edge."""
    kept: list[Rewrite] = []
    for rewrite in sorted(rewrites, key=lambda rewrite: rewrite.start):
        if _lies_in((rewrite.start, rewrite.end), (kept[-1].end if kept else passage[0], passage[1])):
            kept.append(rewrite)
    return tuple(kept)
