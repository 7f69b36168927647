import pytest

from idgen import Resolver


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("The twins sold their boat.", "The twins sold the twins' boat."),
        ("The children lost their ball.", "The children lost the children's ball."),
        ("James sold his boat.", "James sold James's boat."),
        ("Ana’s late. Her bus broke down.", "Ana’s late. Ana’s bus broke down."),
        ("The miners went home. They're tired.", "The miners went home. The miners are tired."),
        ("Ana Ruiz called. She'd missed the bus.", "Ana Ruiz called. Ana Ruiz had missed the bus."),
        ("Ana Ruiz called. She'll come at six.", "Ana Ruiz called. Ana Ruiz will come at six."),
        ("Charles called. He's at home.", "Charles called. Charles is at home."),
        ("I met the farmer. He waved.", "I met the farmer. The farmer waved."),
        ("Ana\r\nRuiz won.  She\u00a0wept.", "Ana\r\nRuiz won.  Ana Ruiz\u00a0wept."),
        ("Ana Ruiz (born 1970) paints. She lives here.", "Ana Ruiz (born 1970) paints. Ana Ruiz lives here."),
        ("The man who sold the van left. He ran.", "The man who sold the van left. The man ran."),
        ("The mayor, Ana Ruiz, spoke. She left.", "The mayor, Ana Ruiz, spoke. Ana Ruiz left."),
        ("Paul blamed himself.", "Paul blamed himself."),
        ("She left. She took her coat.", "She left. She took her coat."),
        ("No student forgot his book.", "No student forgot his book."),
    ],
)
def test_rewritten_text(resolver, text, resolved):
    assert resolver.resolve(text).resolved == resolved


def test_the_threshold_is_an_option():
    text = "Maria lost her keys."
    assert Resolver(overrides={"rewriting.threshold": 1}).resolve(text).resolved == text
