import pytest

from idgen import Resolver

# Long enough for names to be settled first, and far enough to part two scenes.
PAUSE = "\n\n" + "The rain fell on the fields, and the river rose slowly over the low road. " * 42 + "\n\n"


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


def chain_at(document, words, occurrence=0):
    """The chain of the shortest mention that ends where these words do, or None."""
    start = -1
    for _ in range(occurrence + 1):
        start = document.text.index(words, start + 1)
    ending = [(m.start, c) for c in document.chains for m in c.mentions if m.end == start + len(words)]
    return max(ending, key=lambda found: found[0])[1] if ending else None


@pytest.fixture(scope="module")
def story(resolver):
    return resolver.resolve(
        "Margaret Holt opened the shop at eight. Mrs. Holt watched Margaret from the stairs. "
        '"Good morning, sir," said Margaret to a tall customer. Miss Holt wrapped the parcel herself. '
        "Victor Lemaire came in at noon, and Monsieur Lemaire bought a lamp."
        f"{PAUSE}"
        "Margaret sat down by the fire. Peggy was tired, and she slept. Mrs. Holt woke Margaret at ten. "
        'Mr. Lemaire had come back. Poor Margaret went to the door. "No, sir," said a boy to a farmer.'
    )


def test_a_persons_names_are_one_entity_with_the_fullest_as_its_name(story):
    chain = chain_at(story, "Margaret Holt")
    assert chain.name == "Margaret Holt"
    assert chain.aliases[0] == "Margaret"
    assert set(chain.aliases) == {"Margaret", "Miss Holt", "Peggy"}


def test_a_mother_is_not_her_daughter(story):
    assert chain_at(story, "Mrs. Holt") is chain_at(story, "Mrs. Holt", 1) is not chain_at(story, "Peggy")


def test_a_foreign_title_is_the_english_one(story):
    assert set(chain_at(story, "Victor Lemaire").aliases) == {"Monsieur Lemaire", "Mr. Lemaire"}


def test_sir_is_somebody_else_in_each_scene(story):
    first = chain_at(story, "morning, sir")
    assert first is None or first is not chain_at(story, "No, sir")


def test_a_shared_form_is_decided_where_it_stands_and_joins_nobody(resolver):
    document = resolver.resolve(
        "Mr. Edwin Marsh and Mr. Walter Marsh were brothers."
        f"{PAUSE}"
        "Edwin ran the mill. Edwin rose early, and Edwin worked late. "
        "The carts left at dawn. Mr. Marsh counted the sacks."
        f"{PAUSE}"
        "Walter kept bees. Walter sold honey in town, and Walter saved every penny. "
        "The hives stood in a row. Mr. Marsh lifted a lid."
    )
    assert chain_at(document, "Mr. Marsh").name == "Edwin Marsh"
    assert chain_at(document, "Mr. Marsh", 1).name == "Walter Marsh"


def test_a_bride_keeps_her_chain(resolver):
    document = resolver.resolve(
        "Miss Clara Finch taught at the school. In June Clara married Henry Dunn."
        f"{PAUSE}Clara Dunn moved to the farm. Mrs. Dunn kept hens there."
    )
    assert chain_at(document, "Clara Finch") is chain_at(document, "Mrs. Dunn") is not None


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("Ana Ruiz, known professionally as Nita Sol, is a singer. Sol lives in Lima.", True),
        ("Nita Sol is the stage name of Ana Ruiz. Sol lives in Lima.", True),
        ("Nita Sol (born Ana Ruiz) is a singer. Sol lives in Lima.", True),
        ("Ana Ruiz is best known as Nita Sol in a long series. Sol lives in Lima.", False),
    ],
)
def test_a_stated_change_of_name_is_believed(resolver, text, is_one):
    document = resolver.resolve(f"{text} Critics praise Ruiz.")
    assert (chain_at(document, "praise Ruiz") is chain_at(document, ". Sol") is not None) == is_one


@pytest.fixture(scope="module")
def memoir(resolver):
    exchange = (
        'I walked to the inn, where I found Thomas Reed. Reed poured my tea.\n\n"Sit down, Bellamy," said '
        'Reed.\n\n"Thank you," I said.\n\n"The road is bad," said Reed.\n\n'
    )
    ending = (
        '"I have sold the mare," said Reed.\n\n"You have sold her?" I asked.\n\n"I needed the money."\n\n'
        '"Then I shall walk."\n'
    )
    return resolver.resolve(exchange * 2 + PAUSE + exchange * 2 + ending)


def test_a_narrator_is_one_person_and_has_the_name_that_others_use(memoir):
    assert chain_at(memoir, "I") is chain_at(memoir, '?" I')
    assert chain_at(memoir, "I").name == "Bellamy"


def test_i_and_you_follow_the_speakers_of_untagged_turns(memoir):
    assert chain_at(memoir, '"You').name == chain_at(memoir, 'asked.\n\n"I').name == "Thomas Reed"
    assert chain_at(memoir, "Then I").name == "Bellamy"
    assert [memoir.chains[quote.speaker].name for quote in memoir.quotes[-2:]] == ["Thomas Reed", "Bellamy"]


@pytest.mark.parametrize(
    ("text", "pronoun"),
    [
        ("Sam Okoro (they/them) joined the lab in May. They study moths.", "They"),
        ("Sam Okoro uses they/them pronouns. Last year they moved to Leeds.", "year they"),
        ("Sam Okoro is a poet. Ze lives in Leeds with hir dog, and ze walks it daily.", "hir"),
        ("Sam Okoro is a poet. Xe lives in Leeds with xyr dog, and xe walks it daily.", "xyr"),
        (
            "Sam Okoro is a poet. They live in Leeds. Okoro published their first book in 2019. "
            "Okoro teaches at a college. Okoro won a prize in 2021.",
            "their",
        ),
    ],
)
def test_people_are_resolved_by_their_own_pronouns(resolver, text, pronoun):
    assert chain_at(resolver.resolve(text), pronoun).name == "Sam Okoro"


def test_a_plural_they_stays_plural_beside_one_who_goes_by_they(resolver):
    document = resolver.resolve("Sam Okoro (they/them) met the students. They all had questions.")
    assert chain_at(document, "They").name == "the students"


def test_a_long_text_needs_more_signs_that_somebody_goes_by_they(resolver):
    scene = "The twins came in. Sam Okoro sat down. They were tired. Okoro smiled. They slept. Okoro left."
    filler = "The rain fell on the old roof all through the night. " * 450
    assert chain_at(resolver.resolve(scene), "They").name == "Sam Okoro"
    assert chain_at(resolver.resolve(f"{filler}\n\n{scene}"), "They").name != "Sam Okoro"


def test_one_who_is_he_is_not_taken_for_they(resolver):
    document = resolver.resolve("Tom Baker called the office. They put him on hold, and he waited.")
    assert [mention.text for mention in chain_at(document, "Tom Baker").mentions] == [
        "Tom Baker",
        "him",
        "he",
    ]
