import re
from dataclasses import replace

import pytest

from idgen.document import Chain, Document, Mention
from idgen.english.wordlists import PRONOUNS

_MARK = re.compile(r"\[([^\]]+)\](\d)")


@pytest.fixture(scope="session")
def marked():
    """A resolved document from a text with its mentions as `[words]N`, and the type of each N."""

    def make(id, marked_text, *types, confidence=0.9):
        text, chains, position = "", {}, 0
        for mark in _MARK.finditer(marked_text):
            text, position = text + marked_text[position : mark.start()] + mark[1], mark.end()
            words = mark[1]
            kind = "pronoun" if words.lower() in PRONOUNS and words != "US" else "name"
            kind = "nominal" if kind == "name" and words.islower() else kind
            mention = Mention(len(text) - len(words), len(text), words, kind=kind)
            earlier = chains.setdefault(int(mark[2]), [])
            earlier.append(replace(mention, confidence=confidence) if earlier else mention)
        typed = dict(enumerate(types, 1))
        own = (Chain(tuple(mentions), type=typed.get(n)) for n, mentions in sorted(chains.items()))
        return Document(id, text + marked_text[position:], tuple(own), labelled=True)

    return make
