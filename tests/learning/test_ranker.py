import numpy as np
import pytest

from idgen.learning import Choices, Items, Ranker, Vocabulary, softmax_with_none, train_ranker


def puzzle(choosers=400, signals=False):
    """The right option is the one whose first pair code is 1, and some choosers have none."""
    random = np.random.default_rng(0)
    items = Items(random.integers(0, 5, (50, 2)), random.normal(size=(50, 3)).astype(np.float16))
    answers = random.integers(0, 4, choosers)
    right = (answers[:, None] == np.arange(3)).ravel()
    codes = np.c_[right, random.integers(0, 3, len(right))].astype(np.uint8)
    extra = random.integers(0, 256, (len(right), 2), np.uint8) if signals else None
    options = random.integers(0, 50, len(right))
    return Choices(
        items, random.integers(0, 50, choosers), np.full(choosers, 3), options, codes, extra
    ), right


def test_options_share_their_probability_with_none():
    probabilities = softmax_with_none(np.log([1.0, 2.0, 3.0]), np.array([2, 1]))
    assert probabilities == pytest.approx([0.25, 0.5, 0.75])


def test_gradients_agree_with_finite_differences():
    choices, _ = puzzle(6, signals=True)
    ranker = Ranker.untrained(choices, 5, [2, 3], 8, seed=1)
    ranker.weights = {name: array.astype(float) for name, array in ranker.weights.items()}
    random = np.random.default_rng(2)
    pull = random.normal(size=18)
    for name, gradient in ranker.forward(choices, None)[1](pull).items():
        before, direction = pull @ ranker.scores(choices), random.normal(size=gradient.shape)
        ranker.weights[name] += 1e-7 * direction
        slope = (pull @ ranker.scores(choices) - before) / 1e-7
        ranker.weights[name] -= 1e-7 * direction
        assert slope == pytest.approx((gradient * direction).sum(), rel=1e-3, abs=1e-5), name


def test_training_finds_the_pattern_and_is_repeatable():
    choices, right = puzzle()

    def trained():
        return train_ranker(Ranker.untrained(choices, 5, [2, 3], 16, 1), choices, right, np.arange(300), 5, 1)

    scores = trained().scores(choices)
    assert ((softmax_with_none(scores, choices.sizes) > 0.5) == right)[900:].all()
    assert (Ranker(trained().to_arrays()).scores(choices) == scores).all()


def test_values_of_few_documents_share_one_id():
    words = Vocabulary.fit([{"word": ["the", f"rare{n}"]} for n in range(40)])
    codes = Vocabulary.from_array(words.to_array()).encode({"word": ["the", "rare1", "unseen"]})
    assert codes.ravel().tolist() == [1, 0, 0]
