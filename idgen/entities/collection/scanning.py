"""Names and sentences in plain text, for saved results, which come without a parse."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from idgen.document import Document, Span
from idgen.english.wordlists import COMPANY_SUFFIXES, FUNCTION_WORDS

PARTICLES = frozenset(
    ("al", "bin", "da", "de", "del", "der", "di", "du", "el", "ibn", "la", "le", "van", "von")
)
WEEKDAYS = frozenset(("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"))
_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = frozenset(word for month in _MONTH_NAMES.split() for word in (month, month[:3], "sept"))
SUFFIXES = COMPANY_SUFFIXES | {"incorporated", "llp", "lp", "pty", "sa", "nv", "bv", "asa", "ab", "oy", "pte"}
WORD = re.compile(
    r"(?:[^\W\d_]\.){2,}"  # "U.S."
    r"|[^\W_]+(?:[\u0300-\u036f]+[^\W_]*|(?:[-&]|['’](?![sSdm]\b|ll\b|[rv]e\b))[^\W_]+)*"
)

# They open sentences, and no name. The lexicon has only nouns, verbs, adjectives and adverbs.
_OPENERS = """about according after against although amid among around because before between despite during
except including nobody since somebody someone something nothing everyone everything though through
throughout toward towards unless unlike until upon whatever whenever whereas whether whilst within without"""
_HEADERS = frozenset(("sent", "subject", "cc", "bcc", "date", "tel", "fax", "phone", "email"))
_MERE_WORDS = FUNCTION_WORDS | WEEKDAYS | set(_OPENERS.split())
_ABBREVIATIONS = "Mr Mrs Ms Mx Messrs Dr Prof St Mt Ft Rev Gen Sen Rep Gov Col Capt Lt Sgt Hon Mme Dept Univ"
_ABBREVIATED = re.compile(rf"(?<![\w'’])(?:[^\W\d_a-z]|(?i:{'|'.join(_ABBREVIATIONS.split())}))$")
_AFTER_COMMA = (SUFFIXES - {"group", "company", "asa", "ab", "sa", "nv"}) | {"jr", "sr", "s.a.", "n.v."}
_JOINED = rf"(?:&|of|(?:{'|'.join(sorted(PARTICLES))})(?:\s+(?:la|der|den))?)"
_CLOSE_GAP = re.compile(rf"\s+(?:{_JOINED}\s+)?")
_WIDE_GAP = re.compile(rf"(?:['’]s?)?\s+(?:(?:{_JOINED}|and|upon|(?:of|for|on|and)(?:\s+the)?)\s+)?")
_SCORE = re.compile(r"[-–:]\d")
_DAY = re.compile(r"\.? \d")
_PARAGRAPH = re.compile(r"\n\s*\n")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]_*]*\s+(?=[\"'“‘(\[_*]*[^\W_a-z])|\n")
_SHORT_LINE = 45  # characters; a shorter one was not broken for lack of room
_REACH = 400  # characters of a sentence on either side of a mention


def capitalised_runs(text: str, span: Span, is_one_phrase: bool = False) -> Iterator[Span]:
    """Within one phrase, more can stand inside a name: "Food and Drug Administration"."""
    run: Span | None = None
    for match in WORD.finditer(text, *span):
        word = match[0]
        if word.lower() in _HEADERS and text[match.end() : match.end() + 1] == ":":
            continue
        if word == word.lower() or (word.lower() in _MERE_WORDS and _is_mere_word(text, match, bool(run))):
            is_last = is_one_phrase and match.end() == span[1] and len(word) < 5
            is_last = is_last and not _SCORE.match(text, match.end())
            if run and is_last and word[0].isdigit() and text[run[1] : match.start()] == " ":
                run = run[0], match.end()  # "Apollo 11"
        elif run and _continues(text, run, match, is_one_phrase):
            run = run[0], match.end()
        else:
            yield from filter(None, [run])
            run = match.span()
    yield from filter(None, [run])


def _is_mere_word(text: str, match: re.Match[str], follows_name: bool) -> bool:
    """Whether a function word with a capital is no name, as "US", "Theresa May" and "A. Ruiz" are."""
    word = match[0]
    if len(word) == 1:
        return not (word == "A" and text[match.end() : match.end() + 1] == ".")
    return word not in ("US", "WHO", "Will", "May", "CA") and not (follows_name and word in ("Do", "So"))


def _continues(text: str, run: Span, word: re.Match[str], is_one_phrase: bool) -> bool:
    gap = text[run[1] : word.start()]
    if len(gap) > 20 or "\t" in gap or _PARAGRAPH.search(gap):
        return False
    if "\n" in gap and not is_one_phrase and _ends_short_line(text, run[1] + gap.index("\n")):
        return False
    lower = word[0].lower()
    if "\n" in gap and lower in MONTHS and _DAY.match(text, word.end()):  # a dateline under a headline
        return False
    if gap[:1] == "." and (_is_abbreviated(text, run[1]) or _ends_in_suffixes(text, run, lower)):
        return not gap[1:].strip()
    if gap[:1] == ",":
        return not gap[1:].strip() and (lower in _AFTER_COMMA or lower.replace(".", "") in _AFTER_COMMA)
    return bool((_WIDE_GAP if is_one_phrase else _CLOSE_GAP).fullmatch(gap))


def _ends_in_suffixes(text: str, run: Span, word: str) -> bool:
    """As "Veltro Co. Ltd" does."""
    return word in _AFTER_COMMA and text[slice(*run)].split()[-1].lower() in SUFFIXES


def _is_abbreviated(text: str, end: int) -> bool:
    return bool(_ABBREVIATED.search(text, max(end - 6, 0), end))


def _ends_short_line(text: str, end: int) -> bool:
    return end < _SHORT_LINE or "\n" in text[end - _SHORT_LINE : end]


class Sentences:
    """A corpus's own sentences, else those that punctuation and short lines mark."""

    def __init__(self, document: Document) -> None:
        self._text = text = document.text
        if document.sentences:
            starts = [start for start, _ in document.sentences]
        else:
            starts = [found.end() for found in _SENTENCE_END.finditer(text) if self._is_end(found)]
        self._cuts = [0, *starts, len(text)]

    def _is_end(self, found: re.Match[str]) -> bool:
        text, place = self._text, found.start()
        if found[0] == "\n":
            return _ends_short_line(text, place) or text[place + 1 : place + 2] in "\r\n"
        return text[place] != "." or not _is_abbreviated(text, place) or bool(_PARAGRAPH.search(found[0]))

    def is_opened_at(self, place: int) -> bool:
        """Whether a word there needs its capital: it starts a sentence or a quotation, or follows a colon."""
        start = max(self._cuts[bisect_right(self._cuts, place) - 1], place - _REACH)
        before = self._text[start:place].rpartition(":")[2]
        return not any(map(str.isalpha, before)) or before[-1] in "\"“‘'"

    def around(self, span: Span) -> str:
        """On one line. A very long one is cut."""
        first = self._cuts[bisect_right(self._cuts, span[0]) - 1]
        last = self._cuts[bisect_right(self._cuts, span[1] - 1)]
        start, end = max(first, span[0] - _REACH), min(last, span[1] + _REACH)
        return "…" * (start > first) + " ".join(self._text[start:end].split()) + "…" * (end < last)
