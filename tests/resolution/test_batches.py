"""Short texts are resolved together, and none may feel its neighbours."""

from itertools import count, islice

import numpy as np
import pytest

from idgen import IdgenWarning, Resolver
from idgen.document import Document
from idgen.mentions.reading import read_document, read_each
from idgen.pairs import FEATURES, candidate_blocks
from idgen.pairs.stacking import rows_of, stacked
from idgen.resolution.pipeline import resolve, resolve_each
from idgen.system.batching import batches
from tests.tables import model

TEXTS = [
    '"I lost my keys, Tom," Ana said. "Have you seen them?" Before he answered, Tom shook his head.',
    "",
    "Ana: Did you call Bob and Eve?\nRaj: I did, and they are on their way.\nAna: Thank you.",
    "Yes.",
    'Acme Holdings Inc. ("Acme") rents Room 14. The company says that Room 15 is not its own.',
    "Dear Ms Ruiz,\n\nI enclose the form that you asked for. Please sign it.\n\nYours,\nWilliam Pike",
    "her brother and",
    '"Bill will come," said William Pike\'s wife, a nurse. "He told me so himself." ' * 6,
    "# Notes\n\n- The red car and the blue car\n- It was raining, so Mia washed neither of them",
    "When she got home, the mayor, Ana Ruiz, thanked the World Health Organization (WHO).",
]
DOCUMENTS = [Document(str(number), text) for number, text in enumerate(TEXTS)]


@pytest.fixture(scope="module")
def readings():
    return [read_document(document, model().settings) for document in DOCUMENTS]


def test_a_batch_is_parsed_as_each_text_is_alone(readings):
    for together, alone in zip(read_each(DOCUMENTS, model().settings), readings, strict=True):
        for name in alone.parse.__dataclass_fields__:
            np.testing.assert_equal(getattr(together.parse, name), getattr(alone.parse, name), name)


def test_every_feature_is_the_same_on_a_stack(readings):
    parts = [pairs for reading in readings for pairs in candidate_blocks(model().mentions(reading), 30)]
    whole = stacked(parts)
    for name, feature in FEATURES.items():
        for pairs, rows in zip(parts, rows_of(parts), strict=True):
            assert feature(whole)[rows].tolist() == feature(pairs).tolist(), name


@pytest.mark.parametrize("config", ["default", "paper"])
def test_scores_are_the_same_to_the_last_digit(readings, config):
    batch = resolve_each(DOCUMENTS, readings, model(config), singletons=True)
    for document, reading, together in zip(DOCUMENTS, readings, batch, strict=True):
        alone = resolve(document, model(config), reading=reading, singletons=True)
        assert together.document == alone.document
        assert together.analysis.confidence.tolist() == alone.analysis.confidence.tolist()
        assert (
            together.analysis.questions.chain_scores.tolist()
            == alone.analysis.questions.chain_scores.tolist()
        )
    assert sum(len(own.document.chains) for own in batch) > len(TEXTS)


def test_a_stream_is_read_lazily_and_a_fault_comes_in_its_place():
    resolver, numbers = Resolver("paper"), count()
    results = resolver.resolve_many(f"Ana lost her {n} keys." for n in numbers)
    assert next(results) == resolver.resolve("Ana lost her 0 keys.")
    assert next(numbers) == 1
    assert len(list(islice(results, 9))) == 9

    foreign = "Le chat est dans la maison et il mange avec les enfants qui sont pour la fête."
    results = resolver.resolve_many([TEXTS[0], foreign, 7])
    assert next(results).text == TEXTS[0]
    with pytest.warns(IdgenWarning, match="English"):
        next(results)
    with pytest.raises(TypeError):
        next(results)


def test_a_long_text_is_alone_and_a_batch_ends_before_a_wait():
    assert list(batches([5, 5, 50_000, 5, 6_000, 6_000], int)) == [[5, 5], [50_000], [5, 6_000], [6_000]]
    assert list(batches(range(8), int, grows=True)) == [[0], [1, 2], [3, 4, 5, 6], [7]]
    assert list(batches(range(4), int, has_more=lambda n: n != 1)) == [[0, 1], [2, 3]]
