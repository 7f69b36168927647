"""Which words of a mention are its name."""

import re

from idgen.document import Chain, Mention, Span
from idgen.english.wordlists import FUNCTION_WORDS, PRONOUNS
from idgen.entities.collection.cast_names import CastNames
from idgen.entities.collection.forms import INVERTED, words_in
from idgen.entities.collection.scanning import PARTICLES, capitalised_runs
from idgen.entities.collection.telling import (
    KEPT_TITLES,
    described_words,
    is_description,
    is_given_name,
    is_ordinary,
    is_region,
    type_by_name,
)

LONGEST_NAME = 120  # characters

_ADDRESS = re.compile(r"[\w.'+-]+@[\w.-]+")
_ARTICLE = re.compile(r"\b(?:the|an?|this|that|my|your|his|her|our|their)\s+$", re.IGNORECASE)
_PARTICLE = re.compile(rf"\b(?:{'|'.join(sorted(PARTICLES))})[ -]$")
_TITLE = re.compile(rf"\b(?:{'|'.join(sorted(map(str.title, KEPT_TITLES)))})\.?\s+$")
_PROSE_BEFORE, _PROSE_AFTER = re.compile(r"[a-z.] +$"), re.compile(r",? [a-z]+ |[!?]")
_FIRST_HALF = re.compile(r"(?:\w-|\s&\s|,\s)[A-Z]$|\s&$")
_SECOND_HALF = re.compile(r"(?:-|\s&\s)[A-Z].*|,\s\S+")
_LINK = re.compile(r"['’]s?\s+|\s+(?:of|for|on|and)\s+(?:the\s+)?")


def written(text: str, span: Span) -> str:
    return " ".join(text[slice(*span)].split())


def name_in(text: str, mention: Mention, chain: Chain, cast: CastNames) -> Span | None:
    """The name itself, without its article, description or "'s"."""
    if mention.kind != "pronoun" and mention.text not in PRONOUNS and mention.text in cast:
        return mention.start, mention.start + len(re.sub(r"['’]s$", "", mention.text))
    if mention.kind not in ("name", None) or mention.text.lower() in PRONOUNS.keys() - {"us"}:
        return None
    if _ADDRESS.fullmatch(mention.text) or _is_inverted(text, mention) or _is_typed_without_capitals(mention):
        return mention.span
    own = _chain_name_at(text, mention, chain)
    reach = (min(own[0], mention.start), max(own[1], mention.end)) if own else mention.span
    run = _run_of(text, mention, _with_rest_of_firm(text, reach) if chain.type == "organisation" else reach)
    if run is None or run[1] - run[0] > LONGEST_NAME:
        return None
    if chain.type == "person" and " and " in written(text, run):  # two people
        return None
    start, end = undescribed(text, _around_head(text, run, mention.head or run))
    if own and chain.type == "person" and _is_full_personal_name(written(text, own)):
        start, end = _start_of_person(text, start, own[0]), max(end, own[1])
    return _with_word_before(_PARTICLE, text, start), end


def undescribed(text: str, span: Span) -> Span:
    rest = text[slice(*span)].split(maxsplit=described_words(written(text, span)))[-1]
    return span[1] - len(rest), span[1]


def is_description_at(text: str, span: Span) -> bool:
    return is_description(written(text, span), bool(_ARTICLE.search(text, max(span[0] - 8, 0), span[0])))


def region_after(text: str, spans: list[Span]) -> str:
    """The state or country that follows a place's name."""
    for start, end in spans:
        if text[end : end + 2] == ", " and not is_region(text[start:end]):
            after = next(capitalised_runs(text, (end + 2, end + 40)), None)
            if after and after[0] == end + 2 and is_region(name := written(text, after)):
                return name
    return ""


def _is_inverted(text: str, mention: Mention) -> bool:
    """As in a header or a list. In prose, "Ruiz, Ana" is two people."""
    inverted = INVERTED.fullmatch(mention.text)
    if inverted is None or not all(part[0].isupper() for part in inverted.groups()):
        return False
    if _PROSE_BEFORE.search(text, max(mention.start - 4, 0), mention.start) or _PROSE_AFTER.match(
        text, mention.end
    ):
        return False
    return is_given_name(words_in(inverted[2])[0]) and not is_region(inverted[2])


def _is_typed_without_capitals(mention: Mention) -> bool:
    words = mention.text.split()
    if not mention.kind or not mention.text.islower() or len(words) > 3 or mention.text in PARTICLES:
        return False
    return all(is_given_name(word) or not is_ordinary(word) for word in words)


def _with_rest_of_firm(text: str, span: Span) -> Span:
    """The detector may take either half of "Hale-Mart" or "Marsh & Hale", or the suffix, for a mention."""
    runs = capitalised_runs(text, (max(span[0] - LONGEST_NAME, 0), span[1] + LONGEST_NAME))
    start, end = span
    for first, last in runs:
        if first < start < last and _FIRST_HALF.search(text, first, start + 1):
            start = first
        if first < end < last and _SECOND_HALF.fullmatch(text, end, last):
            end = last
    return start, end


def _run_of(text: str, mention: Mention, reach: Span) -> Span | None:
    """The capitals at its head. Without a head, those that end it or that a comma follows."""
    runs = capitalised_runs(text, reach, is_one_phrase=True)
    if mention.head:
        return next((run for run in runs if run[0] <= mention.head[0] < run[1]), None)
    run = next(runs, None)
    if run is None or not re.match(r"\W*(?:s\b|$)|\s*[,(]", text[run[1] : mention.end]):
        return None
    return run if FUNCTION_WORDS.isdisjoint(text[mention.start : run[0]].lower().split()[1:]) else None


def _around_head(text: str, run: Span, head: Span) -> Span:
    """Without the owner in "Ohio's Ana Ruiz" or the employer in "Ana Ruiz of Veltro"."""
    start, end = run
    for link in _LINK.finditer(text[start:end]):
        before, after = run[0] + link.start(), run[0] + link.end()
        left, right = text[start:before], text[after:end]
        if link[0][0] in "'’":
            is_owner = type_by_name(left) == "place" or not all(map(is_ordinary, right.split()))
            start = after if is_owner and after <= head[0] else start
        elif before >= head[1] and " " in left and type_by_name(left) == "person":
            return start, before
    return start, end


def _chain_name_at(text: str, mention: Mention, chain: Chain) -> Span | None:
    """It had a parse to go by, and may reach beyond the mention: "Sri Lanka" for "Lanka"."""
    if not chain.name or not mention.head:
        return None
    size = len(chain.name)
    start = text.find(chain.name, max(mention.head[1] - size, 0), mention.head[0] + size)
    return (start, start + size) if start >= 0 else None


def _is_full_personal_name(name: str) -> bool:
    words = name.split()
    is_plain = not any(word.islower() and len(word) > 3 for word in words) and not described_words(name)
    return len(words) > 1 and name[0].isupper() and words[0].lower() not in FUNCTION_WORDS and is_plain


def _start_of_person(text: str, by_capitals: int, by_chain: int) -> int:
    """As the chain has it, without "Ohio Drummer", but with a title or a further given name."""
    before = text[by_capitals:by_chain].lower().split()
    if before and (len(before[-1].rstrip(".")) == 1 or before[-1] in PARTICLES or is_given_name(before[-1])):
        return by_capitals
    return min(_with_word_before(_TITLE, text, by_chain), by_chain if before else by_capitals)


def _with_word_before(word: re.Pattern[str], text: str, start: int) -> int:
    found = word.search(text, max(start - 16, 0), start)
    return found.start() if found else start
