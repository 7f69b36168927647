import gzip
import io
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from idgen.errors import IdgenWarning, InputError

TEXT = 'Ana said "no", and\nleft; so.'
CELL = '"Ana said ""no"", and\nleft; so."'


def parquet(**columns):
    data = io.BytesIO()
    pq.write_table(pa.table(columns), data)
    return data.getvalue()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "content",
    [
        f"id,text,url\n7,{CELL},u\n",
        f"\ufeffsep=;\r\nID;Text;url;;\r\n;;;;\r\n7;{CELL};u;;\r\n\r\n",
        f"id\ttext\turl\n7\t{CELL}\tu".encode("utf-16"),
        gzip.compress(f'"id", "text", "url"\n7, {CELL}, u'.encode()),
        parquet(id=["7"], Text=[TEXT], url=["u"]),
    ],
    ids=range(5),
)
def test_a_row_is_a_document(read, content):
    assert [(d.id, d.text, d.metadata) for d in read("a.csv", content)] == [("7", TEXT, {"url": "u"})]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "key,body,text\nk,Ana left.,t"),
        ("unnamed", "key,body,text\nk,Ana left.,t"),
        ("a.json", '[{"key": "k", "body": "Ana left.", "text": "t"}]'),
        ("a.parquet", parquet(key=["k"], body=["Ana left."], text=["t"])),
    ],
    ids=range(4),
)
def test_fields_are_chosen_by_name(read, name, content):
    (document,) = read(name, content, text_field="body", id_field="key")
    assert (document.id, document.text, document.metadata) == ("k", "Ana left.", {"text": "t"})
    with pytest.raises(InputError, match=r'"words" among .*\["key", "body", "text"\].*--text-field'):
        read(name, content, text_field="words")
    with pytest.raises(InputError, match="--id-field"):
        read(name, content, text_field="body", id_field="number")


def test_titles_above_the_header_are_remarked(read):
    with pytest.warns(IdgenWarning, match=r"a\.csv:3: took this line for the header"):
        assert [d.text for d in read("a.csv", "Reviews,\n,\nn,text\n1,a")] == ["a"]


@pytest.mark.parametrize(
    "content", ['n\ttext\n1\t"No," she said, and left\n2\t"Go', 'text\n"No," she said, and left\n"Go']
)
def test_unquoted_tables_keep_their_quotes(read, content):
    assert [d.text for d in read("a.tsv", content)] == ['"No," she said, and left', '"Go']


def test_a_bad_row_loses_no_other(read):
    errors = []
    documents = read("a.csv", 'n,text\n1,"open\n2,b\n3,c, d\n4,"e"\n5,\n6', on_error=errors.append)
    assert [document.text for document in documents] == ["b", "e", ""]
    assert [str(error).split(":")[1] for error in errors] == ["2", "4", "7"]


def test_parquet_values_become_json(read):
    content = parquet(
        text=[None],
        day=[date(2026, 1, 5)],
        at=pa.array([1], pa.timestamp("ns")),
        price=[Decimal("1.50")],
        score=[float("nan")],
    )
    (document,) = read("a.parquet", content)
    assert document.text == ""
    assert document.metadata == {
        "day": "2026-01-05",
        "at": "1970-01-01 00:00:00.000000001",
        "price": "1.50",
        "score": None,
    }
    with pytest.raises(InputError, match="cannot read the Parquet file"):
        read("a.parquet", content[:-20])


def test_a_repeated_id_is_remarked(read):
    with pytest.warns(IdgenWarning, match=r'a\.csv:3: the id "1" is repeated'):
        assert len(read("a.csv", "id,text\n1,a\n1,b")) == 2
