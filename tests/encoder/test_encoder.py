import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import erf, softmax

from idgen.encoder import REACH, install_encoder, load_encoder, store
from idgen.encoder.subwords import MAX_SUBWORDS, Splitter, windows
from idgen.errors import SetupError
from tests.encoder.tiny import HEADS, LAYERS, POSITIONS, TOKENIZER, VOCABULARY, WIDTH, write_model

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = ["Ana", "lost", "her", "keys", "."]
ODD_WORDS = ["👩‍👩‍👧", "\u200b", "", "\x00", "\ud800", "e\u0301", "東京", "[SEP]", "a" * 5000]


def forward(weights, ids, layers):
    def dense(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    tables = {"word": ids, "position": range(len(ids)), "token_type": 0}
    x = norm("embeddings", sum(weights[f"embeddings.{t}_embeddings.weight"][at] for t, at in tables.items()))
    if "embeddings_project.weight" in weights:
        x = dense("embeddings_project", x)
    states, attention = [], []
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        q, k, v = (
            dense(f"{layer}.attention.self.{part}", x).reshape(len(ids), HEADS, -1)
            for part in ("query", "key", "value")
        )
        shares = softmax(np.einsum("ihd,jhd->hij", q, k) / np.sqrt(WIDTH / HEADS), axis=2)
        mixed = np.einsum("hij,jhd->ihd", shares, v).reshape(x.shape)
        x = norm(f"{layer}.attention.output", x + dense(f"{layer}.attention.output.dense", mixed))
        inner = dense(f"{layer}.intermediate.dense", x)
        x = norm(f"{layer}.output", x + dense(f"{layer}.output.dense", inner * (1 + erf(inner / 2**0.5)) / 2))
        states.append(x)
        attention.extend(shares)
    return np.mean(states, axis=0), np.array(attention)


def installed(name, layers=LAYERS):
    install_encoder(str(name), layers)
    return load_encoder(str(name), layers)


def encode(encoder, words, focus=None, channels=None):
    focus = range(len(words)) if focus is None else focus
    return encoder.encode(words, [True] * len(words), np.array(focus, int), channels)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("IDGEN_MODELS", str(tmp_path / "converted"))
    write_model(tmp_path / "model")
    return tmp_path / "model"


@pytest.fixture
def tiny(folder):
    return installed(folder)


@pytest.mark.parametrize(("family", "layers"), [("bert", 2), ("bert", 1), ("roberta", 2), ("electra", 2)])
def test_agrees_with_a_plain_forward_pass(folder, family, layers):
    states, attention = forward(write_model(folder, family), [1, 3, 4, 5, 6, 7, 8, 2], layers)
    subwords = [[1], [3], [4, 5]]

    encoding = encode(installed(folder, layers), WORDS, [0, 2, 3])

    assert (encoding.states.dtype, encoding.attention.dtype) == (np.float16, np.uint8)
    np.testing.assert_allclose(
        encoding.states[[0, 2, 3]], [states[rows].mean(0) for rows in subwords], atol=0.08
    )
    expected = np.zeros((3, REACH, layers * HEADS, 2))
    for later, earlier in [(1, 0), (2, 0), (2, 1)]:
        for direction, (source, target) in enumerate([(later, earlier), (earlier, later)]):
            share = attention[:, subwords[source]][:, :, subwords[target]].sum(2).mean(1)
            expected[later, later - 1 - earlier, :, direction] = 255 + 20 * np.log(share)
    np.testing.assert_allclose(encoding.attention, expected.reshape(3, REACH, -1), atol=2)


@pytest.mark.parametrize("channels", [[13, 2, 3, 8], [15], []])
def test_chosen_channels_are_those_of_the_whole(tiny, channels):
    whole, part = encode(tiny, WORDS * 30), encode(tiny, WORDS * 30, channels=np.array(channels))
    np.testing.assert_allclose(part.attention, whole.attention[:, :, channels], atol=1)


def test_each_word_of_a_long_text_is_encoded_as_in_its_window(tiny):
    words = list(np.random.default_rng(1).choice(WORDS + ODD_WORDS, 200))
    whole = encode(tiny, words)
    _, bounds, _ = Splitter(TOKENIZER).split(words, [True] * len(words))
    cuts = list(windows(bounds, POSITIONS - 2))
    assert len(cuts) > 3
    for window in cuts:
        alone = encode(tiny, words[window.start : window.end])
        kept = np.arange(window.keep_start, window.keep_end)
        np.testing.assert_allclose(whole.states[kept], alone.states[kept - window.start], atol=0.01)
        np.testing.assert_allclose(whole.attention[kept], alone.attention[kept - window.start], atol=1)


@given(st.lists(st.integers(1, MAX_SUBWORDS), max_size=300), st.integers(30, 510))
def test_windows_fit_and_keep_each_word_once(lengths, size):
    bounds = np.cumsum([0, *lengths])
    cuts = list(windows(bounds, size))
    assert [word for cut in cuts for word in range(cut.keep_start, cut.keep_end)] == [*range(len(lengths))]
    for cut in cuts:
        assert cut.start <= cut.keep_start < cut.keep_end <= cut.end
        assert bounds[cut.end] - bounds[cut.start] <= size


@pytest.mark.parametrize("odd", ODD_WORDS, ids=range(len(ODD_WORDS)))
def test_an_odd_word_leaves_its_neighbours_aligned(odd):
    ids, bounds, _ = Splitter(TOKENIZER).split(["Ana", odd, "keys"], [False, False, False])
    before, middle, after = (part.tolist() for part in np.split(ids, bounds[1:-1]))
    assert (before, after) == ([3], [6, 7])
    assert 1 <= len(middle) <= MAX_SUBWORDS
    assert VOCABULARY.index("[SEP]") not in middle


@pytest.mark.parametrize("words", [[], WORDS])
def test_no_focus_gives_no_attention(tiny, words):
    encoding = encode(tiny, words, [])
    assert (encoding.states.shape, encoding.attention.shape) == (
        (len(words), WIDTH),
        (0, REACH, 2 * LAYERS * HEADS),
    )


@pytest.mark.parametrize(("focus", "channels"), [([2, 1], [0]), ([5], [0]), ([-1], [0]), ([0], [16])])
def test_bad_indices_are_refused(tiny, focus, channels):
    with pytest.raises(ValueError, match=r"ascending|channels run"):
        encode(tiny, WORDS, focus, np.array(channels))


def test_installs_and_opens_once(folder):
    path = install_encoder(str(folder), LAYERS)
    written = path.stat().st_mtime_ns
    assert installed(folder) is load_encoder(str(folder), LAYERS)
    assert path.stat().st_mtime_ns == written
    assert list((folder.parent / "converted").iterdir()) == [path]


def test_a_changed_folder_must_be_installed_again(folder, tiny):
    write_model(folder, "roberta")
    with pytest.raises(SetupError, match=r"not installed.*idgen setup -c accurate"):
        load_encoder(str(folder), LAYERS)


def test_setup_mends_a_damaged_file(folder):
    install_encoder(str(folder), LAYERS).write_bytes(b"damaged")
    with pytest.raises(SetupError, match=r"damaged.*idgen setup -c accurate"):
        load_encoder(str(folder), LAYERS)
    assert installed(folder).width == WIDTH


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model_type": "gpt2"}, "model_type is 'gpt2'"),
        ({"hidden_act": "relu"}, "hidden_act is 'relu'"),
        ({"num_hidden_layers": 1}, "choose from 1 to 1"),
        ({"model_type": "roberta"}, "the weights lack"),
        ({"num_attention_heads": 5}, "do not fit"),
    ],
)
def test_an_unusable_model_is_refused(folder, settings, message):
    write_model(folder, **settings)
    with pytest.raises(SetupError, match=message):
        install_encoder(str(folder), LAYERS)


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_model_gives_one_line(folder, file):
    (folder / file).write_text("{\n")
    with pytest.raises(SetupError, match=r"\A.*cannot read the model.*\Z"):
        install_encoder(str(folder), LAYERS)


def test_a_missing_folder_is_named(folder):
    with pytest.raises(SetupError, match="absent: not a folder"):
        install_encoder(str(folder / "absent"), LAYERS)


@pytest.mark.parametrize("use", [install_encoder, load_encoder])
def test_a_missing_extra_says_what_to_install(monkeypatch, use):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(SetupError, match=r'needs onnxruntime; .*pip install .*"onnxruntime>='):
        use(MINILM, LAYERS)


def test_importing_needs_no_extra(pytestconfig):
    code = f"import sys, idgen.encoder; print(sys.modules.keys() & {store.PACKAGES})"
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath).strip() == b"set()"
    )


def test_a_real_model_tells_word_senses_apart():
    try:
        encoder = installed(MINILM, 6)
    except SetupError as error:
        if "cannot download" not in str(error):
            raise
        pytest.skip(str(error))

    def bank(text):
        words = [*ODD_WORDS[:5], *text.split()]
        state = encode(encoder, words, [words.index("bank")]).states[words.index("bank")].astype(float)
        return state / np.linalg.norm(state)

    lender = bank("the bank raised its interest rates")
    assert (
        lender @ bank("she got a loan from the bank") > lender @ bank("reeds grow on the river bank") + 0.05
    )
