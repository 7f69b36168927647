"""Which quotations are speech, and which of those make up one speaker's turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from idgen.english.quote_marks import Quoted
from idgen.english.speech_words import NAMING, UTTERING
from idgen.entities.speech.letters import credit_of, signature_of
from idgen.entities.speech.tags import Tag, Tagger
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_LONGEST_ASIDE = 70  # tokens of narration within a turn
_SHORTEST_CLAUSE = 8  # tokens; a shorter quotation needs punctuation or a tag to be speech
_SMALL_WORDS = frozenset(("a", "an", "the", "of", "and", "in", "on", "to", "for", "with", "at", "from", "'s"))


@dataclass
class Turn:
    quotations: list[Quoted]
    tag: Tag | None

    @property
    def first(self) -> int:
        return self.quotations[0].first

    @property
    def last(self) -> int:
        return self.quotations[-1].last


def find_turns(table: MentionTable, quotations: Sequence[Quoted], is_quoted: Sequence[bool]) -> list[Turn]:
    """Scare quotes, titles and words that are only talked about are in none."""
    tagger, turns = Tagger(table, is_quoted), list[Turn]()
    for quoted in quotations:
        previous = turns[-1] if turns and _is_beside(table.parse, turns[-1], quoted) else None
        is_speech, tag = _read(tagger, quoted, previous)
        if not is_speech:
            continue
        if (
            previous
            and not _are_two(previous.tag, tag)
            and (tag or not _another_acts(table.parse, previous, quoted))
        ):
            previous.quotations.append(quoted)
            previous.tag = previous.tag or tag
        else:
            turns.append(Turn([quoted], tag))
    return turns


def _is_beside(parse: Parse, turn: Turn, quoted: Quoted) -> bool:
    is_in_paragraph = parse.paragraphs[turn.last] == parse.paragraphs[quoted.first]
    return is_in_paragraph and 1 < quoted.first - turn.last <= _LONGEST_ASIDE


def _are_two(tag: Tag | None, following: Tag | None) -> bool:
    if not tag or not following:
        return False
    return following.is_plain and following.verb != tag.verb and following.subject != tag.subject


def _another_acts(parse: Parse, turn: Turn, quoted: Quoted) -> bool:
    """Whether the sentence that leads up to a quotation is about somebody by name, and not the turn's tag."""
    between = range(turn.last + 1, quoted.first)
    stops = [turn.last, *(token for token in between if parse.words[token] in (".", "!", "?"))]
    if len(stops) < 2 or stops[-1] != quoted.first - 1 or (turn.tag and turn.tag.verb > stops[-2]):
        return False
    subject = next((t for t in range(stops[-2] + 1, stops[-1]) if parse.deps[t] == "nsubj"), None)
    if subject is None or parse.tags[subject] != "NNP":
        return False
    return turn.tag is None or parse.words[turn.tag.subject] != parse.words[subject]


def _read(tagger: Tagger, quoted: Quoted, previous: Turn | None) -> tuple[bool, Tag | None]:
    """Whether it is speech, and its tag."""
    parse = tagger.parse
    words = [word for word in parse.words[quoted.first : quoted.last + 1] if word.strip("\"'`")]
    if signature := signature_of(tagger.table, quoted) or credit_of(tagger.table, quoted):
        return True, signature
    lead = quoted.first - 1
    opens_paragraph = lead < 0 or parse.paragraphs[lead] != parse.paragraphs[quoted.first]
    is_set_off = opens_paragraph or parse.block_kinds[lead] == "label" or not parse.words[lead][-1].isalnum()
    is_punctuated = tagger.ending(quoted) in ",.!?;:-—–…"
    before, after = tagger.before(quoted), tagger.after(quoted)
    is_resumed = previous is not None and previous.tag is not None and quoted.first - previous.tag.verb < 25
    if is_resumed and is_set_off and is_punctuated and not after and not (before and before.is_plain):
        return True, None
    is_a_name = not is_set_off and _is_title(words) and parse.lower[lead] not in UTTERING
    if before and before.is_plain and parse.lower[lead] not in NAMING and not is_a_name:
        return True, before if not after or not opens_paragraph else after
    is_title = _is_title(words) and parse.block_kinds[quoted.first] == "heading" and not is_punctuated
    if not is_set_off or is_title or parse.words[lead] == "(":
        return _read_within_sentence(tagger, quoted, words, after)
    if after:
        return True, after
    is_new_sentence = opens_paragraph or parse.words[lead][-1] in ".!?:\"'-—–"
    ends_sentence = tagger.ending(quoted) != "," or quoted.last + 1 == len(parse)
    if is_punctuated and (
        (is_new_sentence and (ends_sentence or not _is_title(words))) or _is_clause(parse, quoted)
    ):
        return True, before
    return len(words) >= _SHORTEST_CLAUSE and not _is_title(words), before


def _read_within_sentence(
    tagger: Tagger, quoted: Quoted, words: list[str], after: Tag | None
) -> tuple[bool, Tag | None]:
    parse = tagger.parse
    if _is_title(words) or parse.lower[quoted.first - 1] in ("word", "words", "term", "phrase", "called"):
        return False, None
    tag = tagger.governing(quoted) or (after if after and tagger.says(after.verb) else None)
    is_utterance = tagger.ending(quoted) in "!?" or len(words) >= _SHORTEST_CLAUSE
    return bool(tag) or (is_utterance and _is_clause(parse, quoted)), tag


def _is_title(words: Sequence[str]) -> bool:
    full = [word for word in words if word[0].isalpha() and word not in _SMALL_WORDS]
    return all(word[0].isupper() for word in full)


def _is_clause(parse: Parse, quoted: Quoted) -> bool:
    tags = parse.tags[quoted.first : quoted.last + 1]
    return any(tag in ("VB", "VBD", "VBP", "VBZ", "MD", "UH") for tag in tags)
