"""Whom a conversation is about, for a pronoun in its last message."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from idgen.document import Message
from idgen.english import lexicon
from idgen.entities.naming import best_name, has_name
from idgen.linking.analysis import Analysis
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable


class Topics:
    def __init__(self, analysis: Analysis, messages: Sequence[Message]) -> None:
        self._analysis, self._table, self._messages = analysis, analysis.table, messages
        self._starts = [self._table.parse.starts[phrase.first] for phrase in self._table.phrases]
        self._group_of = {mention: group for group in analysis.groups for mention in group}

    def of(self, mention: int) -> int | None:
        """The name that the asker last brought up, or else that the conversation opened with.

        "Did he know Ana's brother Tom?" brings up nobody whom the next "he" would mean.
        """
        table, last, pronoun = self._table, self._messages[-1], self._table.phrases[mention]
        if not self._points_outside(mention):
            return None
        for number, message in reversed(list(enumerate(self._messages[:-1]))):
            mentions = self._mentions_in(message)
            is_asker = (message.role, message.speaker) == (last.role, last.speaker)
            if number and (not is_asker or any(table.phrases[m].form == pronoun.form for m in mentions)):
                continue
            for place, (own, name) in enumerate(self._names_among(mentions)):
                opens = number == place == 0 and table.sentences[own] == table.sentences[mentions[0]]
                if fits(pronoun, table.phrases[name]) or (opens and _may_fit(pronoun, table, name)):
                    return name
        return None

    def _points_outside(self, mention: int) -> bool:
        """Whether it is the last message's first "he", "she" or "they", and means nothing in that message."""
        phrases, asked = self._table.phrases, self._mentions_in(self._messages[-1])
        pronoun, link = phrases[mention], self._analysis.link_of.get(mention)
        if mention not in asked or pronoun.form == "it" or pronoun.case == "reflexive":
            return False
        if any(phrases[m].form == pronoun.form for m in range(asked.start, mention)):
            return False
        if not link or link.antecedent not in asked:
            return True
        return pronoun.form != "they" and phrases[link.antecedent].number == "plural"

    def _names_among(self, mentions: range) -> Iterator[tuple[int, int]]:
        """Each name with its fullest form: those of the first sentence first, then the most mentioned."""
        table = self._table
        titles = [m for m in mentions if _is_title(table, m)]
        inside = {t for m in titles for t in range(table.firsts[m], table.lasts[m] + 1)}
        whole = (m for m in mentions if m in titles or table.heads[m] not in inside)
        for mention in sorted(whole, key=lambda m: (table.sentences[m], -len(self._group_of[m]))):
            best = best_name(table, self._group_of[mention])
            full, focus = table.phrases[best].name, table.phrases[mention].focus
            is_written_so = table.phrases[mention].name or table.parse.words[focus].istitle()
            if full and has_name(table, best) and is_written_so and table.parse.lower[focus] in full.words:
                yield mention, best
            elif has_name(table, mention) or mention in titles:
                yield mention, mention

    def _mentions_in(self, message: Message) -> range:
        return range(bisect_left(self._starts, message.start), bisect_left(self._starts, message.end))


def fits(pronoun: Phrase, name: Phrase) -> bool:
    if pronoun.form == "they":
        return name.animacy == "group" or name.number == "plural"
    gender = name.gender.removeprefix("likely ")
    is_one_person = name.animacy.endswith("person") and name.number != "plural"
    return is_one_person and gender in ("unknown", pronoun.gender)


def _may_fit(pronoun: Phrase, table: MentionTable, mention: int) -> bool:
    """Of a name that no list knows, the recogniser can only guess whether it is a singer's or a band's."""
    phrase = table.phrases[mention]
    words = table.parse.lower[phrase.first : phrase.last + 1]
    is_known = (
        lexicon.given_name(words[0]) or lexicon.proper_name(phrase.core) or phrase.gender.endswith("male")
    )
    if is_known or phrase.semantic_class == "place" or any("." in word for word in words):
        return False
    return pronoun.form == "they" or (phrase.number != "plural" and words[0] != "the")


def _is_title(table: MentionTable, mention: int) -> bool:
    """Whether it is written as one name, though it was not read so: "The Herons", "Marsh & Vane"."""
    phrase = table.phrases[mention]
    words = table.parse.words[phrase.first : phrase.last + 1]
    is_joined = phrase.form == "coordination" and ("&" in words or "the" in words[1:])
    is_capitalised = all(word.istitle() or word in ("&", "the", "and") for word in words)
    return is_capitalised and (is_joined or phrase.form == "definite")
