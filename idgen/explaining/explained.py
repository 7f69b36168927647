"""Retracing the resolver's decisions on one document."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from idgen.document import Chain, Mention, Span
from idgen.engine import Trace, confidence_of
from idgen.errors import InputError
from idgen.explaining.examples import ExampleFinder, Query
from idgen.explaining.plain_words import Anaphor, main_facts, point_sentence
from idgen.explaining.reasons import decider_of, why_linked
from idgen.explaining.records import (
    Candidate,
    Explanation,
    Influence,
    Level,
    Outcome,
    RunnerUp,
    TrackRecord,
    TrainingInstance,
    Verdict,
)
from idgen.explaining.track_record import record_of_network, record_of_rule
from idgen.explaining.weighing import Scales, Weighed
from idgen.linking.chains import CORRECTION, Entities
from idgen.linking.entity_options import anaphor_kinds
from idgen.linking.linkers import Link, unlinked
from idgen.pairs import Pairs, candidates_of, encode
from idgen.resolution.folding import one_line
from idgen.resolution.guidance import GivenMentions
from idgen.resolution.model import Model
from idgen.resolution.pipeline import Resolution, resolve
from idgen.resolution.pointing import Pointer, exact_mention, meant_mention, mention_at, spans_named
from idgen.resolution.probing import pair_keys, pairs_from_keys, probe

_BLOCK = 200  # anaphors whose links are looked at together
_LEAST_RUNNER_UP = 0.02  # of the learned score


class _Seen(NamedTuple):
    """One pair, as the descent and the pair scorer see it."""

    row: int | None  # among the resolver's questions
    codes: np.ndarray
    score: float
    weighed: Weighed | None


class Explained:
    """A resolved document that can say why."""

    def __init__(
        self,
        resolution: Resolution,
        taught: Mapping[tuple[int, int], int] | None,
        model: Model,
        examples: ExampleFinder,
    ) -> None:
        """`taught` has the id of the correction that binds each pair of mentions."""
        self.document, analysis = resolution.document, resolution.analysis
        self._taught = taught or {}
        self._analysis, self._model, self._examples = analysis, model, examples
        self._table, self._keys = analysis.table, pair_keys(analysis.questions.pairs)
        self._scales = Scales(model.questioner, analysis.questions) if model.questioner.scorer else None
        self._links = {(link.antecedent, link.anaphor): link for link in analysis.linking.links}
        self._block: dict[tuple[int, int], _Seen] = {}
        self._traces: dict[bytes, Trace] = {}

    def link(self, mention: Mention) -> Verdict | None:
        """The verdict behind the link of one of `document`'s mentions, without training instances."""
        link = self._analysis.link_of.get(self._numbers.get(mention.span, -1))
        return self._verdict(link.antecedent, link.anaphor, 0) if link else None

    def examples(self, verdict: Verdict, count: int) -> tuple[TrainingInstance, ...]:
        """The training instances most like a verdict's pair, of those whose text the library carries."""
        a, b = self._numbers[verdict.antecedent.span], self._numbers[verdict.anaphor.span]
        return self._examples.carried(self._query(a, b, self._seen(a, b)), count)

    def explain(self, mention: Pointer, *, why_not: Pointer | None = None, instances: int = 6) -> Explanation:
        """Words without a number mean their first occurrence, and in `why_not` the closest earlier one."""
        table, analysis = self._table, self._analysis
        anaphor = self._first_mention(spans_named(mention, table, self.document.id))
        link, candidates = analysis.link_of.get(anaphor), self._candidates(anaphor)
        judged = sorted(candidates.items(), key=lambda c: (c[1].outcome != "linked", -c[1].confidence, -c[0]))
        subject = link.antecedent if link else judged[0][0] if judged else None
        if why_not is not None:
            verdict: Verdict | None = self._why_not(why_not, anaphor, instances)
        else:
            verdict = None if subject is None else self._verdict(subject, anaphor, instances)
        chain = self._chains.get(anaphor)
        return Explanation(
            mention=mention_at(table, anaphor),
            entity=chain.name if chain and (len(chain.mentions) > 1 or chain.parts) else None,
            antecedent=mention_at(table, link.antecedent) if link else None,
            threshold=self._model.settings.linking.threshold,
            candidates=tuple(candidate for _, candidate in judged),
            pruned=len(set(self._met(anaphor).a.tolist()) - set(candidates)),
            verdict=verdict,
            entity_type=chain.type if chain else None,
            parts=tuple(self.document.chains[part].name or "" for part in chain.parts) if chain else (),
        )

    def _first_mention(self, spans: Sequence[Span]) -> int:
        for span in spans:
            if (mention := meant_mention(self._table, span)) is not None:
                return mention
        cause = f'the detector found no mention at "{one_line(self.document.text[slice(*spans[0])])}"'
        remedy = "name a noun phrase or pronoun; if this is one, `idgen teach` adds it"
        raise InputError.at(self.document.id, None, cause, remedy)

    def _why_not(self, pointer: Pointer, anaphor: int, instances: int) -> Verdict:
        own = mention_at(self._table, anaphor)
        spans = spans_named(pointer, self._table, self.document.id)
        span = next((s for s in reversed(spans) if s[0] <= own.start and s != own.span), spans[0])
        if meant_mention(self._table, span) is not None:
            return self._verdict(*self._in_order(span, own.span), instances)
        # The question is put to a copy of the text in which those words are a mention.
        given = GivenMentions(
            [Mention(*s, "") for s in (span, own.span) if exact_mention(self._table, s) is None], only=False
        )
        again = resolve(self.document, self._model, given, reading=self._table.reading)
        supposed = Explained(again, None, self._model, self._examples)
        verdict = supposed._verdict(*supposed._in_order(span, own.span), instances)
        return replace(
            verdict,
            outcome="not detected",
            reason="The detector did not take these words for a mention.",
            confidence=verdict.descent_confidence,
            same_chain=False,
            rule=None,
            constraint=None,
            decided_by=decider_of(None, self._model),
            track_record=None,
            runner_up=None,
        )

    def _in_order(self, first: Span, second: Span) -> tuple[int, int]:
        a, b = self._first_mention([first]), self._first_mention([second])
        if a >= b:
            cause = (
                f'"{one_line(self._table.text(a))}" does not come before "{one_line(self._table.text(b))}"'
            )
            raise InputError.at(self.document.id, None, cause, "links point back, so explain the later one")
        return a, b

    def _candidates(self, anaphor: int) -> dict[int, Candidate]:
        """Without a scorer every candidate had a descent, though only the best were kept."""
        analysis, pairs = self._analysis, self._analysis.questions.pairs
        confidences: dict[int, float] = {}
        if not self._scales and len(met := self._met(anaphor)):
            shares = self._model.descent.shares(encode(met, self._model.questioner.features))
            confidences.update(zip(met.a.tolist(), confidence_of(shares, self._r).tolist(), strict=True))
        own = pairs.b == anaphor
        confidences.update(zip(pairs.a[own].tolist(), analysis.confidence[own].tolist(), strict=True))
        confidences.update({a: link.confidence for (a, b), link in self._links.items() if b == anaphor})
        entity_of = analysis.linking.entities.of
        return {
            a: Candidate(
                mention_at(self._table, a),
                confidence,
                self._outcome(a, anaphor, confidence)[0],
                entity_of[a] == entity_of[anaphor],
            )
            for a, confidence in confidences.items()
        }

    def _verdict(self, a: int, b: int, instances: int) -> Verdict:
        linking, seen, link = self._analysis.linking, self._seen(a, b), self._links.get((a, b))
        trace, rule = self._trace(seen.codes), link.rule if link else None
        levels = (self._root, *(Level(s.point, s.instances, s.share, s.estimate) for s in trace.steps))
        confidence = float(confidence_of(trace.share, self._r))
        outcome, reason = self._outcome(a, b, confidence)
        scales = self._scales
        return Verdict(
            antecedent=mention_at(self._table, a),
            anaphor=mention_at(self._table, b),
            outcome=outcome,
            reason=reason,
            confidence=link.confidence if link and rule else confidence,
            same_chain=linking.entities.of[a] == linking.entities.of[b],
            rule=rule,
            constraint=self._constraint(a, b),
            levels=levels,
            stop=trace.stop,
            corrections=(self._taught[a, b],) if (a, b) in self._taught else (),
            share=float(trace.share),
            r=self._r,
            descent_confidence=confidence,
            learned=scales.learned_score(seen.row, seen.score, seen.weighed)
            if scales and seen.weighed
            else None,
            instances=self._examples.nearest(self._query(a, b, seen), instances) if instances > 0 else (),
            decided_by=decider_of(rule, self._model),
            facts=() if rule else self._facts(a, b, seen, levels, confidence),
            track_record=self._track_record(link) if link else None,
            runner_up=self._runner_up(b) if link else None,
        )

    def _facts(
        self, a: int, b: int, seen: _Seen, levels: Sequence[Level], confidence: float
    ) -> tuple[Influence, ...]:
        """Without a scorer, a point weighs as much as it moved the share of positives."""
        table, phrase = self._table, self._table.phrases[b]
        anaphor = Anaphor(phrase.kind == "pronoun", phrase.animacy)
        if self._scales and seen.weighed:
            weighed = list(self._scales.sentences(seen.row, seen.weighed, anaphor))
        else:
            moves = np.diff(logit(np.clip([level.share for level in levels], 0.01, 0.99))).tolist()
            weighed = list(
                zip((point_sentence(level.point, anaphor) for level in levels[1:]), moves, strict=True)
            )
        is_sure = confidence > self._model.settings.linking.threshold
        return main_facts(weighed, is_sure, table.text(a), table.text(b), self._entity_name(a))

    def _track_record(self, link: Link) -> TrackRecord | None:
        """Without a scorer, the library's instances were not judged as new text is."""
        if link.rule:
            return record_of_rule(self._model, link.rule)
        kind = int(self._table[anaphor_kinds][link.anaphor])
        return record_of_network(self._model, kind, link.confidence) if self._scales else None

    def _runner_up(self, b: int) -> RunnerUp | None:
        """Only a constraint that the linker met counts. Others follow from the link that won."""
        analysis, size = self._analysis, len(self._table)
        questions, entity_of = analysis.questions, analysis.linking.entities.of
        rows = slice(*np.searchsorted(self._keys, [b * size, (b + 1) * size]))
        columns = (analysis.confidence, questions.chain_scores, questions.scores, questions.pairs.a)
        rivals = sorted(zip(*(column[rows].tolist() for column in columns), strict=True), reverse=True)
        for confidence, score, _, a in rivals:
            if entity_of[a] != entity_of[b] and not (self._scales and score < _LEAST_RUNNER_UP):
                constraint = analysis.linking.overruled.get((a, b))
                return RunnerUp(self._entity_name(a), mention_at(self._table, a), confidence, constraint)
        return None

    def _outcome(self, a: int, b: int, confidence: float) -> tuple[Outcome, str]:
        threshold = self._model.settings.linking.threshold
        if link := self._links.get((a, b)):
            return "linked", why_linked(link.rule, self._taught.get((a, b)), self._model)
        if self._row(a, b) is None:
            if a not in self._met(b).a:
                return "not a candidate", "It is too far back, and no word matches, so the two never met."
            if self._scales:
                return "pruned", "The learned scorer dropped it from the shortlist, before any descent."
        if confidence <= threshold:
            return "below threshold", f"Its confidence is not above the threshold of {threshold:g}."
        if (a, b) in self._analysis.linking.overruled:
            return "overruled", f"It is above the threshold, but was overruled: {self._constraint(a, b)}."
        return "outranked", "It is above the threshold, but another link came first."

    def _constraint(self, a: int, b: int) -> str | None:
        """Not one that only follows from the link that won, as when the winner has another name."""
        linking = self._analysis.linking
        if (a, b) in linking.overruled:
            return linking.overruled[a, b]
        objection = linking.entities.objection(a, b)
        if objection and objection != CORRECTION and b in self._analysis.link_of:
            return self._unlinked.objection(a, b)
        return objection

    def _entity_name(self, mention: int) -> str:
        chain = self._chains.get(mention)
        return (chain and chain.name) or self._table.text(mention)

    def _query(self, a: int, b: int, seen: _Seen) -> Query:
        words, heads = self._table.parse.words, self._table.heads
        kind, vector = int(self._table[anaphor_kinds][b]), seen.weighed.vector if seen.weighed else None
        return Query(self._model.descent, seen.codes, kind, (words[heads[a]], words[heads[b]]), vector)

    def _trace(self, codes: np.ndarray) -> Trace:
        if (key := codes.tobytes()) not in self._traces:
            self._traces[key] = self._model.descent.trace(codes, rows=False)
        return self._traces[key]

    def _seen(self, a: int, b: int) -> _Seen:
        """A page asks about every link in turn, so a link's neighbours are looked at with it."""
        if (a, b) not in self._links:
            return self._look_at([(a, b)])[a, b]
        if (a, b) not in self._block:
            self._block = self._look_at([pair for pair in self._links if pair[1] // _BLOCK == b // _BLOCK])
        return self._block[a, b]

    def _look_at(self, wanted: Sequence[tuple[int, int]]) -> dict[tuple[int, int], _Seen]:
        table, questions, scales = self._table, self._analysis.questions, self._scales
        pairs = pairs_from_keys(table, np.unique(pair_keys(Pairs(table, *np.array(wanted, np.int32).T))))
        in_order = list(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True))
        rows = [self._row(a, b) for a, b in in_order]
        if unasked := [place for place, row in enumerate(rows) if row is None]:
            item_codes = scales.view.item_codes if scales else None
            probed = probe(self._model.questioner, pairs.take_plain(np.array(unasked)), item_codes)
            answers = zip(probed.codes, probed.scores, strict=True)
        seen = {}
        for pair, row, weighed in zip(
            in_order, rows, scales.weigh(pairs) if scales else [None] * len(rows), strict=True
        ):
            codes, score = next(answers) if row is None else (questions.codes[row], questions.scores[row])
            seen[pair] = _Seen(row, codes, float(score), weighed)
        return seen

    def _met(self, anaphor: int) -> Pairs:
        return candidates_of(self._table, np.array([anaphor]), self._model.settings.pairs.window)

    def _pair(self, a: int, b: int) -> Pairs:
        return Pairs(self._table, np.array([a], np.int32), np.array([b], np.int32))

    def _row(self, a: int, b: int) -> int | None:
        """The pair's place among the resolver's questions."""
        key = pair_keys(self._pair(a, b))[0]
        row = int(np.searchsorted(self._keys, key))
        return row if row < len(self._keys) and self._keys[row] == key else None

    @property
    def _r(self) -> float:
        return float(self._model.settings.descent.r)

    @cached_property
    def _numbers(self) -> dict[Span, int]:
        parse = self._table.parse
        return {parse.characters(p.first, p.last): number for number, p in enumerate(self._table.phrases)}

    @cached_property
    def _chains(self) -> dict[int, Chain]:
        return {self._numbers[m.span]: chain for chain in self.document.chains for m in chain.mentions}

    @cached_property
    def _unlinked(self) -> Entities:
        return unlinked(self._table, self._analysis.questions.grammar)

    @cached_property
    def _root(self) -> Level:
        instances = self._model.library.instances
        weight = float(instances.weights.sum(dtype=float))
        share = float(instances.weights[instances.labels].sum(dtype=float)) / weight if weight else 0.0
        return Level("the whole library", weight, share, share)
