"""Small model-labelled chats, letters, contracts and extracted texts, against the packaged libraries.

Rules and training texts were written with these in view, so they only guard against regressions.
"""

import json
from pathlib import Path

import pytest

from idgen import Document, Resolver
from idgen.errors import SetupError
from tests.cases import faults, read_cases
from tests.release.conftest import ENCODERS

HERE = Path(__file__).parent
CASES = [*read_cases(HERE / "documents.jsonl"), *read_cases(HERE / "twins.jsonl")]
KNOWN_FAILURES = json.loads((HERE / "known-failures.json").read_bytes())
# The layout and hard rules decide these, whatever the weights.
SETTLED_KINDS = ("chat-speaker-labels", "letter-writer-and-reader", "citation-markers", "emoji-after-name")
CLOSE_CALLS = 6  # of the others, which may tip when a library is trained again


@pytest.fixture(scope="module", params=["default", "accurate"])
def new_failures(request):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("IDGEN_MODELS", ENCODERS)
            resolver = Resolver(request.param)
            documents = [resolver.resolve(case["text"], singletons=True) for case in CASES]
    except SetupError as error:
        if request.param == "default":
            raise
        pytest.skip(str(error))
    return [
        (case["kind"], case["text"], fault)
        for case, document in zip(CASES, documents, strict=True)
        if case["text"] not in KNOWN_FAILURES[request.param] and (fault := next(faults(document, case), None))
    ]


@pytest.mark.parametrize("kind", SETTLED_KINDS)
def test_what_the_layout_settles(new_failures, kind):
    assert [failure for failure in new_failures if failure[0] == kind] == []


def test_what_the_scorer_decides(new_failures):
    assert len(new_failures) <= CLOSE_CALLS, "\n".join(map(repr, new_failures))


def test_known_failures_are_cases():
    assert {text for texts in KNOWN_FAILURES.values() for text in texts} <= {case["text"] for case in CASES}


def test_chains_carry_the_names_of_a_corpus_s_speakers():
    text = "I sold my boat. I lost my oars."
    document = Document("talk", text, sentences=((0, 15), (16, 31)), speakers=("Ana", "Tom"))
    chains = Resolver().resolve(document).chains
    assert {chain.name: [m.start for m in chain.mentions] for chain in chains} == {
        "Ana": [0, 7],
        "Tom": [16, 23],
    }
