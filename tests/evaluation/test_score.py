import json
import re

import pytest

import idgen

TEXT = "Ana met the doctor.\x1b[2J She thanked him. He waved at her. It rained."
KEY = [["Ana", "She", "her"], ["the doctor", "him", "He"], ["It"]]


def mention(words):
    return dict(zip(("start", "end"), re.search(rf"\b{words}\b", TEXT).span(), strict=True))


@pytest.fixture
def files(tmp_path):
    def write(response):
        for name, chains in (("key", KEY), ("response", response)):
            record = {
                "id": "d",
                "text": TEXT,
                "chains": [{"mentions": list(map(mention, c))} for c in chains],
            }
            (tmp_path / f"{name}.jsonl").write_text(json.dumps(record))
        return tmp_path / "key.jsonl", tmp_path / "response.jsonl"

    return write


def test_singletons_count_only_when_asked(run, files):
    paths = files(KEY[:2])
    assert json.loads(run("score", *paths, "--json").stdout)["conll"] == 1
    figures = json.loads(run("score", *paths, "--json", "--singletons").stdout)
    assert figures["ceafe"]["recall"] == pytest.approx(2 / 3)
    assert "|match:exact|singletons:yes|" in figures["signature"]


def test_head_matching_forgives_a_boundary(files):
    paths = files([KEY[0], ["doctor", "him", "He"]])
    assert idgen.score(*paths)["muc"]["recall"] == 0.75
    assert idgen.score(*paths, match="head")["muc"]["recall"] == 1


def test_errors_name_each_link_and_its_cause(files):
    figures = idgen.score(*files([["Ana", "him"], ["She", "her", "rained"]]), errors=True)
    found = {
        (group["error"], group["cause"], link["antecedent"]["text"], link["anaphor"]["text"])
        for group in figures["errors"]
        for link in group["links"]
    }
    assert found == {
        ("wrong", "they are different entities", "Ana", "him"),
        ("wrong", "the key has no such anaphor", "her", "rained"),
        ("missed", "the anaphor has no antecedent", "Ana", "She"),
        ("missed", "the anaphor is linked elsewhere", "the doctor", "him"),
        ("missed", "the response has no such anaphor", "him", "He"),
    }
    assert (figures["by_anaphor"]["pronoun"]["anaphors"], figures["by_anaphor"]["pronoun"]["right"]) == (4, 1)


def test_errors_are_shown_in_context_without_control_characters(run, files):
    output = run("score", *files([["Ana", "him"]]), "--errors").stdout
    assert "thanked [[him]]. He waved" in output
    assert "[2J" in output
    assert "\x1b" not in output


def test_the_signature_follows_the_key(files):
    key, response = files(KEY[:1])
    marks = []
    for content in (key.read_text(), response.read_text()):
        key.write_text(content)
        marks.append(idgen.score(key, response)["signature"])
    assert marks[0] != marks[1]


def test_a_response_without_chains_is_refused(run, files, tmp_path):
    (plain := tmp_path / "plain.txt").write_text(TEXT)
    result = run("score", files(KEY)[0], plain)
    assert result.exit_code == 1
    assert "plain.txt: it has no document with chains" in result.stderr
