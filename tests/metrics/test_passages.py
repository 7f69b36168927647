import pytest

from idgen import Chain, Chunk, Document, Mention, Rewrite
from idgen.document import rewritten
from idgen.metrics.passages import POINTING, count_passages, judge_names

TEXT = "Then Ana met Eva at Veltro. She left the firm. Her friend waved at her."


def mention(words):
    start = TEXT.rindex(words)
    return Mention(start, start + len(words), words)


def test_names_are_due_once_a_chunk_and_judged_at_marked_mentions():
    chains = (("Ana", "She", "Her"), ("Eva", "her"), ("Veltro", "the firm"))
    key = Document("a", TEXT, tuple(Chain(tuple(map(mention, words))) for words in chains))
    swaps = (("She", "Ana"), ("her", "Veltro"))
    rewrites = tuple(Rewrite(*mention(old).span, new, mention(new).span) for old, new in swaps)
    span = (TEXT.index("She"), len(TEXT))
    chunk = Chunk("a#2", "a", rewritten(TEXT, rewrites, span), *span, rewrites, ())
    counts = count_passages(key, [chunk])
    assert counts[POINTING] == (2, 3, 1, 2)
    assert counts["pronoun"] == (1, 2, 1, 2)


@pytest.mark.parametrize(
    ("words", "is_right"), [("the poet Ana Ruiz", True), ("a poet like Ana Ruiz", False)]
)
def test_a_name_after_its_mentions_head_stands_in_the_chain(words, is_right):
    text = f"Meet {words}. Ruiz won."
    end, head = 5 + len(words), text.index("poet")
    chain = Chain((Mention(5, end, words, (head, head + 4)), Mention(end + 2, end + 6, "Ruiz")))
    rewrite = Rewrite(end + 2, end + 6, "Ana Ruiz", (end - 8, end))
    chunk = Chunk("a#1", "a", "Ana Ruiz won.", end + 2, len(text), (rewrite,), ())
    assert [verdict.is_right for verdict in judge_names(Document("a", text, (chain,)), [chunk])] == [is_right]
