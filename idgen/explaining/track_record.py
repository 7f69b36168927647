"""How often links like a given one were right, counted in the library."""

from weakref import WeakKeyDictionary

import numpy as np

from idgen.engine import confidence_of
from idgen.explaining.records import TrackRecord
from idgen.linking.entity_options import FORM_KINDS, KINDS
from idgen.mentions.phrases import FORMS
from idgen.resolution.model import Model

_EDGES = (0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1)
_ENOUGH = 40
_KIND_WORDS = {
    "he or she": "“he” or “she”",
    "it": "“it”",
    "they": "“they”",
    "i, we or you": "“I”, “we” or “you”",
    "another pronoun": "words such as “this” or “there”",
    "name": "a name",
    "definite": "a phrase with “the”, “this” or “that”",
    "another noun": "noun phrases of this kind",
}
_COUNTED: WeakKeyDictionary[Model, np.ndarray] = WeakKeyDictionary()


def record_of_rule(model: Model, rule: str) -> TrackRecord | None:
    right, cases = model.library.parts["rules"].get(rule, (0, 0))
    return TrackRecord(int(right), int(cases), "uses of this rule in labelled text") if cases else None


def record_of_network(model: Model, kind: int, confidence: float) -> TrackRecord | None:
    """Among links from this kind of anaphor or, if those are too few, from any."""
    if model not in _COUNTED:
        _COUNTED[model] = _counts(model)
    band = int(_band(confidence))
    counts, sure = _COUNTED[model][:, band], f"a confidence of {_EDGES[band]:g} to {_EDGES[band + 1]:g}"
    for own, links in ((counts[kind], f"links from {_KIND_WORDS[KINDS[kind]]}"), (counts.sum(0), "links")):
        if own.sum() >= _ENOUGH:
            return TrackRecord(int(own[1]), int(own.sum()), f"{links} with {sure} in labelled text")
    return None


def _counts(model: Model) -> np.ndarray:
    """By kind, band and label. An anaphor's best instance, scored out of fold, stands for its link."""
    instances = model.library.instances
    order = np.lexsort((instances.antecedents, instances.codes[:, 0], instances.anaphors))
    best = instances.select(order[np.diff(instances.anaphors[order], append=-1) != 0])
    confidence = confidence_of(model.descent.shares(best.codes), float(model.settings.descent.r))
    kinds = np.full(len(best), len(KINDS))  # unknown
    if "B form" in instances.features:
        column = instances.features.index("B form")
        kinds = FORM_KINDS[[FORMS.index(form) for form in instances.values[column]]][best.codes[:, column]]
    counts = np.zeros((len(KINDS) + 1, len(_EDGES) - 1, 2), int)
    np.add.at(counts, (kinds, _band(confidence), best.labels.astype(int)), 1)
    return counts


def _band(confidence: np.ndarray | float) -> np.ndarray:
    return np.searchsorted(_EDGES[1:-1], confidence, "right")
