import pytest
from spacy.lang.en import English

from idgen.document import Document
from idgen.english.vocabulary import ENGLISH
from idgen.layout import find_layout
from idgen.parsing.tokens import tokenize

TOKENIZER = English().tokenizer


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I saw it.--Mr. Hale left", "I saw it . -- Mr. Hale left"),
        ("“I thought”—she sighed—“you left", '" I thought " — she sighed — " you left'),
        ("Pass --verbose to it", "Pass --verbose to it"),
    ],
)
def test_a_dash_beside_punctuation_parts_words(text, words):
    document = Document("text", text)
    assert tokenize(document, find_layout(document, ENGLISH), TOKENIZER).words == words.split()
