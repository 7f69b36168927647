"""What is shown is what decided, and the examples are like the case."""

from dataclasses import replace
from itertools import islice
from math import exp

import numpy as np
import pytest

from idgen import Resolver, build_library
from idgen.document import Corpus, Document
from idgen.engine import load_library, save_library
from idgen.explaining.corpus_texts import CorpusTexts
from idgen.explaining.excerpts import passage_of, sentence_of
from idgen.explaining.plain_words import _POINTS
from idgen.formats import WRITERS
from idgen.pairs import FEATURES
from idgen.report.explanation import render_explanation
from idgen.resolution.precedents import Precedents
from idgen.training.transcripts import as_transcript
from scripts.written_corpus import read_marked
from tests.conftest import ROOT

STORY = "Ana Ruiz met Eva Lind at the harbour. She gave her the keys. The ferry was late, and it was full."


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.fixture(scope="module")
def texts():
    """Only the first thirty may be quoted."""
    written = list(islice(read_marked(ROOT / "data/written/short-1.txt"), 40))
    return written[:30] + [replace(document, metadata={}) for document in written[30:]]


@pytest.fixture(scope="module")
def own_library(texts, tmp_path_factory):
    path = tmp_path_factory.mktemp("evidence") / "own.pkl"
    overrides = {"learned.folds": 2, "encoder.tuned": None}
    return build_library(Corpus("own", tuple(texts)), output=path, overrides=overrides)


def test_every_worded_point_exists():
    assert [(n, v) for n, values in _POINTS.items() for v in values if v not in FEATURES[n].values] == []


def test_the_terms_are_those_that_gave_the_score(resolver):
    explained = resolver.explained(STORY)
    explanation = explained.explain("She", instances=0)
    verdicts = [
        explained.explain("She", why_not=c.mention, instances=0).verdict for c in explanation.candidates
    ]
    odds = {v.learned.chain: exp(sum(t.weight for t in v.learned.terms)) for v in verdicts if v.learned.terms}
    assert len(odds) > 1
    assert list(odds) == pytest.approx([own / (1 + sum(odds.values())) for own in odds.values()], abs=1e-3)


def test_a_network_s_link_has_facts_a_record_and_a_runner_up(resolver):
    explanation = resolver.explain(STORY, "She", instances=0)
    verdict, record = explanation.verdict, explanation.verdict.track_record
    assert verdict.decided_by == "network" and verdict.facts[0].weight > 0
    assert not any("{" in fact.fact or "AB " in fact.fact for fact in verdict.facts)
    assert {explanation.entity, verdict.runner_up.entity} == {"Ana Ruiz", "Eva Lind"}
    assert verdict.runner_up.constraint is None  # their names differ, but either could have been "She"
    assert "“he” or “she”" in record.of and abs(record.right / record.cases - verdict.confidence) < 0.2


def test_why_not_gives_no_constraint_that_follows_from_the_winning_link(resolver):
    explained = resolver.explained("Tom Hale sang. Ana Ruiz met Eva Lind. She had missed the last train.")
    constraints = [
        explained.explain("She", why_not=name).verdict.constraint for name in ("Ana", "Eva", "Tom")
    ]
    assert constraints == [None, None, "one chain is male and the other female"]


def test_a_group_is_explained_by_its_parts(resolver):
    text = "Tom met Ana. They left."
    explanation = resolver.explain(text, "They", instances=0)
    assert explanation.parts == ("Tom", "Ana")
    assert "is a group, made up of Tom + Ana." in render_explanation(explanation, text)


def test_whatever_else_decided_is_named(resolver):
    talk = "Ana Bell: I am late.\nTom Hall: I can wait.\nAna Bell: Thanks."
    ruled = resolver.explain(talk, "Ana Bell#2", instances=0).verdict
    assert (ruled.decided_by, ruled.facts) == ("rule", ()) and ruled.rule in ruled.reason
    assert ruled.track_record.right / ruled.track_record.cases == pytest.approx(ruled.confidence, abs=0.03)

    own = Resolver("paper", cast=[{"name": "Ana Ruiz", "aliases": ["Eva Lind"]}])
    own.teach(STORY, same=[("the keys", "The ferry")])
    explained = own.explained(STORY)
    verdicts = [explained.explain(words, instances=0).verdict for words in ("Eva Lind", "The ferry", "She")]
    assert [verdict.decided_by for verdict in verdicts] == ["cast", "correction", "descent"]
    assert [verdict.track_record for verdict in verdicts] == [None] * 3


def test_a_library_carries_only_quotable_texts(own_library, texts):
    sources = Precedents.from_parts(load_library(own_library).parts).sources
    quotable = {document.id: document.text for document in texts[:30]}
    assert all(source.text == quotable.get(source.id) for source in sources)
    assert {source.text is None for source in sources} == {True, False}


def test_a_precedent_is_its_own_nearest_example(own_library, texts):
    kept, resolver = Precedents.from_parts(load_library(own_library).parts), Resolver(library=own_library)
    rows = [row for row, (_, head) in enumerate(kept.heads) if head.lower() in ("she", "he")]
    row = next(row for row in rows if kept.sources[kept.documents[row]].text)
    source, (first, second) = kept.sources[kept.documents[row]], map(tuple, kept.spans[row].tolist())
    found = resolver.explain(source.text, second, why_not=first, instances=5).verdict.instances
    assert (found[0].document, found[0].antecedent.span, found[0].anaphor.span) == (source.id, first, second)
    assert found[0].passage[1::2] == (source.text[slice(*first)], source.text[slice(*second)])
    assert {i.anaphor.head.lower() for i in found} <= {"she", "her", "he", "him", "his", "herself", "himself"}


def test_examples_can_still_be_read_when_the_scorer_has_changed(own_library, tmp_path):
    library = load_library(own_library)
    ranker = library.parts["pair scorer 0"]
    changed = {"pair scorer 0": ranker | {"output": ranker["output"] * np.float16(0.5)}}
    save_library(replace(library, parts=library.parts | changed), tmp_path / "changed.pkl")
    found = Resolver(library=tmp_path / "changed.pkl").explain(STORY, "She", why_not="Ana").verdict.instances
    assert len(found) == 6 and all(instance.passage for instance in found)


def test_a_corpus_is_found_in_a_folder_and_as_the_transcript_that_was_learned(tmp_path):
    talk = Document("call-7", "Hello. Hi.", sentences=((0, 6), (7, 10)), speakers=("Ana", "Tom"))
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/calls.jsonl").write_text(WRITERS["jsonl"](talk))
    versions = CorpusTexts([tmp_path], []).versions("call-7", "elsewhere/calls.jsonl")
    assert list(islice(versions, 2)) == [talk.text, as_transcript(talk).text]


def test_excerpts_keep_to_their_sentences():
    text = f"It rained. Then Mr. Hale\ncame in. {'Time passed. ' * 30}At last he left. The end."
    hale, he = (
        (text.index("Hale"), text.index("Hale") + 4),
        (text.index("he left"), text.index("he left") + 2),
    )
    assert sentence_of(text, hale) == "Then Mr. [Hale] came in."
    assert passage_of(text, hale, he) == ("Then Mr. ", "Hale", " came in. … At last ", "he", " left.")
    assert passage_of(text, (11, 30), hale) is None
