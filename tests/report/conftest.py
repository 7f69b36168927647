import pytest

from idgen import Chain, Document, Mention


@pytest.fixture
def marked():
    """A document whose chains are given as the words of each mention, at their first occurrence."""

    def make(text, *chains, id="memo.txt"):
        def mention(words, index):
            start = text.index(words)
            link = {"antecedent": index - 1, "confidence": 0.9} if index else {}
            return Mention(start, start + len(words), words, kind="nominal", **link)

        made = [Chain(tuple(mention(words, i) for i, words in enumerate(c)), c[0]) for c in chains]
        return Document(id, text, tuple(made))

    return make
