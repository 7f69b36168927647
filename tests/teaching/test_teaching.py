import re
import textwrap
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from idgen import Chain, Document, Mention, Resolver, read_documents
from idgen.errors import IdgenWarning, InputError
from idgen.training.corpora import SAMPLE

MEETING = "Ana Ruiz met Zoë Lind at the station. She had missed the last train. It wasn't the first time."
RATES = "The Fed raised rates on Monday. Markets fell. Analysts said the central bank would act again."
FIXTURE = Path(__file__).parent.parent / "fixtures" / "corrections-format-1.jsonl"


def together(resolver, text, first, second):
    return resolver.explain(text, second, why_not=first, instances=0).verdict.same_chain


def spans(document):
    return {frozenset(m.span for m in chain.mentions) for chain in document.chains if len(chain.mentions) > 1}


def test_the_newer_reading_wins_and_undo_brings_back_the_older(resolver):
    untaught = resolver.resolve(MEETING)
    for name in ("Ana Ruiz", "Zoë Lind"):
        taught = resolver.teach(MEETING, same=[("She", name)])
        assert f"{name} had missed" in taught.document.resolved
        assert taught.document == resolver.resolve(MEETING)
    assert taught.corrections[0].replaces == (1,)
    assert ("She", "Ana Ruiz", "Zoë Lind") in [
        (c.mention.text, c.before.text, c.after.text) for c in taught.changes if c.taught
    ]
    resolver.undo()
    assert "Ana Ruiz had missed" in resolver.resolve(MEETING).resolved
    resolver.undo(1)
    assert resolver.resolve(MEETING) == untaught


def test_different_overrides_a_name_rule_and_older_corrections(resolver):
    text = "John Smith is a baker. John Smith is a pilot. He flies daily."
    resolver.teach(text, same=[("John Smith#1", "John Smith#2"), ("John Smith#2", "He")])
    assert together(resolver, text, "John Smith#1", "He")
    resolver.teach(text, different=[("John Smith#1", "He")])
    assert not together(resolver, text, "John Smith#1", "He")
    assert together(resolver, text, "John Smith#2", "He")


def test_a_correction_overrides_agreement_and_may_point_forward(resolver):
    text = "Before he sailed, everyone cheered Mrs. Hall."
    taught = resolver.teach(text, same=[("he", "Mrs. Hall")])
    assert taught.document.resolved.startswith("Before Mrs. Hall sailed")


def test_a_name_taught_to_a_description_keeps_its_own_chain(resolver):
    text = "Tom Hale came in. The dog barked at a stranger. Tom Hale left."
    resolver.teach(text, same=[("a stranger", "Tom Hale#2")])
    assert together(resolver, text, "Tom Hale#1", "Tom Hale#2")


def test_a_mention_that_the_detector_missed_is_added(resolver):
    text = "Prices rose quite sharply in May. That worried the bank."
    resolver.teach(text, same=[("sharply", "That")])
    assert ["sharply", "That"] in [[m.text for m in c.mentions] for c in resolver.resolve(text).chains]


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: textwrap.fill(text, 17).replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text).replace("'", "’").replace(" ", "\xa0", 3),
        lambda text: f"Snow fell on the town.\n\n{text} Nobody minded.",
        lambda text: text.replace("station. ", "station. Snow was falling. "),
    ],
)
def test_a_correction_survives_edits_elsewhere(resolver, edit):
    resolver.teach(MEETING, same=[("She", "Lind")])
    verdict = resolver.explain(edit(MEETING), "She").verdict
    assert verdict.rule == "a correction" and verdict.antecedent.text.endswith("Lind")


def test_a_correction_binds_only_its_own_copy_of_a_repeated_passage(resolver):
    text = f"{MEETING}\n\n{MEETING}"
    resolver.teach(text, same=[("She#2", "Lind#2")])
    rules = [resolver.explain(text, she).verdict.rule for she in ("She#1", "She#2")]
    assert rules == [None, "a correction"]
    assert resolver.explain("Zoë Lind sang. She had a cold.", "She").verdict.rule is None


def test_a_correction_survives_a_small_edit_of_its_own_sentences(resolver):
    resolver.teach(MEETING, same=[("She", "Lind")])
    for old, new in (("missed the", "just missed the"), ("last", "final"), ("at the", "near the")):
        assert "station. Zoë Lind had" in resolver.resolve(MEETING.replace(old, new)).resolved


@pytest.mark.parametrize(
    ("text", "pair", "other"),
    [
        (MEETING, ("She", "Lind"), "Mia Holt met Zoë Lind at the airport. She had lost the tickets."),
        (RATES, ("The Fed", "the central bank"), "Japan ignored the Fed. In Tokyo, the central bank met."),
        (
            "Kessel Gas raised its prices in May. Buyers blamed the Company.",
            ("Kessel Gas", "the Company"),
            "Norvik Oil sued Kessel Gas. Its owners want the Company to win.",
        ),
        (
            "Kessel Gas\n\nPrices rose. The company could not be reached for comment.",
            ("Kessel Gas", "The company"),
            "Norvik Oil sued Kessel Gas today. The company could not be reached for comment.",
        ),
        *(
            (
                f"We met Ana Ruiz in May. She is now {office}.",
                ("Ana Ruiz", office),
                f"We saw Ana Ruiz leave. Eva Lind will be {office}.",
            )
            for office in ("CEO", "Colombian President")
        ),
        ("Henry Ford spoke. We heard Ford.", ("Henry Ford", "Ford#2"), "Henry Ford died. GM bought Ford."),
        (
            "We met Sam at noon. Later Dr. Okafor left.",
            ("Sam", "Dr. Okafor"),
            "Sam Reed was ill. Sam called Dr. Okafor.",
        ),
        (
            "Ana thanked Eva because she had helped.",
            ("Eva", "she"),
            "Ana thanked Eva because she was helped.",
        ),
    ],
)
def test_a_correction_leaves_another_text_alone(resolver, text, pair, other):
    before = resolver.resolve(other)
    resolver.teach(text, same=[pair])
    assert resolver.resolve(other) == before


def test_two_names_taught_once_are_one_in_the_next_document_unless_it_is_taught_otherwise(resolver):
    taught = resolver.teach("IBM, a maker of chips, grew. We like Big Blue.", same=[("IBM", "Big Blue")])
    assert taught.corrections[0].names == ("IBM", "Big Blue")
    text = "Investors watched Big Blue all week. Intel fell. Nobody knew IBM's plans."
    assert together(resolver, text, "Big Blue", "IBM")
    resolver.teach_chains([Document("other", text, labelled=True)])
    assert not together(resolver, text, "Big Blue", "IBM")
    assert together(resolver, "We sued IBM. Later we met Big Blue.", "IBM", "Big Blue")


def test_two_names_taught_apart_stay_apart(resolver):
    resolver.teach("Jo Hartley wrote to Mrs. Hartley.", different=[("Jo Hartley", "Mrs. Hartley")])
    text = "Jo Hartley came home late. Mrs. Hartley was tired."
    assert not together(resolver, text, "Jo Hartley", "Mrs. Hartley")


def test_like_texts_keep_their_own_corrections(resolver):
    twin = MEETING.replace("missed", "driven")
    resolver.teach(MEETING, same=[("She", "Ana")])
    assert resolver.teach(twin, same=[("She", "Lind")]).corrections[0].replaces == ()
    assert "Ana Ruiz had missed" in resolver.resolve(MEETING).resolved
    assert "Zoë Lind had driven" in resolver.resolve(twin).resolved


def test_given_chains_add_remove_and_resize_mentions(resolver):
    text = "The old mayor of Leeds resigned quietly. He said that it was time. Leeds missed him and his dog."

    def chain(*phrases):
        return Chain(tuple(Mention(text.index(p), text.index(p) + len(p), p) for p in phrases))

    chains = (chain("The old mayor", "He", "his"), chain("resigned", "it"), chain("mayor", "dog"))
    given = Document("edited", text, (*chains, chain("quietly")))
    resolver.teach_chains([given])
    assert spans(resolver.resolve(text)) == spans(given)
    assert "quietly" in [chain.mentions[0].text for chain in resolver.resolve(text, singletons=True).chains]


def test_a_long_chain_is_learned_though_its_ends_clash(resolver):
    text = " ".join(f"He ran lap {number}." for number in range(40)) + " She rested."
    pronouns = tuple(Mention(*found.span(), found[0]) for found in re.finditer("He|She", text))
    given = Document("laps", text, (Chain(pronouns),))
    assert spans(resolver.teach_chains([given])[0].document) == spans(given)


def test_a_chain_that_cannot_be_reproduced_is_reported(resolver):
    given = Document("cut", MEETING, (Chain((Mention(0, 6, "Ana Ru"), Mention(38, 41, "She"))),))
    with pytest.warns(IdgenWarning, match=r"cut: 1 chain.*\[Ana Ru\]iz"):
        resolver.teach_chains([given])


def test_texts_without_pairs_resolve_with_corrections(resolver):
    resolver.teach(MEETING, same=[("She", "Lind")])
    assert [resolver.resolve(text).chains for text in ("", "Go!", "She left.")] == [(), (), ()]


def test_given_chains_are_learned_exactly_and_only_once(resolver):
    documents = list(read_documents(SAMPLE))[:3]
    taught = resolver.teach_chains(documents)
    assert any(result.corrections for result in taught)
    assert [spans(resolver.resolve(d)) for d in documents] == [spans(d) for d in documents]
    assert not any(result.corrections for result in resolver.teach_chains(documents))
    resolver.undo()
    assert resolver.corrections == ()


def test_one_text_with_two_sets_of_chains_is_refused(resolver):
    she = Mention(38, 41, "She")
    ana = Document("a", MEETING, (Chain((Mention(0, 8, "Ana Ruiz"), she)),))
    with pytest.raises(InputError, match="undoing each other"):
        resolver.teach_chains([ana, replace(ana, chains=(Chain((Mention(13, 21, "Zoë Lind"), she)),))])
    assert resolver.corrections == ()


@pytest.mark.parametrize(
    ("pair", "message"),
    [(("the", "She"), 'occurs 3 times; say which: "the#1"'), (("Ana", "Ana Ruiz"), "are one mention")],
)
def test_an_unclear_pair_is_refused_and_nothing_is_kept(pair, message):
    resolver = Resolver()
    with pytest.raises(InputError, match=message):
        resolver.teach(MEETING, same=[("She", "Lind"), pair])
    assert resolver.corrections == ()


@pytest.mark.parametrize("config", [None, "paper"])
def test_a_file_of_format_1_keeps_its_meaning(config):
    resolver = Resolver(config, corrections=FIXTURE)
    assert [(c.id, c.corefer, c.replaces) for c in resolver.corrections] == [
        (1, True, ()),
        (2, True, (1,)),
        (3, False, ()),
        (4, True, ()),
    ]
    assert "Zoë Lind had missed" in resolver.resolve(MEETING).resolved
    assert not together(resolver, MEETING, "the last train", "It")
    assert together(resolver, RATES, "The Fed", "the central bank")


def test_names_in_an_older_file_carry_over(tmp_path):
    path = tmp_path / "old.jsonl"
    path.write_text(FIXTURE.read_text("utf-8").replace("the central bank", "Big Marble"), "utf-8")
    text = "We read about the Fed. Later we sued Big Marble."
    assert together(Resolver(corrections=path), text, "the Fed", "Big Marble")
