import re
from dataclasses import replace

import pytest

from idgen.document import Chain, Corpus, Document, Mention
from idgen.encoder.tuned import text_key
from idgen.training.transcripts import as_raw, as_transcript, label_spans, readable_name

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


def test_raw_training_renders_the_spoken_documents_with_the_highest_keys():
    spoken = [replace(TALK, id=str(n), text=TEXT + " " * n, tokens=((0, 1),)) for n in range(4)]
    spoken.sort(key=lambda document: text_key(document.text))
    written = Document("note", "It rained.", tokens=((0, 2),), sentences=((0, 10),))
    *kept, third, fourth, note = as_raw(Corpus("talks", (*spoken, written))).documents
    assert kept == [replace(document, tokens=None) for document in spoken[:2]]
    assert note == written.raw()
    for rendered in (third, fourth):
        assert (rendered.format, rendered.speakers) == ("transcript", None)
        assert ["Ana McRuiz", "I", "my", "Ana McRuiz", "me"] in [
            [m.text for m in c.mentions] for c in rendered.chains
        ]
