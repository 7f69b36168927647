"""Adding to a user's corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from idgen.document import Document, Mention, Span
from idgen.errors import InputError
from idgen.linking.analysis import Analysis
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording, folded_words, one_line
from idgen.resolution.model import Model
from idgen.resolution.pipeline import Resolution, resolve
from idgen.resolution.pointing import Pointer, meant_mention, mention_at, only_span
from idgen.teaching.anchoring import anchors_of
from idgen.teaching.binding import Bound, bind, consistent
from idgen.teaching.corrections import Correction, CorrectionStore, in_force
from idgen.teaching.guidance import Corrections
from idgen.teaching.mending import mistakes
from idgen.teaching.records import plain_record
from idgen.teaching.similarity import Lesson

_MOST_ROUNDS = 30  # of mending: a mention that loses a wrong antecedent may take another


@dataclass(frozen=True, slots=True)
class Change:
    """A mention whose antecedent is no longer the same."""

    mention: Mention
    before: Mention | None
    after: Mention | None
    taught: bool  # it is the later mention of a new correction


@dataclass(frozen=True, slots=True)
class Taught:
    """What teaching did to one document."""

    document: Document  # as it is resolved now
    corrections: tuple[Correction, ...]  # the new ones
    changes: tuple[Change, ...]

    def to_record(self) -> dict[str, Any]:
        """Plain data for JSON, without the document."""
        return {
            "id": self.document.id,
            "corrections": [asdict(correction) for correction in self.corrections],
            "changes": [asdict(change, dict_factory=plain_record) for change in self.changes],
        }


class Claim(NamedTuple):
    first: Span
    second: Span
    corefer: bool


class Teacher:
    def __init__(self, model: Model, store: CorrectionStore) -> None:
        self.model, self.store = model, store
        self._lessons: dict[Correction, Lesson | None] = {}

    def guidance(self, corrections: Sequence[Correction] | None = None) -> Corrections:
        """For one document: the stored corrections, unless others are given."""
        return Corrections(
            in_force(self.store.corrections if corrections is None else corrections), self._lessons
        )

    def _resolve(self, document: Document, reading: Reading, corrections: Sequence[Correction]) -> Resolution:
        return resolve(document, self.model, self.guidance(corrections), reading=reading)

    def teach_pairs(
        self, document: Document, reading: Reading, pairs: Sequence[tuple[Pointer, Pointer, bool]]
    ) -> Taught:
        with self.store.editing() as corrections:
            before, known = self._resolve(document, reading, corrections), len(corrections)
            table = before.analysis.table
            claims = [
                Claim(_meant(first, table, document), _meant(second, table, document), corefer)
                for first, second, corefer in pairs
            ]
            self.add(corrections, known, document.id, reading, claims)
            after = self._resolve(document, reading, corrections)
            return self._taught(document, before, after, corrections[known:])

    def teach_chains(self, labelled: Sequence[tuple[Document, Reading]]) -> list[Taught]:
        """Add corrections until every document comes out with the chains that it was given."""
        with self.store.editing() as corrections:
            known = len(corrections)
            befores = [self._resolve(document, reading, corrections) for document, reading in labelled]
            afters, added = list(befores), [list[Correction]() for _ in labelled]
            seen = [known] * len(labelled)  # how many corrections each of `afters` knows of
            for _ in range(_MOST_ROUNDS):
                for number, (document, reading) in enumerate(labelled):
                    if seen[number] < len(corrections):
                        afters[number], seen[number] = (
                            self._resolve(document, reading, corrections),
                            len(corrections),
                        )
                    claims = [Claim(*mistake) for mistake in mistakes(afters[number].analysis, document)]
                    self.add(corrections, known, document.id, reading, claims)
                    added[number] += corrections[seen[number] :]
                if all(count == len(corrections) for count in seen):
                    break
            else:
                cause = "its corrections keep undoing each other"
                remedy = "check that no text is given twice with different chains"
                raise InputError.at(labelled[seen.index(min(seen))][0].id, None, cause, remedy)
            return [
                self._taught(document, before, after, new)
                for (document, _), before, after, new in zip(labelled, befores, afters, added, strict=True)
            ]

    def add(
        self,
        corrections: list[Correction],
        known: int,
        source: str,
        reading: Reading,
        claims: Sequence[Claim],
    ) -> None:
        """Append a correction for each new claim. All those past the first `known` make one batch."""
        if not claims:
            return
        wording, spans = Wording(reading.parse.text), [span for claim in claims for span in claim[:2]]
        table, bound = bind(self.model, reading, wording, in_force(corrections), spans)
        for claim in claims:
            id = corrections[-1].id + 1 if corrections else 1
            new = Bound(id, claim.corefer, *_two_mentions(table, claim, source))
            if any(old[1:] == new[1:] for old in consistent(table, bound)):
                continue
            kept = consistent(table, [*bound, new])
            replaces, bound = tuple(sorted(old.id for old in {*bound} - {*kept})), kept
            anchors = anchors_of(table, wording, new.a, new.b)
            apart = abs(int(table.sentences[new.b] - table.sentences[new.a]))
            batch = corrections[known].id if len(corrections) > known else id
            corrections.append(Correction(id, claim.corefer, *anchors, apart, source, batch, replaces))

    def _taught(
        self, document: Document, before: Resolution, after: Resolution, new: list[Correction]
    ) -> Taught:
        wording = Wording(document.text)
        taught = {wording.span(c.anaphor.position, len(folded_words(c.anaphor.words))) for c in new}
        old_links, new_links = dict(_links(before.analysis)), dict(_links(after.analysis))
        changes = [
            Change(mention, old_links.get(mention), new_links.get(mention), mention.span in taught)
            for mention in sorted(old_links.keys() | new_links.keys(), key=lambda mention: mention.span)
            if old_links.get(mention) != new_links.get(mention)
        ]
        return Taught(after.document, tuple(new), tuple(changes))


def _links(analysis: Analysis) -> Iterator[tuple[Mention, Mention]]:
    for link in analysis.link_of.values():
        yield mention_at(analysis.table, link.anaphor), mention_at(analysis.table, link.antecedent)


def _meant(pointer: Pointer, table: MentionTable, document: Document) -> Span:
    """The detector's mention for these words, else the words themselves."""
    span = only_span(pointer, table, document.id)
    mention = meant_mention(table, span)
    return span if mention is None else mention_at(table, mention).span


def _two_mentions(table: MentionTable, claim: Claim, source: str) -> tuple[int, int]:
    a, b = meant_mention(table, claim.first), meant_mention(table, claim.second)
    if a is None or b is None or a == b:
        first, second = (one_line(table.parse.text[slice(*span)]) for span in claim[:2])
        raise InputError.at(
            source, None, f'"{first}" and "{second}" are one mention', "name two different ones"
        )
    return min(a, b), max(a, b)
