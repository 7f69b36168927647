import json
import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
TEXT = "Ana Ruiz met Eva Lind at the station. She had missed the last train."


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_recipe_for_correcting_a_mistake(run):
    (recipe,) = blocks("correcting.md", "console")
    steps = [step.partition("\n") for step in re.split(r"^\$ ", recipe, flags=re.MULTILINE)[1:]]
    text, name = re.fullmatch(r'echo "(.*)" > (.*)', steps[0][0]).groups()
    Path(name).write_text(f"{text}\n")
    for command, _, shown in steps[1:]:
        assert shown.strip() in run(command.removeprefix("idgen ")).stdout


def test_the_python_page_runs(run):
    names = {}
    exec("\n".join(blocks("python.md", "python")), names)
    assert "Eva Lind had missed" in names["taught"].document.resolved


def test_where_corrections_are_kept_and_when_they_are_used(run, monkeypatch):
    Path("memo.txt").write_text(TEXT)
    untaught = run("resolve memo.txt -f jsonl").stdout
    run("teach memo.txt --same She Eva")
    assert "1 correction from idgen-corrections.jsonl" in run("resolve memo.txt").stderr
    assert run("resolve memo.txt -f jsonl --no-corrections").stdout == untaught
    assert "Your correction 1 binds" in run("explain memo.txt She").stdout
    assert "nothing new" in run("teach memo.txt --same She Eva").stdout

    monkeypatch.setenv("IDGEN_CORRECTIONS", "other.jsonl")
    run("teach memo.txt --same She Ana")
    assert "Ana Ruiz had" in run("resolve memo.txt -f resolved").stdout
    assert "Eva Lind had" in run("resolve memo.txt -f resolved --corrections idgen-corrections.jsonl").stdout
    assert "no such file" in run("resolve memo.txt --corrections typo.jsonl", exit_code=1).stderr


def test_a_corrected_file_is_learned_listed_and_undone(run):
    Path("memo.txt").write_text(TEXT)
    run("teach memo.txt --same She Ana")
    chain = {"mentions": [{"start": 13, "end": 21}, {"start": 38, "end": 41}]}
    Path("fixed.jsonl").write_text(json.dumps({"text": TEXT, "chains": [chain]}))
    (taught,) = json.loads(run("teach fixed.jsonl --json").stdout)
    assert taught["changes"][0]["after"]["text"] == "Eva Lind"
    assert "Eva Lind had" in run("resolve memo.txt -f resolved").stdout
    assert "replaced by 2" in run("teach --list").stdout
    run("teach --undo")
    assert [c["id"] for c in json.loads(run("teach --list --json").stdout)] == [1]
    assert "no correction 7" in run("teach --undo 7", exit_code=1).stderr
    run("teach --undo 1")
    assert "nothing to undo" in run("teach --undo", exit_code=1).stderr


@pytest.mark.parametrize("line", ["teach", "teach memo.txt", "teach --list --undo", "teach --same a b"])
def test_bad_usage(run, line):
    Path("memo.txt").write_text(TEXT)
    assert "--same" in run(line, exit_code=2).stderr
