from idgen import Chain, Chunk, Document, Mention, Rewrite
from idgen.document import rewritten
from idgen.metrics.passages import POINTING, count_passages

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
