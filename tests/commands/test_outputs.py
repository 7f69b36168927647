import json
import os
import resource
from pathlib import Path

import pytest

from idgen.batch.checkpoint import claim


def texts_in(folder):
    files = sorted(Path(folder).rglob("*.jsonl"))
    return {file.relative_to(folder).as_posix(): json.loads(file.read_text())["text"] for file in files}


def test_inputs_with_one_name_keep_their_own_outputs_and_ids(idgen, write):
    for name in ("a/x.txt", "a/x.md", "a/deep/x.txt", "b/x.txt"):
        write(name, name)
    idgen("convert", "a", "b", "-f", "jsonl", "-o", "out")
    assert texts_in("out") == {
        "deep/x.jsonl": "a/deep/x.txt",
        "x.jsonl": "a/x.md",
        "x-2.jsonl": "a/x.txt",
        "x-3.jsonl": "b/x.txt",
    }
    assert sorted(os.listdir("out")) == ["deep", "x-2.jsonl", "x-3.jsonl", "x.jsonl"]
    lines = idgen("convert", "a", "b", "-f", "jsonl").stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["deep/x.txt", "x.md", "a/x.txt", "b/x.txt"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["docs/a.txt", "-o", "docs/a.txt"],
        ["docs", "-o", "docs/../docs/a.txt"],
        ["docs", "-o", "docs"],
        ["docs", "-o", "docs/more"],
        ["docs/a.txt", "-o", "link.txt"],
        ["docs/a.txt", "-o", "hard.txt"],
        ["docs/a.txt", "-c", "my.yaml", "-o", "my.yaml"],
        ["docs/a.txt", "-l", "my.yaml", "-o", "my.yaml"],
        ["docs/n.sgm", "-o", "docs/n.apf.xml"],
    ],
)
def test_no_output_replaces_an_input(idgen, write, arguments):
    names = ("docs/a.txt", "docs/more/a.txt", "docs/n.sgm", "docs/n.apf.xml", "my.yaml")
    files = [write(name, "# mine") for name in names]
    Path("link.txt").symlink_to("docs/a.txt")
    Path("hard.txt").hardlink_to("docs/a.txt")
    assert "of the inputs" in idgen("resolve", "-f", "resolved", *arguments, code=1).stderr
    assert {file.read_text() for file in files} == {"# mine"}


def test_a_results_folder_among_the_inputs_is_never_read(idgen, write):
    write("docs/a.txt", "One.")
    for _ in range(2):
        idgen("convert", "docs", "-f", "jsonl", "-o", "docs/out/")
        assert texts_in("docs") == {"out/a.jsonl": "One."}


def test_redirected_output_is_never_read(spawn, write):
    write("docs/a.txt", "One.")
    for path, code in (("docs", 0), ("docs/z.jsonl", 1)):
        with Path("docs/z.jsonl").open("ab") as file:
            assert spawn("idgen", "convert", path, "-f", "jsonl", stdout=file).wait() == code
        assert texts_in("docs") == {"z.jsonl": "One."}


def test_a_run_that_yields_nothing_keeps_the_old_output(idgen, write):
    old = write("out.jsonl", "old")
    idgen("convert", "gone.txt", "-o", old, code=1)
    assert (old.read_text(), os.listdir()) == ("old", ["out.jsonl"])


def test_a_disk_that_fills_up_keeps_the_old_output(spawn, write, records):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    old, source = write("out.jsonl", "old"), write("in.jsonl", b"".join(records))
    process = spawn("idgen", "convert", source, "-o", old, preexec_fn=small_disk)
    assert process.communicate()[1].startswith(b"Error: out.jsonl: cannot write")
    assert (process.returncode, old.read_text()) == (1, "old")


def test_a_device_is_written_in_place(idgen, write):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    idgen("convert", write("a.txt", "One."), "-f", "jsonl", "-o", "pipe")
    assert json.loads(os.read(reader, 4096))["text"] == "One."


def test_two_jobs_cannot_write_one_file(idgen, write):
    with claim(Path(".out.jsonl.progress"), "out.jsonl"):
        assert "another job" in idgen("convert", write("a.txt", "One."), "-o", "out.jsonl", code=1).stderr
