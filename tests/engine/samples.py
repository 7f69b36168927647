import numpy as np

from idgen.engine import Instances, Library


def instances_of(codes, labels, sizes, weights=None, documents=None):
    count = len(labels)
    return Instances(
        features=tuple(f"AB f{feature}" for feature in range(len(sizes))),
        values=tuple(tuple(f"v{code}" for code in range(size)) for size in sizes),
        codes=np.reshape(codes, (count, len(sizes))),
        labels=labels,
        weights=np.ones(count) if weights is None else weights,
        documents=np.zeros(count) if documents is None else documents,
        antecedents=np.zeros(count),
        anaphors=np.ones(count),
    )


def random_codes(rng, count, sizes):
    """Skewed, as real points are."""
    return (rng.random((count, len(sizes))) ** 2 * sizes).astype(np.uint8)


def random_instances(rng, count, sizes, weights=(1,)):
    codes = random_codes(rng, count, sizes)
    evidence = sum(rng.normal(size=size)[column] for size, column in zip(sizes, codes.T, strict=True))
    labels = evidence + rng.normal(size=count) > np.median(evidence) if count else []
    return instances_of(codes, labels, sizes, rng.choice(weights, count), rng.integers(4, size=count))


def small_library():
    return Library(
        instances=random_instances(np.random.default_rng(0), 50, [2, 3, 4], weights=(1, 0.3)),
        settings={"r": 0.5, "pairs": {"features": ["a", "b"], "window": None}},
        parts={"detector": {"weights": np.arange(6, dtype=np.float32).reshape(2, 3), "bias": np.array(1.5)}},
        documents=("a", "b", "c", "d"),
        sources=({"name": "sample", "documents": 4},),
        document_sources=np.zeros(4, int),
        mention_spans=np.array([[0, 3], [9, 12]]),
        mention_heads=("Zoë", "her"),
    )
