"""One document's entities, cut down to what joining and listing them need."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from idgen.document import Chain, Document, Mention, Span
from idgen.english import lexicon
from idgen.english.wordlists import FUNCTION_WORDS, PRONOUNS, TITLES
from idgen.entities.collection.forms import INVERTED, spelling, thing_form, words_in
from idgen.entities.collection.scanning import Sentences, capitalised_runs
from idgen.entities.collection.telling import (
    described_words,
    is_date,
    is_description,
    is_given_name,
    is_ordinary,
    is_region,
    type_by_name,
)

_CORPUS_TYPES = {"per": "person", "org": "organisation", "organization": "organisation"} | dict.fromkeys(
    ("gpe", "loc", "fac"), "place"
)
_RENAMING = re.compile(
    r"[\s,]*(?:\(\s*(?:the\s+)?[\"“]?|[^.;]{0,30}?\b(?:known as|renamed(?: to| itself)?|formerly|née|aka"
    r"|(?:trading|doing business) as|d/b/a|name to)\s+(?:the\s+)?[\"“]?)"
)
_ARTICLE = re.compile(r"\b(?:the|an?|this|that|my|your|his|her|our|their)\s+$", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.'+-]+@[\w.-]+")
_IN_ADDRESS = re.compile(r"[@/\\=_]|\.\w")
_AFTER_NUMBER = re.compile(r"\d\s*(?:[ap]\.?m\.?)?\s*\(?$", re.IGNORECASE)
_LONGEST_NAME = 120  # characters


class Local(NamedTuple):
    """A chain, or the uses of a name that are in no chain."""

    name: str
    names: dict[str, int]  # as written, with their counts
    type: str | None = None
    pronoun: str = ""  # "he", "she" or "it", if most of its pronouns agree
    within: str = ""  # the Texas of "Paris, Texas"
    renamings: Sequence[str] = ()  # names that the text itself says are its
    is_name: bool = True  # else it is a speaker's description, which is joined to nothing
    is_doubtful: bool = False  # its capitals may be a sentence's or a heading's
    quotes: int = 0
    words_spoken: int = 0


class Place(NamedTuple):
    start: int
    end: int
    text: str
    kind: str | None
    sentence: str


def local_entities(
    document: Document, cast: Container[str], with_sentences: bool
) -> list[tuple[Local, list[Place]]]:
    """`cast` holds the spellings of the user's own names, which count whatever they look like."""
    text, sentences = document.text, Sentences(document)
    spoken: dict[int | None, list[int]] = defaultdict(list)
    for quote in document.quotes:
        spoken[quote.speaker].append(len(text[quote.start : quote.end].split()))

    def place(span: Span, kind: str | None) -> Place:
        return Place(*span, text[slice(*span)], kind, sentences.around(span) if with_sentences else "")

    found, taken = [], list(document.ignored)
    for number, chain in enumerate(document.chains):
        spans = [span for mention in chain.mentions if (span := _name_in(text, mention, cast))]
        if local := _of_chain(text, chain, spans, spoken.get(number, ()), cast):
            found.append((local, [place(mention.span, mention.kind) for mention in chain.mentions]))
        taken += spans
    for local, spans in _loose_names(text, taken, sentences, cast):
        found.append((local, [place(span, "name") for span in spans]))
    return found


def _written(text: str, span: Span) -> str:
    return " ".join(text[slice(*span)].split())


def _name_in(text: str, mention: Mention, cast: Container[str]) -> Span | None:
    """The name itself, without its article, description or "'s"."""
    if cast and mention.kind != "pronoun" and mention.text not in PRONOUNS and spelling(mention.text) in cast:
        return mention.start, mention.start + len(re.sub(r"['’]s$", "", mention.text))
    if mention.kind not in ("name", None) or mention.text.lower() in PRONOUNS.keys() - {"us"}:
        return None
    inverted = INVERTED.fullmatch(mention.text)
    is_inverted = inverted and is_given_name(words_in(inverted[2])[0]) and not is_region(inverted[2])
    if _ADDRESS.fullmatch(mention.text) or (is_inverted and mention.text.istitle()):
        return mention.span
    runs = list(capitalised_runs(text, mention.span, is_one_phrase=True))
    if mention.head:
        run = next((run for run in runs if run[0] <= mention.head[0] < run[1]), None)
        if run is None and mention.kind and mention.text.islower():  # as in a chat
            words = mention.text.split()
            return (
                mention.span
                if all(is_given_name(w) or not is_ordinary(w) for w in words) and len(words) < 4
                else None
            )
    else:  # a corpus's mention is a name if it ends with one, or goes on with a comma
        run = runs[0] if runs and re.match(r"\W*(?:s\b|$)|\s*[,(]", text[runs[0][1] : mention.end]) else None
        if run and FUNCTION_WORDS.intersection(text[mention.start : run[0]].lower().split()[1:]):
            return None
    if run is None or run[1] - run[0] > _LONGEST_NAME:
        return None
    return _undescribed(text, _around_head(text, run, mention.head or run))


def _around_head(text: str, run: Span, head: Span) -> Span:
    """Without the owner in "Ohio's Ana Ruiz" or the employer in "Ana Ruiz of Veltro"."""
    start, end = run
    for link in re.finditer(r"['’]s?\s+|\s+(?:of|for|on|and)\s+(?:the\s+)?", text[start:end]):
        before, after = run[0] + link.start(), run[0] + link.end()
        left, right = text[start:before], text[after:end]
        if link[0][0] in "'’":
            is_owner = type_by_name(left) == "place" or not all(map(is_ordinary, right.split()))
            start = after if is_owner and after <= head[0] else start
        elif before >= head[1] and " " in left and type_by_name(left) == "person":
            return start, before
    return start, end


def _undescribed(text: str, span: Span) -> Span:
    rest = text[slice(*span)].split(maxsplit=described_words(_written(text, span)))[-1]
    return span[1] - len(rest), span[1]


def _of_chain(
    text: str, chain: Chain, spans: Sequence[Span], spoken: Sequence[int], cast: Container[str]
) -> Local | None:
    type = _CORPUS_TYPES.get((chain.type or "").lower(), chain.type)
    spans = [
        span for span in spans if spelling(_written(text, span)) in cast or not _is_description(text, span)
    ]
    names = Counter(_written(text, span) for span in spans)
    for alias in chain.aliases:  # any that no mention shows
        if not any(name in alias for name in names) and not is_description(alias.removeprefix("the "), True):
            names[alias] = 0
    name = chain.name if chain.name and spelling(chain.name) in cast else _main_name(chain, names)
    own = Local(name or "", dict(names), type, _pronoun(chain), quotes=len(spoken), words_spoken=sum(spoken))
    if name is None:
        is_described = spoken and chain.name and chain.name.lower() not in PRONOUNS
        return own._replace(name=" ".join(str(chain.name).split()), is_name=False) if is_described else None
    is_time = type == "time" or (is_date(name) and type != "person" and own.pronoun not in ("he", "she"))
    if is_time and spelling(name) not in cast:
        return None
    renamings = {
        _written(text, span)
        for pair in pairwise(spans)
        if pair[0][1] < pair[1][0] and _RENAMING.fullmatch(text, pair[0][1], pair[1][0])
        for span in pair
    }
    return own._replace(within=_within(text, spans), renamings=sorted(renamings))


def _main_name(chain: Chain, names: Counter[str]) -> str | None:
    given = " ".join((chain.name or "").split())
    if all("@" in name for name in names) and not names.keys().isdisjoint([given]):
        return given
    names = Counter({name: count for name, count in names.items() if "@" not in name}) or names
    if given and not given.islower() and all(given.split()[-1] not in m.text for m in chain.mentions):
        return given  # a speaker's label, or the user's own choice
    last = words_in(given)[-1]
    # A chain's name drops the title of "Mrs John Ruiz", so its mentions say how it is written.
    wanted = set(words_in(given))
    return max(
        names,
        key=lambda name: (
            (len(wanted.intersection(words_in(name))), last in words_in(name), names[name])
            if given
            else (len(name.split()), True, names[name])
        ),
        default=None,
    )


def _is_description(text: str, span: Span) -> bool:
    return is_description(_written(text, span), bool(_ARTICLE.search(text, max(span[0] - 8, 0), span[0])))


def _pronoun(chain: Chain) -> str:
    families = Counter(p.family for mention in chain.mentions if (p := PRONOUNS.get(mention.text.lower())))
    counts = {family: families[family] for family in ("he", "she", "it")}
    return next((family for family, count in counts.items() if count > sum(counts.values()) * 2 / 3), "")


def _within(text: str, spans: Sequence[Span]) -> str:
    """The state or country that follows a place's name."""
    for start, end in spans:
        if text[end : end + 2] == ", " and not is_region(text[start:end]):
            after = next(capitalised_runs(text, (end + 2, end + 40)), None)
            if after and after[0] == end + 2 and is_region(name := _written(text, after)):
                return name
    return ""


def _loose_names(
    text: str, taken: list[Span], sentences: Sentences, cast: Container[str]
) -> Iterator[tuple[Local, list[Span]]]:
    """A name that stands once is in no saved chain, nor is one that describes a noun: "the Veltro board"."""
    taken.sort()
    starts, reach = [start for start, _ in taken], list(accumulate((end for _, end in taken), max))
    uses: dict[str, list[Span]] = defaultdict(list)
    is_sure: dict[str, bool] = defaultdict(bool)
    for whole in capitalised_runs(text, (0, len(text))):
        before = bisect_left(starts, whole[1])
        if (before and reach[before - 1] > whole[0]) or whole[1] - whole[0] > _LONGEST_NAME:
            continue
        opens = not any(map(str.isalpha, text[sentences.start_of(whole[0]) : whole[0]].rsplit(":")[-1]))
        opens = opens or text[whole[0] - 1] in "\"“‘'"
        for span in _parts(text, _undescribed(text, _without_opening_word(text, whole) if opens else whole)):
            name = _written(text, span)
            in_prose = not opens or span[0] > whole[0]
            if spelling(name) in cast and (in_prose or not is_ordinary(name)):
                uses[name].append(span)
                is_sure[name] = True
            elif _may_be_name(text, span) and (
                " " in name or not is_ordinary(name) or (in_prose and type_by_name(name))
            ):
                uses[name].append(span)
                is_sure[name] |= _is_surely_name(name, in_prose and not sentences.around(span).istitle())
    for name, spans in uses.items():
        yield (
            Local(name, {name: len(spans)}, within=_within(text, spans), is_doubtful=not is_sure[name]),
            spans,
        )


def _parts(text: str, run: Span) -> list[Span]:
    """ "Ana Ruiz of Veltro" and "the President of Peru" have a name on one side of "of" or on both."""
    link = re.search(r"\s+of\s+", text[slice(*run)])
    if link is None:
        return [run] if run[0] < run[1] else []
    left, right = (run[0], run[0] + link.start()), (run[0] + link.end(), run[1])
    words = words_in(_written(text, left))
    is_person = words[-1] in TITLES or (len(words) > 1 and type_by_name(_written(text, left)) == "person")
    return [left, right] if is_person else [run]


def _without_opening_word(text: str, run: Span) -> Span:
    """ "Yesterday Ana Ruiz" starts with no name, but "Northern Rail" does."""
    first, *others = text[slice(*run)].split(maxsplit=1)
    if not others or not is_ordinary(first) or first.lower() in TITLES or is_given_name(first.lower()):
        return run
    rest = others[0]
    is_known = lexicon.proper_name(" ".join(words_in(_written(text, run)))) or thing_form(rest).suffix
    is_name = is_given_name(words_in(rest)[0]) or type_by_name(rest) in ("person", "time", "place")
    drops = is_name
    return (run[1] - len(rest), run[1]) if drops and not is_known else run


def _may_be_name(text: str, span: Span) -> bool:
    name = _written(text, span)
    if _IN_ADDRESS.match(text, span[1]) or (span[0] and _IN_ADDRESS.match(text, span[0] - 1)):
        return False
    if any(map(str.isdigit, name[:1])) or name.lower() in FUNCTION_WORDS - {"us"}:
        return False
    if name.isupper() and _AFTER_NUMBER.search(text, max(span[0] - 8, 0), span[0]):  # a time zone or a unit
        return False
    return not is_date(name) and type_by_name(name) != "time" and not _is_description(text, span)


def _is_surely_name(name: str, in_prose: bool) -> bool:
    words = name.split()
    if len(words) == 1:
        if "-" in name and not name.istitle():  # "Ohio-based"
            return False
        return not is_ordinary(name) and (in_prose or type_by_name(name) is not None)
    if name.isupper():
        return False
    is_known = lexicon.proper_name(name.lower()) or thing_form(name).suffix or type_by_name(name) == "person"
    return in_prose or bool(is_known) or not is_ordinary(words[0])
