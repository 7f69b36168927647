import json
import os
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from idgen.document import Chain, Document, Mention, ordered_chains
from idgen.errors import InputError
from idgen.formats import WRITERS, from_record, read_corpus, read_documents, to_record
from idgen.system.files import packaged
from tests.ace_tree import ace_files, write_ace_tree

pytestmark = pytest.mark.filterwarnings("ignore::idgen.errors.IdgenWarning")

WORDS = ["Ana", "her", "é", "😀", ".", "#", "(", ")", "|", "&", "&amp;", "<", "-", "=", '"', "7", "’s"]
GAPS = ["", " ", " ", "\n", "\n\n", "\t", "\u00a0", "\u2028"]
LABELS = st.text("ab -|()#=%é", min_size=1, max_size=6).filter(lambda text: text == " ".join(text.split()))


@st.composite
def documents(draw):
    """Mentions may start inside words and cross sentences; those of one chain nest or keep apart."""
    pieces = draw(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=1, max_size=15))
    text = "".join(word + gap for word, gap in pieces)
    places = st.sampled_from([index for index, character in enumerate(text) if not character.isspace()])
    groups = [[], [], []]
    for first, last in draw(
        st.lists(st.tuples(places, places).map(sorted).map(tuple), unique=True, max_size=8)
    ):
        group, end = draw(st.sampled_from(groups)), last + 1
        if not any(m.start < first < m.end < end or first < m.start < end < m.end for m in group):
            group.append(Mention(first, end, text[first:end], (last, end), "name"))
    chains = ordered_chains(Chain(tuple(group), type=draw(LABELS)) for group in groups)
    return Document(draw(LABELS), text, chains, labelled=True)


def outline(document):
    """Chains as offsets that leave out whitespace, which not every format keeps."""
    offsets = [0]
    for character in document.text:
        offsets.append(offsets[-1] + (not character.isspace()))
    return [[(offsets[m.start], offsets[m.end]) for m in chain.mentions] for chain in document.chains]


@pytest.mark.parametrize("format", WRITERS)
@given(batch=st.lists(documents(), min_size=1, max_size=2))
@settings(max_examples=60)
def test_chains_survive_each_writer(read, format, batch):
    copies = read(f"trip.{format}", "".join(map(WRITERS[format], batch)))
    assert [(d.id, outline(d)) for d in copies] == [(d.id, outline(d)) for d in batch]
    if format != "conll":
        assert [c.type for d in copies for c in d.chains] == [c.type for d in batch for c in d.chains]
    if format == "jsonl":
        assert [replace(copy, format="text") for copy in copies] == batch


@given(document=documents())
@settings(max_examples=60)
def test_ace_offsets_find_the_same_words(scratch, words, document):
    (copy,) = read_documents([write_ace_tree([replace(document, id="a")], scratch / "ace", ["bn"])])
    assert words(copy) == words(document)


def clean_files():
    (document,) = read_documents([packaged("data/sample/nw/timex2norm/SAMPLE_NW_04.sgm")])
    files = {f"damaged.{format}": write(document) for format, write in WRITERS.items()}
    files["damaged.sgm"], files["damaged.apf.xml"] = ace_files(document, "damaged", "nw")
    files["damaged.json"] = json.dumps(
        {"sentences": [["a", "##b", "c"]], "subtoken_map": [0, 0, 1], "clusters": [[[0, 1], [2, 2]]]}
    )
    files["damaged.tsv"] = (
        "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
        "1\tAl Bo he\the\t6\tAl\t0\tTRUE\tBo\t3\tFALSE\n"
    )
    files["damaged.md"] = "---\na: b\n---\n- [a](b) `c` <d>\n\n```\ne\n```\n<!-- f -->"
    return files


CLEAN = clean_files()
DAMAGE = st.binary(max_size=3) | st.sampled_from([bytes([byte]) for byte in b'\t\n\r()[]{}<>|-=#"&09 '])


@pytest.mark.parametrize("name", CLEAN)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), DAMAGE), min_size=1, max_size=3))
@settings(max_examples=60)
def test_damaged_files_raise_only_our_own_errors(read, scratch, name, edits):
    for partner in ("damaged.sgm", "damaged.apf.xml"):
        (scratch / partner).write_text(CLEAN[partner])
    data = CLEAN[name].encode()
    for share, length, insertion in edits:
        start = int(share * len(data))
        data = data[:start] + insertion + data[start + length :]
    errors = []
    for document in read(name, data, on_error=errors.append):
        assert all(document.text[m.start : m.end] == m.text for c in document.chains for m in c.mentions)
    assert all("damaged" in str(error) and "\n" not in str(error) for error in errors)


KEYS = """id text chains mentions start end head kind antecedent confidence rewrites source tokens sentences
speakers ignored judgements clusters subtoken_map"""
KEY = st.sampled_from(KEYS.split())
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.floats() | st.just("a b"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEY, inner, max_size=3),
    max_leaves=8,
)


@given(fields=st.dictionaries(KEY, JSON, max_size=3))
def test_any_record_is_read_or_refused(fields):
    try:
        document = from_record({"text": "a b c"} | fields, "a.jsonl", 3)
    except InputError as error:
        assert str(error).startswith("a.jsonl:3: ")
    else:
        assert from_record(to_record(document)).chains == document.chains


@pytest.mark.parametrize("folder", ["ontogum", "gum", "litbank", "short-conll/gum", "short-conll/ontogum"])
def test_every_corpus_loads_and_survives_each_writer(corpora, read, folder):
    """Every document is loaded. All are written when CI is set, and otherwise one in five."""
    if not (corpora / folder).is_dir():
        pytest.skip(f"{folder} is absent")
    originals = read_corpus(corpora / folder).documents[:: 1 if os.environ.get("CI") else 5]
    expected = [(document.id, outline(document)) for document in originals]
    for format, write in WRITERS.items():
        copies = read(f"corpus.{format}", "".join(map(write, originals)))
        assert [(copy.id, outline(copy)) for copy in copies] == expected


def test_gap_survives_json_lines(corpora, read):
    originals = read_corpus(corpora / "gap").documents
    copies = read("gap.jsonl", "".join(map(WRITERS["jsonl"], originals)))
    assert len(originals) == 2454
    assert tuple(replace(copy, format="gap") for copy in copies) == originals
