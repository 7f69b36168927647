"""The entities of a collection, as users are given them."""

import pickle
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import SEEK_END, BytesIO
from typing import IO

from idgen.document import Document
from idgen.entities.collection.cast_names import CastNames
from idgen.entities.collection.forms import given_name_first, has_gendered_title, person_form, words_in
from idgen.entities.collection.identity import Identity
from idgen.entities.collection.joining import join
from idgen.entities.collection.local import Local, Place, local_entities
from idgen.entities.collection.sightings import Sighting
from idgen.errors import IdgenWarning
from idgen.formats.cast import CastMember, CastSource, read_cast
from idgen.system.collector import collector_paused

_PRONOUNS = {"male": "he/him", "female": "she/her"}


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A mention, with the id of its document."""

    document: str
    start: int
    end: int
    text: str
    kind: str | None = None
    sentence: str = ""


@dataclass(frozen=True, slots=True)
class Entity:
    """Somebody or something, with its mentions in all documents."""

    name: str
    type: str | None
    aliases: tuple[str, ...]
    mentions: tuple[Occurrence, ...]
    quotes: int = 0
    words_spoken: int = 0
    pronouns: str | None = None
    is_ambiguous: bool = False  # its name fits several others
    is_named: bool = True  # else `name` describes a speaker

    @property
    def documents(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(mention.document for mention in self.mentions))


def join_entities(documents: Iterable[Document], *, cast: CastSource | None = None) -> list[Entity]:
    """The entities of resolved documents, joined across them, the most mentioned first."""
    if isinstance(documents, Document):
        documents = [documents]
    members = read_cast(cast) if cast is not None else ()
    register, names = Register(BytesIO(), members), CastNames(members)
    for document in documents:
        if not isinstance(document, Document):
            raise TypeError(f"expected what Resolver.resolve gives, not {type(document).__name__}")
        register.add(document.id, local_entities(document, names, with_sentences=True))
    return list(register.entities())


class Register:
    """Only names stay in memory. Mentions wait in `store`, which may be a file, until they are listed."""

    def __init__(self, store: IO[bytes], cast: Sequence[CastMember] = ()) -> None:
        self._store, self._cast = store, cast
        self._ids: list[str] = []
        self._documents: list[list[Local]] = []
        self._stored: list[tuple[int, int, int]] = []  # where, how many, and the first one's start

    def add(self, id: str, entities: Iterable[tuple[Local, Sequence[Place]]]) -> None:
        self._ids.append(id)
        self._documents.append([])
        for local, places in entities:
            self._documents[-1].append(local)
            self._stored.append((self._store.seek(0, SEEK_END), len(places), places[0].start))
            pickle.dump([tuple(place) for place in places], self._store)

    def entities(self) -> Iterator[Entity]:
        if repeated := [id for id, count in Counter(self._ids).items() if count > 1]:
            message = (
                f'several documents have the id "{repeated[0]}", so their mentions are listed as one '
                "document's; give each document once, under an id of its own"
            )
            warnings.warn(message, IdgenWarning, stacklevel=2)
        orders = [_natural(id) for id in self._ids]

        def place(sighting: Sighting) -> tuple[object, ...]:
            return orders[sighting.document], self._stored[sighting.number][2], sighting.name

        def rank(named: tuple[str, Identity]) -> tuple[object, ...]:
            name, sightings = named[0], named[1].sightings + named[1].guests
            return -sum(self._stored[s.number][1] for s in sightings), name, min(map(place, sightings))

        with collector_paused():
            identities = join(self._documents, self._cast)
        for name, identity in sorted(((_name(identity), identity) for identity in identities), key=rank):
            yield self._entity(name, identity)

    def _entity(self, name: str, identity: Identity) -> Entity:
        mentions, names = [], Counter[str]()
        for sighting in identity.sightings + identity.guests:
            self._store.seek(self._stored[sighting.number][0])
            mentions += [Occurrence(self._ids[sighting.document], *own) for own in pickle.load(self._store)]
            names.update(sighting.local.names)
        orders = {id: _natural(id) for id in {mention.document for mention in mentions}}
        mentions.sort(
            key=lambda mention: (orders[mention.document], mention.start, -mention.end, mention.text)
        )
        member, own = identity.member, [sighting.local for sighting in identity.sightings]
        aliases = dict.fromkeys(sorted(names, key=lambda alias: (-names[alias], alias)))
        return Entity(
            name,
            identity.type,
            tuple(
                alias for alias in aliases | dict.fromkeys(member.aliases if member else ()) if alias != name
            ),
            tuple(mentions),
            sum(local.quotes for local in own),
            sum(local.words_spoken for local in own),
            member.pronouns if member and member.pronouns else _pronouns(identity),
            identity.is_undecided,
            own[0].is_name,
        )


def _natural(id: str) -> tuple[object, ...]:
    """Chapter 2 before chapter 10."""
    return tuple((len(part), part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", id)))


def _pronouns(identity: Identity) -> str | None:
    """Only where the text's pronouns bear the name out, since a cast would make a guess binding."""
    is_seen = any(sighting.gender == identity.gender for sighting in identity.sightings)
    return _PRONOUNS.get(identity.gender) if is_seen else None


def _name(identity: Identity) -> str:
    """The commonest of its full names, formal and plainly written ones counting more."""
    if identity.member:
        return identity.member.name
    scores = Counter[tuple[bool, str]]()
    for sighting in identity.sightings:
        form, name = sighting.form, sighting.name
        if "@" in name:
            name = max((own for own in sighting.local.names if " " in own), key=len, default=name)
        if not form.is_person:
            is_full, is_formal = not form.is_acronym, bool(form.suffix)
        elif form.is_full and len(form.words[0]) > 1:
            name = _without_title(given_name_first(name))
            is_full, is_formal = True, form.words[0] == identity.given
        else:
            is_full, is_formal = bool(form.title) and not identity.given, False
        is_odd = (name.isupper() and not form.is_acronym) or "@" in name
        name = name.title() if form.is_person and form.is_full and name.isupper() else name
        scores[is_full, name] += (1 if is_odd else 10) * (3 if is_formal else 1)
    return max(scores, key=lambda own: (own[0], scores[own], len(own[1]), own[1]))[1]


def _without_title(name: str) -> str:
    """ "Mrs John Ruiz" keeps hers."""
    form, words = person_form(name), name.split()
    first = next((i for i, word in enumerate(words) if words_in(word)[0] == form.words[0]), 0)
    plain = " ".join(words[first:])
    is_spouse = has_gendered_title(form) and person_form(plain).gender in {"male", "female"} - {form.gender}
    return name if is_spouse or person_form(plain).title else plain
