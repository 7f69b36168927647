import gzip
import json
import warnings

import pytest

from idgen.errors import IdgenWarning, InputError
from idgen.formats import WRITERS, decode

TEXT = "“Zoë’s café” – naïve,\r\nsaid André\u00a0Müller…\r\n"


@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_text_is_untouched_however_it_was_saved(codec, read):
    record = json.dumps({"text": TEXT}, ensure_ascii=False) + "\n"
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert decode(TEXT.encode(codec), "a.txt") == TEXT
        assert read("a.txt", TEXT.encode(codec))[0].text == TEXT
        assert read("a.txt.gz", gzip.compress(TEXT.encode(codec)))[0].text == TEXT
        assert [document.text for document in read("a.jsonl", (record * 2).encode(codec))] == [TEXT] * 2
    assert len(caught) == 4 * (codec in ("utf-16-le", "utf-16-be", "cp1252"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["", "a", "café", "£5", "Renée left.", "She paid €20", "½ °C • …"])
def test_short_texts_and_symbols_are_not_garbled(text, codec):
    assert decode(text.encode(codec), "a.txt") == text


@pytest.mark.parametrize("pad", range(4))
def test_a_long_file_is_not_judged_by_half_a_character(read, pad):
    text = "a" * pad + "é€ " * 900_000
    assert read("a.jsonl", json.dumps({"text": text}, ensure_ascii=False))[0].text == text


@pytest.mark.parametrize(("text", "codec"), [("Anna Müller left", "mac_roman"), ("Анна ушла", "cp1251")])
def test_a_guess_is_announced_and_can_be_overruled(text, codec):
    with pytest.warns(IdgenWarning, match=r"a\.txt: .*Windows-1252.*--encoding"):
        decode(text.encode(codec), "a.txt")
    with warnings.catch_warnings(action="error"):
        assert decode(text.encode(codec), "a.txt", codec) == text


@pytest.mark.parametrize("count", [3, 489])
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_no_writer_passes_a_nul_on(read, name, count):
    text = "Ana left with her keys." + "\0" * count
    with pytest.warns(IdgenWarning, match=f"{count} NUL"):
        (document,) = read(name, text if name == "a.txt" else json.dumps({"text": text}))
    assert document.text == text.replace("\0", " ")
    assert not any("\0" in write(document) or "u0000" in write(document) for write in WRITERS.values())


@pytest.mark.filterwarnings("ignore")
def test_the_remedy_for_a_text_that_looks_binary_works(read):
    with pytest.raises(InputError, match="--encoding utf-8"):
        read("a.txt", b"Ana\0 left\x01 her\0 keys.")
    assert (
        read("a.txt", b"Ana\0 left\x01 her\0 keys.", encoding="utf-8")[0].text == "Ana  left\x01 her  keys."
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "text"),
        (b"{\\rtf1 Ana left.}", None, "RTF"),
        (b"Ana\x81 left.", None, "not text in UTF-8, UTF-16 or Windows-1252; name its encoding"),
        (b"a\ncaf\xe9", "utf-8", ":2: not valid utf-8"),
        (b"text", "klingon", "unknown encoding"),
        (b"text", "base64", "unknown encoding"),
        (gzip.compress(b"Ana left.")[:-6], None, "cut short"),
    ],
)
def test_refusals_name_their_cause(data, encoding, message, read):
    with pytest.raises(InputError, match=message):
        read("a.txt", data, encoding=encoding)
