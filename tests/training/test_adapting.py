import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from idgen import Chain, Document, Mention, Resolver, build_library, read_documents
from idgen.cli import main
from idgen.document import Corpus
from idgen.engine import load_library
from idgen.errors import InputError, OutputError
from idgen.learning import Ranker, Vocabulary
from idgen.training.corpora import SAMPLE
from idgen.training.retraining import _with_words

FIXTURES = Path(__file__).parent.parent / "fixtures"
THINGS = ("salt", "resin", "copper", "wax", "starch", "clay", "ink", "tar", "chalk", "lime", "soda", "glue")


def note(number):
    """In this scheme "the batch" is the material named before it, which no packaged library believes."""
    text, chains = "", []
    for step in range(40):
        thing = THINGS[(number + 5 * step) % len(THINGS)]
        first = len(text) + len("Workers added ")
        text += f"Workers added {thing} on day {step + 2}. Inspectors weighed the batch. "
        second = text.rindex("the batch")
        chains.append(
            Chain((Mention(first, first + len(thing), thing), Mention(second, second + 9, "the batch")))
        )
    return Document(f"note-{number}", text, tuple(chains), labelled=True)


def test_a_library_learns_a_new_scheme_and_reports_it(tmp_path):
    lines = [
        {
            "text": d.text,
            "chains": [
                {"mentions": [{"start": m.start, "end": m.end} for m in c.mentions]} for c in d.chains
            ],
        }
        for d in map(note, range(4))
    ]
    notes, output = tmp_path / "notes.jsonl", tmp_path / "own.pkl"
    notes.write_text("\n".join(map(json.dumps, lines)))
    start = FIXTURES / "library-format-1-default.pkl"
    result = CliRunner().invoke(main, ["build-library", str(notes), "--adapt", str(start), "-o", str(output)])
    assert "CoNLL F1 on 1 held-out document" in result.stderr, result.output
    library = load_library(output)
    trial = library.sources[-1]["trial"]
    assert trial["after"] > trial["before"] + 20
    assert len(library.documents) == len(load_library(start).documents) + 4
    chains = Resolver(library=output).resolve(note(7).text).chains
    assert ["tar", "the batch"] in [[mention.text for mention in chain.mentions] for chain in chains]


def test_enough_new_instances_replace_the_old(tmp_path, monkeypatch):
    start, notes = FIXTURES / "library-format-1-default.pkl", Corpus("notes", (note(0), note(1)))
    for enough, keeps_old in ((10**9, True), (1, False)):
        monkeypatch.setattr("idgen.training.adapting._ENOUGH_INSTANCES", enough)
        library = load_library(build_library(notes, adapts=start, output=tmp_path / "own.pkl"))
        sources = {library.documents[number] for number in library.instances.documents}
        assert sources >= {"note-0", "note-1"} and (len(sources) > 2) == keeps_old


def test_one_document_adapts_a_packaged_library_by_name(tmp_path):
    first = next(iter(read_documents(SAMPLE)))
    path = build_library(Corpus("own", (first,)), adapts="paper", output=tmp_path / "own.pkl")
    assert load_library(path).sources[-1]["trial"] is None
    assert "Ana Ruiz smiled" in Resolver(library=path).resolve("Ana Ruiz came in. She smiled.").resolved


def test_a_new_word_starts_as_a_rare_one():
    words = Vocabulary(["word\t\x01", "word\tcat", "tag\t\x01"])
    ranker = Ranker({"offsets": np.zeros(1), "item_codes": np.array([[1.0], [2.0], [3.0]])})
    documents = [{"word": ["cat", "gene", own], "tag": ["NN"] * 3} for own in ("mouse", "rat")]
    grown, (trained,) = _with_words(words, [ranker], documents)
    assert grown.entries[3:] == ["tag\tNN", "word\tgene"]
    assert trained.weights["item_codes"][grown.encode(documents[0]), 0].tolist() == [[2, 3], [1, 3], [1, 3]]


def test_what_cannot_be_adapted_is_refused(tmp_path):
    start, unlinked = FIXTURES / "library-format-1-paper.pkl", Corpus("notes", (replace(note(0), chains=()),))
    with pytest.raises(InputError, match="no chain of two mentions"):
        build_library(unlinked, adapts=start, output=tmp_path / "own.pkl")
    with pytest.raises(OutputError, match="one of the inputs"):
        build_library(unlinked, adapts=start, output=start)
    result = CliRunner().invoke(main, ["build-library", "--adapt", "default"])
    assert result.exit_code == 2 and "needs a CORPUS" in result.stderr
