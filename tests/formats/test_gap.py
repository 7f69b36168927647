import csv
import io

import pytest

from idgen.document import Judgement
from idgen.errors import InputError

HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
ROW = 'g-1\t"Hi," Ana told Bea, and she left.\tshe\t24\tAna\t6\tTRUE\tBea\t15\tFALSE\tnone\n'


def saved_by_a_spreadsheet(separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(line[:-1].split("\t") for line in (HEADER, ROW))
    return file.getvalue()


@pytest.mark.parametrize("content", [HEADER + ROW, *map(saved_by_a_spreadsheet, "\t,;")])
def test_a_passage_has_two_judgements(read, content):
    (document,) = read("a.tsv", content)
    assert document.judgements == (Judgement((24, 27), (6, 9), True), Judgement((24, 27), (15, 18), False))
    assert (document.labelled, document.chains) == (True, ())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + ROW.replace("24", "23"), ":2: 'she' is not at offset 23"),
        (HEADER + ROW.replace("TRUE", "maybe"), ":2: A-coref is 'maybe'"),
        (HEADER + ROW[:20], ":2: no value for Pronoun"),
        (ROW, "no column .text. among"),
    ],
)
def test_faults_are_reported_with_their_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read("a.tsv", content)


def test_accents_decomposed_after_counting_are_composed_again(read):
    assert "Anä" in read("a.tsv", HEADER + ROW.replace("Ana", "Ana\u0308"))[0].text
