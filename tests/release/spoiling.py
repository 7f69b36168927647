"""Spoiling one part of a format 1 library. It edits the file, so it holds however idgen comes to load it."""

import hashlib
import io
import pickle
import zlib
from functools import partial

import numpy as np

_TENSOR_WIDTH = 96  # a word's inputs are spaCy's tensor, then the encoder's state
_MATCH_WIDTH = 32  # a pair's inputs are its mentions' match, then the attention channels


def write_changed(library, folder, change):
    envelope = pickle.loads(library.read_bytes())
    content = pickle.loads(envelope["content"])
    change(content)
    stored = _pickled(content)
    path = folder / library.name
    path.write_bytes(_pickled(envelope | {"checksum": hashlib.sha256(stored).hexdigest(), "content": stored}))
    return path


def _pickled(data):
    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol=3)
    pickler.fast = True
    pickler.dump(data)
    return file.getvalue()


def _zero(stored, where):
    dtype, shape, by_column, compressed, raw = stored["__array__"]
    flat = np.frombuffer(zlib.decompress(raw) if compressed else raw, dtype)
    array = flat.reshape(shape, order="F" if by_column else "C").copy()
    array[where] = 0
    stored["__array__"] = (dtype, shape, False, False, array.tobytes())


def _zero_weights(prefix, name, where, content):
    for part, weights in content["parts"].items():
        if part.startswith(prefix):
            _zero(weights[name], where)


def _make_rules_always_wrong(content):
    for right_and_applied in content["parts"]["rules"].values():
        _zero(right_and_applied, 0)


def _keep_only_the_first_point(content):
    _zero(content["instances"]["codes"], np.s_[:, 1:])


SPOILERS = {
    "detector": partial(_zero_weights, "head scorer", "item_codes", ...),
    "last head scorer": partial(_zero_weights, "head scorer 2", "output", ...),
    "span scorer": partial(_zero_weights, "span scorer", "output", ...),
    "pair scorer's words": partial(_zero_weights, "pair scorer", "item_codes", ...),
    "pair scorer's features": partial(_zero_weights, "pair scorer", "pair_codes", ...),
    "pair scorer's tensor": partial(_zero_weights, "pair scorer", "item_dense", ...),
    "last pair scorer": partial(_zero_weights, "pair scorer 2", "output", ...),
    "rule counts": _make_rules_always_wrong,
    "rewriting weights": partial(_zero_weights, "rewriting", "trust", ...),
    "descent": _keep_only_the_first_point,
    "encoder states in the detector": partial(
        _zero_weights, "head scorer", "item_dense", np.s_[_TENSOR_WIDTH:]
    ),
    "encoder states in the pair scorer": partial(
        _zero_weights, "pair scorer", "item_dense", np.s_[_TENSOR_WIDTH:]
    ),
    "encoder attention": partial(_zero_weights, "pair scorer", "pair_dense", np.s_[_MATCH_WIDTH:]),
}
