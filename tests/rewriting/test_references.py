"""Wording. The links are taught, so that these hold for any library."""

from dataclasses import replace

import pytest

from idgen import Document, Resolver
from idgen.document import rewritten as rewritten_text
from idgen.entities.groups import Members
from idgen.formats.texts.markdown import as_markdown
from idgen.resolution.pipeline import resolve
from idgen.rewriting.proposals import PRONOUN
from idgen.rewriting.rewriter import Rewriter
from idgen.rewriting.targets import Targets
from idgen.rewriting.trust import Trust

VELTRO = "Veltro cut 300 jobs on Monday."
WHITFIELD = "Dana Whitfield runs the plant."


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.fixture
def rewritten(resolver):
    def last_paragraph(before, passage, *same, rewrite="references"):
        text = f"{before}\n\n{passage}"
        resolver.teach(text, same=same)
        try:
            return resolver.resolve(text, rewrite=rewrite).resolved.rpartition("\n\n")[2]
        finally:
            if resolver.corrections:
                resolver.undo()

    return last_paragraph


@pytest.mark.parametrize(
    ("before", "passage", "same", "expected"),
    [
        (
            WHITFIELD,
            "She said that she would stay.",
            ("She#1", "Dana Whitfield"),
            "Dana Whitfield said that she would stay.",
        ),
        (WHITFIELD, "Whitfield is tired.", ("Whitfield#2", "Dana Whitfield"), "Dana Whitfield is tired."),
        (
            WHITFIELD,
            '"She is right," Tom said.',
            ("She", "Dana Whitfield"),
            '"[Dana Whitfield] is right," Tom said.',
        ),
        (WHITFIELD, "She'd been warned.", ("She", "Dana Whitfield"), "Dana Whitfield had been warned."),
        (WHITFIELD, "She'd be glad.", ("She", "Dana Whitfield"), "Dana Whitfield would be glad."),
        (VELTRO, "The company lost money.", ("The company", "Veltro"), "Veltro lost money."),
        (VELTRO, "The company's sales fell.", ("The company's", "Veltro"), "Veltro's sales fell."),
        (
            VELTRO,
            "The Ohio carmaker is poor.",
            ("The Ohio carmaker", "Veltro"),
            "The Ohio carmaker (Veltro) is poor.",
        ),
        (VELTRO, "They have no money.", ("They", "Veltro"), "Veltro has no money."),
        (
            VELTRO,
            "The company, Veltro said, is poor.",
            ("The company", "Veltro#1"),
            "The company, Veltro said, is poor.",
        ),
        (VELTRO, "Both the companies fell.", ("companies", "Veltro"), "Both the companies fell."),
        ("HBO Asia opened.", "Asia is large.", ("Asia#2", "HBO Asia"), "Asia is large."),
        ("The Ford Taurus sold well.", "Ford grew.", ("Ford#2", "Ford Taurus"), "Ford grew."),
        ("Harvard University won.", "Harvard grew.", ("Harvard#2", "University"), "Harvard University grew."),
        (
            "Tom met the grandfather.",
            "His grandfather died.",
            ("His", "the grandfather"),
            "His grandfather died.",
        ),
        (
            WHITFIELD,
            '"I told her [Ms Whitfield]."',
            ("her", "Dana Whitfield"),
            '"I told her [Ms Whitfield]."',
        ),
        ("Hugo Chávez spoke.", "Hugo Chavez left.", ("Chavez", "Chávez"), "Hugo Chavez left."),
        (WHITFIELD, "Then her ladyship left.", ("her", "Dana Whitfield"), "Then her ladyship left."),
        ("Marta Oka-\nfor rows.", "She won.", ("She", "Marta"), "Marta Okafor won."),
        ("Anna Smith-\nJones rows.", "She won.", ("She", "Jones"), "Anna Smith-Jones won."),
    ],
)
def test_an_entity_is_named_once_and_the_sentence_still_reads(rewritten, before, passage, same, expected):
    assert rewritten(before, passage, same) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("They have a dog and are happy.", "Robin Vale has a dog and is happy."),
        ("They teach music and write books.", "They (Robin Vale) teach music and write books."),
        ("They're late.", "Robin Vale is late."),
        ("They don't drive.", "Robin Vale doesn't drive."),
        ("Are they here?", "Is Robin Vale here?"),
        ("They were glad of their luck.", "Robin Vale was glad of their luck."),
    ],
)
def test_one_persons_they_takes_its_verbs_along(rewritten, said, expected):
    pronoun = "They" if said.startswith("They") else "they#2"
    assert rewritten("Robin Vale (they/them) lives in Leeds.", said, (pronoun, "Robin Vale")) == expected


@pytest.mark.parametrize(
    ("before", "passage", "same"),
    [
        ("Major General Ortiz arrived.", "Tom rose to Major.", ("Major#2", "Ortiz")),
        ("We watched the Harvest Moon.", "Later the Moon set.", ("Moon#2", "Harvest Moon")),
        ("We thanked RCM Steven.", "Then Steven slept.", ("Steven#2", "RCM Steven")),
        ("Thomas Hale sold pears.", "Then Mrs. Hale wept.", ("Hale#2", "Thomas Hale")),
        ("They toured Portugal.", "The bus broke down.", ("The bus", "Portugal")),
        (WHITFIELD, "Life changed in her late fifties.", ("her", "Dana Whitfield")),
        (WHITFIELD, "Life is hard on her own.", ("her", "Dana Whitfield")),
        ("A tall man knocked.", "The caller, a man in his socks, waited.", ("his", "A tall man")),
    ],
)
def test_words_that_would_garble_the_sentence_stay_out(rewritten, before, passage, same):
    assert rewritten(before, passage, same) == passage


@pytest.mark.parametrize(
    ("before", "passage", "same", "expected"),
    [
        (
            "Ana joined Norway's Fisheries Commission.",
            "The commission met.",
            [("The commission", "Commission")],
            "The Fisheries Commission met.",
        ),
        (
            "Ana bought a children's atlas.",
            "It was torn.",
            [("It", "atlas")],
            "The children's atlas was torn.",
        ),
        (
            WHITFIELD,
            "In her youth, Whitfield rowed.",
            [("her", "Dana Whitfield"), ("Whitfield#2", "Dana Whitfield")],
            "In her youth, Dana Whitfield rowed.",
        ),
        (
            "Deposed President of Peru Daniel Ortiz has fled.",
            "He left at dawn.",
            [("He", "Ortiz")],
            "Daniel Ortiz left at dawn.",
        ),
    ],
)
def test_inserted_words_are_whole_and_well_placed(rewritten, before, passage, same, expected):
    assert rewritten(before, passage, *same) == expected


def test_two_names_that_ran_together_complete_neither(rewritten):
    before = "Re: Morgan Daniel Ortiz call\n\nDaniel Ortiz rang us."
    assert rewritten(before, "Morgan wants a refund.", ("Morgan#2", "Ortiz#1")) == "Morgan wants a refund."


def test_a_signature_lends_no_telephone_number(rewritten):
    said = rewritten("The form was signed by Perry 555 - 010 - 4477.", "He left.", ("He", "Perry"))
    assert said in ("He left.", "Perry left.")


def test_an_addressee_is_glossed_and_never_replaced(resolver):
    text = "Dear Katherine:\n\nThe parcel left on Monday.\n\nHave you seen it?\n\nYours,\nTom"
    assert "Have you (Katherine) seen" in resolver.resolve(text, rewrite="references").resolved


def test_only_a_correction_puts_a_countrys_name_at_she():
    resolver = Resolver()
    resolver._model.trust = Trust({PRONOUN: {"constant": 9.0}})
    text = "The United States has a navy. She is proud of it."
    resolver.teach(text, same=[("She", "United States")])
    assert resolver.resolve(text).resolved.startswith("The United States has a navy. The United States is")
    analysis = resolver._alone(text).analysis
    she = [phrase.form for phrase in analysis.table.phrases].index("she")
    untaught = [link._replace(rule="") for link in analysis.linking.links]
    analysis = replace(analysis, linking=replace(analysis.linking, links=untaught))
    assert Targets(analysis, {}, resolver._model.trust, 0.7).of(she) is None


def test_a_name_typed_in_small_letters_is_not_copied(rewritten):
    links = ("okafor", "Okafor"), ("she", "okafor")
    assert rewritten("Okafor rows. I met okafor today.", "Yes, she won.", *links) == "Yes, Okafor won."


def test_inserted_words_hold_no_pronoun(rewritten):
    links = ("his", "Tom"), ("She", "his wife")
    assert rewritten("Tom called his wife.", "She was out.", *links) == "Tom's wife was out."


def test_words_moved_between_speakers_change_person(rewritten):
    links = ("I#1", "Ana"), ("my", "I#1"), ("it", "my boat")
    moved = rewritten("Ana: I sold my boat.", "Tom: I never liked it.", *links, rewrite="pronouns")
    assert moved == "Tom: I never liked Ana's boat."


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("I am late.", "Ana is late."),
        ("Late, I mean.", "Late, I mean."),
        ("I lost my hat.", "I (Ana) lost my hat."),
    ],
)
def test_a_known_speaker_is_named(rewritten, said, expected):
    assert rewritten("Tom: Hello there.", f"Ana: {said}", ("I", "Ana")) == f"Ana: {expected}"


def test_a_chunk_that_holds_the_speakers_label_needs_no_more(resolver):
    text = "Ana: I am late.\nTom: I can wait.\nAna: I will run."
    assert [chunk.text for chunk in resolver.chunks(text)] == [text]


def test_she_never_becomes_a_thing(rewritten):
    before, passage = "A silver rocket crossed the lake.", "She ducked."
    assert rewritten(before, passage, ("She", "the lake")) == passage


def test_the_writer_of_a_letter_is_not_named_after_its_greeting(resolver):
    text = "Dear Katherine:\n\nI have been busy, and my work is late.\n\nI hope that you are well."
    rewrites = resolver.resolve(text, rewrite="references").rewrites
    assert {text[rewrite.start : rewrite.end].split()[0] for rewrite in rewrites} == {"you"}


def test_a_name_in_code_stays_in_code(resolver):
    text = "The `sift` command finds files. It needs no compiler."
    document = as_markdown(Document("readme", text))
    resolver.teach(document, same=[("It", "command")])
    try:
        assert resolver.resolve(document).resolved.endswith(" The `sift` command needs no compiler.")
    finally:
        resolver.undo()


def test_a_split_antecedent_is_rewritten(resolver):
    assert resolver.resolve("Tom met Ana. They left.").resolved == "Tom met Ana. Tom and Ana left."


def test_a_cast_gives_the_names():
    cast = [
        {"name": "Elizabeth Bennet", "aliases": ["Lizzy"]},
        {"name": "Bernard Quayle", "aliases": ["Quayle"]},
    ]
    resolver = Resolver(cast=cast)
    assert resolver.resolve("Lizzy lost her hat.").resolved == "Lizzy lost Elizabeth Bennet's hat."
    (chunk,) = resolver.chunks("Lizzy lost her hat. Quayle laughed.")
    assert chunk.text == "Lizzy (Elizabeth Bennet) lost her hat. Bernard Quayle laughed."
    assert chunk.entities == ("Elizabeth Bennet", "Bernard Quayle")


@pytest.mark.parametrize(
    ("said", "confidence", "expected"),
    [
        ("They're late.", 0.99, "Tom and Ana are late."),
        ("Their bus is late.", 0.99, "Tom and Ana's bus is late."),
        ("They left.", 0.3, "They left."),
    ],
)
def test_a_group_is_named_by_its_parts(resolver, said, confidence, expected):
    text = f"Tom met Ana.\n\n{said}"
    analysis = resolve(Document("group", text), resolver._model).analysis
    they = [phrase.form for phrase in analysis.table.phrases].index("they")
    rewriter = Rewriter(Targets(analysis, {they: Members((0, 1), confidence)}, resolver._model.trust, 0.65))
    passage = (text.index(said), len(text))
    for rewrites in (rewriter.pronouns(passage), rewriter.references(passage)):
        assert rewritten_text(text, rewrites, passage) == expected
    assert not rewriter.references((0, len(text)))


@pytest.mark.parametrize(
    ("before", "source", "expected"),
    [
        ('Mina sat down. Tom saw Mina. Mina sang. Said Mina, "Go home."', "Mina#4", "Mina left at dawn."),
        (
            "Dana Whitfield Whitfield rows. Tom saw Dana Whitfield.",
            "Whitfield#3",
            "Dana Whitfield left at dawn.",
        ),
        ("Who rowed?\n\nA. Tom Hale\n\nB. Okafor\n\nOkafor did.", "Okafor#1", "Okafor left at dawn."),
        ("They all saw the young Queen walk in.", "Queen", "The young Queen left at dawn."),
    ],
)
def test_a_name_neither_gains_nor_loses_a_neighbouring_word(rewritten, before, source, expected):
    assert rewritten(before, "She left at dawn.", ("She", source)) == expected


@pytest.mark.parametrize(
    ("before", "passage", "same", "expected"),
    [
        ("Ana bought a used Cessna.", "It broke down.", ("It", "Cessna"), "The Cessna broke down."),
        ("We came late. Tom bought a hat and coat.", "It was warm.", ("It", "coat"), "The coat was warm."),
        ("They all waited for my Lady.", "Tom feared her.", ("her", "Lady"), "Tom feared her."),
    ],
)
def test_words_that_lost_their_determiner_get_one_or_stay_out(rewritten, before, passage, same, expected):
    assert rewritten(before, passage, same) == expected


def test_no_name_follows_its_own_surname_in_a_sentence():
    resolver, text = Resolver(), f"{WHITFIELD}\n\nWhitfield said that she would stay."
    resolver.teach(text, same=[("she", "Dana Whitfield")], different=[("Whitfield#2", "Dana Whitfield")])
    assert resolver.resolve(text, rewrite="references").resolved == text


@pytest.mark.parametrize(
    ("before", "passage", "same"),
    [
        ("Dana Whitfield spoke.", "The Member for Leeds agreed.", ("Member", "Whitfield")),
        ("Mademoiselle Roux came in.", "Then Mademoiselle folded the map.", ("Mademoiselle#2", "Roux")),
        (
            "The Peruvian Government met.",
            "The Government of the Republic agreed.",
            ("Government#2", "Government#1"),
        ),
    ],
)
def test_a_gloss_neither_repeats_nor_cuts_its_phrase(rewritten, before, passage, same):
    assert rewritten(before, passage, same) == passage


def test_an_office_is_not_glossed_with_another(rewritten):
    passage = "Tom thanked our President."
    assert rewritten("The Vice President spoke.", passage, ("President#2", "President#1")) == passage


def test_a_name_takes_in_no_adverb(rewritten):
    before = "Mr. Hale sits down. Mr. Hale sedately lights a pipe."
    assert rewritten(before, "He is tired.", ("He", "Hale#1"), ("Hale#2", "Hale#1")) == "Mr. Hale is tired."
