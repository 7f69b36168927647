"""The last message of a conversation, made to stand without the others.

A pronoun left in a query finds no more than a wrong name does, so this dares more than other rewriting.
"""

from collections.abc import Sequence

from idgen.document import Document, Message, rewritten
from idgen.english.wordlists import THIRD_PERSON
from idgen.entities.naming import has_name
from idgen.mentions.phrases import Phrase
from idgen.rewriting.proposals import PRONOUN
from idgen.rewriting.rewriter import Rewriter
from idgen.rewriting.targets import Target, Targets
from idgen.rewriting.topic import Topics, fits

_DARING = 3  # a pronoun is rewritten at odds this many times longer than the threshold's


def last_turn(document: Document, targets: Targets) -> str:
    span = document.messages[-1].start, document.messages[-1].end
    rewriter = Rewriter(_LastTurnTargets(document.messages, targets))
    return rewritten(document.text, rewriter.references(span), span)


class _LastTurnTargets(Targets):
    """A pronoun takes the words that are sure, else the topic's name, else those that are likely."""

    def __init__(self, messages: Sequence[Message], sure: Targets) -> None:
        threshold = sure.threshold / (sure.threshold + _DARING * (1 - sure.threshold))
        super().__init__(sure.analysis, sure.parts, sure.trust, threshold)
        self._sure, self._topics = sure, Topics(sure.analysis, messages)

    def of(self, mention: int) -> Target | None:
        phrases, sure = self._table.phrases, self._sure.of(mention)
        pronoun = phrases[mention]
        if pronoun.form not in THIRD_PERSON or self.threshold == 1 or self._is_named(sure):
            return sure
        likely = super().of(mention)
        if sure and self._is_named(likely):  # a likely name says more than a sure "the band"
            return likely
        topic = self._topics.of(mention)
        if topic is None or (sure and not _yields_to_name(pronoun, phrases[sure.sources[0]])):
            return sure or likely
        if likely and not fits(pronoun, phrases[topic]):  # a topic that only may fit comes last
            source = phrases[likely.sources[0]]
            if fits(pronoun, source) if self._is_named(likely) else not _yields_to_name(pronoun, source):
                return likely
        return Target(PRONOUN, (topic,), self.threshold)

    def _is_named(self, target: Target | None) -> bool:
        return target is not None and has_name(self._table, target.sources[0])


def _yields_to_name(pronoun: Phrase, noun: Phrase) -> bool:
    """The "they" of "the band" is better named, and "he" is sooner the topic than a thing."""
    if pronoun.form == "they":
        return noun.number == "singular" and noun.animacy == "group"
    return not noun.animacy.endswith("person")
