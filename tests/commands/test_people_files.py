import json
import os
from pathlib import Path

import pytest

ROWS = "key,body,url\nk1,Ana lost her keys.,u\nk2,Tom fed his cat.,v\n"
FIELDS = ("--text-field", "body", "--id-field", "key")


def test_every_command_takes_the_fields(idgen, write):
    write("in/rows.csv", ROWS)
    for command in ("convert", "resolve"):
        first = json.loads(idgen(command, "in", "-f", "jsonl", *FIELDS).stdout.splitlines()[0])
        assert (first["id"], first["metadata"]) == ("k1", {"url": "u"})
    assert first["resolved"] == "Ana lost Ana's keys."
    assert "Tom" in idgen("explain", "in/rows.csv", "his", "--id", "k2", *FIELDS).stdout


def test_a_json_suffix_gives_json(idgen, write):
    idgen("resolve", write("a.txt", "Ana left."), "-o", "out.json")
    assert json.loads(Path("out.json").read_text())["text"] == "Ana left."
    assert "does not write .parquet" in idgen("resolve", "a.txt", "-o", "out.parquet", code=2).stderr


def test_the_longest_names_are_cut_to_fit(idgen, write):
    for letter in "ab":
        write(f"in/{'é' * 125}{letter}.md", "Ana left.")
    write("in/z.txt.gz", "Tom left.")
    idgen("convert", "in", "-f", "conllu", "-o", "out/")
    names = sorted(os.listdir("out"))
    assert (len(names), names[0]) == (3, "z.conllu")


@pytest.mark.parametrize("output", ["in/all.html", "in/all.csv"])
def test_results_left_in_a_folder_are_not_read_again(idgen, write, output):
    write("in/a.txt", "Ana lost her keys.")
    idgen("resolve", "in", "-o", output)
    first = Path(output).read_text()
    assert "skipped 1" in idgen("resolve", "in", "-o", output).stderr
    assert Path(output).read_text() == first
