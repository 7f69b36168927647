import shutil
from dataclasses import replace

import pytest

from idgen.errors import IdgenWarning, InputError
from idgen.formats import read_corpus, read_documents
from idgen.system.files import packaged
from tests.ace_tree import write_ace_tree

pytestmark = pytest.mark.filterwarnings("error")

SGM = (
    "<DOC>\n<DOCID> X1 </DOCID>\n<BODY>\n<TEXT>\n<POST>\n<POSTER> Ivy </POSTER>\n"
    '<QUOTE PREVIOUSPOST="\nolder words\n"/>\nOrr &amp; Vale hired me.\n</POST>'
)
IVY, FIRM, ME = (10, 12, "Ivy"), (16, 29, "Orr &amp; Vale"), (37, 38, "me")


def apf(*entities, doctype='<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">'):
    def mention(start, end, text):
        charseq = f'<charseq START="{start}" END="{end}">{text}</charseq>'
        return f'<entity_mention TYPE="NAM"><extent>{charseq}</extent><head>{charseq}</head></entity_mention>'

    name = '<entity_attributes><name><charseq START="2" END="3">X1</charseq></name></entity_attributes>'
    body = "\n".join(f'<entity TYPE="PER">{"".join(mention(*m) for m in e)}{name}</entity>' for e in entities)
    return f'<?xml version="1.0"?>\n{doctype}\n<source_file><document>\n{body}\n</document></source_file>'


@pytest.fixture
def load(tmp_path):
    def load(annotation, sgm=SGM, codec="utf-8"):
        (tmp_path / "a.b-1.2.sgm").write_bytes(sgm.encode(codec))
        (tmp_path / "a.b-1.2.apf.xml").write_bytes(annotation.encode(codec))
        (document,) = read_documents(sorted(tmp_path.glob("a.*")))
        return document

    return load


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_offsets_skip_tags_and_count_entities_in_full(load, words, newline, codec):
    document = load(apf([ME, IVY], [FIRM]), SGM.replace("\n", newline), codec)
    assert words(document) == [["Ivy", "me"], ["Orr & Vale"]]
    assert (document.id, document.format, document.tokens) == ("a.b-1.2", "ace", None)
    assert [document.text[start:end] for start, end in document.ignored] == [" X1 "]
    assert "older" not in document.text
    assert "\n\n" in document.text[document.text.index("Ivy") : document.text.index("Orr")]


@pytest.mark.parametrize(
    "entities",
    [
        ([IVY, (33, 34, "me")], [(16, 25, "Orr &amp; Vale")]),
        ([(11, 13, "Ivy"), (60, 61, "me")], [FIRM]),
    ],
    ids=["entities counted as one character", "drift"],
)
def test_wrong_offsets_are_repaired_and_reported(load, words, entities):
    with pytest.warns(IdgenWarning, match="repaired 2 and dropped 0 of 3"):
        assert words(load(apf(*entities))) == [["Ivy", "me"], ["Orr & Vale"]]


def test_words_found_only_inside_another_word_are_dropped(load, words):
    with pytest.warns(IdgenWarning, match="repaired 0 and dropped 1 of 2"):
        assert words(load(apf([IVY, (30, 32, "red")]))) == [["Ivy"]]


@pytest.mark.parametrize(
    ("annotation", "message"),
    [
        (apf([IVY]).replace("</entity>", ""), r"apf\.xml:5: malformed XML"),
        (apf([("x", 12, "Ivy")]), r"apf\.xml:4: a charseq has START='x'"),
        ("", r"apf\.xml:1: malformed XML"),
        ("<html/>", "no <document>"),
        (apf([(10, 12, "&a;")], doctype='<!DOCTYPE a [<!ENTITY a SYSTEM "a.b-1.2.sgm">]>'), "XML entities"),
        (
            apf([(10, 12, "&a;")], doctype='<!DOCTYPE a [<!ENTITY a "Ivy">]>'),
            r"xml:2: it declares XML entities",
        ),
    ],
)
def test_bad_annotation_is_refused(load, annotation, message):
    with pytest.raises(InputError, match=message):
        load(annotation)


def test_the_dtd_is_never_read(load, words, tmp_path):
    (tmp_path / "broken.dtd").write_text("<!this is no DTD")
    doctype = f'<!DOCTYPE source_file SYSTEM "{tmp_path}/broken.dtd">'
    assert words(load(apf([IVY], doctype=doctype))) == [["Ivy"]]


def test_a_text_without_annotation_is_unlabelled(read):
    (document,) = read("alone.SGM", '<DOC><DOCTYPE SOURCE="weblog">WEB</DOCTYPE>A & B</DOC>')
    assert (document.labelled, document.genre, document.text.split()) == (False, "wl", ["WEB", "A", "&", "B"])


def test_the_sample_corpus_needs_no_repairs():
    documents = read_corpus(packaged("data/sample")).documents
    assert [document.genre for document in documents] == ["bn"] * 6 + ["nw"] * 6
    assert all(m.head and m.kind and c.type for d in documents for c in d.chains for m in c.mentions)


def test_a_release_is_read_once_and_in_english_only(tmp_path, words):
    sample = read_corpus(packaged("data/sample")).documents
    english = write_ace_tree(sample, tmp_path, ["bn", "nw"]) / "data" / "English"
    shutil.copytree(english / "bn" / "timex2norm", english / "bn" / "fp1")
    write_ace_tree([replace(sample[0], id="other")], tmp_path / "docs")
    shutil.copytree(tmp_path / "docs" / "data" / "English", tmp_path / "data" / "Arabic")
    expected = {document.id: words(document) for document in sample}
    for root in (tmp_path, tmp_path / "data", english):
        assert {document.id: words(document) for document in read_documents([root])} == expected
    assert len(read_corpus(english / "bn").documents) == 6
    assert {document.genre for document in read_corpus(tmp_path, genres=["NW"]).documents} == {"nw"}
    with pytest.raises(InputError, match="no document of genre wl; choose among bn, nw"):
        read_corpus(tmp_path, genres=["wl"])


def test_accents_decomposed_after_counting_are_composed_again(load, words):
    with pytest.warns(IdgenWarning, match="repaired 2 and dropped 0"):
        assert words(load(apf([(10, 12, "Zoë"), ME]), SGM.replace("Ivy", "Zoe\u0308"))) == [["Zoë", "me"]]
