"""Nested plain data and arrays as pickles that name no class or function, so that loading runs no code."""

import io
import math
import pickle
import zlib
from typing import Any, NoReturn

import numpy as np

from idgen import limits

_SCALARS = frozenset({type(None), bool, int, float, str, bytes})
_ARRAY = "__array__"
_NUMERIC_KINDS = "biuf"


class TooLargeError(Exception):
    """Data that would unpack to more than the stated limit."""


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"it asks for the code {module!r}.{name!r}")


def dumps(data: object, *, compress: bool = False, sort_keys: bool = False) -> bytes:
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, protocol=3)  # later ones add frames, which would vary the file's opening
    pickler.fast = True  # no memo, so the bytes depend on the values and not on which objects are shared
    pickler.dump(_encode(data, compress, sort_keys))
    return buffer.getvalue()


def loads(content: bytes) -> Any:
    return _Decoder(items=len(content)).decode(_PlainUnpickler(io.BytesIO(content)).load())


def _encode(data: object, compress: bool, sort_keys: bool) -> object:
    if type(data) in _SCALARS:
        return data
    if isinstance(data, np.generic):
        return _encode(data.item(), compress, sort_keys)
    if isinstance(data, np.ndarray) and data.dtype.kind in _NUMERIC_KINDS:
        # A column of codes is far more regular than a row.
        by_column = compress and data.ndim == 2 and data.dtype == np.uint8
        dtype = data.dtype.newbyteorder("<")
        raw = data.astype(dtype, copy=False).tobytes("F" if by_column else "C")
        return {_ARRAY: (dtype.str, data.shape, by_column, compress, zlib.compress(raw) if compress else raw)}
    if isinstance(data, dict) and _ARRAY not in data and _SCALARS.issuperset(map(type, data)):
        keys = sorted(data, key=repr) if sort_keys else data
        return {key: _encode(data[key], compress, sort_keys) for key in keys}
    if isinstance(data, list | tuple):
        items = [_encode(item, compress, sort_keys) for item in data]
        return items if isinstance(data, list) else tuple(items)
    raise TypeError(f"this {type(data).__name__} is not plain data")


class _Decoder:
    """Rebuilds the arrays, within budgets that stop a small file from unpacking without end."""

    def __init__(self, items: int) -> None:
        self._items = items
        self._bytes = limits.MAX_LIBRARY_BYTES

    def decode(self, data: Any) -> Any:
        if type(data) in _SCALARS:
            return data
        if type(data) not in (dict, list, tuple):
            raise ValueError(f"it holds a {type(data).__name__}")
        self._items -= len(data)
        if self._items < 0:
            raise ValueError("it holds more items than bytes")
        if isinstance(data, dict):
            if _ARRAY in data:
                return self._array(*data[_ARRAY])
            return {key: self.decode(value) for key, value in data.items()}
        return data if _SCALARS.issuperset(map(type, data)) else type(data)(map(self.decode, data))

    def _array(
        self, type_code: str, shape: tuple[int, ...], by_column: bool, compressed: bool, raw: bytes
    ) -> np.ndarray:
        dtype = np.dtype(type_code)
        if dtype.kind not in _NUMERIC_KINDS or not all(type(side) is int and side >= 0 for side in shape):
            raise ValueError("an array has an impossible type or shape")
        size = math.prod(shape) * dtype.itemsize
        self._bytes -= size
        if self._bytes < 0:
            raise TooLargeError
        if compressed:
            raw = zlib.decompressobj().decompress(raw, size + 1)
        if len(raw) != size:
            raise ValueError("an array does not fill its shape")
        return np.frombuffer(bytearray(raw), dtype).reshape(shape, order="F" if by_column else "C")
