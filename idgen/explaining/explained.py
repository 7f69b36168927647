"""Retracing the resolver's decisions on one document."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from idgen.document import Mention, Span
from idgen.engine import confidence_of
from idgen.entities.naming import best_name, words_of
from idgen.errors import InputError
from idgen.explaining.examples import ExampleFinder
from idgen.explaining.records import (
    Candidate,
    Explanation,
    Influence,
    LearnedScore,
    Level,
    Outcome,
    Verdict,
)
from idgen.linking.chains import CORRECTION
from idgen.linking.linkers import Link
from idgen.pairs import Pairs, candidates_of, encode
from idgen.resolution.folding import one_line
from idgen.resolution.guidance import GivenMentions
from idgen.resolution.model import Model
from idgen.resolution.pipeline import Resolution, resolve
from idgen.resolution.pointing import Pointer, exact_mention, meant_mention, mention_at, spans_named
from idgen.resolution.probing import pair_keys, probe
from idgen.teaching.similarity import Retrieval

_INFLUENCES = 5
_BLOCK = 200  # anaphors whose features are computed together


class Explained:
    """A resolved document that can say why."""

    def __init__(
        self, resolution: Resolution, retrieval: Retrieval | None, model: Model, examples: ExampleFinder
    ) -> None:
        self.document, analysis, self._retrieval = resolution.document, resolution.analysis, retrieval
        self._analysis, self._model, self._examples = analysis, model, examples
        self._table, self._scorer = analysis.table, model.questioner.scorer
        self._keys = pair_keys(analysis.questions.pairs)
        self._links = {(link.antecedent, link.anaphor): link for link in analysis.linking.links}
        self._blocks: dict[int, tuple[Pairs, np.ndarray]] = {}

    def link(self, mention: Mention) -> Verdict | None:
        """The verdict behind the link of one of `document`'s mentions, without training instances."""
        link = self._analysis.link_of.get(self._numbers.get(mention.span, -1))
        return self._verdict(link.antecedent, link.anaphor, 0) if link else None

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
        group = next(group for group in analysis.groups if anaphor in group)
        return Explanation(
            mention=mention_at(table, anaphor),
            entity=words_of(table, best_name(table, group)).text if len(group) > 1 else None,
            antecedent=mention_at(table, link.antecedent) if link else None,
            threshold=self._model.settings.linking.threshold,
            candidates=tuple(candidate for _, candidate in judged),
            pruned=len(set(self._met(anaphor).a.tolist()) - set(candidates)),
            verdict=verdict,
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
        if not self._scorer and len(met := self._met(anaphor)):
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
        questions, linking, row = self._analysis.questions, self._analysis.linking, self._row(a, b)
        if row is None:
            probed = probe(self._model.questioner, self._pair(a, b), self._item_codes)
            query, score, chain_score = probed.codes[0], probed.scores[0], probed.scores[0]
        else:
            query, score, chain_score = (
                questions.codes[row],
                questions.scores[row],
                questions.chain_scores[row],
            )
        trace = self._model.descent.trace(query, rows=instances > 0)
        levels = [self._root, *(Level(s.point, s.instances, s.share, s.estimate) for s in trace.steps)]
        last = self._retrieval.level(row, trace.share) if self._retrieval and row is not None else None
        levels += [last[0]] if last else []
        share, corrections = (last[0].estimate, last[1]) if last else (trace.share, ())
        confidence, link = float(confidence_of(share, self._r)), self._links.get((a, b))
        outcome, reason = self._outcome(a, b, confidence)
        verdict = Verdict(
            antecedent=mention_at(self._table, a),
            anaphor=mention_at(self._table, b),
            outcome=outcome,
            reason=reason,
            confidence=link.confidence if link and link.rule else confidence,
            same_chain=linking.entities.of[a] == linking.entities.of[b],
            rule=link.rule if link else None,
            constraint=self._constraint(a, b),
            levels=tuple(levels),
            stop=trace.stop,
            corrections=corrections,
            share=float(share),
            r=self._r,
            descent_confidence=confidence,
            learned=LearnedScore(float(score), float(chain_score), self._influences(a, b))
            if self._scorer
            else None,
        )
        if instances <= 0:
            return verdict
        words, heads = self._table.parse.words, self._table.heads
        found = self._examples.instances(trace.rows, query, (words[heads[a]], words[heads[b]]), instances)
        return replace(verdict, instances=found)

    def _outcome(self, a: int, b: int, confidence: float) -> tuple[Outcome, str]:
        threshold = self._model.settings.linking.threshold
        if link := self._links.get((a, b)):
            return "linked", _why_linked(link, threshold)
        if self._row(a, b) is None:
            if a not in self._met(b).a:
                return "not a candidate", "It is too far back, and no word matches, so the two never met."
            if self._scorer:
                return "pruned", "The learned scorer dropped it from the shortlist, before any descent."
        if confidence <= threshold:
            return "below threshold", f"Its confidence is not above the threshold of {threshold:g}."
        if (a, b) in self._analysis.linking.overruled:
            return "overruled", f"It is above the threshold, but was overruled: {self._constraint(a, b)}."
        return "outranked", "It is above the threshold, but another link came first."

    def _constraint(self, a: int, b: int) -> str | None:
        linking = self._analysis.linking
        return linking.overruled.get((a, b)) or linking.entities.objection(a, b)

    def _influences(self, a: int, b: int) -> tuple[Influence, ...]:
        assert self._scorer and self._item_codes is not None
        pairs, keys = self._block(b // _BLOCK)
        rows = np.flatnonzero(keys == pair_keys(self._pair(a, b)))
        pair = (
            pairs.take(rows)
            if len(rows)
            else probe(self._model.questioner, self._pair(a, b), self._item_codes).pairs
        )
        return tuple(
            Influence(*fact) for fact in self._scorer.influences(pair, self._item_codes)[:_INFLUENCES]
        )

    def _block(self, number: int) -> tuple[Pairs, np.ndarray]:
        """Candidate pairs with the scorer's features, some of which count an anaphor's other candidates."""
        if number not in self._blocks:
            assert self._scorer
            anaphors = np.arange(number * _BLOCK, min((number + 1) * _BLOCK, len(self._table)))
            pairs = candidates_of(self._table, anaphors, self._model.settings.pairs.window)
            encode(pairs, self._scorer.pair_features)
            self._blocks[number] = pairs, pair_keys(pairs)
        return self._blocks[number]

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
    def _item_codes(self) -> np.ndarray | None:
        return self._scorer.item_codes(self._table) if self._scorer else None

    @cached_property
    def _root(self) -> Level:
        instances = self._model.library.instances
        weight = float(instances.weights.sum(dtype=float))
        share = float(instances.weights[instances.labels].sum(dtype=float)) / weight if weight else 0.0
        return Level("the whole library", weight, share, share)


def _why_linked(link: Link, threshold: float) -> str:
    if link.rule == CORRECTION:
        return "Your correction binds these two, whatever the descent says."
    if link.rule:
        return f"A rule made the link ({link.rule}); its confidence is how often the rule held in training."
    return f"It was the linker's first allowed choice above the threshold of {threshold:g}."
