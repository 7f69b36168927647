"""The last message of a conversation, made to stand without the others.

A pronoun left in a query finds no more than a wrong name does, so this dares more than other rewriting.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from idgen.document import Document, Message, rewritten
from idgen.english.wordlists import THIRD_PERSON
from idgen.entities.naming import best_name, has_name
from idgen.mentions.phrases import Phrase
from idgen.rewriting.proposals import PRONOUN
from idgen.rewriting.rewriter import Rewriter
from idgen.rewriting.targets import Target, Targets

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
        self._sure, self._messages = sure, messages
        self._starts = [self._table.parse.starts[phrase.first] for phrase in self._table.phrases]

    def of(self, mention: int) -> Target | None:
        sure = self._sure.of(mention)
        if self._table.phrases[mention].form not in THIRD_PERSON or self.threshold == 1:
            return sure
        if sure:  # a likely name says more than a sure "the band"
            return sure if has_name(self._table, sure.sources[0]) else super().of(mention) or sure
        return self._topical.get(mention) or super().of(mention)

    @cached_property
    def _topical(self) -> dict[int, Target]:
        """For each topic, the first pronoun that fits it and points outside the last message."""
        pronouns: dict[int, int] = {}
        asked = self._mentions_in(self._messages[-1])
        for mention in asked:
            phrase, link = self._table.phrases[mention], self.analysis.link_of.get(mention)
            is_open = phrase.case != "reflexive" and not (link and link.antecedent in asked)
            if (
                phrase.form in ("he", "she", "they")
                and is_open
                and (topic := self._topic(phrase)) is not None
            ):
                pronouns.setdefault(topic, mention)
        return {mention: Target(PRONOUN, (topic,), self.threshold) for topic, mention in pronouns.items()}

    def _topic(self, pronoun: Phrase) -> int | None:
        """The name that the asker last brought up, or else that the conversation opened with.

        "Did he know Ana's brother Tom?" brings up nobody whom the next "he" would mean.
        """
        table, last = self._table, self._messages[-1]
        for number, message in reversed(list(enumerate(self._messages[:-1]))):
            mentions = self._mentions_in(message)
            is_asker = (message.role, message.speaker) == (last.role, last.speaker)
            if number and (not is_asker or any(table.phrases[m].form == pronoun.form for m in mentions)):
                continue
            groups = [self._group_of[mention] for mention in mentions if has_name(table, mention)]
            names = (best_name(table, group) for group in sorted(groups, key=len, reverse=True))
            if (topic := next((m for m in names if _fits(pronoun, table.phrases[m])), None)) is not None:
                return topic
        return None

    def _mentions_in(self, message: Message) -> range:
        return range(bisect_left(self._starts, message.start), bisect_left(self._starts, message.end))

    @cached_property
    def _group_of(self) -> dict[int, list[int]]:
        return {mention: group for group in self.analysis.groups for mention in group}


def _fits(pronoun: Phrase, name: Phrase) -> bool:
    if pronoun.form == "they":
        return name.animacy == "group" or name.number == "plural"
    gender = name.gender.removeprefix("likely ")
    return name.animacy.endswith("person") and gender in ("unknown", pronoun.gender)
