import gc

import pytest
import spacy

from idgen.parsing import embedding
from idgen.parsing.parser import load_spacy, parse_pieces
from idgen.system.collector import collector_paused

# "ca" and "n't" get other normal forms from the tokenizer than they have alone.
TEXTS = ["Ana can't find Dr. Zxqv's keys in Leeds.", "", "ca ca", "Ana  lost\nkeys, her keys", "Ana"]


def findings(doc):
    return doc.to_array(["TAG", "HEAD", "DEP", "ENT_TYPE"]).tolist(), doc.tensor.tolist()


def test_our_lighter_pipeline_changes_no_digit(monkeypatch):
    plain = spacy.load("en_core_web_md", exclude=["attribute_ruler", "lemmatizer"])
    expected, ours = [findings(plain(text)) for text in TEXTS], load_spacy("en_core_web_md")
    assert ours.vocab.vectors.key2row == plain.vocab.vectors.key2row
    assert [findings(ours(text)) for text in TEXTS * 2] == expected * 2

    monkeypatch.setattr(embedding, "_MOST_WORDS", 3)
    assert [findings(ours(text)) for text in TEXTS] == expected
    layers = [node for _, part in ours.pipeline for node in part.model.walk() if "known" in node.attrs]
    assert [len(layer.attrs["known"]) for layer in layers] == [1, 1]


def test_the_collector_is_left_as_it_was_found():
    with pytest.raises(KeyError), collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()


def test_pieces_are_parsed_as_if_alone_and_do_not_pile_up_while_the_collector_is_paused():
    nlp = load_spacy("en_core_web_md")
    gc.collect()
    with collector_paused():
        together = list(parse_pieces(nlp, map(nlp.make_doc, TEXTS[2:] * 2)))
        assert not [kept for kept in gc.get_objects() if type(kept).__name__ == "ParserStepModel"]
    assert list(map(findings, together)) == [findings(nlp(text)) for text in TEXTS[2:] * 2]


def test_every_label_is_known_without_the_stored_strings():
    nlp = load_spacy("en_core_web_md")
    assert all(label in nlp.vocab.strings for labels in nlp.pipe_labels.values() for label in labels)
    assert len(nlp.vocab.strings) < len(nlp.vocab.vectors.key2row)
