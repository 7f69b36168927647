import json

import pytest

from idgen.errors import IdgenWarning, InputError
from idgen.formats import read_corpus, read_documents

TNE = {
    "id": "r1",
    "text": "Orr Ltd grew.\n\nThe firm hired Ana.",
    "tokens": ["Orr", "Ltd"],
    "nps": [
        {"id": "np0", "text": "Orr Ltd", "first_char": 0, "last_char": 7},
        {"id": "np1", "text": "The firm", "first_char": 15, "last_char": 23},
        {"id": "np2", "text": "Ana", "first_char": 30, "last_char": 33},
    ],
    "coref": [{"members": ["np1", "np0"]}, {"members": ["np2"]}],
}


def test_tne(read, words):
    (document,) = read("tne.jsonl", json.dumps(TNE))
    assert (document.format, document.text, document.labelled) == ("tne", TNE["text"], True)
    assert words(document) == [["Orr Ltd", "The firm"], ["Ana"]]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"coref": [{"members": ["np9"]}]}, '"np9" is not among'), ({"text": "A" + TNE["text"]}, "0-7 holds")],
)
def test_tne_faults(read, change, message):
    with pytest.raises(InputError, match=f"tne.jsonl:1: .*{message}"):
        read("tne.jsonl", json.dumps(TNE | change))


@pytest.mark.parametrize("gap", ["\t", "  "])
@pytest.mark.parametrize("ending", ["\n", "\t\r\n"])
@pytest.mark.parametrize(
    ("row", "speakers"),
    [("{w} {c}", None), ("{w} Ben - {c}", ("Ben",)), ("x {n} {w} {c}", None), ("{n} {w} NN {c}", None)],
)
def test_two_and_four_columns(read, words, row, speakers, gap, ending):
    cells = {"Flat": "(1", "#": "-", "4": "1)", "is": "-", "it": "(1)"}
    rows = [row.format(n=n, w=w, c=c).replace(" ", gap) + ending for n, (w, c) in enumerate(cells.items())]
    (document,) = read("a.conll", f"#begin document a\n# a note\n{''.join(rows)}\n#end document a\n")
    assert (words(document), document.speakers) == ([["Flat # 4", "it"]], speakers)


def test_a_narrow_row_that_lacks_a_column(read):
    with pytest.raises(InputError, match=r"a\.conll:3: a row of 1 column"):
        read("a.conll", "#begin document a\nAna\t(1)\nleft\n#end document\n")


def test_winobias(read):
    name = "pro_stereotyped_type1.txt.dev"
    (document,) = read(name, "7 The pilot met [the cook] as [she] ate [her] lunch.\r\n\r\n")
    pairs = [[document.text[slice(*span)] for span in (j.pronoun, j.name)] for j in document.judgements]
    assert (document.id, pairs) == (f"{name}:7", [["she", "the cook"], ["her", "the cook"]])
    with pytest.raises(InputError, match=":1: not a number, an occupation and a pronoun"):
        read(name, "1 The pilot met [the cook].")


def knowtator(*mentions):
    """One chain. A mention is a list of pieces, each with its start, end and words."""
    annotations = "".join(
        f'<annotation id="a{n}">'
        + "".join(f'<span start="{start}" end="{end}">{text}</span>' for start, end, text in pieces)
        + f'</annotation><vertex annotation="a{n}" id="v{n}"/>'
        + f'<triple subject="v0" object="v{n}" property="Coreferring strings"/>'
        for n, pieces in enumerate(mentions)
    )
    return f'<?xml version="1.0"?>\n<knowtator-project><document>{annotations}</document></knowtator-project>'


def test_knowtator(tmp_path, words):
    (tmp_path / "1.txt").write_text("Mice\nate. They and rats slept.")
    broken = [(10, 14, "They"), (19, 23, "rats")]
    (tmp_path / "1.xml").write_text(knowtator([(0, 4, "Mice")], [(10, 14, "They")], broken))
    (tmp_path / "other.xml").write_text("<settings/>")
    with pytest.warns(IdgenWarning, match="1 discontinuous"):
        (document,) = read_corpus(tmp_path).documents
    assert (document.id, words(document)) == ("1.txt", [["Mice", "They"]])

    (tmp_path / "1.xml").write_text(knowtator([(0, 4, "Mice")], broken))
    with pytest.warns(IdgenWarning, match="1 chain.* without two whole mentions"):
        assert read_corpus(tmp_path).documents[0].chains == ()

    (tmp_path / "1.txt").write_text("Ten mice ate.")
    with pytest.raises(InputError, match="'Mice' is not at 0-4"):
        read_corpus(tmp_path)
    (tmp_path / "1.txt").unlink()
    with pytest.raises(InputError, match=r"put 1\.txt beside it"):
        read_corpus(tmp_path)


@pytest.mark.filterwarnings("ignore::idgen.errors.IdgenWarning")
@pytest.mark.parametrize("path", ["craft", "measure/gicoref.conll", "measure/enron", "measure/winobias"])
def test_the_open_corpora_open(corpora, path):
    document = next(document for document in read_documents(corpora / path) if document.labelled)
    assert document.chains or document.judgements
