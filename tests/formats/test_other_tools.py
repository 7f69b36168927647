import re
from dataclasses import replace

import pytest

from idgen.document import Chain, Document, Mention
from idgen.errors import IdgenWarning, InputError
from idgen.formats import WRITERS, from_record, read_corpus, read_documents
from idgen.formats.corpora.brat import write_brat
from tests.metrics.samples import document_of


def resolved(document, *chains):
    return replace(document.unlabelled(), chains=document_of(document.text, *chains).chains)


@pytest.mark.parametrize(
    "header", ["#begin document Ana Ruiz", "# begin document (a);  part 0 ", "#begin document"]
)
def test_a_conll_header_is_kept_byte_for_byte(read, header):
    (document,) = read("a.conll", f"{header}\nx\t0\t0\tAna\t(0)\n\n#end document\n")
    written = WRITERS["conll"](resolved(document, ["Ana"]))
    assert written.splitlines()[0] == header
    assert read("other.conll", written)[0].id == document.id


TREE = """# newdoc id = d
# global.Entity = GRP-etype
# sent_id = d-p0-s1
# note = kept
1-2\tAna's\t_\t_\t_\t_\t_\t_\t_\t_
1\tAna\tAna\tPROPN\tNNP\t_\t3\tnmod\t_\tEntity=(1-person)|Bridge=2<1
2\t's\t's\tPART\tPOS\t_\t1\tcase\t_\t_
2.1\told\t_\t_\t_\t_\t_\t_\t3:amod\t_
3\tBo\tBo\tPROPN\tNNP\t_\t0\troot\t_\t_
4\tOrr\tOrr\tPROPN\tNNP\t_\t3\tflat\t_\tSpaceAfter=No

"""


def test_conllu_keeps_the_inputs_lines_and_takes_heads_from_its_tree(read):
    (document,) = read("a.conllu", TREE)
    written = WRITERS["conllu"](resolved(document, ["Ana's Bo *Orr*"]))
    assert re.sub(r"d\w{10}e", "e", written) == (
        TREE.replace("GRP-etype", "eid-etype-head-other")
        .replace("(1-person)|Bridge=2<1", "(e1--4")
        .replace("SpaceAfter", "Entity=e1)|SpaceAfter")
    )


def test_without_a_tree_a_name_is_headed_by_its_first_word(read):
    rows = [
        f"{n}\t{word}\t_\t_\t_\t_\t0\t_\t_\t_\n" for n, word in enumerate(["Bo", "Orr", "the", "cook"], 1)
    ]
    (document,) = read("a.conllu", "".join(rows))
    written = WRITERS["conllu"](resolved(document, ["Bo *Orr*", "the *cook*"]))
    assert re.findall(r"--(\d)", written) == ["1", "2"]


def test_conllu_from_raw_text_has_one_root_a_sentence_and_gains_no_heads(read):
    written = WRITERS["conllu"](document_of("The cook left. She ran.", ["The cook", "She"]))
    assert [row.split("\t")[6] for row in written.splitlines() if "\t" in row] == [*"0111", *"011"]
    assert [mention.head for mention in read("a.conllu", written)[0].chains[0].mentions] == [None, None]


@pytest.mark.parametrize(
    "pieces",
    [
        ["<s>", "Ren", "Ã©e", "Ġlost", "Ġher", "Ġkeys", "</s>"],
        ["<s>", "▁Ren", "ée", "▁lost", "▁her", "▁keys", "</s>"],
        ["[CLS]", "Ren", "##ée", "lost", "her", "keys", "[SEP]"],
    ],
)
def test_subwords_of_each_kind_are_joined(words, pieces):
    record = {"sentences": [pieces], "subtoken_map": [0, 0, 0, 1, 2, 3, 3], "clusters": [[[1, 2], [4, 4]]]}
    document = from_record(record)
    assert (document.text, words(document)) == ("Renée lost her keys", [["Renée", "her"]])


def test_preco(words):
    sentences = [["Ana", "lost", "her", "keys", "."], [" "], ["She", "found", "them", "."]]
    clusters = [[[0, 0, 1], [0, 2, 3], [2, 0, 1]], [[0, 2, 4], [2, 2, 3]]]
    document = from_record({"id": "dev_1", "sentences": sentences, "mention_clusters": clusters})
    assert document.text == "Ana lost her keys .\n\nShe found them ."
    assert words(document) == [["Ana", "her", "She"], ["her keys", "them"]]
    with pytest.raises(InputError, match=r"\[4, 6\] is not a span of 5 words"):
        from_record({"sentences": sentences, "mention_clusters": [[[0, 4, 6]]]})


@pytest.mark.parametrize("key", ["clusters", "span_clusters"])
def test_wl_coref(words, key):
    record = {"document_id": "nw/a", "part_id": 0, "cased_words": ["Ana", "Ruiz", "left", "She", "ran"]}
    document = from_record(
        record | {"sent_id": [0, 0, 0, 1, 1], "speaker": [*"---BB"], key: [[[0, 2], [3, 4]]]}
    )
    assert (document.id, document.speakers) == ("nw/a; part 000", (None, "B"))
    assert words(document) == [["Ana Ruiz", "She"]]


@pytest.fixture
def standoff(tmp_path):
    def read(text, annotations):
        (tmp_path / "a.txt").write_bytes(text.encode())
        (tmp_path / "a.ann").write_bytes(annotations.encode())
        (document,) = read_documents([tmp_path])
        return document

    return read


TEXT = "😀 Ana\nRuiz met Bo. She and he left."
SPANS = "T1\tPerson 2 5;6 10\tAna Ruiz\nT2\tPerson 15 17\tBo\nT3\tPerson 19 22\tShe\n"


@pytest.mark.parametrize("link", ["*\tCoreference T3 T1", "R1\tcoref Arg1:T3 Arg2:T1\t", "*\tAlias T1 T3"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_brat(standoff, words, link, ending):
    document = standoff(
        TEXT.replace("\n", ending), f"{SPANS}{link}\n#1\tAnnotatorNotes T1\tok\n".replace("\n", ending)
    )
    assert (document.id, document.chains[0].type) == ("a.txt", "Person")
    assert words(document) == [["Ana\nRuiz", "She"], ["Bo"]]


def test_brat_says_what_it_leaves_out(standoff, words):
    with pytest.warns(IdgenWarning) as caught:
        document = standoff(TEXT, f"{SPANS}T4\tPerson 19 22;27 29\tShe he\nR1\tMeets Arg1:T1 Arg2:T2\n")
    assert len(words(document)) == 3
    assert re.search("1 discontinuous.*Meets: not read", " ".join(str(w.message) for w in caught))
    assert not standoff(TEXT, "").labelled


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("T4\tPerson 0 3\the", "'he' is not at 0-3"),
        ("*\tCoreference T1 T9", "no span has the id T9"),
        ("T1\tPerson 15 17\tBo", "T1 is used twice"),
        ("T4\tPerson 15\tBo", "not a row of brat's"),
    ],
)
def test_brat_faults(standoff, row, message):
    with pytest.raises(InputError, match=f"a.ann:4: {message}"):
        standoff(TEXT, SPANS + row)


def test_brat_survives_writing(standoff):
    mentions = (Mention(0, 12, "😀 Ana\r\n Ruiz"), Mention(14, 17, "She"))
    document = Document("a.txt", "😀 Ana\r\n Ruiz. She", (Chain(mentions, type="person"),))
    assert standoff(document.text, write_brat(document)).chains == document.chains


def test_litbank_tables(standoff, words):
    text = "Ana Ruiz spoke .\n“ I left . ”\n"
    rows = [
        "MENTION T0 0 0 0 1 Ana_Ruiz PER PROP",
        "MENTION T1 1 1 1 1 I PER PRON",
        "COREF T0 a",
        "COREF T1 a",
    ]
    table = "\n".join(rows).replace(" ", "\t").replace("_", " ")
    document = standoff(text, table)
    assert (words(document), document.chains[0].type, len(document.sentences)) == (
        [["Ana Ruiz", "I"]],
        "PER",
        2,
    )
    quoted = standoff(text, "QUOTE\tQ1\t1\t0\t1\t4\t“ I left . ”\nATTRIB\tQ1\ta\n")
    assert (quoted.labelled, quoted.metadata["quotations"]) == (
        False,
        [{"start": 17, "end": 29, "speaker": "a"}],
    )
    with pytest.raises(InputError, match=r"a\.ann:1: .*not at its offsets"):
        standoff("So " + text, table)


@pytest.mark.filterwarnings("ignore::idgen.errors.IdgenWarning")
def test_litbanks_two_forms_agree(corpora, words):
    name = "1342_pride_and_prejudice_brat"
    table, conll = (
        read_corpus(corpora / "litbank" / path) for path in (f"tsv/{name}.ann", f"conll/{name}.conll")
    )
    assert words(table.documents[0]) == words(conll.documents[0])


def test_a_document_in_both_of_litbanks_forms_is_read_once(standoff, tmp_path):
    standoff("Ana", "MENTION\tT0\t0\t0\t0\t0\tAna\tPER\tPROP")
    (tmp_path / "a.conll").write_text("#begin document a\nAna\t(0)\n#end document\n")
    assert [document.format for document in read_corpus(tmp_path).documents] == ["conll"]
