"""What is measured on a set: how each document is resolved and counted, and what the counts give."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from idgen import metrics
from idgen.document import Document, Span
from idgen.metrics import Counts
from idgen.metrics.bootstrap import Statistic
from idgen.metrics.gap import gender_ratio, overall
from idgen.training.transcripts import as_transcript, label_spans

Resolve = Callable[[Sequence[Document]], Iterable[Document]]
_JUDGED = ("judged_precision", "judged_coverage")  # over marked pronouns alone


class Measure(NamedTuple):
    """A statistic on one list of counts, or on the first less the second, or the mean over all."""

    statistic: Statistic
    counts: Sequence[Sequence[Counts]]
    is_difference: bool = False


Measures = dict[str, Measure]


def chains_and_rewrites(keys: Sequence[Document], resolve: Resolve) -> Measures:
    pairs = _from_raw_text(keys, resolve)
    return {
        "conll": Measure(_conll, [_count_chains(pairs, "exact")]),
        "conll_by_head": Measure(_conll, [_count_chains(pairs, "head")]),
        **_rewrites(pairs, "precision", "coverage", *_JUDGED),
    }


def gap(keys: Sequence[Document], resolve: Resolve) -> Measures:
    counts = [metrics.count_gap(*pair) for pair in _from_raw_text(keys, resolve)]
    return {"f1": Measure(overall("f1"), [counts]), "gender_ratio": Measure(gender_ratio, [counts])}


def descriptions(keys: Sequence[Document], resolve: Resolve) -> Measures:
    counts = [metrics.count_descriptions(*pair) for pair in _from_raw_text(keys, resolve)]
    return {
        f"description_{name}": Measure(_entry(metrics.summarise_descriptions, name), [counts])
        for name in ("recall", "precision", "named_precision")
    }


def stereotypes(keys: Sequence[Document], resolve: Resolve) -> Measures:
    """`keys` alternate: a sentence that fits the stereotype, then its twin that crosses it."""
    counts = [metrics.count_gap(*pair) for pair in _from_raw_text(keys, resolve)]
    pro, anti, right = counts[::2], counts[1::2], overall("recall")
    return {
        "pro": Measure(right, [pro]),
        "anti": Measure(right, [anti]),
        "gap": Measure(right, [pro, anti], is_difference=True),
        "mean": Measure(right, [[a + b for a, b in zip(pro, anti, strict=True)]]),
    }


def chains_on_gold_mentions(keys: Sequence[Document], resolve: Resolve) -> Measures:
    """For a key that marks only some kinds of entity. Its labels trim the response, after resolving."""
    pairs, trimmed = _from_raw_text(keys, resolve), []
    for key, response in pairs:
        gold, found = (chain.from_iterable(c.mentions for c in side.chains) for side in (key, response))
        trimmed.append((key, _keeping(response, metrics.match_mentions(gold, found, "head"))))
    chains = Measure(_conll, [_count_chains(trimmed, "head")])
    return {"conll_on_gold_mentions": chains, **_rewrites(pairs, *_JUDGED)}


def emails(keys: Sequence[Document], resolve: Resolve) -> Measures:
    """CoNLL loses a thread's line breaks, but makes each header line a sentence."""
    return chains_on_gold_mentions(list(map(_one_sentence_a_line, keys)), resolve)


def transcripts(keys: Sequence[Document], resolve: Resolve) -> Measures:
    """Neither side is given the corpus's tokens. The labels are not in the key, so they are not scored."""
    pairs = []
    rendered = _from_raw_text(list(map(as_transcript, keys)), resolve)
    for original, (key, response) in zip(keys, rendered, strict=True):
        labels = label_spans(original)
        spans = [mention.span for found in response.chains for mention in found.mentions]
        spoken = {
            span for span in spans if not any(span[0] < end and start < span[1] for start, end in labels)
        }
        pairs.append((key, _keeping(response, spoken)))
    given = resolve([replace(key.unlabelled(), tokens=None) for key in keys])
    labelled, told = _count_chains(pairs, "exact"), _count_chains(zip(keys, given, strict=True), "exact")
    return {
        "conll": Measure(_conll, [labelled]),
        "conll_with_speakers": Measure(_conll, [told]),
        "difference": Measure(_conll, [labelled, told], is_difference=True),
    }


def _from_raw_text(keys: Sequence[Document], resolve: Resolve) -> list[tuple[Document, Document]]:
    return list(zip(keys, resolve([key.unlabelled().raw() for key in keys]), strict=True))


def _count_chains(pairs: Iterable[tuple[Document, Document]], match: str) -> list[Counts]:
    return [
        metrics.count_document(*pair, match=match, singletons=False, metrics=metrics.CONLL) for pair in pairs
    ]


def _rewrites(pairs: Iterable[tuple[Document, Document]], *names: str) -> Measures:
    counts = [metrics.count_rewrites(*pair) for pair in pairs]
    return {f"rewrite_{name}": Measure(_entry(metrics.summarise_rewrites, name), [counts]) for name in names}


def _keeping(response: Document, spans: Collection[Span]) -> Document:
    chains = (replace(c, mentions=tuple(m for m in c.mentions if m.span in spans)) for c in response.chains)
    return replace(response, chains=tuple(chains))


def _one_sentence_a_line(document: Document) -> Document:
    characters = list(document.text)
    for _, end in (document.sentences or ())[:-1]:
        characters[end] = "\n"
    return replace(document, text="".join(characters))


def _entry(summarise: Callable[[list[Counts]], dict[str, float]], name: str) -> Statistic:
    return lambda counts: summarise(counts)[name]


_conll = _entry(metrics.summarise, "conll")
