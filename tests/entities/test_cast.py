import json

import pytest
from click.testing import CliRunner

from idgen import IdgenWarning, Resolver
from idgen.cli import main
from idgen.errors import InputError
from idgen.formats.cast import CastMember, read_cast, write_cast

CAST = (
    CastMember("Ana Ruiz", ("the Captain", "Nita"), "person", "she/her"),
    CastMember("Kit Ash", (), "person", "they/them"),
    CastMember("Veltro, Inc.", ("the Supplier",), "organisation"),
    CastMember("Aero 3.10", ("Falcon",), "product"),
    CastMember("Tom Holt", ("Mr. Holt",)),
    CastMember("Ben Holt", ("Mr. Holt",)),
    CastMember("Will", (), "person"),
)


@pytest.fixture(scope="module")
def resolver():
    return Resolver(cast=CAST)


def chains(document):
    return {chain.name: [mention.text for mention in chain.mentions] for chain in document.chains}


@pytest.mark.parametrize("format", ["yaml", "csv"])
def test_a_written_cast_reads_back(tmp_path, format):
    members = (*CAST, CastMember("No", ("Acme, Inc.",)), CastMember("=1+1", ("@home", "-x")))
    path = tmp_path / f"cast.{format}"
    path.write_text(write_cast(members, format), encoding="utf-8")
    assert read_cast(path) == members


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cast.yaml", "name: Ana", "cast.yaml:1.*not a list"),
        ("cast.yaml", "- Ana\n- aliases: [Nita]", "cast.yaml:2.*no name"),
        ("cast.yaml", "- name: Ana\n  name: Tom", "stands twice"),
        ("cast.yaml", "- name: Ana\n- name: Ana\n  type: place", "listed twice"),
        ("cast.yaml", "- name: Ana\n  pronouns: female", "no set of pronouns"),
        ("cast.yaml", "- name: [Ana", "not valid YAML"),
        ("cast.csv", "name,type,start,end,mention\nAna,person,0,3,Ana\n", "table of mentions.*-f cast"),
        ("cast.csv", "who,type\nAna,person\n", 'no column "name"'),
    ],
)
def test_a_faulty_cast_is_refused_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_cast(tmp_path / name)


@pytest.mark.parametrize(
    ("typed", "type"), [("Person.", "person"), ("ORG", "organisation"), ("ship", "ship")]
)
def test_a_type_is_understood_as_people_type_it(typed, type):
    assert read_cast([{"name": "Ana", "type": typed}])[0].type == type


def test_an_unknown_key_is_remarked():
    with pytest.warns(IdgenWarning, match='left out "age"'):
        assert read_cast([{"name": "Ana", "age": "3"}]) == (CastMember("Ana"),)


def test_aliases_are_joined_under_the_casts_name_and_type(resolver):
    document = resolver.resolve("The Supplier ships Falcon in May. Veltro, Inc. has tested Aero 3.10 twice.")
    found = {chain.name: (chain.type, len(chain.mentions)) for chain in document.chains}
    assert found == {"Veltro, Inc.": ("organisation", 2), "Aero 3.10": ("product", 2)}


def test_a_rewrite_uses_the_casts_name(resolver):
    assert resolver.resolve("Nita lost her keys.").resolved == "Nita lost Ana Ruiz's keys."


def test_the_casts_pronouns_are_believed(resolver):
    assert chains(resolver.resolve("Kit Ash lost their keys."))["Kit Ash"] == ["Kit Ash", "their"]


def test_a_shared_alias_means_the_one_last_named(resolver):
    found = chains(resolver.resolve("Tom Holt sang. Mr. Holt bowed. Ben Holt arrived. Mr. Holt sat down."))
    assert found == {"Tom Holt": ["Tom Holt", "Mr. Holt"], "Ben Holt": ["Ben Holt", "Mr. Holt"]}


def test_an_ordinary_word_or_part_of_another_name_is_no_alias(resolver):
    found = chains(resolver.resolve("Will said that the falcon will fly. Nita Gomez agreed."))
    assert found == {"Will": ["Will"]}


def test_resolve_and_explain_take_a_cast(tmp_path):
    (cast := tmp_path / "cast.csv").write_text(write_cast(CAST, "csv"))
    (text := tmp_path / "note.txt").write_text("The Captain sailed at dawn. Nita slept.")
    resolved = CliRunner().invoke(main, ["resolve", str(text), "--cast", str(cast), "-f", "jsonl"])
    [chain] = json.loads(resolved.stdout)["chains"]
    assert (chain["name"], set(chain["aliases"])) == ("Ana Ruiz", {"the Captain", "Nita"})
    assert "Your cast" in CliRunner().invoke(main, ["explain", str(text), "Nita", "--cast", str(cast)]).stdout
