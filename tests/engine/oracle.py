"""The descent as the paper states it, one query at a time. The shipped one must agree with it."""

import math

import numpy as np


def entropy(positives, total):
    return -sum(part / total * math.log(part / total) for part in (positives, total - positives) if part > 0)


def gain(positives, total, all_positives, all_total):
    rest = all_total - total
    after = total * entropy(positives, total) + rest * entropy(all_positives - positives, rest)
    return all_total * entropy(all_positives, all_total) - after


SCORES = {
    "min_info_entropy": lambda positives, total, *_: -entropy(positives, total),
    "max_inst_amount": lambda positives, total, *_: total,
    "min_inst_amount": lambda positives, total, *_: -total,
    "max_posinst_amount": lambda positives, total, *_: positives,
    "max_posinst_ratio": lambda positives, total, *_: positives / total,
    "max_gain": gain,
}


def descend(
    instances,
    query,
    *,
    criterion,
    min_support=1,
    confidence="final",
    prior=60.0,
    min_gain=5.0,
    min_documents=1,
    first=None,
    max_depth=None,
):
    """The share, the features used and the rows of the final reference set."""

    def counts(rows):
        weights = instances.weights[rows].astype(float)
        return weights[instances.labels[rows]].sum(), weights.sum()

    def retrieve(feature):
        return rows[instances.codes[rows, feature] == query[feature]]

    def best_feature():
        scores = {}
        for feature in range(len(query)):
            found = retrieve(feature)
            if feature in used or len(set(instances.documents[found])) < min_documents:
                continue
            score = SCORES[criterion](*counts(found), *counts(rows))
            significant = criterion != "max_gain" or score > min_gain + 1e-9
            if counts(found)[1] >= min_support * (1 - 1e-6) and significant:
                scores[feature] = score
        best = max(scores.values(), default=0)
        return next((f for f, score in scores.items() if math.isclose(score, best, abs_tol=1e-9)), None)

    rows, used = np.flatnonzero(instances.weights), []
    share = np.divide(*counts(rows)) if len(rows) else 0.0
    while len(used) != max_depth:
        if first is not None and not used and len(retrieve(first)):
            feature, shrinkage = first, min(prior, 1)
        elif len(set(instances.labels[rows])) > 1 and (feature := best_feature()) is not None:
            shrinkage = prior
        else:
            break
        rows = retrieve(feature)
        used.append(feature)
        positives, total = counts(rows)
        share = (
            (positives + shrinkage * share) / (total + shrinkage)
            if confidence == "path"
            else positives / total
        )
    return share, used, rows
