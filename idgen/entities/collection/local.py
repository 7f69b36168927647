"""One document's entities, cut down to what joining and listing them need."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from idgen.document import Chain, Document, Mention, Span
from idgen.english import lexicon
from idgen.english.wordlists import PRONOUNS
from idgen.entities.collection.cast_names import CastNames
from idgen.entities.collection.extents import is_description_at, name_in, region_after, written
from idgen.entities.collection.fitting import are_strangers
from idgen.entities.collection.forms import words_in
from idgen.entities.collection.loose import loose_names
from idgen.entities.collection.scanning import Sentences
from idgen.entities.collection.telling import is_date, is_given_name, is_region, type_by_name, usual_type

_RENAMING = re.compile(
    r"[\s,]*(?:\(\s*(?:the\s+)?[\"“]?|[^.;]{0,30}?\b(?:known as|renamed(?: to| itself)?|formerly|née|aka"
    r"|(?:trading|doing business) as|d/b/a|name to)\s+(?:the\s+)?[\"“]?)"
)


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
    host: int | None = None  # of a stray name: which of the document's entities has the rest of its chain


class Place(NamedTuple):
    start: int
    end: int
    text: str
    kind: str | None
    sentence: str


def local_entities(
    document: Document, cast: CastNames, with_sentences: bool
) -> list[tuple[Local, list[Place]]]:
    text, sentences = document.text, Sentences(document)
    spoken: dict[int | None, list[int]] = defaultdict(list)
    for quote in document.quotes:
        spoken[quote.speaker].append(len(text[quote.start : quote.end].split()))

    def place(span: Span, kind: str | None) -> Place:
        return Place(*span, text[slice(*span)], kind, sentences.around(span) if with_sentences else "")

    found: list[tuple[Local, list[Place]]] = []
    taken = list(document.ignored)
    for number, chain in enumerate(document.chains):
        if chain.parts:  # they have chains of their own
            continue
        spans = {m: span for m in chain.mentions if (span := name_in(text, m, chain, cast))}
        taken += spans.values()
        spans = {
            mention: span
            for mention, span in spans.items()
            if written(text, span) in cast or not is_description_at(text, span)
        }
        if local := _of_chain(text, chain, list(spans.values()), spoken.get(number, ()), cast):
            if all(sentences.is_opened_at(start) for start, _ in spans.values()):
                local = local._replace(is_doubtful=local.is_name and _is_mere_noun(local, chain, cast))
            names = {mention: written(text, span) for mention, span in spans.items()}
            for own, mentions in _parted(local, chain, names, len(found), cast):
                found.append((own, [place(mention.span, mention.kind) for mention in mentions]))
    for name, uses, is_doubtful in loose_names(text, taken, sentences, cast):
        local = Local(name, {name: len(uses)}, within=region_after(text, uses), is_doubtful=is_doubtful)
        found.append((local, [place(span, "name") for span in uses]))
    return found


def _of_chain(
    text: str, chain: Chain, spans: list[Span], spoken: Sequence[int], cast: CastNames
) -> Local | None:
    type, names = usual_type(chain.type), Counter(written(text, span) for span in spans)
    name = chain.name if chain.name and chain.name in cast else _main_name(chain, names)
    own = Local(name or "", dict(names), type, _pronoun(chain), quotes=len(spoken), words_spoken=sum(spoken))
    if name is None:
        if spoken and type in ("person", None) and chain.name and chain.name.lower() not in PRONOUNS:
            return own._replace(name=" ".join(chain.name.split()), is_name=False)
        return None
    is_time = type == "time" or (is_date(name) and type != "person" and own.pronoun not in ("he", "she"))
    if is_time and name not in cast:
        return None
    return own._replace(within=region_after(text, spans), renamings=_renamings(text, spans, type))


def _renamings(text: str, spans: list[Span], type: str | None) -> list[str]:
    names = {
        written(text, span)
        for pair in pairwise(spans)
        if pair[0][1] < pair[1][0] and _RENAMING.fullmatch(text, pair[0][1], pair[1][0])
        if not (type == "person" and written(text, pair[1]).isupper())  # a party, as in "Ana Ruiz (SDP)"
        for span in pair
    }
    return sorted(names)


def _is_mere_noun(local: Local, chain: Chain, cast: CastNames) -> bool:
    """Whether nothing but a capital speaks for a name, as in "Debris fell, and it burned"."""
    word = local.name.lower()
    if len(local.names) > 1 or not local.name.istitle() or local.name in cast:
        return False
    if any(mention.text.endswith(f" {word}") for mention in chain.mentions):  # "Man wins", "the man"
        return True
    is_noun = lexicon.noun(lexicon.singular(word)) and not lexicon.proper_name(word)
    if local.type == "person":
        return bool(is_noun) and not (local.pronoun or local.quotes or is_given_name(word))
    return bool(is_noun) and local.type not in ("organisation", "place")


def _parted(
    local: Local, chain: Chain, names: dict[Mention, str], host: int, cast: CastNames
) -> Iterator[tuple[Local, list[Mention]]]:
    """The chain, and then its strays: names quite unlike its own, which may be wrongly linked."""
    doubted = local.names if _is_guessed(chain, names) else ()
    strays: dict[str, list[Mention]] = {name: [] for name in doubted if _is_stray(name, local, cast)}
    own: list[Mention] = []
    for mention in chain.mentions:
        strays.get(names.get(mention, ""), own).append(mention)
    yield local._replace(names={name: n for name, n in local.names.items() if name not in strays}), own
    for name, mentions in strays.items():
        is_apart = is_region(name) or is_region(local.name)  # the lexicon has their other names
        yield Local(name, {name: len(mentions)}, host=None if is_apart else host), mentions


def _is_guessed(chain: Chain, named: Iterable[Mention]) -> bool:
    """A corpus's links have no confidence, and those of a correction or a cast are certain."""
    return any(m.confidence for m in chain.mentions) and all(m.confidence != 1 for m in named)


def _is_stray(name: str, local: Local, cast: CastNames) -> bool:
    if name == local.name or local.name not in local.names or name in local.renamings or "@" in name:
        return False
    if name in cast and local.name not in cast:  # it claims the whole chain
        return False
    types = {local.type} if local.type else {type_by_name(name), type_by_name(local.name)}
    return are_strangers(name, local.name, may_be_person=types <= {"person", None} or "person" in types)


def _main_name(chain: Chain, names: Counter[str]) -> str | None:
    given = " ".join((chain.name or "").split())
    if all("@" in name for name in names) and not names.keys().isdisjoint([given]):
        return given
    names = Counter({name: count for name, count in names.items() if "@" not in name}) or names
    is_chosen = any(map(str.isalnum, given)) and not given.islower()
    if is_chosen and all(given.split()[-1] not in m.text for m in chain.mentions):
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


def _pronoun(chain: Chain) -> str:
    families = Counter(p.family for mention in chain.mentions if (p := PRONOUNS.get(mention.text.lower())))
    counts = {family: families[family] for family in ("he", "she", "it")}
    return next((family for family, count in counts.items() if count > sum(counts.values()) * 2 / 3), "")
