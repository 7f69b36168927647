import pytest

from idgen.errors import InputError
from idgen.system.decoding import decode

TEXT = "“Zoë’s café” – naïve,\r\nsaid André\u00a0Müller…\r\n"


@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_untouched_however_it_was_saved(codec, read):
    assert decode(TEXT.encode(codec), "a.txt") == TEXT
    assert read("a.txt", TEXT.encode(codec))[0].text == TEXT


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("Анна потеряла ключи", "cp1251"),
        ("Ana’s keys", "mac_roman"),
        ("Renée left", "mac_roman"),
        ("Renée left", "cp850"),
        ("彼女は鍵をなくした", "euc_jp"),
    ],
)
def test_other_encodings_must_be_named(text, codec):
    with pytest.raises(InputError, match=r"a\.txt:1: .*--encoding"):
        decode(text.encode(codec), "a.txt")
    assert decode(text.encode(codec), "a.txt", codec) == text


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "not a plain text file"),
        (b"%PDF-1.4\n", None, "not a plain text file"),
        ("café\n".encode() + "café".encode("cp1252"), None, ":2: UTF-8 mixed"),
        (b"caf\xe9", "utf-8", "not valid utf-8"),
        (b"text", "klingon", "unknown encoding"),
        (b"text", "base64", "unknown encoding"),
        ("text".encode("utf-16")[:-1], None, "not valid utf-16"),
    ],
)
def test_refusals_name_their_cause(data, encoding, message, read):
    with pytest.raises(InputError, match=message):
        read("a.txt", data, encoding=encoding)
