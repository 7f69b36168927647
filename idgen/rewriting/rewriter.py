"""Choosing what to rewrite: every pronoun, or each entity once in a passage."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from idgen.document import Rewrite, Span
from idgen.english.inflection import lowered
from idgen.english.wordlists import THIRD_PERSON
from idgen.entities.naming import has_name, member_of, words_of
from idgen.parsing.parse import Parse
from idgen.rewriting.insertion import Insertion, insertion, listed
from idgen.rewriting.proposals import PRONOUN, SHORT_NAME, SPEAKER, is_cast_name
from idgen.rewriting.targets import Target, Targets
from idgen.rewriting.wording import Edit, Place


class Rewriter:
    """One resolved document, from which any passage can be rewritten."""

    def __init__(self, targets: Targets) -> None:
        self.targets, self._table, self.parse = targets, targets.analysis.table, targets.analysis.table.parse
        self._entity_of = targets.analysis.linking.entities.of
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
            by_entity[self._entity_of[mention]].append(mention)
        found = (self._first_need(mentions, by_entity, passage) for mentions in by_entity.values())
        return _apart(filter(None, found), passage)

    def entities(self, passage: Span) -> tuple[str, ...]:
        """The names of those that the passage names, or surely points to."""
        names = []
        for mention in self._mentions_in(passage):
            target = self.targets.of(mention)
            for source in target.sources if target else (mention,):
                is_noun = self.parse.tags[self._table.phrases[source].focus].startswith("NN")
                if member := member_of(self._table, source):
                    names.append(member.name)
                elif has_name(self._table, source) and is_noun:
                    words = words_of(self._table, self._best_names.get(source, source))
                    names.append(lowered(self.parse, words.text, words.first))
        return tuple(dict.fromkeys(names))

    @cached_property
    def _best_names(self) -> dict[int, int]:
        """One spelling for all the mentions that give an entity's full name."""
        found: dict[int, int] = {}
        for referent in self.targets.referents:
            found |= dict.fromkeys(referent.sources, referent.best)
        return found

    def _mentions_in(self, passage: Span) -> Iterator[int]:
        for mention in range(bisect_left(self._starts, passage[0]), bisect_left(self._starts, passage[1])):
            if self.parse.ends[self._table.phrases[mention].focus] <= passage[1]:
                yield mention

    def _pronoun(self, mention: int) -> Rewrite | None:
        target = self.targets.of(mention) if self._table.phrases[mention].form in THIRD_PERSON else None
        words = self._words(mention, target) if target else None
        if not target or not words:
            return None
        edit = self._place(mention, target, words).pronoun_replaced()
        # Those who read these rewrites expect each to begin at its pronoun.
        return (
            self._rewrite(edit, target, words) if edit and edit.first == self._table.heads[mention] else None
        )

    def _first_need(
        self, mentions: list[int], by_entity: dict[int, list[int]], passage: Span
    ) -> Rewrite | None:
        # Within a sentence a name goes first, or "In his youth, Hale" would read as two people.
        phrases, sentences = self._table.phrases, self._table.sentences
        for mention in sorted(mentions, key=lambda m: (sentences[m], not phrases[m].name)):
            if not (target := self.targets.of(mention)):
                continue
            present = {source: by_entity.get(self._entity_of[source], []) for source in target.sources}
            if all(self._is_told(mention, target.kind, *entry) for entry in present.items()):
                return None
            words = self._words(mention, target)
            if words and target.kind == PRONOUN and self._follows_name(mention, target, words):
                return None
            edit = self._edit(mention, target, words, passage) if words else None
            if edit and words and _lies_in(self.parse.characters(edit.first, edit.last), passage):
                return self._rewrite(edit, target, words)
        return None

    def _follows_name(self, mention: int, target: Target, words: Insertion) -> bool:
        """Whether its sentence has this name or its bare surname already, though in another chain."""
        parse, head = self.parse, self._table.phrases[mention].head
        name = self._table.phrases[target.sources[0]].name
        if not name or not has_name(self._table, target.sources[0]):
            return False
        first = bisect_left(parse.sentences, parse.sentences[head])
        before = parse.text[parse.starts[first] : parse.starts[head]]
        has_surname = any(
            parse.lower[t] == name.surname and parse.words[t].istitle() and _stands_alone(parse, t, first)
            for t in range(first, head)
        )
        return has_surname or re.search(rf"(?<!\w){re.escape(words.text)}(?!\w)", before) is not None

    def _is_told(self, mention: int, kind: str, source: int, present: list[int]) -> bool:
        """Whether the `present` mentions of the source's entity give its words, for a pronoun in time."""
        sentences = self._table.sentences
        if kind in (PRONOUN, SPEAKER):
            present = [m for m in present if sentences[m] <= sentences[mention]]
        return any(self._tells(m, kind, source) for m in present)

    def _tells(self, mention: int, kind: str, source: int) -> bool:
        phrase, origin = self._table.phrases[mention], self._table.phrases[source]
        if self.parse.block_kinds[phrase.head] == "label":
            return True
        if member_of(self._table, source):
            return is_cast_name(self._table, mention)
        if origin.name:
            return phrase.core == origin.core and phrase.kind == origin.kind
        return mention == source or (kind == PRONOUN and phrase.kind != "pronoun")

    def _place(self, mention: int, target: Target, words: Insertion) -> Place:
        source = self._table.phrases[target.sources[0]]
        if len(target.sources) > 1:
            source = replace(source, form="coordination", number="plural", lemma="", name=None, noun=None)
        elif source.name and source.name.members:
            name = replace(source.name, words=tuple(words.text.lower().replace(".", "").split()))
            source = replace(source, name=name)
        return Place(self._table, mention, source, words, self._apostrophe)

    def _edit(self, mention: int, target: Target, words: Insertion, passage: Span) -> Edit | None:
        """Inside a quotation, all that the speaker did not say is in square brackets."""
        phrases = self._table.phrases
        phrase, place = phrases[mention], self._place(mention, target, words)
        is_quoted = self._table.speech.turn_of_token[phrase.head] >= 0
        brackets = "[]" if is_quoted else "()"
        if is_quoted and place.is_in_brackets():
            return None
        if target.kind == SPEAKER:
            # "Mona is late. I missed the bus" would read as two people.
            is_alone = sum(phrases[m].form == phrase.form for m in self._mentions_in(passage)) == 1
            # A "you" is never replaced: "Ana, has Ana seen it?"
            is_subject = phrase.role.endswith("subject") or phrase.case != "plain"
            is_plain = phrase.form == "i" or (phrase.form == "we" and is_subject)
            replaced = place.pronoun_replaced() if is_alone and is_plain and not is_quoted else None
            return replaced or place.pronoun_glossed(brackets)
        if target.kind == PRONOUN:
            return _marked(place.pronoun_replaced(), is_quoted) or place.pronoun_glossed(brackets)
        if not place.gains_words():
            return None
        if target.kind == SHORT_NAME:
            return _marked(place.name_completed(), is_quoted) or place.glossed(brackets)
        if not place.fits_description():
            return None
        return (None if is_quoted else place.description_replaced()) or place.glossed(brackets)

    def _words(self, mention: int, target: Target) -> Insertion | None:
        def owner(pronoun: int) -> Insertion | None:
            known = self.targets.of(pronoun)
            if not known or len(known.sources) > 1 or known.sources[0] in target.sources:
                return None
            words = insertion(self._table, known.sources[0], mention, lambda _: None, self._apostrophe)
            is_sure = known.confidence * target.confidence >= self.targets.threshold
            return words._replace(confidence=known.confidence) if words and is_sure else None

        return listed([insertion(self._table, s, mention, owner, self._apostrophe) for s in target.sources])

    def _rewrite(self, edit: Edit, target: Target, words: Insertion) -> Rewrite:
        start, end = self.parse.characters(edit.first, edit.last)
        return Rewrite(start, end, edit.text, words.span, round(target.confidence * words.confidence, 4))


def _marked(edit: Edit | None, is_quoted: bool) -> Edit | None:
    return edit._replace(text=f"[{edit.text}]") if edit and is_quoted else edit


def _stands_alone(parse: Parse, token: int, sentence_start: int) -> bool:
    """Not the "Hale" of "Mrs. Hale" or of "Hale Motors"."""
    return "NNP" not in [*parse.tags[max(token - 1, sentence_start) : token], parse.tags[token + 1]]


def _lies_in(span: Span, passage: Span) -> bool:
    return passage[0] <= span[0] and span[1] <= passage[1]


def _apart(rewrites: Iterable[Rewrite], passage: Span) -> tuple[Rewrite, ...]:
    """In text order, without any that overlaps an earlier one or the passage's edge."""
    kept: list[Rewrite] = []
    for rewrite in sorted(rewrites, key=lambda rewrite: rewrite.start):
        if _lies_in((rewrite.start, rewrite.end), (kept[-1].end if kept else passage[0], passage[1])):
            kept.append(rewrite)
    return tuple(kept)
