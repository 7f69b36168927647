"""A quotation's tag: the "said Ana" beside it. Parsers misread these, so word order comes first."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from idgen.english.quote_marks import Quoted
from idgen.english.speech_words import JUDGING, NAMING, SAYING, SAYING_PHRASES, UTTERANCES
from idgen.english.syntax import SUBJECTS
from idgen.mentions.table import MentionTable

_REACH = 40  # tokens
_DASHES = ("-", "--", "—", "–")
_STOPS = (".", "!", "?")
_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they", "it", "you")


class Tag(NamedTuple):
    verb: int
    subject: int  # a token, or -1 for "was the reply"
    mention: int  # the subject's, or -1
    is_plain: bool = True  # False if it only leads up to the words: 'Ana turned to him: "..."'


class Tagger:
    def __init__(self, table: MentionTable, is_quoted: Sequence[bool]) -> None:
        self.table, self.parse, self.is_quoted = table, table.parse, is_quoted
        self._firsts = table.firsts.tolist()

    def ending(self, quoted: Quoted) -> str:
        """The last character within its marks."""
        inner = self.parse.text[max(quoted.span[0], quoted.span[1] - 12) : quoted.span[1]]
        return inner.rstrip("\"'”’»_* \r\n")[-1:]

    def after(self, quoted: Quoted) -> Tag | None:
        parse, tokens = self.parse, self._narration_after(quoted)
        if not tokens:
            return None
        first, ending = tokens[0], self.ending(quoted)
        runs_on = "," in (ending, parse.words[first - 1])
        is_lower = parse.words[first][0].islower()
        if parse.lower[first : first + 2] == ["according", "to"] and len(tokens) > 2:
            return self._starting_at(first, first + 2)
        verb = next((token for token in tokens[:3] if not parse.tags[token].startswith("RB")), first)
        is_saying = parse.lower[verb] in SAYING and not parse.lower[verb].endswith("ing")
        is_verb = parse.tags[verb] in ("VBD", "VBZ", "VBN") or parse.lower[verb].endswith("ed")
        is_sentence = runs_on or ending in (*_STOPS, *_DASHES, ";", "…")
        if (is_saying and (is_lower or ending != ".")) or (is_verb and is_lower and is_sentence):
            rest = (t for t in tokens if t > verb and not parse.tags[t].startswith(("RB", "RP", "IN", ",")))
            subject = next(rest, -1)
            return self._starting_at(verb, subject) if 0 < subject - verb < 6 else None
        if not parse.tags[first].startswith(("NN", "PRP", "DT", "JJ", "CD")):
            return None
        verbs = [token for token in tokens if parse.tags[token].startswith("VB") or self.says(token)]
        saying = next((token for token in verbs if self.says(token)), -1)
        is_near = saying in verbs[:2] and saying - first < 8
        is_new_sentence = (
            not is_lower and parse.tags[first] in ("PRP", "PRP$", "DT") and parse.words[first] != "I"
        )
        if not is_lower and (ending == "." or is_new_sentence):  # '"Go." He said.', not 'He said no more.'
            is_near = is_near and saying == tokens[-1] and parse.lower[saying] in ("said", "says", "asked")
        if len(verbs) > 1 and parse.lower[verbs[0]] == "heard" and verbs[0] + 1 < verbs[1] and runs_on:
            return self._starting_at(verbs[1], verbs[0] + 1)
        if verbs and (is_near or (is_sentence and (ending == "," or is_lower))):
            return self._starting_at(saying if saying >= 0 else verbs[0], first)
        return self._starting_at(saying, first) if runs_on and saying >= 0 else None

    def before(self, quoted: Quoted) -> Tag | None:
        """It may end the paragraph above."""
        parse, tokens = self.parse, self._narration_before(quoted.first)
        if not tokens or not (parse.words[tokens[0]].endswith((",", ":", *_DASHES)) or self.says(tokens[0])):
            return None
        # A finite verb comes first: 'Ana said, as if answering Tom: "..."'
        for token in sorted(tokens, key=lambda token: parse.tags[token] == "VBG"):
            if self.says(token) and (subject := self._subject_of(token)) >= 0:
                return self._headed_by(token, subject)
            if parse.lower[token - 1 : token + 1] == ["according", "to"]:
                return self._starting_at(token - 1, token + 1)
        subjects = [token for token in tokens if parse.deps[token] in SUBJECTS]
        main = [token for token in subjects if parse.deps[parse.heads[token]] in ("ROOT", "conj")]
        tags = (self._headed_by(parse.heads[subject], subject) for subject in main + subjects[::-1])
        return next((tag._replace(is_plain=False) for tag in tags if self._is_person(tag.mention)), None)

    def governing(self, quoted: Quoted) -> Tag | None:
        """For a few words within reported speech: 'Ruiz said that the plan was "a waste of money"'."""
        parse = self.parse
        token = min(
            range(quoted.first, quoted.last + 1),
            key=lambda t: (not parse.words[t].isalpha(), parse.depths[t]),
        )
        for _ in range(8):
            below, token = token, parse.heads[token]
            if self.is_quoted[token]:
                continue
            word, subject = parse.lower[token], self._subject_of(token)
            is_active = parse.tags[token] != "VBN" or parse.child(token, "aux") is not None
            if word in JUDGING and is_active and subject >= 0 and parse.deps[subject] == "nsubj":
                return self._headed_by(token, subject)
            if word in NAMING:
                return None
            if (
                word in SAYING
                and subject >= 0
                and (
                    parse.deps[below] == "ccomp" or token + 1 == quoted.first or self._is_whole(quoted, token)
                )
            ):
                return self._headed_by(token, subject)
        lead = self._narration_before(quoted.first)[::-1]
        is_sourced = len(lead) > 2 and parse.lower[lead[0] : lead[2]] == ["according", "to"]
        return self._starting_at(lead[0], lead[2]) if is_sourced and quoted.last - quoted.first > 3 else None

    def says(self, token: int) -> bool:
        parse = self.parse
        if parse.lower[token] not in SAYING:
            return " ".join(parse.lower[token : token + 2]) in SAYING_PHRASES
        if parse.lower[token - 2 : token] in (["truth", "to"], ["is", "to"], ["so", "to"]):
            return False
        return parse.words[token].islower() and parse.tags[token - 1] not in ("DT", "PRP$", "POS", "JJ")

    def _is_whole(self, quoted: Quoted, verb: int) -> bool:
        """Whether a whole sentence follows the verb, with no comma to introduce it."""
        return (
            verb < quoted.first
            and self.ending(quoted) in _STOPS
            and self.parse.words[quoted.first + 1][0].isupper()
        )

    def _is_person(self, mention: int) -> bool:
        phrase = self.table.phrases[mention] if mention >= 0 else None
        return phrase is not None and phrase.animacy not in ("thing", "group") and phrase.form != "relative"

    def _narration_after(self, quoted: Quoted) -> list[int]:
        """As far as the sentence's end, without the punctuation that leads it."""
        parse, tokens = self.parse, list[int]()
        for token in range(quoted.last + 1, min(quoted.last + _REACH, len(parse))):
            is_elsewhere = self.is_quoted[token] or parse.paragraphs[token] != parse.paragraphs[quoted.last]
            if is_elsewhere or parse.words[token] in _STOPS:
                break
            if tokens or parse.words[token][0].isalnum():
                tokens.append(token)
            if parse.words[token] == "I.":
                break
        return tokens

    def _narration_before(self, first: int) -> list[int]:
        """Backwards, as far as the sentence's start."""
        parse, tokens = self.parse, list[int]()
        for token in range(first - 1, max(first - 2 * _REACH, -1), -1):
            is_elsewhere = self.is_quoted[token] or parse.paragraphs[token] != parse.paragraphs[first - 1]
            if is_elsewhere or parse.words[token] in (*_STOPS, "I.") or parse.block_kinds[token] == "label":
                break
            tokens.append(token)
        return tokens

    def _subject_of(self, verb: int) -> int:
        parse = self.parse
        if verb and parse.lower[verb - 1] in _SUBJECT_PRONOUNS[:5]:
            return verb - 1
        is_main = parse.deps[verb] == "ROOT" and parse.child(verb, *SUBJECTS) is None
        if verb and is_main and parse.tags[verb - 1] == "NNP":
            return verb - 1
        for _ in range(5):
            own = [t for t in parse.children[verb] if parse.deps[t] in SUBJECTS and not self.is_quoted[t]]
            if own and parse.tags[own[-1]] not in ("WP", "WDT"):
                return own[-1]
            if parse.deps[verb] in ("relcl", "acl"):
                return -1 if self.is_quoted[parse.heads[verb]] else parse.heads[verb]
            if parse.heads[verb] == verb or self.is_quoted[parse.heads[verb]]:
                break
            verb = parse.heads[verb]
        return -1

    def _starting_at(self, verb: int, first: int) -> Tag:
        """With the subject that begins at this token."""
        parse, head = self.parse, first
        if parse.lower[first].rstrip(".") not in _SUBJECT_PRONOUNS:
            for token in range(first, min(first + 10, len(parse))):
                tag = parse.tags[token]
                is_noun = tag.startswith("NN") or parse.words[token][0].isupper()
                is_after_noun = (
                    parse.tags[head].startswith("NN") and token > head and tag in ("DT", "PRP$", "JJ")
                )
                if token == verb or self.is_quoted[token] or parse.lower[token] == "i":
                    break
                if is_after_noun and parse.tags[token - 1] not in ("POS", "HYPH"):
                    break
                if is_noun or (tag == "JJS" and parse.lower[token + 1 : token + 2] == ["of"]):
                    head = token
                elif tag == "," and parse.tags[token - 1] == "JJ" and head == first:
                    continue
                elif not tag.startswith(("DT", "PRP$", "JJ", "POS", "HYPH", "CD", "VBN", "VBG")):
                    break
        return self._headed_by(verb, head, first)

    def _headed_by(self, verb: int, head: int, first: int | None = None) -> Tag:
        parse = self.parse
        if parse.lower[head] in UTTERANCES:
            owners = [t for t in range(max(head - 3, 0), head) if parse.tags[t] in ("PRP$", "POS")]
            if owners:
                head, first = owners[-1] - (parse.tags[owners[-1]] == "POS"), None
            elif parse.lower[head + 1 : head + 2] == ["of"] and head + 2 < len(parse):
                return self._starting_at(verb, head + 2)
            elif parse.lower[head] != "voice":
                return Tag(verb, -1, -1)
        return Tag(verb, head, self._mention_at(head, head if first is None else first))

    def _mention_at(self, head: int, first: int) -> int:
        """The one that it heads, else the shortest that holds it and is headed in the same run of words."""
        if (mention := int(self.table.at_token[head])) >= 0:
            return mention
        phrases, places = self.table.phrases, (bisect_left(self._firsts, t) for t in (first - 3, head + 1))
        holding = [
            mention
            for mention in range(*places)
            if phrases[mention].last >= head
            and (first <= phrases[mention].head <= head + 1 or phrases[mention].focus == head)
        ]
        return holding[-1] if holding else -1
