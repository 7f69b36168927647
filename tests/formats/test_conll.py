import pytest

from idgen.errors import IdgenWarning, InputError, LimitError
from idgen.formats import WRITERS


def conll(*cells, header="(x); part 0"):
    rows = [f"x\t0\t{n}\tw{n}\t_\t_\t_\t_\t_\t_\t_\t_\t{cell}\n" for n, cell in enumerate(cells)]
    return f"#begin document {header}\n{''.join(rows)}\n#end document\n"


def test_ontonotes_columns(read, words):
    (document,) = read(
        "a.v4_gold_conll",
        """#begin document (bc/tv/00/tv_0001); part 002
bc/tv/00/tv_0001   2   0   Ana   NNP  (TOP*  -  -  -  Ben_Orr  (PERSON)  (7)
bc/tv/00/tv_0001   2   1   /.    .    *)     -  -  -  Ben_Orr  *         -

bc/tv/00/tv_0001   2   0   -LRB- -    *      -  -  -  -  *  *  -
bc/tv/00/tv_0001   2   1   #her  PRP  *      -  -  -  -  *  *  (7)

#end document
""",
    )
    assert (document.text, document.genre, document.speakers) == ("Ana . ( #her", "bc", ("Ben_Orr", None))
    assert words(document) == [["Ana", "#her"]]


def test_brackets_nest_and_close_in_any_order(read, words):
    (document,) = read("a.conll", conll("(1|(2", "(1)", "1)", "", "2)"))
    assert words(document) == [["w0 w1 w2 w3 w4"], ["w0 w1 w2", "w1"]]


def test_three_columns_with_labels_that_end_in_digits(read, words):
    rows = "0\tDock\t(event-3(place-7-Dock_9)\n1\tfire\tevent-3)\n2\t\t_\n"
    (document,) = read("fire.conll", f"# begin document \n{rows}# end document\n")
    assert words(document) == [["Dock fire"], ["Dock"]]
    assert (document.id, document.sentences, document.chains[1].type) == ("fire", None, "place")


@pytest.mark.parametrize("header", ["(a/b); part 000", "(a b); part 0", "(a); part 12", "(Case);"])
def test_the_header_is_written_as_it_was_read(read, header):
    (document,) = read("a.conll", conll("(1)", header=header))
    assert WRITERS["conll"](document).startswith(f"#begin document {header}\n")


def test_a_span_in_two_chains_stays_in_the_first(read, words):
    with pytest.warns(IdgenWarning, match="1 span"):
        assert words(read("a.conll", conll("(1)", "(1)|(2)", "(2)"))[0]) == [["w0", "w1"], ["w2"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (conll("-", "7)"), ":3: chain 7 closes here but was never opened"),
        (conll("(7", "-"), ":2: chain 7 opens here but is never closed"),
        (conll("7"), ":2: cannot read the coreference cell"),
        (conll("-").replace("#end document", ""), ":1: this document never ends"),
        (conll("-") + "stray words", ":5: a row outside any document"),
        (conll("-", "-\nx\ty"), ":4: a row of 2 column"),
        (conll("(1)", "(1)\nx\t0\t2\tw\t_\t_"), ":4: a row of 6 column"),
    ],
)
def test_faults_are_reported_with_their_line(read, content, message):
    with pytest.raises(InputError, match=f"a.conll{message}"):
        read("a.conll", content)


def test_nesting_is_limited(read):
    with pytest.raises(LimitError, match=":102: mentions nest deeper"):
        read("a.conll", conll(*["(1"] * 200))
