"""IDGen's criteria and scikit-learn's baselines, all fitted on the same instances."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from idgen.config.schema import Settings
from idgen.engine import Instances
from idgen.engine.grouping import distinct, row_keys
from idgen.evaluation.paper.printed import DESCENTS
from idgen.resolution.model import Classifier, make_descent

Fit = Callable[[Instances], Classifier]
Predict = Callable[[csr_array], np.ndarray]
Learner = Callable[[csr_array, np.ndarray, np.ndarray], Predict]

MIN_LEAF = 32  # instances; it takes the place of J48's pruning


def fitter(system: str, settings: Settings, min_support: int | None = None) -> Fit:
    """How to fit one row of the tables. `min_support` replaces a criterion's own."""
    if system in _LEARNERS:
        return partial(_Baseline, _LEARNERS[system])
    criterion, own_support = DESCENTS[system]
    changes = {"criterion": criterion, "min_support": min_support or own_support}
    descent = settings.descent.model_copy(update=changes)
    return partial(make_descent, settings=settings.model_copy(update={"descent": descent}))


class _Baseline:
    """One binary input a point. Equal instances are merged and weighted, which leaves each loss as it is."""

    def __init__(self, learn: Learner, instances: Instances) -> None:
        self._sizes, labels = instances.sizes, instances.labels
        self._predict: Predict = lambda points: np.full(points.shape[0], float(labels.any()))
        if labels.any() and not labels.all():
            rows, groups = distinct(2 * row_keys(instances.codes, self._sizes) + labels)
            weights = np.bincount(groups, instances.weights)
            self._predict = learn(self._points(instances.codes[rows]), labels[rows], weights)

    def shares(self, queries: np.ndarray) -> np.ndarray:
        if not len(queries):
            return np.zeros(0)
        rows, groups = distinct(row_keys(queries, self._sizes))
        return self._predict(self._points(queries[rows]))[groups]

    def _points(self, codes: np.ndarray) -> csr_array:
        columns = (codes + np.cumsum(self._sizes) - self._sizes).astype(np.int32).ravel()
        starts = np.arange(len(codes) + 1, dtype=np.int32) * len(self._sizes)
        return csr_array((np.ones(len(columns)), columns, starts), (len(codes), int(self._sizes.sum())))


def _maxent(points: csr_array | np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Predict:
    model = LogisticRegression(solver="newton-cholesky").fit(points, labels, sample_weight=weights)
    return lambda queries: model.predict_proba(queries)[:, 1]


def _entropy_tree(points: csr_array, labels: np.ndarray, weights: np.ndarray) -> Predict:
    leaf_share = min(MIN_LEAF / weights.sum(), 0.5)
    model = DecisionTreeClassifier(criterion="entropy", min_weight_fraction_leaf=leaf_share, random_state=0)
    model.fit(points, labels, sample_weight=weights)
    return lambda queries: model.predict_proba(queries)[:, 1]


def _linear_svm(points: csr_array, labels: np.ndarray, weights: np.ndarray) -> Predict:
    """Platt scaling turns margins into shares, so that `r` means what it does for the others."""
    model = LinearSVC(dual=False).fit(points, labels, sample_weight=weights)
    scaled = _maxent(model.decision_function(points)[:, None], labels, weights)
    return lambda queries: scaled(model.decision_function(queries)[:, None])


_LEARNERS: dict[str, Learner] = {"Maxent": _maxent, "J48": _entropy_tree, "SVM": _linear_svm}
