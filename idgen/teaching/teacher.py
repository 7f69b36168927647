"""Adding to a user's corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from idgen.document import Document, Mention, Span
from idgen.errors import InputError
from idgen.linking.analysis import Analysis
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.resolution.folding import Wording, folded_words, one_line
from idgen.resolution.model import Model
from idgen.resolution.pipeline import Resolution, resolve
from idgen.resolution.pointing import Pointer, meant_mention, mention_at, only_span
from idgen.teaching.aliases import names_taught
from idgen.teaching.anchoring import anchors_of
from idgen.teaching.binding import Bound, Fit, bind, consistent
from idgen.teaching.corrections import Correction, CorrectionStore, in_force
from idgen.teaching.guidance import Corrections
from idgen.teaching.mending import Claim, links_around, mistakes, warn_of_differences
from idgen.teaching.records import plain_record

_MOST_ROUNDS = 30  # of mending: a mention that loses a wrong antecedent may take another
_SPARING_ROUNDS = 4  # after these, a chain that is still broken is taught whole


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


class Teacher:
    def __init__(self, model: Model, store: CorrectionStore) -> None:
        self.model, self.store = model, store

    def guidance(self, corrections: Sequence[Correction] | None = None) -> Corrections:
        """For one document: the stored corrections, unless others are given."""
        return Corrections(in_force(self.store.corrections if corrections is None else corrections))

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
            for rounds_done in range(_MOST_ROUNDS):
                for number, (document, reading) in enumerate(labelled):
                    if seen[number] < len(corrections):
                        afters[number], seen[number] = (
                            self._resolve(document, reading, corrections),
                            len(corrections),
                        )
                    claims = list(mistakes(afters[number].analysis, document))
                    if rounds_done >= _SPARING_ROUNDS:
                        claims += list(links_around(afters[number].analysis, document, claims))
                    self.add(corrections, known, document.id, reading, claims)
                    added[number] += corrections[seen[number] :]
                if all(count == len(corrections) for count in seen):
                    break
            else:
                cause = "its corrections keep undoing each other"
                remedy = "check that no text is given twice with different chains"
                raise InputError.at(labelled[seen.index(min(seen))][0].id, None, cause, remedy)
            for (document, _), after in zip(labelled, afters, strict=True):
                warn_of_differences(document, after.document)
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
        held = {pair[2:] for pair in consistent(table, bound) if pair.fit != Fit.NAMES}
        new: dict[Bound, Claim] = {}
        first_id = corrections[-1].id + 1 if corrections else 1
        for claim in claims:
            pair = Bound(Fit.WHOLE, first_id + len(new), claim.corefer, *_two_mentions(table, claim, source))
            if pair[2:] not in held:
                held.add(pair[2:])
                new[pair] = claim
        replaces = _replaced(table, bound, list(new))
        batch = corrections[known].id if len(corrections) > known else first_id
        for (_, id, corefer, a, b), claim in new.items():
            anchors, apart = (
                anchors_of(table, wording, a, b),
                abs(int(table.sentences[b] - table.sentences[a])),
            )
            names = names_taught(table, a, b) if claim.may_carry else ()
            corrections.append(
                Correction(id, corefer, *anchors, apart, source, batch, replaces.get(id, ()), names)
            )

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


def _replaced(table: MentionTable, old: list[Bound], new: list[Bound]) -> dict[int, tuple[int, ...]]:
    """For each new correction, those that it contradicts. One that fits another text better is spared."""
    kept, replaces = consistent(table, old + new), dict[int, tuple[int, ...]]()
    winners = [pair for pair in kept if new and pair.id >= new[0].id]
    for lost in sorted({*old, *new} - {*kept}):
        if lost.fit == Fit.WHOLE and winners:
            winner = max(winners, key=lambda pair: (pair.id > lost.id, len({*pair[3:]} & {*lost[3:]})))
            replaces[winner.id] = (*replaces.get(winner.id, ()), lost.id)
    return replaces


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
