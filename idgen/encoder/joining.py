"""Joining an adapter to a converted encoder. It needs neither the original model nor the network."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from idgen.encoder.network import DENSE_LAYERS


def joined(converted: Path, difference: Mapping[str, np.ndarray]) -> bytes:
    """Each low-rank product runs beside its quantised one, exactly as it did in training."""
    model = onnx.load(converted)
    graph, nodes, count = model.graph, [], 0
    makers = {node.output[0]: node for node in graph.node}
    for node in graph.node:
        nodes.append(node)
        product = makers.get(node.input[0])
        if product is None or product.op_type != "DynamicQuantizeMatMul":
            continue
        layer, part = divmod(count, len(DENSE_LAYERS))
        name, count = f"encoder.layer.{layer}.{DENSE_LAYERS[part]}.weight", count + 1
        if f"{name}.up" not in difference:
            continue
        value = makers[makers[product.input[0]].input[0]].input[0]  # before it was smoothed and scaled
        result, node.output[0] = node.output[0], f"{name}.fixed"
        for factor in (f"{name}.down", f"{name}.up"):
            graph.initializer.append(numpy_helper.from_array(difference[factor].T.astype(np.float32), factor))
            nodes.append(helper.make_node("MatMul", [value, factor], [value := f"{factor}.product"]))
        nodes.append(helper.make_node("Add", [f"{name}.fixed", value], [result]))
    graph.ClearField("node")
    graph.node.extend(nodes)
    return model.SerializeToString()
