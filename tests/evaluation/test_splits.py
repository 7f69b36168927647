import pytest

from idgen import Chain, Document, IdgenWarning, Mention
from idgen.config import load_config
from idgen.document import Corpus
from idgen.errors import InputError
from idgen.evaluation.splits import fixed_split, plan_folds
from idgen.formats import read_corpus

PAIR = Chain((Mention(0, 3, "Ana"), Mention(9, 12, "her")))
LONE = Chain((Mention(9, 16, "her key"),))


def document(id, ending=None, singletons=False):
    chains = (PAIR, LONE) if singletons else (PAIR,)
    return Document(id, f"Ana lost her key {ending or id}", chains, labelled=True)


def corpus(*ids):
    return Corpus("main", tuple(map(document, ids)))


def folds(*corpora, count=3, seed=13, **choices):
    settings = load_config(None, {"evaluation.folds": count, "seed": seed}).settings
    return plan_folds(corpora, settings, **choices)[0]


def ids(documents):
    return sorted(document.id for document in documents)


def dealt(splits):
    return [ids(split.test) for split in splits]


def test_each_document_is_tested_once_and_trained_on_in_the_other_folds():
    splits = folds(corpus(*"abcdefg"))
    assert ids(d for split in splits for d in split.test) == [*"abcdefg"]
    assert all(ids([*split.test, *split.training_documents]) == [*"abcdefg"] for split in splits)
    assert sorted(len(split.test) for split in splits) == [2, 2, 3]


def test_folds_depend_on_the_seed_and_not_on_the_order_of_documents():
    first = dealt(folds(corpus(*"abcdefg")))
    assert first == dealt(folds(corpus(*"gfedcba")))
    assert first != dealt(folds(corpus(*"abcdefg"), seed=1))


@pytest.mark.parametrize("seed", range(4))
def test_parts_and_copies_share_a_fold(seed):
    parts = ["a", "a; part 1", "a; part 002", "nw/wsj_0001_0", "nw/wsj_0001_1"]
    copy = Corpus("copies", (document("z", ending="a;  part 1"),))
    expected = [["a", "a; part 002", "a; part 1", "z"], ["nw/wsj_0001_0", "nw/wsj_0001_1"], ["nw/wsj_0002_0"]]
    assert sorted(dealt(folds(corpus(*parts, "nw/wsj_0002_0"), copy, seed=seed))) == expected


def test_another_scheme_is_never_tested_and_loses_its_copies_of_test_documents():
    others = [document("a", "reworded", True), document("copy", "b", True), document("new", singletons=True)]
    splits = folds(corpus(*"abc"), Corpus("other", tuple(others)))
    kept = {split.test[0].id: ids(split.train[1].documents) for split in splits}
    assert kept == {"a": ["copy", "new"], "b": ["a", "new"], "c": ["a", "copy", "new"]}


def test_a_test_corpus_is_taken_out_of_training():
    with pytest.warns(IdgenWarning, match="left out of training 1 document"):
        assert ids(fixed_split([corpus(*"abc")], corpus(*"cd")).training_documents) == ["a", "b"]
    with pytest.raises(InputError, match="every training document"):
        fixed_split([corpus(*"ab")], corpus(*"ab"))


def test_folds_that_do_not_exist_are_refused():
    with pytest.raises(InputError, match="at most 2 folds"):
        folds(corpus("a", "a; part 1", "b"))
    with pytest.raises(InputError, match="no fold 3; choose from 0, 1, 2"):
        folds(corpus(*"abc"), only=[3])


def test_published_folds_use_only_what_they_list(tmp_path):
    with pytest.raises(InputError, match=r"no test\.ids"):
        folds(corpus(*"abc"), splits=tmp_path)
    (tmp_path / "train.ids").write_text("a.tsv\r\n\r\nb\r\n")
    (tmp_path / "test.ids").write_text("c.tsv\n")
    (split,) = folds(corpus(*"abcd"), splits=tmp_path)
    assert (ids(split.training_documents), ids(split.test)) == (["a", "b"], ["c"])
    with pytest.raises(InputError, match=r'train\.ids:3: main has no document "b"'):
        folds(corpus(*"acd"), splits=tmp_path)


def test_litbank_has_ten_published_folds(corpora):
    names = [path.stem for path in (corpora / "litbank/conll").iterdir()]
    splits = folds(corpus(*names), splits=corpora / "litbank/splits")
    assert [(s.name, len(s.training_documents), len(s.test)) for s in splits] == [
        (str(n), 80, 10) for n in range(10)
    ]


@pytest.mark.filterwarnings("ignore::idgen.IdgenWarning")
def test_gum_never_brings_in_an_ontogum_test_text(corpora):
    both = [read_corpus(corpora / name / "dev") for name in ("ontogum", "gum")]
    for split in folds(*both):
        assert [len(part.documents) for part in split.train] == [20, 20]
        assert not set(ids(split.test)) & set(ids(split.training_documents))
