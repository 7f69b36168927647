"""Finding the user's own entities in a text, and describing their mentions as the cast does."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from idgen.document import Mention
from idgen.english import lexicon
from idgen.english.names import Name
from idgen.english.wordlists import COMPANY_SUFFIXES, FEMALE_TITLES, FUNCTION_WORDS, MALE_TITLES, TITLES
from idgen.formats.cast import CastMember
from idgen.layout.prose import plain
from idgen.mentions.detector import Found, with_mentions
from idgen.mentions.phrases import Phrase
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.parsing.parse import Parse

_PIECE = re.compile(r"[^\W_]+|[^\w\s.\-]")  # full stops and hyphens come and go
_PERSON, _THING = ("PERSON", "person", "person"), ("PRODUCT", "object", "thing")
_ORGANISATION = ("ORG", "organisation", "group")
_TRAITS_OF_TYPE = {  # the name's label, its class and its animacy
    **dict.fromkeys(("person", "character"), _PERSON),
    **dict.fromkeys(("organisation", "company"), _ORGANISATION),
    **dict.fromkeys(("object", "product", "plant", "substance"), _THING),
    **dict.fromkeys(("place", "location"), ("LOC", "place", "thing")),
    "event": ("EVENT", "event", "thing"),
    "time": ("EVENT", "time", "thing"),
    "abstract": ("LAW", "abstract", "thing"),
    "animal": ("", "animal", "animal"),
}
_GENDER_OF_PRONOUN = {"he": "male", "him": "male", "she": "female", "her": "female"}


class _Alias(NamedTuple):
    pieces: tuple[str, ...]  # as written, without an opening "the"
    has_article: bool
    member: CastMember


@dataclass
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    aliases: list[_Alias] = field(default_factory=list)


class _Match(NamedTuple):
    first: int
    last: int
    members: tuple[CastMember, ...]


@dataclass(frozen=True)
class Cast:
    members: tuple[CastMember, ...] = ()

    def table(self, reading: Reading, found: Sequence[Found], may_add: bool = True) -> MentionTable:
        """The mentions that were `found`, and with `may_add` any of the cast's that were missed."""
        if not self.members:
            return MentionTable(reading, found)
        parse = reading.parse
        matches = _decided(list(self._matches(parse)))
        match_at = {token: match for match in matches for token in range(match.first, match.last + 1)}
        table = MentionTable(reading, _with_matches(found, parse, matches) if may_add else found)
        for phrase in table.phrases:
            match = match_at.get(phrase.focus)
            is_whole = match and phrase.first <= match.first and match.last <= phrase.last
            if match and is_whole and phrase.form != "coordination":
                _describe(parse, phrase, match)
        return table

    @cached_property
    def _index(self) -> _Node:
        root = _Node()
        for member in self.members:
            for text in (member.name, *member.aliases):
                pieces = tuple(piece for word in text.split() for piece in _pieces(plain(word)))
                has_article = len(pieces) > 1 and pieces[0].lower() == "the"
                node = root
                for piece in pieces[has_article:]:
                    node = node.following.setdefault(piece.lower(), _Node())
                node.aliases.append(_Alias(pieces[has_article:], has_article, member))
        return root

    def _matches(self, parse: Parse) -> Iterator[_Match]:
        """The longest at each place, from the left."""
        end = 0
        for first, word in enumerate(parse.words):
            if first >= end and (own := _pieces(word)) and own[0].lower() in self._index.following:
                match = self._longest(parse, first)
                if match and (members := tuple(m for m in match.members if _stands_alone(parse, match, m))):
                    end = match.last + 1
                    yield match._replace(members=members)

    def _longest(self, parse: Parse, first: int) -> _Match | None:
        node, written, longest = self._index, list[str](), None
        for last in range(first, len(parse)):
            pieces = _pieces(parse.words[last])
            ends_sentence = parse.words[last - 1] == "." and written[-1:] and not _is_short(written[-1])
            if parse.paragraphs[last] != parse.paragraphs[first] or ends_sentence:
                break
            for piece in pieces:
                if piece.lower() not in node.following:
                    return longest
                node = node.following[piece.lower()]
            written += pieces
            members = dict.fromkeys(a.member for a in node.aliases if _is_written(a, written, parse, first))
            longest = _Match(first, last, tuple(members)) if members and pieces else longest
        return longest


def cast_identity(table: MentionTable) -> np.ndarray:
    """One number for each member of the cast, at the mentions that name them; else -1."""
    return table.ids(p.name.members[0] if p.name and p.name.members else None for p in table.phrases)


@lru_cache(maxsize=2**14)
def _pieces(word: str) -> tuple[str, ...]:
    bare = (c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return tuple(_PIECE.findall("".join(bare)))


def _is_short(word: str) -> bool:
    return len(word) == 1 or word.lower() in TITLES | COMPANY_SUFFIXES | {"st"}


def _is_ordinary(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or len(word) < 3 or lexicon.is_common_word(word.lower())


def _is_written(alias: _Alias, written: list[str], parse: Parse, first: int) -> bool:
    """Capitals count only where they tell a name from ordinary words: "Will", "the Supplier", "US"."""
    if not all(map(_is_ordinary, alias.pieces)):
        return True
    for own, word in zip(alias.pieces, written, strict=True):
        if (own[0].isupper() and not word[0].isupper()) or (own.isupper() and not word.isupper()):
            return False
    if alias.has_article and alias.pieces[0].islower():
        return first > 0 and parse.lower[first - 1] == "the"
    opens = first == 0 or not parse.words[first - 1][0].isalnum()
    return len(written) > 1 or not opens or parse.tags[first].startswith("NN")


def _stands_alone(parse: Parse, match: _Match, member: CastMember) -> bool:
    """Whether it is no part of another's name, as "Ruiz" is of "Tom Ruiz" and perhaps of "Mrs. Ruiz"."""

    def is_capitalised(token: int, beside: int) -> bool:
        if not 0 <= token < len(parse) or parse.paragraphs[token] != parse.paragraphs[beside]:
            return False
        is_apart = (parse.block_kinds[token] == "label") != (parse.block_kinds[beside] == "label")
        return parse.words[token].istitle() and parse.tags[token].startswith("NNP") and not is_apart

    first, last, _ = match
    is_surname_next = is_capitalised(last + 1, last) and parse.sentences[last + 1] == parse.sentences[last]
    if is_surname_next and parse.heads[last] == last + 1 and parse.deps[last] == "compound":
        following = parse.lower[last + 1].rstrip(".")
        is_title = following in TITLES and parse.entities[last + 1] != parse.entities[last]
        if following not in COMPANY_SUFFIXES and not is_title:
            return False
    if not is_capitalised(first - 1, first):
        return True
    before = parse.lower[first - 1].rstrip(".")
    if before in MALE_TITLES | FEMALE_TITLES:
        return _gender(member) == ("male" if before in MALE_TITLES else "female")
    return first < last or before in TITLES or (_is_ordinary(before) and not lexicon.given_name(before))


def _stated_gender(member: CastMember) -> str:
    """Unknown for one who takes both "he" and "she", or neither."""
    words = (member.pronouns or "").split("/")
    genders = {_GENDER_OF_PRONOUN[word] for word in words if word in _GENDER_OF_PRONOUN}
    return genders.pop() if len(genders) == 1 else "unknown"


@lru_cache(maxsize=2**12)
def _gender(member: CastMember) -> str:
    """As stated, else as its titles show, else as its given name does."""
    if member.pronouns:
        return _stated_gender(member)
    openers = [text.split()[0].lower().rstrip(".") for text in (member.name, *member.aliases)]
    for word in openers:
        if word in MALE_TITLES | FEMALE_TITLES:
            return "male" if word in MALE_TITLES else "female"
    given = lexicon.given_name(openers[0])
    if given is None or 0.1 < given.female_share < 0.9:
        return "unknown"
    return "female" if given.female_share > 0.5 else "male"


def _decided(matches: list[_Match]) -> list[_Match]:
    """An alias that several share means the one last called by a name of their own, else the first listed."""
    latest: dict[CastMember, int] = {}
    for place, match in enumerate(matches):
        if len(match.members) == 1:
            latest[match.members[0]] = place
        else:
            matches[place] = match._replace(
                members=tuple(sorted(match.members, key=lambda member: -latest.get(member, -1)))
            )
    return matches


def _with_matches(found: Sequence[Found], parse: Parse, matches: Sequence[_Match]) -> list[Found]:
    """Each match is one mention: the detector's, made whole, or a new one."""
    place_at = {t: place for place, match in enumerate(matches) for t in range(match.first, match.last + 1)}
    kept, best = [], dict[int, Found]()
    for mention in found:
        place = place_at.get(mention.head)
        if place is None or (mention.coordinated and mention.last > matches[place].last):
            kept.append(mention)
        elif place not in best or parse.depths[mention.head] < parse.depths[best[place].head]:
            best[place] = mention._replace(coordinated=False)
    missed = []
    for place, (first, last, _) in enumerate(matches):
        if own := best.get(place):
            # An unlikely appositive only describes the mention that it lies in.
            likelihood = own.likelihood if parse.deps[own.head] == "appos" else max(own.likelihood, 0.95)
            kept.append(
                own._replace(first=min(own.first, first), last=max(own.last, last), likelihood=likelihood)
            )
        else:
            has_article = first > 0 and parse.lower[first - 1] == "the" and parse.heads[first - 1] <= last
            missed.append(Mention(*parse.characters(first - has_article, last), ""))
    spans = {parse.tokens_at(mention.span) for mention in missed}
    return [
        mention._replace(coordinated=False) if (mention.first, mention.last) in spans else mention
        for mention in with_mentions(kept, parse, missed)
    ]


def _describe(parse: Parse, phrase: Phrase, match: _Match) -> None:
    member, own = match.members[0], phrase.name
    if not own or own.first > match.first or own.last < match.last:
        words = tuple(w.rstrip(".") for w in parse.lower[match.first : match.last + 1] if w[0].isalnum())
        own = Name(match.first, match.last, words or (parse.lower[match.first],), own.label if own else "")
    traits = _TRAITS_OF_TYPE.get(member.type or "")
    if not traits and member.pronouns:
        traits = None if member.pronouns.startswith(("it", "they")) else _PERSON
    label = own.label
    if traits:
        label, phrase.semantic_class, phrase.animacy = traits
    is_person = label == "PERSON"
    if is_person or _stated_gender(member) != "unknown":
        gender = _gender(member)
        is_guess = not member.pronouns and gender not in ("unknown", phrase.gender)
        phrase.gender, phrase.number = f"likely {gender}" if is_guess else gender, "singular"
    elif phrase.animacy in ("thing", "group") or member.pronouns:
        phrase.gender = "neuter"
    if member.pronouns and member.pronouns.startswith("it"):
        phrase.number = "singular"
    own = own if is_person else replace(own, given="", surname="", title="")
    phrase.name = replace(
        own,
        first=match.first,
        last=match.last,
        label=label,
        gender=phrase.gender,
        is_gender_stated=bool(member.pronouns) or phrase.gender == "neuter",
        members=match.members,
    )
    phrase.kind, phrase.form, phrase.core = "name", "name", " ".join(own.words)
