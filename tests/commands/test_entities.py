import csv
import io
import json
from pathlib import Path

import pytest

from idgen.formats.cast import read_cast

TEXTS = {
    "a.txt": "Bernard Quayle runs Halden Marine Ltd. He founded it in Bristol.",
    "b.txt": "Last week Bernie Quayle bought a ferry. Helen Quayle said that she would paint it.",
    "c.txt": "Mr Quayle thanked the staff of Halden Marine, and he promised them a holiday.",
}


@pytest.fixture(autouse=True)
def folder(own_folder, write):
    for name, text in TEXTS.items():
        write(f"notes/{name}", text)


def documents_by_name(result):
    entities = map(json.loads, result.stdout.splitlines())
    return {e["name"]: sorted({mention["document"] for mention in e["mentions"]}) for e in entities}


def saved(write, name, text, *chains, **others):
    own = [{"mentions": [{"start": start, "end": end} for start, end in chain]} for chain in chains]
    return write(name, json.dumps({"id": "saved", "text": text, "chains": own, **others}))


def test_texts_and_their_saved_results_give_the_same_entities(idgen, monkeypatch):
    direct = idgen("entities", "notes", "-f", "jsonl")
    assert documents_by_name(direct) == {
        "Bernard Quayle": ["a.txt", "b.txt", "c.txt"],
        "Halden Marine Ltd": ["a.txt", "c.txt"],
        "Helen Quayle": ["b.txt"],
        "Bristol": ["a.txt"],
    }
    for entity in map(json.loads, direct.stdout.splitlines()):
        assert list(entity) == ["name", "type", "aliases", "mentions"]
        assert all(TEXTS[m["document"]][m["start"] : m["end"]] == m["text"] for m in entity["mentions"])
    assert (
        idgen("entities", *(f"notes/{name}" for name in reversed(TEXTS)), "-f", "jsonl").stdout
        == direct.stdout
    )

    idgen("resolve", "notes", "--singletons", "-o", "whole.jsonl")
    idgen("resolve", "notes", "-o", "chains.jsonl")
    monkeypatch.delattr("idgen.resolver.Resolver")
    assert idgen("entities", "whole.jsonl", "-f", "jsonl").stdout == direct.stdout
    assert documents_by_name(idgen("entities", "chains.jsonl", "-f", "jsonl")) == documents_by_name(direct)


def test_several_processes_give_the_same_rows(idgen):
    assert (
        idgen("entities", "notes", "-f", "csv", "-j", 2).stdout
        == idgen("entities", "notes", "-f", "csv").stdout
    )


@pytest.mark.parametrize("name", ["cast.yaml", "cast.csv"])
def test_a_cast_can_be_written_edited_and_fed_back(idgen, name):
    idgen("entities", "notes", "-f", "cast", "-o", name)
    first = read_cast(name)[0]
    assert (first.name, first.type, first.pronouns) == ("Bernard Quayle", "person", "he/him")
    assert set(first.aliases) == {"Bernie Quayle", "Mr Quayle"}
    Path(name).write_text(Path(name).read_text().replace("Bristol", "Bristol Harbour"))
    found = documents_by_name(idgen("entities", "notes", "--cast", name, "-f", "jsonl"))
    assert found["Bernard Quayle"] == ["a.txt", "b.txt", "c.txt"]
    assert "is one of the inputs" in idgen("entities", "notes", "--cast", name, "-o", name, code=1).stderr


def test_the_table_counts_mentions_and_speech(idgen, write):
    text, quotes = '"Come on in," said Ana Ruiz. Ms Ruiz smiled.', [{"start": 0, "end": 13, "speaker": 0}]
    path = saved(write, "one.jsonl", text, [(19, 27), (29, 36)], quotes=quotes)
    assert idgen("entities", path).stdout.splitlines() == [
        "Name      Type    Mentions  Quotes  Words spoken  Also called",
        "Ana Ruiz  person         2       1             3  Ms Ruiz",
    ]


def test_csv_has_each_mention_in_its_sentence_and_no_formula(idgen, write):
    path = saved(write, "one.jsonl", "=1+1 wrote Dr. Ana Ruiz\x1b. She left.", [(11, 23), (26, 29)])
    idgen("entities", path, "-o", "out.csv")
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text())))
    assert [(row["name"], row["mention"], row["sentence"]) for row in rows] == [
        ("Ana Ruiz", "Dr. Ana Ruiz", "'=1+1 wrote Dr. Ana Ruiz\\x1b."),
        ("Ana Ruiz", "She", "She left."),
    ]


def test_a_bad_document_is_named_and_the_others_are_listed(idgen, write):
    path = saved(write, "one.jsonl", "Ana Ruiz left.", [(0, 8)])
    result = idgen("entities", path, write("bad.jsonl", "{"), code=1)
    assert "bad.jsonl" in result.stderr and "Ana Ruiz" in result.stdout
    idgen("entities", "bad.jsonl", "-o", write("earlier.txt", "kept"), code=1)
    assert Path("earlier.txt").read_text() == "kept"


def test_what_cannot_work_is_said(idgen, write):
    assert "one file" in idgen("entities", "notes", "-o", "out/", code=2).stderr
    assert "YAML or CSV" in idgen("entities", "notes", "-f", "cast", "-o", "cast.tsv", code=2).stderr
    twins = [saved(write, name, "Ana Ruiz left.") for name in ("first.jsonl", "second.jsonl")]
    assert 'several documents have the id "saved"' in idgen("entities", *twins).stderr
    result = idgen("entities", saved(write, "one.jsonl", "It rained."), "-c", "paper")
    assert "changed nothing in 1 document" in result.stderr and result.stdout == "No entities found.\n"
