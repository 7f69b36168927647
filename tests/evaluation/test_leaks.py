"""Nothing about a test document may reach training or tuning, and none of its labels a prediction."""

from dataclasses import replace

import pytest

import idgen
from idgen.config import load_config
from idgen.document import Chain, Corpus, ordered_chains
from idgen.evaluation import running
from idgen.evaluation.splits import plan_folds


def regrouped(document):
    """The same mentions, in wrong chains. Singletons stay, so that the scoring policy does."""
    mentions = [m for chain in document.chains if len(chain.mentions) > 1 for m in chain.mentions]
    singletons = [chain for chain in document.chains if len(chain.mentions) == 1]
    return replace(
        document, chains=ordered_chains([*(Chain(tuple(mentions[n::3])) for n in range(3)), *singletons])
    )


def relabelled(document):
    return replace(document, chains=regrouped(document).chains[1:])


def rewritten(document):
    return replace(document, text=document.text.replace("a", "o"))


@pytest.fixture
def first_fold(sample, monkeypatch):
    """Runs one fold with its test documents changed. Gives the library's fingerprint and the responses."""
    tested = plan_folds([sample], load_config().settings)[0][0].test
    score_document = running.score_document

    def outcome(change, **choices):
        responses = []

        def spy(key, response, *arguments, **options):
            responses.append((response.chains, response.rewrites))
            return score_document(key, response, *arguments, **options)

        monkeypatch.setattr(running, "score_document", spy)
        corpus = Corpus("sample", tuple(change(d) if d in tested else d for d in sample.documents))
        figures = idgen.evaluate(corpus, only_folds=[0], **choices)
        library = dict(field.split(":") for field in figures["signature"].split("|"))["library"]
        return library, responses, figures["muc"]

    return outcome


@pytest.mark.parametrize(
    ("choices", "change"),
    [
        ({"config": "paper"}, relabelled),
        ({"config": "default"}, relabelled),
        ({"config": "paper", "gold_mentions": True}, regrouped),
    ],
)
def test_other_test_labels_change_the_score_and_nothing_else(first_fold, choices, change):
    library, responses, muc = first_fold(lambda document: document, **choices)
    other_library, other_responses, other_muc = first_fold(change, **choices)
    assert any(chains for chains, _ in responses)
    assert (library, responses) == (other_library, other_responses)
    assert muc != other_muc


def test_other_test_texts_change_neither_the_library_nor_its_r(first_fold):
    library, responses, _ = first_fold(lambda document: document, config="paper")
    other_library, other_responses, _ = first_fold(rewritten, config="paper")
    assert library == other_library
    assert responses != other_responses
