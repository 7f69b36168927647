import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from idgen.errors import InputError, OutputError
from idgen.teaching.corrections import Anchor, Correction, CorrectionStore

SAVED = (Path(__file__).parent.parent / "fixtures" / "corrections-format-1.jsonl").read_text(encoding="utf-8")
ONE = Correction(1, True, Anchor("", "Ana", " left.", 0), Anchor("", "She", " ran.", 3), 1, "memo", 1)


def append(store, correction=ONE):
    with store.editing() as corrections:
        corrections.append(replace(correction, id=len(corrections) + 1))


def test_writers_at_once_lose_nothing(tmp_path):
    stores = [CorrectionStore(tmp_path / "new" / "own.jsonl") for _ in range(12)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(append, stores))
    assert [c.id for c in CorrectionStore(stores[0].path).corrections] == list(range(1, 13))


def test_a_full_disk_leaves_the_previous_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    store = CorrectionStore(tmp_path / "own.jsonl")
    append(store)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match="No space"):
        append(store)
    assert store.corrections == CorrectionStore(store.path).corrections == (ONE,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SAVED[:-30], r":5: not valid JSON"),
        (SAVED.replace('"format": 1', '"format": 2'), "format 2.*upgrade idgen"),
        (SAVED.replace('"corefer": false, ', ""), r":4: not a correction \(corefer"),
        (SAVED.replace('"id": 2', '"id": 1'), "used twice"),
        (json.dumps({"text": "Ana left.", "chains": []}), "not the header"),
    ],
    ids=["cut short", "newer", "field missing", "id repeated", "foreign"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "own.jsonl").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        CorrectionStore(tmp_path / "own.jsonl")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_resaved_by_an_editor_reads_the_same(tmp_path, encoding):
    (tmp_path / "own.jsonl").write_bytes(SAVED.replace("\n", "\r\n\r\n").encode(encoding))
    assert CorrectionStore(tmp_path / "own.jsonl").corrections[1].antecedent.words == "Zoë Lind"


@given(st.text())
def test_any_words_survive_the_file(tmp_path_factory, words):
    store = CorrectionStore(tmp_path_factory.mktemp("round") / "own.jsonl")
    append(store, replace(ONE, anaphor=Anchor(words, f"a{words}", words, 3)))
    assert CorrectionStore(store.path).corrections == store.corrections
