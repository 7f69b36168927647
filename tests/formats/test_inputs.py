import io
import json
import sys
import warnings

import pytest

from idgen import limits
from idgen.document import Document
from idgen.errors import IdgenWarning, InputError, LimitError
from idgen.formats import WRITERS, find_inputs, read_corpus, read_documents, warn_unless_english

LABELLED = '{"id": "a", "text": "Ana", "chains": []}\n'


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


@pytest.mark.filterwarnings("ignore:.*skipped 5 file")
def test_folders_are_sorted_and_ids_are_relative(tmp_path):
    names = ["z.TXT", "my notes/a.md", "README.md", ".git/a.txt", ".a.txt", "a.png", "package.json", "a.csv"]
    fill(tmp_path, dict.fromkeys(names, "{}"))
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [document.id for document in read_documents([tmp_path])] == ["README.md", "my notes/a.md", "z.TXT"]
    assert [document.id for document in read_documents([tmp_path / "my notes/a.md"])] == ["a.md"]


def test_notes_about_a_corpus_are_not_documents(tmp_path):
    fill(tmp_path, {"README.md": "", "X-LICENSE.txt": "", "train/a.jsonl": LABELLED})
    with pytest.warns(IdgenWarning, match="skipped 2 file"):
        assert list(find_inputs([tmp_path])) == [tmp_path / "train/a.jsonl"]


def test_a_name_alone_does_not_make_notes_about_a_corpus(tmp_path):
    files = {"driving-licence.txt": "a", "more.jsonl": '{"text": "b"}', "notice.txt": "c"}
    assert [document.text for document in read_documents(fill(tmp_path, files))] == ["a", "b", "c"]


def test_every_file_of_a_folder_is_read_or_counted(tmp_path):
    late = json.dumps({"raw": "x" * 100_000, "text": "a"})
    fill(
        tmp_path,
        {"a.json": late, "b.html": "<p>b", "c.rst": "c", "d.json": '[{"body": "d"}]', "e.csv": "body\ne"},
    )
    with pytest.warns(IdgenWarning, match=r"skipped 3 file.*: c\.rst, d\.json, e\.csv;"):
        assert [document.text for document in read_documents(tmp_path)] == ["a", "b"]
    with pytest.warns(IdgenWarning, match=r"skipped 2 file.*: a\.json, c\.rst;"):
        assert [document.text for document in read_documents(tmp_path, text_field="body")] == ["b", "d", "e"]


@pytest.mark.filterwarnings("error")
def test_a_corpus_has_files_that_are_no_part_of_it(tmp_path):
    fill(
        tmp_path,
        {"a.jsonl": LABELLED, "paper.pdf": "", "index.html": "", "run.py": "", "x.csv": "text,n\na,b,c"},
    )
    assert [document.id for document in read_corpus(tmp_path).documents] == ["a"]


def test_bad_files_are_reported_and_the_rest_are_read(tmp_path):
    fill(tmp_path, {"a.txt": "\0\0\0", "b.txt": "", "c.apf.xml": ""})
    errors = []
    documents = list(read_documents([tmp_path / "absent.txt", tmp_path], on_error=errors.append))
    assert [(document.id, document.text) for document in documents] == [("b.txt", "")]
    assert [str(error).split(":")[0] for error in errors] == [
        str(tmp_path / name) for name in ("absent.txt", "a.txt", "c.sgm")
    ]


@pytest.mark.parametrize("format", WRITERS)
def test_a_bad_document_does_not_spoil_its_file(read, format):
    a, b, c = (WRITERS[format](Document(id, "Ana left")) for id in "abc")
    errors = []
    documents = read(f"a.{format}", a + b.replace("left", "left\n") + c, on_error=errors.append)
    assert [document.id for document in documents] == ["a", "c"]
    assert errors


@pytest.mark.parametrize("format", [*WRITERS, "text", "markdown"])
def test_standard_input_is_recognised_by_content(monkeypatch, format):
    prose = {"text": "[Ana] left", "markdown": "Ana left\n```\nit\n```"}
    content = prose.get(format) or WRITERS[format](Document("a", "Ana left"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert [document.format for document in read_documents(["-"])] == [format]


def test_standard_input_is_streamed(monkeypatch):
    data = io.BytesIO(LABELLED.encode() * 100_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(data)))
    assert next(read_documents(["-"])).id == "a"
    assert data.tell() < 100_000


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "the corpus is empty"),
        ({"a.txt": "Ana left."}, "none of its 1 document"),
        ({"a.jsonl": LABELLED, "b.jsonl": LABELLED}, r'b\.jsonl: the id "a" was already used in .*a\.jsonl'),
    ],
)
def test_unusable_corpora_are_refused(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_corpus(fill(tmp_path, files))


@pytest.mark.parametrize("size", [101, 5000])
@pytest.mark.parametrize("suffix", ["txt", "md", "sgm", *WRITERS])
def test_document_size_is_limited(read, monkeypatch, suffix, size):
    content = WRITERS[suffix](Document("a", "a" * size)) if suffix in WRITERS else "a" * size
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 100)
    with pytest.raises(LimitError, match="limit of 100 characters"):
        read(f"a.{suffix}", content)


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("Marie a perdu ses clés dans le parc et elle ne les a pas retrouvées avant la nuit.", True),
        ("Anna hat ihre Schlüssel verloren und sie ist nicht mit dem Bus nach Hause gefahren.", True),
        ("Анна потеряла ключи, и она не может их найти.", True),
        ("安娜把钥匙弄丢了她在公园里找了很久也没有找到它们", True),
        ("", False),
        ("Ana lost her keys.", False),
        ("Ana de la Cruz of Los Angeles met Piet van der Berg in Las Vegas, and she liked him.", False),
        ("apples, pears, flour, butter, eggs, milk, sugar, salt, " * 10, False),
    ],
)
def test_only_plainly_foreign_text_gets_a_warning(text, warns):
    with warnings.catch_warnings(record=True, action="always") as caught:
        warn_unless_english(Document("a", text))
    assert [warning.category for warning in caught] == [IdgenWarning] * warns
