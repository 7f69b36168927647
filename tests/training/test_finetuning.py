import numpy as np
import pytest
import torch
from click.testing import CliRunner

from idgen import Resolver, build_library
from idgen.cli import main
from idgen.config import load_config
from idgen.encoder import install_encoder, load_encoder
from idgen.encoder.checkpoint import read_checkpoint
from idgen.encoder.heads import TunedHeads
from idgen.encoder.subwords import Splitter
from idgen.encoder.tuned import Tuned, load_tuned
from idgen.engine import load_library
from idgen.errors import InputError
from idgen.formats import read_corpus
from idgen.training.corpora import SAMPLE, read_all
from idgen.training.examples import examples_of
from idgen.training.finetuning.heads import Heads
from idgen.training.finetuning.layers import Transformer
from idgen.training.finetuning.loop import optimise
from idgen.training.finetuning.losses import Lesson
from idgen.training.finetuning.passages import passage_of
from idgen.training.finetuning.steps import Steps, subwords_of, without_held_out
from tests.encoder.tiny import LAYERS, WIDTH, write_model

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def examples():
    corpus = read_corpus(SAMPLE)
    return examples_of([corpus], read_all(corpus.documents, load_config("default").settings), True)


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    monkeypatch.setenv("IDGEN_MODELS", str(tmp_path / "models"))
    write_model(tmp_path / "tiny")
    return str(tmp_path / "tiny")


def test_a_trained_encoder_builds_a_library_that_stands_alone(tiny, tmp_path):
    output, settings = tmp_path / "encoder.pkl", {"name": tiny, "layers": LAYERS, "channels": []}
    flags = [f"--set=encoder.{key}={value}" for key, value in settings.items()]
    result = CliRunner().invoke(main, ["train-encoder", str(SAMPLE), *flags, "--passes=2", "-o", str(output)])
    assert result.exit_code == 0, result.output
    tuned, documents = load_tuned(output), read_corpus(SAMPLE).documents
    assert all(weights.any() for weights in tuned.body.values())

    install_encoder(tiny, LAYERS)
    overrides = {f"encoder.{key}": value for key, value in (settings | {"tuned": str(output)}).items()}
    path = build_library(SAMPLE, config="accurate", overrides=overrides, output=tmp_path / "library.pkl")
    output.unlink()
    assert not any(tuned.has_seen(documents[n].text) for n in set(load_library(path).instances.documents))
    resolver = Resolver(library=path, overrides={"linking.threshold": 0.1})  # it has learned little
    assert all(resolver.resolve(document.text).chains for document in documents[:3])


def test_training_goes_on_from_an_encoder_in_more_layers(tiny, tmp_path):
    def train(corpus, name, *more):
        flags = [f"--set=encoder.name={tiny}", f"--set=encoder.layers={LAYERS}", "--passes=0.5", *more]
        return CliRunner().invoke(
            main, ["train-encoder", str(SAMPLE / corpus), *flags, "-o", tmp_path / name]
        )

    train("bn", "first.pkl", "--trained-layers=1")
    train("nw", "second.pkl", f"--start={tmp_path / 'first.pkl'}", "--trained-layers=2", "--set=seed=1")
    first, second = load_tuned(tmp_path / "first.pkl"), load_tuned(tmp_path / "second.pkl")
    assert (first.trained_layers, second.trained_layers) == (1, 2)
    assert set(first.seen) < set(second.seen)
    for before, after in ((first.body, second.body), (first.head_weights, second.head_weights)):
        assert all(np.allclose(array, after[name], atol=0.01) for name, array in before.items())
    refused = train("nw", "third.pkl", f"--start={tmp_path / 'second.pkl'}", "--trained-layers=1")
    assert "raise --trained-layers" in refused.output


@pytest.mark.parametrize("quantised", [True, False])
def test_the_joined_encoder_gives_the_states_that_were_trained(tiny, examples, quantised):
    base, passage = read_checkpoint(tiny, LAYERS), passage_of(examples[0]).take(np.arange(6))
    passage.words["text"] = ["Ana", "lost", "her", "key", "a", "."]
    transformer = Transformer(base, quantised, LAYERS)
    for name, factor in transformer.named_parameters():
        if name.endswith("up"):
            torch.nn.init.normal_(factor, std=0.2)
    windows = subwords_of([passage], Splitter(base.tokenizer), 60).windows
    trained = transformer(torch.from_numpy(transformer.run_frozen(windows)), [8]).detach().numpy()[1:-1]
    install_encoder(tiny, LAYERS)
    adapter = Tuned(tiny, None, LAYERS, transformer.difference(), {}, np.zeros(0))
    given = (passage.words["text"].tolist(), [True] * 6, np.arange(6))
    joined, plain = (load_encoder(tiny, LAYERS, None, a).encode(*given).states for a in (adapter, None))
    assert np.abs(joined - trained).mean() < 0.03 < np.abs(plain - trained).mean() / 5


def test_the_heads_say_the_same_in_numpy_as_in_training(examples):
    torch.manual_seed(0)
    passage = passage_of(examples[0]).take(np.arange(40))
    states, question = torch.randn(len(passage), WIDTH), Lesson([passage], False, CPU).question
    heads = Heads(states).eval()
    with torch.no_grad():
        odds = heads(states, question, torch.ones(len(question.tokens), dtype=torch.bool))
    twin, tokens = TunedHeads({k: v.astype("f4") for k, v in heads.arrays().items()}), question.tokens.numpy()
    b, a = question.allowed.numpy().nonzero()
    words = [text.lower() for text in passage.words["text"][tokens]]
    assert twin.link_odds(states.numpy(), words, tokens, a, b) == pytest.approx(odds.links[b, a], abs=0.02)
    assert twin.mention_odds(states.numpy(), tokens) == pytest.approx(odds.mentions, abs=0.02)
    assert np.exp(twin.edge_odds(states.numpy(), tokens)) == pytest.approx(odds.edges.exp().numpy(), abs=0.02)


def test_twins_differ_in_gender_and_in_nothing_else(examples):
    steps = Steps([without_held_out(examples)], [3], seed=1)
    for step in range(len(steps) // 2, len(steps)):
        (*_, first, second), has_twins = steps.passages(step)
        changed = {text.lower() for text in first.words["text"][first.words["text"] != second.words["text"]]}
        assert has_twins and changed & {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
        assert (first.candidates == second.candidates).all()


def fit_line(checkpoint, signature="run", stop_at=None):
    torch.manual_seed(0)
    line, seen = torch.nn.Linear(1, 1), []

    def losses(step):
        if step == stop_at:
            raise KeyboardInterrupt
        seen.append(step)
        return {"error": (line(torch.randn(4, 1)) - 3).square().sum()}

    optimise([(line, 0.1)], 70, lambda step: step, losses, checkpoint, signature, False)
    return line.bias.item(), seen[0]


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        fit_line(tmp_path / "stopped", stop_at=60)
    with pytest.raises(InputError, match="stopped: it is from a run with other corpora"):
        fit_line(tmp_path / "stopped", "another run")
    assert fit_line(tmp_path / "stopped") == (fit_line(tmp_path / "whole")[0], 50)
