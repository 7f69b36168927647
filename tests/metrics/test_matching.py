import pytest

from idgen.document import Rewrite
from idgen.errors import IdgenWarning, InputError
from idgen.metrics import align_response, count_document, head_of, kind_of, match_mentions, pair_documents
from tests.metrics.samples import document_of, mention_in

TEXT = "the mayor Ana Ruiz and Bo met the owner of the shop, who smiled"


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        (["the mayor *Ana Ruiz*"], ["Ana *Ruiz*"], ["Ana Ruiz"]),
        (["the mayor *Ana Ruiz*"], ["*Ana*"], []),
        (["*Ana* Ruiz"], ["Ana *Ruiz*"], ["Ana Ruiz"]),
        (["Ana *Ruiz*"], ["Ana *Ruiz* and Bo"], []),
        (["the *owner* of the shop"], ["*owner*", "*owner* of the shop"], ["owner of the shop"]),
        (["the *owner*"], ["*owner*", "the *owner*"], ["the owner"]),
        (["the owner of the shop, who smiled"], ["the shop", "the owner"], ["the owner"]),
    ],
)
def test_heads_match_one_to_one(key, response, expected):
    key, response = ([mention_in(TEXT, words) for words in side] for side in (key, response))
    assert [TEXT[start:end] for start, end in match_mentions(key, response, "head")] == expected


def test_head_matching_forgives_extents():
    key = document_of(TEXT, ["the *owner* of the shop", "who"])
    response = document_of(TEXT, ["the *owner*", "who"])
    assert count_document(key, response, match="head", singletons=False)["muc"] == (1, 1, 1, 1)
    assert count_document(key, response, match="exact", singletons=False)["muc"] == (0, 1, 0, 1)


@pytest.mark.parametrize(
    ("text", "head", "kind"),
    [
        ("Ana Ruiz 's", "Ruiz", "name"),
        ("Mr. O'Brien, the baker", "O'Brien", "name"),
        ("Ana's mother-in-law", "mother-in-law", "nominal"),
        ("that house by the sea", "house", "nominal"),
        ("the 1,000 ships (all lost)", "ships", "nominal"),
        ("Her", "Her", "pronoun"),
        ("US", "US", "name"),
        ("%", "%", "nominal"),
    ],
)
def test_heads_and_kinds_are_guessed_from_words(text, head, kind):
    mention = mention_in(text, text)
    assert (text[slice(*head_of(mention))], kind_of(mention)) == (head, kind)


def test_a_response_moves_onto_differently_spaced_text():
    key = document_of("Ana 's dog , sadly , bit her .", ["*Ana* 's", "her"])
    rewrites = (Rewrite(23, 26, "Ana", (0, 3)),)
    response = document_of("Ana's dog,\n\nsadly, bit her.", ["*Ana*'s", "her"], rewrites=rewrites)
    aligned = align_response(key, response)
    assert aligned.chains == key.chains
    assert aligned.resolved == "Ana 's dog , sadly , bit Ana ."


@pytest.mark.parametrize(("text", "shown"), [("Ana sat.", "'sat.'"), ("Ana", "no more text")])
def test_different_texts_are_refused(text, shown):
    with pytest.raises(InputError, match=f"doc: the texts differ: the key has 'ran.' where .* has {shown}"):
        align_response(document_of("Ana ran."), document_of(text))


def test_documents_pair_by_id():
    a, b, c = (document_of("Ana ran.", ["Ana"], id=name) for name in "abc")
    assert pair_documents([a, b], [b, a]) == [(a, a), (b, b)]
    assert pair_documents([a], [c]) == [(a, c)]
    with pytest.warns(IdgenWarning, match=r"lacks 1 document \('a'\)"):
        assert pair_documents([a, b], [b]) == [(a, a.unlabelled()), (b, b)]
    with pytest.raises(InputError, match=r"\('c'\) that the key lacks"):
        pair_documents([a, b], [c])
    with pytest.raises(InputError, match="two documents named 'a'"):
        pair_documents([a, b], [a, a])
