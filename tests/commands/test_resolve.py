import csv
import io
import json
import os
import pty
from pathlib import Path

import pytest

from idgen.formats import read_documents
from idgen.mentions import reading

TEXT = "Ana Ruiz lost her keys. She found them in her coat, and Ana Ruiz was glad."


def ids(jsonl):
    return [json.loads(line)["id"] for line in jsonl.splitlines()]


def test_the_default_view_marks_chains_and_names_the_library(idgen, write):
    result = idgen("resolve", write("memo.txt", TEXT))
    assert "[Ana Ruiz]1" in result.stdout
    assert "library default" in result.stderr


@pytest.mark.parametrize("format", ["jsonl", "conll", "conllu"])
def test_the_suffix_picks_a_format_that_reads_back(idgen, write, format):
    idgen("resolve", write("memo.txt", TEXT), "-o", f"out.{format}")
    (document,) = read_documents(f"out.{format}")
    assert (document.format, document.chains[0].mentions[0].text) == (format, "Ana Ruiz")
    assert sorted(os.listdir()) == ["memo.txt", f"out.{format}"]


def test_several_documents_share_one_page_one_table_and_one_view(idgen, write):
    paths = [write("a.txt", TEXT), write("b.txt", TEXT)]
    page = idgen("resolve", *paths, "-f", "html").stdout
    assert (page.count("<html"), page.count("</html>")) == (1, 1)
    assert page.index("a.txt") < page.rindex("b.txt")
    rows = csv.DictReader(io.StringIO(idgen("resolve", *paths, "-f", "csv").stdout))
    assert {row["document"] for row in rows} == {"a.txt", "b.txt"}
    assert idgen("resolve", *paths).stdout.count("==> ") == 2


def test_resolved_changes_nothing_but_the_pronouns(idgen, write):
    path = write("memo.txt", f"\t{TEXT}\r\n\r\nCafe\u0301\u00a0\x1b[0m  end")
    record = json.loads(idgen("resolve", path, "-f", "jsonl", "--threshold", 0).stdout)
    expected = path.read_bytes().decode()
    for rewrite in reversed(record["rewrites"]):
        expected = expected[: rewrite["start"]] + rewrite["text"] + expected[rewrite["end"] :]
    assert record["rewrites"]
    assert idgen("resolve", path, "-f", "resolved", "--threshold", 0).stdout_bytes == expected.encode()


def test_a_flag_overrides_set(idgen):
    arguments = ["resolve", "-", "-f", "resolved", "--set", "rewriting.threshold=1"]
    strict, lax = idgen(*arguments, stdin=TEXT), idgen(*arguments, "--threshold", 0, stdin=TEXT)
    assert lax.stdout.count("Ana Ruiz") > strict.stdout.count("Ana Ruiz")


def test_singletons_are_left_out_unless_asked(idgen):
    def sizes(*flags):
        result = idgen("resolve", "-", "-f", "jsonl", *flags, stdin=f"{TEXT} Ben Orr met Paris's mayor.")
        return [len(chain["mentions"]) for chain in json.loads(result.stdout)["chains"]]

    assert min(sizes()) > 1
    assert min(sizes("--singletons", "--set", "linking.threshold=1")) == 1


def test_an_empty_text_is_no_error(idgen):
    assert json.loads(idgen("resolve", "-", "-f", "jsonl", stdin="").stdout)["chains"] == []


def test_encoding_settles_a_file(idgen, write):
    path = write("memo.txt", "Łukasz left.".encode("cp1250"))
    assert idgen("resolve", path, "-f", "resolved", "--encoding", "cp1250").stdout == "Łukasz left."


def test_bad_documents_are_named_and_the_rest_written(idgen, write, monkeypatch):
    find = reading.find_layout
    monkeypatch.setattr(reading, "find_layout", lambda d, words: 1 / 0 if d.id == "odd" else find(d, words))
    lines = ['{"id": "a", "text": "Hi."}', "{oops", '{"id": "odd", "text": ""}', '{"id": "b", "text": "Hi."}']
    result = idgen("resolve", write("in.jsonl", "\n".join(lines)), "gone\x1b.txt", "-f", "jsonl", code=1)
    assert ids(result.stdout) == ["a", "b"]
    for message in ("in.jsonl:2: not valid JSON", "odd: idgen failed", "gone\\x1b.txt: no such", "3 of 5"):
        assert message in result.stderr


def test_a_text_that_is_not_english_gets_one_warning(idgen):
    text = "Le chat est dans la maison et il mange avec les enfants qui sont sur une table."
    assert idgen("resolve", "-", stdin=text).stderr.count("Warning: stdin: this does not look like") == 1


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 2, "Missing argument"),
        (["-", "-f", "xml"], 2, "jsonl"),
        (["-", "-j", "0"], 2, "-j"),
        (["-", "--encoding", "rot13"], 2, "not a text encoding"),
        (["-", "--resume"], 2, "--resume needs -o"),
        (["-", "-j", "2", "--scheduler", "x"], 2, "exclude each other"),
        (["-", "--set", "linking.treshold=1"], 1, 'did you mean "linking.threshold"'),
        (["-", "-l", "gone.pkl"], 1, "gone.pkl: no such file"),
        (["-", "-l", "gone.pkl", "-j", "2"], 1, "gone.pkl: no such file"),
        (["."], 1, "no documents found"),
    ],
)
def test_refusals(idgen, arguments, code, message):
    assert message in idgen("resolve", *arguments, code=code).stderr


def test_a_terminal_never_gets_a_text_s_escapes(spawn, write):
    ours, theirs = pty.openpty()
    process = spawn("idgen", "convert", write("a.txt", "Hi \x9b2J."), "-f", "jsonl", stdout=theirs)
    assert process.wait() == 0
    assert b"\\x9b2J" in os.read(ours, 4096)


def test_output_is_utf8_in_any_locale(spawn, write):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    process = spawn("idgen", "convert", write("a.txt", "Zoë 😀"), "-f", "jsonl", env=ascii_only)
    assert json.loads(process.communicate()[0])["text"] == "Zoë 😀"


def test_a_closed_pipe_ends_the_run_quietly(spawn, records):
    process = spawn("idgen", "convert", "-", "-f", "jsonl")
    process.stdout.close()
    process.stdin.write(records[0])
    process.stdin.close()
    assert (process.wait(), process.stderr.read()) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["convert", "a.txt", "-f", "jsonl"], ["info"]])
def test_a_full_disk_is_one_line(spawn, write, arguments):
    write("a.txt", TEXT)
    with Path("/dev/full").open("wb") as full:
        process = spawn("idgen", *arguments, stdout=full)
    (line,) = process.communicate()[1].splitlines()
    assert (process.returncode, b"No space left" in line) == (1, True)
