"""A small writer of ONNX graphs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, helper, numpy_helper

RUNTIME_DOMAIN = "com.microsoft"


class Graph:
    """Values are known by their names; an array given as an operand becomes a constant."""

    def __init__(self) -> None:
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        self._model: ModelProto = helper.make_model(
            helper.make_graph([], "encoder", [], []), ir_version=9, opset_imports=versions
        )
        self._graph = self._model.graph

    def input(self, name: str, dtype: type, rank: int) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def add(self, operator: str, *operands: str | np.ndarray, **attributes: Any) -> str:
        names = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        result = f"value{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def finish(self, outputs: Mapping[str, str], facts: Mapping[str, object] | None = None) -> bytes:
        for name, value in outputs.items():
            self._graph.node.append(helper.make_node("Identity", [value], [name]))
            self._graph.output.append(helper.make_empty_tensor_value_info(name))
        helper.set_model_props(self._model, {key: str(fact) for key, fact in (facts or {}).items()})
        return self._model.SerializeToString()

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name


def integers(*values: int) -> np.ndarray:
    return np.array(values, np.int64)
