import re
from dataclasses import replace

import pytest

from idgen.document import Chain, Document, Mention, Quote
from idgen.errors import IdgenWarning, InputError
from idgen.formats import WRITERS


def conllu(*lines, fields="eid-etype-head-other"):
    """A row is given as "ID FORM HEAD DEPREL MISC"."""

    def expand(line):
        if not line[:1].isdigit():
            return line
        id, form, head, relation, misc = line.split()
        return "\t".join([id, form, "_", "_", "_", "_", head, relation, "_", misc])

    return "\n".join(["# newdoc id = d", f"# global.Entity = {fields}", *map(expand, lines), "", ""])


def head_words(document):
    return [document.text[slice(*mention.head)] for chain in document.chains for mention in chain.mentions]


def test_the_text_is_rebuilt_as_it_was_written(read, words):
    content = conllu(
        "# meta::genre = news",
        "# speaker = Ben Orr",
        "1-2 Ana's _ _ _",
        "1 Ana 3 nmod Entity=(e2-object-3(e1-person-1",
        "2 's 1 case Entity=e1)",
        "3 keys 0 root Entity=e2)|SpaceAfter=No|SplitAnte=e1<e2",
        "4 . 3 punct _",
        "",
        "1 Gone 0 root _",
        "",
        "# newpar",
        "1 She 0 root Entity=(e1-person-1)",
    )
    (document,) = read("a.conllu", content)
    assert document.text == "Ana's keys. Gone\n\nShe"
    assert words(document) == [["Ana's keys"], ["Ana's", "She"]]
    assert head_words(document) == ["keys", "Ana", "She"]
    assert (document.genre, document.speakers) == ("news", ("Ben Orr", None, None))
    assert [chain.type for chain in document.chains] == ["object", "person"]


def test_without_a_head_field_the_tree_gives_the_head(read):
    rows = ["1 the 2 det Entity=(4-place-new", "2 dock 0 root _", "3 there 2 advmod Entity=4)"]
    assert head_words(read("a.conllu", conllu(*rows, fields="GRP-etype-infstat"))[0]) == ["dock"]


def test_empty_nodes_count_towards_the_head_but_are_not_words(read, words):
    rows = ["0.1 x _ _ Entity=(e1-x-3(e2-x-1)", "1 old 2 amod _", "2 dock 0 root Entity=e1)"]
    with pytest.warns(IdgenWarning, match="left out 1 mention"):
        (document,) = read("a.conllu", conllu(*rows))
    assert (words(document), head_words(document)) == ([["old dock"]], ["dock"])


def test_a_discontinuous_mention_is_one_mention(read, words):
    rows = ["1 old 3 amod Entity=(e5[1/2]-x-2)", "2 um 3 dep _", "3 dock 0 root Entity=(e5[2/2]-x-2)"]
    with pytest.warns(IdgenWarning, match="1 discontinuous"):
        assert words(read("a.conllu", conllu(*rows))[0]) == [["dock"]]


def test_a_plain_treebank_is_unlabelled(read):
    (document,) = read("bank.conllu", "1\tHi\t_\t_\t_\t_\t0\troot\t_\t_\n")
    assert (document.id, document.labelled) == ("bank", False)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1 a 0 root Entity=e1)", "chain e1 closes here"),
        ("1 a 0 root Entity=(e1-x-1", "chain e1 opens here"),
        ("1 a 0 root Entity=(e1-x-2)", "head '2' is not one of the 1 word"),
        ("1x a 0 root _", "'1x' is not a word number"),
        ("2 a 0 root _", "word 2 stands where word 1 should"),
        ("just words", "a row of 2 column"),
    ],
)
def test_faults_are_reported_with_their_line(read, row, message):
    with pytest.raises(InputError, match=f"a.conllu:3: {message}"):
        read("a.conllu", conllu(row))


def test_written_files_meet_the_scorers_conditions(read, words):
    text = "The antiOrr vote won. Dr. Orr left. It rained."
    chains = (Chain((Mention(8, 11, "Orr"), Mention(26, 38, "Orr left. It"))),)
    first, second = (WRITERS["conllu"](Document(id, text, chains)) for id in "ab")
    assert re.findall("sent_id = (.*)", first) == ["a-1", "a-2"]
    assert not set(re.findall(r"Entity=\(?(\w+)", first)) & set(re.findall(r"Entity=\(?(\w+)", second))
    documents = read("a.conllu", first + second)
    assert [(d.text, words(d)) for d in documents] == [(text, [["Orr", "Orr left. It"]])] * 2


GROUP = ["1 Tom 0 root Entity=(e9-person-1)", "2 Ana 1 dep Entity=(e2-person-1)"]


def parts_by_words(document):
    firsts = [chain.mentions[0].text for chain in document.chains]
    return {firsts[n]: [firsts[part] for part in c.parts] for n, c in enumerate(document.chains) if c.parts}


@pytest.mark.parametrize("attribute", ["SplitAnte", "Split"])
def test_parts_follow_their_chains_into_text_order_and_back_out(read, attribute):
    # The outer mention closes last, so it is read after those that it comes before.
    rows = ["1 her 2 nmod Entity=(e7-person-2(e2-person-1)", "2 son 0 root Entity=e7)"]
    rows += [f"3 They 2 dep Entity=(e3-person-1)|{attribute}=e7<e3,e9<e3|Z=1", "4 Bo 2 dep Entity=(e9-x-1)"]
    (document,) = read("a.conllu", conllu(*rows))
    assert parts_by_words(document) == {"They": ["her son", "Bo"]}
    for copy in (document, replace(document, original=None)):
        written = WRITERS["conllu"](copy)
        assert re.search(r"\tThey\t.*Entity=\((\w+)-person-1\)\|SplitAnte=\w+<\1,\w+<\1", written)
        assert read("b.conllu", written)[0].chains[2].parts == (0, 3)


@pytest.mark.parametrize(
    ("links", "cause"), [("e9<e3,e4<e3", "chain e4 has no mention"), ("e9<e3,e3<e3", "it is named as one")]
)
def test_a_group_with_a_faulty_part_has_none(read, links, cause):
    with pytest.warns(IdgenWarning, match=f"a.conllu:5: left out the parts of chain e3, as {cause}"):
        (document,) = read("a.conllu", conllu(*GROUP, f"3 They 1 dep Entity=(e3-x-1)|SplitAnte={links}"))
    assert parts_by_words(document) == {}


def test_an_unreadable_split_antecedent_is_an_error(read):
    with pytest.raises(InputError, match=r"a.conllu:5: cannot read SplitAnte=e9\+e2"):
        read("a.conllu", conllu(*GROUP, "3 They 1 dep Entity=(e3-x-1)|SplitAnte=e9+e2"))


def test_singletons_that_are_only_pointed_to_are_written_only_where_they_can_be(read, words):
    text = "Bo said hi. Tom met Ana. They saw their son."
    bo, tom, ana, they, their = (Mention(*m.span(), m[0]) for m in re.finditer("Bo|Tom|Ana|They|their", text))
    chains = (Chain((bo,)), Chain((tom,)), Chain((ana,)), Chain((they, their), parts=(1, 2)))
    document = Document("d", text, chains, quotes=(Quote(8, 10, speaker=0),))
    assert words(read("a.conll", WRITERS["conll"](document))[0]) == [["They", "their"]]
    (copy,) = read("a.conllu", WRITERS["conllu"](document))
    assert (len(copy.chains), parts_by_words(copy)) == (3, {"They": ["Tom", "Ana"]})
    for asked in (replace(document, singletons=True), replace(document, quotes=())):
        assert len(read("a.conll", WRITERS["conll"](asked))[0].chains) == 4


def test_gums_parts_are_all_read_and_written(corpora, read):
    path = corpora / "gum/dev/GUM_fiction_beast.conllu"
    content = path.read_text(encoding="utf-8")
    (document,) = read("a.conllu", content)
    marked = sum(links.count("<") for links in re.findall(r"SplitAnte=[^|\n]*", content))
    assert sum(len(chain.parts) for chain in document.chains) == marked > 0
    assert parts_by_words(read("b.conllu", WRITERS["conllu"](document))[0]) == parts_by_words(document)
