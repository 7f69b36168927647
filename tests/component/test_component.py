import pickle
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from idgen import IdgenWarning, Resolver
from idgen.config import load_config
from idgen.errors import ConfigError, InputError, SetupError
from idgen.parsing import parser as parsing
from idgen.system.files import PACKAGE

TEXT = "Ana Ruiz lost her keys. She asked Tom Baker for help, and he found them in his car."
OTHER = "Tom Baker sold his boat because he needed the money."


@pytest.fixture(scope="module")
def model():
    return spacy.load("en_core_web_md")


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.fixture
def with_idgen(model):
    def add(**config):
        if "idgen" in model.pipe_names:
            model.remove_pipe("idgen")
        model.add_pipe("idgen", config=config)
        return model

    return add


@pytest.fixture
def nlp(with_idgen):
    return with_idgen()


def clusters(doc):
    count = sum(key.startswith("coref_clusters_") for key in doc.spans)
    return [doc.spans[f"coref_clusters_{number}"] for number in range(1, count + 1)]


def results(doc):
    def facts(span):
        antecedent = span._.idgen_antecedent
        offset = antecedent.start_char if antecedent else None
        return span.start_char, span.text, span._.idgen_entity, offset, span._.idgen_confidence

    return doc._.idgen_resolved, [[facts(span) for span in group] for group in clusters(doc)]


def expected(document):
    def facts(chain, m):
        offset = None if m.antecedent is None else chain.mentions[m.antecedent].start
        return m.start, m.text, chain.name, offset, m.confidence

    assert document.chains
    return document.resolved, [[facts(chain, m) for m in chain.mentions] for chain in document.chains]


def together(doc, first, second):
    return any({first, second} <= {span.text for span in group} for group in clusters(doc))


def test_the_entry_point_registers_the_factory_and_imports_no_resolver():
    script = (
        "import sys, spacy; assert spacy.blank('en').has_factory('idgen');"
        "print(*sorted({name.split('.')[1] for name in sys.modules if name.startswith('idgen.')}))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["component", "document", "errors", "version"]


def test_it_agrees_with_the_resolver(nlp, resolver):
    assert results(nlp(TEXT)) == expected(resolver.resolve(TEXT))


def test_config_overrides_and_singletons(with_idgen):
    overrides = {"linking.threshold": 0.55, "rewriting": {"threshold": 1.0}}
    nlp = with_idgen(config="paper", overrides=overrides, singletons=True)
    wanted = Resolver("paper", overrides=overrides).resolve(TEXT, singletons=True)
    assert results(nlp(TEXT)) == expected(wanted)


def test_stale_clusters_go_and_other_groups_stay(nlp):
    doc = nlp(TEXT)
    before = results(doc)
    doc.spans["coref_clusters_40"] = doc.spans["coref_clusters_notes"] = [doc[:1]]
    nlp.get_pipe("idgen")(doc)
    del doc.spans["coref_clusters_notes"]
    assert results(doc) == before


def test_unresolved_docs_and_other_spans_give_none(nlp):
    assert nlp.make_doc(TEXT)._.idgen_resolved is None
    assert nlp(TEXT)[2:3]._.idgen_entity is None


@pytest.mark.parametrize("text", ["", " ", "\n\n", "."])
def test_empty_docs(nlp, text):
    assert results(nlp(text)) == (text, [])


@pytest.mark.filterwarnings("ignore::idgen.IdgenWarning")
def test_mentions_never_start_or_end_in_whitespace(nlp):
    pieces = [*TEXT.split(), "\n", "\n\n", " ", "\t", "\xa0", "\u200b", "\xad", '"', "“", "’s", "I", "said"]

    @settings(max_examples=40)
    @given(st.lists(st.sampled_from(pieces), min_size=1, max_size=40))
    def check(words):
        doc = nlp(Doc(nlp.vocab, words=words))
        assert not any(span[0].is_space or span[-1].is_space for group in clusters(doc) for span in group)

    check()
    assert together(nlp("\n  Ana Ruiz\nlost  her keys.\n\n"), "Ana Ruiz", "her")


def test_pretokenised_text_keeps_its_tokens(nlp):
    words = ["Ana Ruiz", "lost", "her", "keys", "."]
    doc = nlp(Doc(nlp.vocab, words=words))
    assert [token.text for token in doc] == words
    assert together(doc, "Ana Ruiz", "her")


@pytest.mark.parametrize(("second", "same"), [("Ana", True), ("Tom", False)])
def test_speakers_decide_who_i_is(nlp, second, same):
    doc = nlp.make_doc("I sold the boat. That was my idea.")
    doc[:5]._.idgen_speaker, doc[5:]._.idgen_speaker = "Ana", second
    assert doc[5:7]._.idgen_speaker == second
    assert together(nlp(doc), "I", "my") is same


def test_docbin_keeps_everything_without_user_data(nlp):
    docs = [nlp(TEXT), nlp("")]
    restored = DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert list(map(results, restored)) == list(map(results, docs))


def test_two_processes(nlp):
    texts = [TEXT, "", OTHER]
    parallel = list(map(results, nlp.pipe(texts, n_process=2, batch_size=1)))
    assert parallel == [results(nlp(text)) for text in texts]


def test_own_files_travel_with_the_pipeline(with_idgen, tmp_path, monkeypatch):
    own = tmp_path / "own"
    own.mkdir()
    shutil.copy(load_config("paper").library_path, own / "mine.pkl")
    (own / "mine.yaml").write_text("library: mine.pkl\nlinking: {threshold: 0.55}\n")
    teacher = Resolver(own / "mine.yaml", corrections=own / "fixes.jsonl")
    teacher.teach(TEXT, same=[("help", "his car")])
    wanted = expected(teacher.resolve(TEXT))

    monkeypatch.setattr(parsing, "_load_spacy", lambda name: pytest.fail("a second model was loaded"))
    nlp = with_idgen(config=str(own / "mine.yaml"), corrections=str(own / "fixes.jsonl"))
    doc = nlp(TEXT)
    assert together(doc, "help", "his car") and results(doc) == wanted
    nlp.to_disk(tmp_path / "saved")
    pickled, saved_bytes = pickle.dumps(nlp), nlp.get_pipe("idgen").to_bytes()
    shutil.rmtree(own)

    assert results(spacy.load(tmp_path / "saved")(TEXT)) == wanted
    assert results(pickle.loads(pickled)(TEXT)) == wanted
    with_idgen().get_pipe("idgen").from_bytes(saved_bytes)
    assert results(nlp(TEXT)) == wanted


def test_a_packaged_library_is_named_and_not_copied(with_idgen, tmp_path):
    (tmp_path / "library.pkl").write_text("from an earlier save")
    nlp = with_idgen(config="paper")
    wanted = results(nlp(TEXT))
    nlp.get_pipe("idgen").to_disk(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["settings.json"]
    with_idgen().get_pipe("idgen").from_disk(tmp_path)
    assert results(nlp(TEXT)) == wanted


def test_a_damaged_save_is_reported(nlp, tmp_path):
    nlp.get_pipe("idgen").from_disk(tmp_path)
    with pytest.raises(InputError, match="save the pipeline again"):
        nlp(TEXT)


@pytest.mark.parametrize(
    ("config", "error", "message"),
    [
        ({"corrections": "absent.jsonl"}, InputError, "absent.jsonl: no such file"),
        ({"overrides": {"linking.treshold": 0.5}}, ConfigError, 'did you mean "linking.threshold"'),
    ],
)
def test_bad_settings_are_reported(with_idgen, config, error, message):
    with pytest.raises(error, match=message):
        with_idgen(**config)(TEXT)


@pytest.mark.filterwarnings(r"ignore:\[W108\]")
@pytest.mark.parametrize("name", ["tagger", "parser", "ner"])
def test_a_missing_component_is_named(nlp, name):
    with pytest.raises(SetupError, match=f'needs "{name}" to have run'):
        nlp(TEXT, disable=[name])


@pytest.mark.parametrize(("width", "message"), [(0, "has no tensor"), (7, "another size")])
def test_a_missing_or_foreign_tensor_is_reported(nlp, width, message):
    doc = nlp(TEXT)
    doc.tensor = np.zeros((len(doc), width), np.float32)
    with pytest.raises(SetupError, match=message):
        nlp.get_pipe("idgen")(doc)


def test_missing_vectors_are_reported(nlp):
    doc = Doc(spacy.blank("en").vocab).from_bytes(nlp(TEXT).to_bytes())
    with pytest.raises(SetupError, match="has no word vectors"):
        nlp.get_pipe("idgen")(doc)


def test_another_released_model_is_refused_and_a_renamed_one_is_doubted(nlp, monkeypatch):
    monkeypatch.setitem(nlp.meta, "name", "core_web_lg")
    with pytest.raises(SetupError, match=r"is en_core_web_lg, but .* en_core_web_md"):
        nlp(TEXT)
    monkeypatch.setitem(nlp.meta, "name", "contracts")
    with pytest.warns(IdgenWarning, match="is en_contracts"):
        assert results(nlp(TEXT))[1]


def test_the_examples_in_the_manual_run(model, monkeypatch):
    if "idgen" in model.pipe_names:
        model.remove_pipe("idgen")
    monkeypatch.setattr(spacy, "load", lambda name: model)
    manual = (PACKAGE.parent / "docs" / "spacy.md").read_text("utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert clusters(names["doc"])


def test_json_keeps_the_chains_and_rewrites(nlp):
    doc = nlp(TEXT + " He's glad.")
    copy = Doc(nlp.vocab).from_json(doc.to_json())
    assert copy._.idgen_resolved == doc._.idgen_resolved != doc.text
    assert [list(map(str, group)) for group in clusters(copy)] == [
        list(map(str, group)) for group in clusters(doc)
    ]


def test_joined_docs_keep_their_rewrites_and_can_be_resolved_again(nlp):
    docs = [nlp("Ana Ruiz lost her keys."), nlp(OTHER)]
    joined = Doc.from_docs(docs)
    assert joined._.idgen_resolved == " ".join(doc._.idgen_resolved for doc in docs)
    with pytest.warns(IdgenWarning, match="from_docs fuses"):
        assert joined[:2]._.idgen_entity is None
    assert not together(nlp.get_pipe("idgen")(joined), "Ana Ruiz", "Tom Baker")


def test_the_chains_of_joined_docs_stay_apart(nlp):
    docs = [nlp("Ana Ruiz lost her keys."), nlp("It rained."), nlp(OTHER)]

    def chains(doc):
        return [(group.attrs["entity"], list(map(str, group))) for group in doc._.idgen_chains]

    assert chains(Doc.from_docs(docs)) == [chain for doc in docs for chain in chains(doc)]
    assert [name for name, _ in chains(Doc.from_docs(docs))] == ["Ana Ruiz", "Tom Baker"]


def test_groups_have_types_aliases_and_parts_and_quotes_have_speakers(nlp):
    doc = nlp('Ana Ruiz met Tom Baker. They left together. "It is late," said Ruiz.')
    [doc] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    ana, tom, they = doc._.idgen_chains[:3]
    assert (ana.attrs["type"], ana.attrs["aliases"]) == ("person", ["Ruiz"])
    assert they.attrs["parts"] == [ana.name, tom.name]
    quotes = doc.spans["idgen_quotes"]
    assert [(span.text, span.label_) for span in quotes] == [('"It is late,"', "Ana Ruiz")]
    assert quotes.attrs["speakers"] == [ana.name]


def test_a_cast_is_used_and_saved_with_the_component(with_idgen, tmp_path):
    (path := tmp_path / "cast.yaml").write_text("- name: Ana Ruiz\n  aliases: [Nita]\n")
    saved = with_idgen(cast=str(path)).get_pipe("idgen").to_bytes()
    path.unlink()
    listed = with_idgen(cast=[{"name": "Ana Ruiz", "aliases": ["Nita"]}])("Nita lost her keys.")
    nlp = with_idgen()
    nlp.get_pipe("idgen").from_bytes(saved)
    assert nlp("Nita lost her keys.")._.idgen_resolved == listed._.idgen_resolved
    assert listed[:1]._.idgen_entity == "Ana Ruiz"


def test_merging_tokens_afterwards_is_remarked(nlp):
    nlp.add_pipe("merge_entities")
    try:
        with pytest.warns(IdgenWarning, match='after="merge_entities"'):
            doc = nlp(OTHER)
    finally:
        nlp.remove_pipe("merge_entities")
    with pytest.warns(IdgenWarning, match="tokens were merged"):
        assert doc[:1]._.idgen_entity == "Tom Baker"
    assert together(nlp.get_pipe("idgen")(doc), "Tom Baker", "his")


def test_evaluate_gives_conll_f1(nlp):
    def scored(*chain):
        gold = nlp.make_doc("Ana lost her keys.")
        gold.spans["coref_clusters_1"] = [gold[i : i + 1] for i in chain]
        return nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])["coref_f"]

    assert (scored(0, 2), scored(1, 3), scored()) == (1, 0, None)


def test_a_resolver_pickles_with_what_it_was_taught():
    taught = Resolver("paper")
    taught.teach(OTHER, different=[("his", "Tom Baker")])
    copy = pickle.loads(pickle.dumps(taught))
    assert (copy.description, copy.resolve(OTHER)) == (taught.description, taught.resolve(OTHER))


def test_one_string_is_not_many_texts(resolver):
    with pytest.raises(TypeError, match="several texts"):
        resolver.resolve_many(TEXT)


def test_a_batch_gives_what_each_doc_does_alone_and_blames_only_the_faulty_one(nlp, monkeypatch):
    texts, blamed = [TEXT, "", OTHER, "Yes."], []
    assert list(map(results, nlp.pipe(texts))) == [results(nlp(text)) for text in texts]
    monkeypatch.setattr("idgen.limits.MAX_DOCUMENT_CHARACTERS", len(OTHER))
    monkeypatch.setattr(nlp, "default_error_handler", lambda name, _, docs, error: blamed.extend(docs))
    assert [doc.text for doc in nlp.pipe(texts)] == texts[1:]
    assert [doc.text for doc in blamed] == [TEXT]
