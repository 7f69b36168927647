"""One fold's test documents, asked once, so that every classifier meets the same pairs and linker."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from idgen.document import Document
from idgen.engine import confidence_of
from idgen.engine.grouping import distinct, row_keys
from idgen.entities.chains import chains_of
from idgen.evaluation.scoring import Policy
from idgen.linking.analysis import decide
from idgen.mentions.reading import Reading
from idgen.metrics import CONLL, Counts, count_document
from idgen.pairs import soon_rows
from idgen.resolution.model import Classifier, Model
from idgen.training.examples import Example, label_pairs
from idgen.training.tuning import with_r

# How many training instances have all of a pair's points: each band's name and its least count.
BANDS = {"0": 0, "1-9": 1, "10-99": 10, "100-999": 100, "1000+": 1000}


class Bench:
    def __init__(
        self, model: Model, keys: Sequence[Document], readings: Sequence[Reading], policy: Policy
    ) -> None:
        self._settings, self._keys, self._policy = model.settings, keys, policy
        self._questions = [
            model.questioner.ask(model.questioner.score(model.mentions(reading))) for reading in readings
        ]
        instances = model.library.instances
        codes = np.concatenate([instances.codes, *(asked.codes for asked in self._questions)])
        examples, groups = distinct(row_keys(codes, instances.sizes))
        ends = np.cumsum([len(instances), *(len(asked.codes) for asked in self._questions)])
        trained, *self._queries_of = np.split(groups, ends[:-1])
        self._queries = codes[examples]
        self._is_asked = np.bincount(groups[len(instances) :], minlength=len(examples)) > 0
        bands = np.digitize(np.bincount(trained, minlength=len(examples)), list(BANDS.values())) - 1

        # Gold labels choose and mark the pairs of the long-tail analysis. No chain depends on them.
        self._labelled = []
        for key, reading, asked, queries in zip(
            keys, readings, self._questions, self._queries_of, strict=True
        ):
            labels = label_pairs(Example(key, reading), asked.pairs)[0] if len(queries) else np.zeros(0, bool)
            rows = soon_rows(asked.pairs, labels) if len(queries) else labels
            self._labelled.append((queries[rows], labels[rows], bands[queries[rows]]))

    def answer(self, classifier: Classifier) -> np.ndarray:
        """The positive share of each distinct query."""
        shares = np.zeros(len(self._queries))
        shares[self._is_asked] = classifier.shares(self._queries[self._is_asked])
        return shares

    def chain_counts(self, shares: np.ndarray, r: float) -> list[Counts]:
        settings, (match, singletons), counts = with_r(self._settings, r), self._policy, []
        for key, asked, queries in zip(self._keys, self._questions, self._queries_of, strict=True):
            response = replace(key, chains=chains_of(decide(asked, shares[queries], settings), singletons))
            counts.append(count_document(key, response, match=match, singletons=singletons, metrics=CONLL))
        return counts

    def accepted(self, shares: np.ndarray, r: float) -> np.ndarray:
        """Whether each distinct query is judged to corefer."""
        return confidence_of(shares, r) > self._settings.linking.threshold

    def pair_counts(self, accepted: np.ndarray) -> list[Counts]:
        """Each document's Soon pairs, tallied by band."""
        counts = []
        for queries, labels, bands in self._labelled:
            made = accepted[queries]
            tallies = _by_band(bands, made & labels, labels, made & labels, made)
            counts.append(Counts.of(dict(zip(BANDS, tallies, strict=True))))
        return counts

    def changes(self, accepted: np.ndarray, by_baseline: np.ndarray) -> np.ndarray:
        """For each band: its pairs, the baseline's errors that are corrected, and those introduced."""
        queries, labels, bands = map(np.concatenate, zip(*self._labelled, strict=True))
        right, baseline_right = accepted[queries] == labels, by_baseline[queries] == labels
        return _by_band(bands, np.ones_like(labels), right & ~baseline_right, baseline_right & ~right)


def _by_band(bands: np.ndarray, *masks: np.ndarray) -> np.ndarray:
    return np.stack([np.bincount(bands[mask], minlength=len(BANDS)) for mask in masks], axis=1)
