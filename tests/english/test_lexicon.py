import pytest

from idgen.english import lexicon
from idgen.english.lexicon import tables
from idgen.errors import SetupError


def each_word(**groups):
    return [(word, label) for label, words in groups.items() for word in words.split()]


@pytest.mark.parametrize(
    ("name", "gender"),
    each_word(
        female="elizabeth priya fatima ngozi olga siobhán ayşe anne-marie",
        male="james josé søren łukasz mohammed hiroshi kwame dmitri",
    ),
)
def test_given_names_of_many_cultures_have_their_gender(name, gender):
    assert lexicon.given_name(name).female_share == pytest.approx(float(gender == "female"), abs=0.1)


def test_given_names_carry_doubt_and_frequency():
    assert 0.2 < lexicon.given_name("casey").female_share < 0.8
    assert lexicon.given_name("james").count > 100 * lexicon.given_name("smith").count


@pytest.mark.parametrize(
    ("short", "full"), [("lizzy", "elizabeth"), ("bob", "robert"), ("peggy", "margaret")]
)
def test_nicknames_go_both_ways(short, full):
    assert full in lexicon.name_variants(short)
    assert short in lexicon.name_variants(full)


@pytest.mark.parametrize(
    "pair",
    [
        *("women/woman", "children/child", "people/person", "mice/mouse", "leaves/leaf", "crises/crisis"),
        *("cities/city", "movies/movie", "buses/bus", "crosses/cross", "heroes/hero", "shoes/shoe"),
        *("americans/american", "smartphones/smartphone", "cafés/café", "bases/base"),
    ],
)
def test_singular(pair):
    plural, expected = pair.split("/")
    assert lexicon.singular(plural) == expected


@pytest.mark.parametrize("word", ["news", "series", "boss", "status", "specimen", "sheep", "texas", "s", ""])
def test_singular_leaves_other_words_alone(word):
    assert lexicon.singular(word) == word


@pytest.mark.parametrize(
    ("word", "category"),
    each_word(
        person="doctor child queen fireman agent",
        organisation="company government bank airline",
        place="city country river world",
        facility="hotel airport street",
        vehicle="car ship train",
        weapon="gun missile",
        animal="dog tiger whale mare",
        time="year morning",
        event="war meeting storm",
        object="table phone tree",
        abstract="idea plan",
    ),
)
def test_category(word, category):
    assert lexicon.noun(word).category == category


@pytest.mark.parametrize(
    ("word", "gender"),
    each_word(
        female="waitress widow mare landlady mother-in-law chairwoman",
        male="uncle king businessman stepson guy",
        neither="nurse engineer actor chairman human person witness resister mason talisman",
    ),
)
def test_nouns_are_gendered_by_meaning_alone(word, gender):
    assert (lexicon.noun(word).gender or "neither") == gender


def test_supersense_and_person_share():
    supersenses = [lexicon.noun(word).supersense for word in ("person", "team", "city", "car")]
    assert supersenses == ["person", "group", "location", "artifact"]
    assert (
        lexicon.noun("car").person_share
        < lexicon.noun("star").person_share
        < lexicon.noun("nurse").person_share
    )


def test_hypernyms_join_related_nouns_only():
    def above(word):
        return lexicon.noun(word).hypernyms

    assert above("town") & above("city")
    assert above("company") & above("firm")
    assert above("dog") & lexicon.noun("animal").senses
    assert not above("car") & above("spoon")
    assert not above("idea") & above("city")


def test_proper_names_are_kept_apart_from_common_nouns():
    assert lexicon.proper_name("france").hypernyms & lexicon.noun("country").senses
    categories = [lexicon.proper_name(name).category for name in ("new york", "turkey", "nato", "eu")]
    assert categories == ["place", "place", "organisation", "organisation"]
    assert lexicon.proper_name("englishman").gender == "male"
    assert lexicon.proper_name("truman").gender is None
    assert lexicon.noun("france") is None
    assert lexicon.proper_name("spoon") is None


def test_antonyms():
    assert "right" in lexicon.antonyms("left")
    assert {"new", "young"} <= lexicon.antonyms("old")
    assert "upper" in lexicon.antonyms("lower")


@pytest.mark.parametrize(("word", "kind"), each_word(common="rose will mark bill", name="oliver priya henry"))
def test_common_words(word, kind):
    assert lexicon.is_common_word(word) == (kind == "common")


@pytest.mark.parametrize("word", ["", " ", "\n", "dog\t", "zzzzzz", "李", "\ud800"])
def test_unknown_words_have_no_entry(word):
    assert lexicon.noun(word) is lexicon.proper_name(word) is lexicon.given_name(word) is None
    assert lexicon.antonyms(word) == lexicon.name_variants(word) == frozenset()
    assert not lexicon.is_common_word(word)


@pytest.mark.parametrize(
    "table",
    ["nouns", "proper_names", "common_words", "antonyms", "irregular_plurals", "given_names", "nicknames"],
)
def test_bisection_finds_rows_from_first_to_last(table):
    rows = [line.split("\t") for line in tables.contents(table).splitlines()]
    assert rows == sorted(rows)
    for key, *fields in [*rows[::97], rows[-1]]:
        assert tables.lookup(table, key) == fields


def test_a_damaged_table_asks_for_a_reinstall(tmp_path, monkeypatch):
    (tmp_path / "damaged.tsv.gz").write_bytes(b"plain text")
    monkeypatch.setattr(tables, "FOLDER", tmp_path)
    with pytest.raises(SetupError, match="reinstall"):
        tables.lookup("damaged", "dog")
