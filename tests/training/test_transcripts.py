import re

import pytest

from idgen.document import Chain, Document, Mention
from idgen.training.transcripts import as_transcript, label_spans, readable_name

SENTENCES = [
    (None, "A talk with Bo."),
    ("AnaMcRuiz", "I lost my keys."),
    ("AnaMcRuiz", "Did you see them?"),
    ("Bo", "No."),
    ("AnaMcRuiz", "Help me."),
]
TEXT = "\n\n".join(sentence for _, sentence in SENTENCES)


def chain(*words):
    return Chain(tuple(Mention(*re.search(rf"\b{word}\b", TEXT).span(), word) for word in words))


TALK = Document(
    "talk",
    TEXT,
    (chain("Bo", "you"), chain("I", "my", "me"), chain("my keys", "them")),
    sentences=tuple(
        (TEXT.index(sentence), TEXT.index(sentence) + len(sentence)) for _, sentence in SENTENCES
    ),
    speakers=tuple(speaker for speaker, _ in SENTENCES),
    labelled=True,
)


def words(document):
    return [[document.text[m.start : m.end] for m in chain.mentions] for chain in document.chains]


def test_each_turn_is_a_line_and_the_chains_move_along():
    transcript = as_transcript(TALK)
    assert transcript.text == (
        "A talk with Bo.\n\nAna McRuiz: I lost my keys. Did you see them?\nBo: No.\nAna McRuiz: Help me.\n"
    )
    assert sorted(words(transcript)) == sorted(words(TALK))
    assert transcript == transcript.raw()
    assert [transcript.text[slice(*span)] for span in label_spans(TALK)] == ["Ana McRuiz", "Bo", "Ana McRuiz"]


def test_labels_join_their_speakers_chains():
    linked = words(as_transcript(TALK, link_labels=True))
    assert linked[:2] == [["Bo", "you", "Bo"], ["Ana McRuiz", "I", "my", "Ana McRuiz", "me"]]


@pytest.mark.parametrize(
    ("speaker", "name"),
    [("MiaJOrr", "Mia J Orr"), ("speaker1", "Speaker 1"), ("Ben_Orr", "Ben Orr"), ("Al,Bo", "Al and Bo")],
)
def test_names_are_readable(speaker, name):
    assert readable_name(speaker) == name
