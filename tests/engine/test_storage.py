import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from idgen import limits
from idgen.engine import load_library, save_library
from idgen.errors import LibraryError
from idgen.system import plain, storage
from idgen.system.storage import load_plain, save_plain
from tests.engine.samples import small_library


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("library") / "library.pkl"
    save_library(small_library(), path)
    return path


def refusal(content, saved):
    path = saved.with_name("other.pkl")
    path.write_bytes(content)
    with pytest.raises(LibraryError) as caught:
        load_library(path)
    assert "\n" not in str(caught.value)
    return str(caught.value).removeprefix(f"{path}: ")


def test_a_library_survives_a_round_trip(saved):
    loaded, original = load_library(saved), small_library()
    np.testing.assert_equal(vars(loaded.instances), vars(original.instances))
    assert loaded.fingerprint == original.fingerprint == replace(loaded).fingerprint
    np.testing.assert_equal(vars(loaded) | {"instances": None}, vars(original) | {"instances": None})


def test_equal_content_gives_equal_bytes(saved, tmp_path):
    loaded = load_library(saved)
    save_library(replace(loaded, settings=dict(reversed(loaded.settings.items()))), tmp_path / "again.pkl")
    assert (tmp_path / "again.pkl").read_bytes() == saved.read_bytes()


def test_the_fingerprint_follows_the_content(saved):
    loaded = load_library(saved)
    assert (
        replace(loaded, instances=loaded.instances.select(slice(1, None))).fingerprint != loaded.fingerprint
    )


@pytest.mark.parametrize("compress", [True, False])
def test_plain_data_survives_a_round_trip(tmp_path, compress):
    arrays = [np.arange(6, dtype=np.uint8).reshape(2, 3), np.empty((0, 4)), np.array([2**63], np.uint64)]
    data = {"z": [1, 2.5, None, ("é", b"\0")], "arrays": arrays, 3: np.float32(0.5)}
    save_plain(data, tmp_path / "data", compress=compress)
    loaded = load_plain(tmp_path / "data")
    np.testing.assert_equal(loaded, data)
    assert list(loaded) == list(data)
    assert [(a.dtype, a.flags.writeable) for a in loaded["arrays"]] == [(a.dtype, True) for a in arrays]


@pytest.mark.parametrize("data", [{1, 2}, np.array(["text"]), {"__array__": 1}, object()])
def test_only_plain_data_is_saved(tmp_path, data):
    with pytest.raises(TypeError, match="not plain data"):
        save_plain(data, tmp_path / "data")
    assert not list(tmp_path.iterdir())


def test_every_truncation_is_named(saved):
    content = saved.read_bytes()
    for length in [*range(200), *range(len(content) - 5, len(content))]:
        assert refusal(content[:length], saved).startswith("the file is truncated")


@given(data=st.data())
def test_any_changed_byte_is_refused(saved, data):
    content = bytearray(saved.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    assert any(
        cause in refusal(content, saved) for cause in ("corrupt", "truncated", "not an idgen", "newer")
    )


@pytest.mark.parametrize("content", [b"some text", pickle.dumps({"format": 1}), pickle.dumps(np.ones(2))])
def test_foreign_files_are_refused(saved, content):
    assert refusal(content, saved).startswith("not an idgen library")


def test_a_newer_format_is_refused(saved):
    assert "newer idgen" in refusal(plain.dumps({"application": "idgen", "format": 3}), saved)


def test_missing_files_and_folders_are_refused(tmp_path):
    with pytest.raises(LibraryError, match="no such file"):
        load_library(tmp_path / "absent.pkl")
    with pytest.raises(LibraryError, match="cannot read"):
        load_library(tmp_path)


def sealed(content):
    checksum = storage._checksum(content)
    return plain.dumps({"application": "idgen", "format": 1, "checksum": checksum, "content": content})


def test_a_file_that_names_code_is_refused(saved):
    assert "asks for the code" in refusal(sealed(pickle.dumps({"settings": range(3)})), saved)


def test_a_file_that_holds_itself_is_refused(saved):
    loop = []
    loop.append(loop)
    assert "more items than bytes" in refusal(sealed(pickle.dumps(loop)), saved)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["instances"]["codes"].fill(9), "outside its feature's values"),
        (lambda data: data["instances"]["weights"].fill(np.nan), "weights must be finite"),
        (lambda data: data["instances"]["anaphors"].fill(2), "no anaphor"),
        (lambda data: data["instances"].update(labels=np.ones(3, bool)), "labels has shape"),
        (lambda data: data.update(settings=[]), "must be dicts"),
        (lambda data: data.pop("documents"), "lacks 'documents'"),
    ],
)
def test_inconsistent_content_is_refused(saved, change, cause):
    data = load_plain(saved)
    change(data)
    assert cause in refusal(sealed(plain.dumps(data)), saved)


def test_unpacking_is_bounded(tmp_path, monkeypatch):
    save_plain(np.zeros(100_000), tmp_path / "data")
    monkeypatch.setattr(limits, "MAX_LIBRARY_BYTES", 50_000)
    with pytest.raises(LibraryError, match="larger than the limit"):
        load_plain(tmp_path / "data")
