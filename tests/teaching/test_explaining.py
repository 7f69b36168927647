import json
from pathlib import Path

import pytest

from idgen import Resolver, build_library, read_documents
from idgen.engine import confidence_of
from idgen.errors import InputError
from idgen.training.corpora import SAMPLE

STORY = (
    "Ana Ruiz met Tom Hale at the harbour. She gave him her keys, and he thanked her. "
    'The ferry was late, so Ruiz bought a paper. "I never read it," she told Hale. '
    "The sailors laughed when they saw the ferry. It had lost its flag, and the sailors knew why."
)
FILLER = "She gave him her word. " * 60


def test_explanations_reproduce_every_confidence_exactly(resolver):
    explained = resolver.explained(STORY)
    links = explained._analysis.link_of.values()
    verdicts = [explained.link(m) for chain in explained.document.chains for m in chain.mentions]
    assert sorted(v.confidence for v in verdicts if v) == sorted(link.confidence for link in links) != []
    for chain in explained.document.chains:
        for mention in (m for m in chain.mentions if m.antecedent is not None):
            verdict = explained.explain(mention).verdict
            assert round(verdict.confidence, 4) == mention.confidence
            assert verdict.antecedent.span == chain.mentions[mention.antecedent].span
            assert verdict.descent_confidence == confidence_of(verdict.levels[-1].estimate, verdict.r)
            assert verdict.rule or verdict.confidence == verdict.descent_confidence


def test_every_candidate_has_the_confidence_of_its_own_descent(resolver):
    resolver.teach("Eva Lind met Bo Berg at the station. She gave him a book.", different=[("She", "Eva")])
    explained = resolver.explained(STORY)
    for words in ("She", "him", "they", "its", "the ferry#2"):
        candidates = explained.explain(words, instances=0).candidates
        asked = [explained.explain(words, why_not=c.mention, instances=0).verdict for c in candidates]
        assert (
            [(v.confidence, v.outcome) for v in asked]
            == [(c.confidence, c.outcome) for c in candidates]
            != []
        )


def test_the_reference_set_only_shrinks_and_ends_in_real_instances(resolver):
    verdict = resolver.explain(STORY, "She", instances=4).verdict
    sizes = [level.instances for level in verdict.levels]
    assert sizes == sorted(sizes, reverse=True) and len(sizes) > 1
    assert len(verdict.instances) == 4
    assert (verdict.learned is not None) == verdict.levels[1].point.startswith("AB learned score")


def test_a_mention_that_was_never_a_candidate_still_gets_a_descent(resolver):
    verdict = resolver.explain(f"It broke. {FILLER} Then they fell.", "they", why_not="It").verdict
    assert verdict.outcome == "not a candidate" and len(verdict.levels) > 1 and verdict.instances


def test_words_that_are_no_mention_still_get_a_descent(resolver):
    verdict = resolver.explain(STORY, "It#2", why_not="never").verdict
    assert (verdict.outcome, verdict.antecedent.text, verdict.same_chain) == ("not detected", "never", False)
    assert len(verdict.levels) > 1


def test_a_pruned_mention_still_gets_a_descent(resolvers):
    explained = resolvers["default"].explained(STORY)
    earlier = ("Ana Ruiz", "Tom Hale", "the harbour", "her keys", "a paper", "She")
    verdicts = [explained.explain("they", why_not=words).verdict for words in earlier]
    pruned = [verdict for verdict in verdicts if verdict.outcome == "pruned"]
    assert pruned and all(len(v.levels) > 1 and v.learned.influences for v in pruned)


def test_rules_and_constraints_are_named(resolvers):
    explained = resolvers["default"].explained(
        "Ana Bell: I am late.\nTom Hall: I can wait.\nAna Bell: Thanks."
    )
    assert explained.explain("Ana Bell#2").verdict.rule == "they name one speaker or addressee"
    explained = resolvers["default"].explained("Mr. Hall met Mrs. Hall at noon. Mr. Hall was tired.")
    assert explained.explain("Mr. Hall#2", why_not="Mrs. Hall").verdict.constraint


@pytest.mark.parametrize(
    ("pointer", "start"),
    [
        ("he", STORY.index(" he ") + 1),
        ("she#2", STORY.index("she told")),
        ("she", STORY.index("she told")),
        ("Ana", 0),
        ("tom\nhale", 13),
        ("harbour", STORY.index("the harbour")),
        ("@39", 38),
        ("@38-41", 38),
        (STORY.index("the harbour"), STORY.index("the harbour")),
        ((13, 21), 13),
    ],
)
def test_ways_to_name_a_mention(resolvers, pointer, start):
    assert resolvers["default"].explain(STORY, pointer, instances=0).mention.start == start


@pytest.mark.parametrize(
    ("pointer", "why_not", "message"),
    [
        ("harb", None, "not in the text"),
        ("", None, "not in the text"),
        ("she#3", None, "up to 2"),
        ("she#0", None, "count from 1"),
        ("@9999", None, "no word at offset"),
        (",", None, "no mention"),
        ("She", "The sailors", "does not come before"),
    ],
)
def test_a_mention_that_is_not_there_is_refused(resolvers, pointer, why_not, message):
    with pytest.raises(InputError, match=message):
        resolvers["default"].explain(STORY, pointer, why_not=why_not)


def test_sentences_are_shown_only_from_the_text_that_was_trained_on(tmp_path, run):
    run(f"convert '{SAMPLE}' -f jsonl -o own.jsonl")
    resolver = Resolver(library=build_library("own.jsonl", config="paper"))
    Path("own.jsonl").rename("moved.jsonl")
    changed = [json.dumps({"id": d.id, "text": "x" * 9999}) for d in read_documents("moved.jsonl")]
    Path("changed.jsonl").write_text("\n".join(changed))

    def mentions(*corpora):
        return [i.anaphor for i in resolver.explain(STORY, "She", corpora=corpora).verdict.instances]

    assert {m.head.lower() in m.sentence.lower() for m in mentions("moved.jsonl")} == {True}
    assert {m.sentence for m in mentions() + mentions("changed.jsonl")} == {None}


def test_the_command_prints_text_and_json(run):
    Path("story.txt").write_text(STORY.replace("harbour", "harbour\x1b[2J"))
    lead = run("explain story.txt She").stdout.partition("Candidates")[0]
    assert all(part in lead for part in ("is Ana Ruiz", "A network", "were right", "  + "))
    text = run("explain story.txt She --why-not Tom").stdout
    assert all(part in text for part in ("Candidates", 'Why not "Tom Hale"', "formula 5", "learned score"))
    assert "\x1b" not in text
    record = json.loads(run("explain story.txt She --json").stdout)
    assert record["mention"]["text"] == "She" and record["verdict"]["levels"]
    Path("alone.txt").write_text("He sat down, and he slept.")
    assert "is never named" in run("explain alone.txt he#2").stdout
    assert "No mention comes before" in run("explain story.txt Ana").stdout


def test_the_command_asks_which_of_several_documents(run):
    Path("two.jsonl").write_text("\n".join(json.dumps({"id": id, "text": STORY}) for id in "ab"))
    assert "--id" in run("explain two.jsonl She", exit_code=1).stderr
    assert json.loads(run("explain two.jsonl She --id b --json").stdout)["id"] == "b"
