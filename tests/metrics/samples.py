from idgen.document import Chain, Document, Mention


def span_of(text, words):
    start = text.index(words)
    return (start, start + len(words))


def mention_in(text, words):
    """The first occurrence of the words. Stars mark a head: "the *lawyer*"."""
    start, end = span_of(text, words.replace("*", ""))
    head = (start + words.index("*"), start + words.rindex("*") - 1) if "*" in words else None
    return Mention(start, end, text[start:end], head)


def document_of(text, *chains, id="doc", **fields):
    return Document(id, text, tuple(Chain(tuple(mention_in(text, w) for w in c)) for c in chains), **fields)


def numbered(clusters):
    """A document in which mention n is character n."""
    chains = (Chain(tuple(Mention(n, n + 1, "x") for n in cluster)) for cluster in clusters)
    return Document("doc", "x" * 5000, tuple(chains))
