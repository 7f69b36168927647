import pytest

from idgen import Resolver, build_library
from idgen.document import Corpus, Document
from idgen.engine import load_library
from idgen.errors import InputError
from idgen.formats import read_corpus
from idgen.training.corpora import SAMPLE


@pytest.fixture(scope="module")
def sample():
    return read_corpus(SAMPLE)


@pytest.mark.parametrize("config", ["paper", "default"])
def test_a_library_is_repeatable_and_enough_by_itself(sample, tmp_path, config):
    first, second = (build_library(sample, config=config, output=tmp_path / name) for name in "ab")
    assert first.read_bytes() == second.read_bytes()
    chains = Resolver(library=first).resolve("Maria Lopez said that she would resign.").chains
    assert [[mention.text for mention in chain.mentions] for chain in chains] == [["Maria Lopez", "she"]]


def test_instances_point_into_their_documents_after_extending(sample, tmp_path):
    older, newer = Corpus("older", sample.documents[:8]), Corpus("newer", sample.documents[8:])
    base = build_library(older, config="paper", output=tmp_path / "base.pkl")
    library = load_library(build_library(newer, extends=base, output=tmp_path / "more.pkl"))
    assert set(library.instances.documents) == set(range(len(sample.documents)))
    for document, row in zip(library.instances.documents, library.instances.anaphors, strict=True):
        start, end = library.mention_spans[row]
        assert library.mention_heads[row] in sample.documents[document].text[start:end]


def test_a_corpus_without_chains_is_refused(tmp_path):
    corpus = Corpus("bare", (Document("a", "Ana left.", labelled=True),))
    with pytest.raises(InputError, match="bare: it has no chain"):
        build_library(corpus, output=tmp_path / "x.pkl")


def test_a_corpus_of_another_scheme_adds_only_the_pairs_that_it_settles(sample, tmp_path):
    packaged = load_library(Resolver("paper").library_path)
    path = build_library(sample, extends=Resolver("paper").library_path, output=tmp_path / "more.pkl")
    library = load_library(path)
    added = library.instances.select(slice(len(packaged.instances), None))
    kinds = added.codes[:, added.features.index("B type")]
    assert {added.values[added.features.index("B type")][kind] for kind in kinds} == {"NAM", "NOM", "PRO"}
