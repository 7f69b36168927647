import json

import pytest

import idgen
from idgen.formats import WRITERS, read_documents
from tests.metrics.samples import document_of

TEXT = "Ana Ruiz met Bo. She thanked him. It rained."
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
    "t-1\tMaria met John after she left.\tshe\t21\tMaria\t0\tTRUE\tJohn\t10\tFALSE\n"
    "t-2\tMaria met John after he left.\the\t21\tMaria\t0\tFALSE\tJohn\t10\tTRUE\n"
)


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).write_text(content)
        return tmp_path / name

    return save


def jsonl(*chains, ids="d"):
    return "".join(WRITERS["jsonl"](document_of(TEXT, *chains, id=id, labelled=True)) for id in ids)


def test_a_responses_predicted_clusters_are_what_is_scored(save):
    record = {"sentences": [["Ana", "met", "Tom", "She", "thanked", "him"]]}
    record["clusters"] = [[[0, 0], [3, 3]], [[2, 2], [5, 5]]]
    record["predicted_clusters"] = [[[0, 0], [5, 5]], [[2, 2], [3, 3]]]
    both = save("both.jsonlines", json.dumps(record))
    figures = idgen.score(both, both)
    assert (figures["muc"]["f1"], figures["intervals"]) == (0, {"muc": None, "conll": None})


def test_corefuds_matching_wants_equal_heads(save):
    paths = [save(f"{n}.jsonl", jsonl([name, "She"])) for n, name in enumerate(["*Ana* Ruiz", "Ana *Ruiz*"])]
    assert [idgen.score(*paths, match=match)["conll"] for match in ("head", "corefud")] == [1, 0.25]


@pytest.mark.parametrize(
    "rows",
    ["t-1\tTRUE\tFALSE\nt-2\tTRUE\tFALSE\n", '"ID";"A-coref";"B-coref"\r\nt-1;true;false\r\nt-2;1;0\r\n;;'],
)
def test_gaps_response_file_is_scored(save, rows):
    assert idgen.score(save("key.tsv", GAP), save("answers.tsv", rows))["gap"]["overall"]["f1"] == 0.5


@pytest.mark.parametrize(
    ("row", "message"), [("t-2\tTRUE", "not an id and two"), ("t-9\t1\t0", "the key has no")]
)
def test_faults_in_gaps_response_file(save, row, message):
    with pytest.raises(idgen.IdgenError, match=f"answers.tsv:2: {message}"):
        idgen.score(save("key.tsv", GAP), save("answers.tsv", f"t-1\tTRUE\tFALSE\n{row}"))


def test_gaps_response_file_is_written(run, save):
    assert run("resolve", save("key.tsv", GAP), "-f", "gap").stdout == "t-1\tTRUE\tFALSE\nt-2\tFALSE\tTRUE\n"
    assert "-f gap needs a pronoun" in run("resolve", save("a.txt", TEXT), "-f", "gap").stderr


def test_a_brat_export_scores_as_its_source_and_is_never_overwritten(run, save, tmp_path):
    key = save("key.jsonl", jsonl(["Ana Ruiz", "She"], ["Bo", "him"], ids=["a", "b"]))
    assert run("convert", key, "-f", "brat", "-o", tmp_path / "brat").exit_code == 0
    assert idgen.score(key, tmp_path / "brat")["conll"] == 1
    assert "it is in use" in run("convert", key, "-f", "brat", "-o", tmp_path / "brat").stderr


def test_brat_files_stay_in_their_folder_and_apart(run, save, tmp_path):
    run(
        "convert",
        save("key.jsonl", jsonl(["Bo"], ids=["../a", "A", "a"])),
        "-f",
        "brat",
        "-o",
        tmp_path / "out",
    )
    assert [document.id for document in read_documents([tmp_path / "out"])] == [
        "A.txt",
        "_._a.txt",
        "a-2.txt",
    ]


def test_compare_lists_the_links_that_differ(run, save):
    key = save("key.jsonl", jsonl(["Ana Ruiz", "She"], ["Bo", "him"], ids="de"))
    a = save("a.jsonl", jsonl(["Ana Ruiz", "She", "him"], ids="de"))
    b = save("b.jsonl", jsonl(["Ana Ruiz", "She", "It"], ["Bo", "him"], ids="de"))
    figures = json.loads(run("compare", key, a, b, "--json").stdout)
    links = [
        (link["right"], *(link[side] and link[side]["text"] for side in ("anaphor", "a", "b")))
        for link in figures["links"]
    ]
    assert links == [("b", "him", "She", "Bo"), ("a", "It", None, "She")] * 2
    muc = figures["differences"]["muc"]
    assert [muc["a"], muc["b"], *muc["interval"]] == pytest.approx([0.5, 0.8, 0.3, 0.3])
    assert "+30.0 to +30.0" in run("compare", key, a, b).stdout


def test_compare_on_gap(run, save):
    a, b = save("a.tsv", "t-1\t1\t0\nt-2\t0\t1\n"), save("b.tsv", "t-1\t1\t0\nt-2\t0\t0\n")
    figures = json.loads(run("compare", save("key.tsv", GAP), a, b, "--json").stdout)
    assert figures["differences"]["gap"]["difference"] == pytest.approx(-1 / 3)
    assert [(link["right"], link["a"]["text"]) for link in figures["links"]] == [("a", "John")]
