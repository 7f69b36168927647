"""A small ranking network over arrays, which knows nothing of language."""

from idgen.learning.choices import Choices, Items, Vocabulary, softmax_with_none
from idgen.learning.ranker import Ranker
from idgen.learning.training import train_ranker

__all__ = ["Choices", "Items", "Ranker", "Vocabulary", "softmax_with_none", "train_ranker"]
