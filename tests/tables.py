"""Mention tables of short texts, for tests of what comes before the library."""

from functools import cache

import numpy as np

from idgen.config import load_config
from idgen.document import Document
from idgen.mentions.reading import read_document
from idgen.pairs import candidates_of
from idgen.resolution.model import open_model


@cache
def model(name="default"):
    config = load_config(name)
    return open_model(config, config.library_path)


def table_of(text):
    return model().mentions(read_document(Document("test", text), model().settings))


def mention(table, words, occurrence=0):
    return [number for number in range(len(table)) if table.text(number) == words][occurrence]


def pair(table, antecedent, anaphor):
    """The candidate pair of the first mention with some words and the last with others."""
    pairs = candidates_of(table, np.array([mention(table, anaphor, -1)]), 30)
    return pairs.take_plain(pairs.a == mention(table, antecedent))
