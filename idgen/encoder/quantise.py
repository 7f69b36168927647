"""Integer matrix products that survive a transformer's outliers.

A few dimensions and a few tokens carry values far above the rest, and one scale for a whole input would round
everything else away. So each token gets its own scale, and each dimension hands part of its size to the
weights (the idea of SmoothQuant), by its peak on a sample text.
"""

import numpy as np

from idgen.encoder.checkpoint import Checkpoint
from idgen.encoder.graph import RUNTIME_DOMAIN, Graph, integers
from idgen.encoder.network import Network, position_table
from idgen.encoder.runtime import open_session
from idgen.encoder.subwords import Splitter

WEIGHT_LIMIT = 63  # with all 8 bits, the 16-bit sums of AVX2 overflow
SMOOTHING = 0.5
TINY = np.array(1e-6, np.float32)
SAMPLE = """When Maria Okafor reached the harbour on 3 May 1998, her brother had already sold the boat. "Why
didn't you wait for me?" she asked him. He shrugged: the buyers (two retired teachers from Leeds) had
offered $4,500, and they wanted it at once. The city council, which owns the docks, says that its fees will
rise by 12% next year. Researchers measured how these costs affect small firms; their results suggest that
many will close. Well, I don't know, we could just ask them ourselves! First, rinse the rice and leave it to
soak for an hour. It was raining, and the old house stood dark among the trees, as if nobody had ever lived
there."""


def input_peaks(checkpoint: Checkpoint) -> dict[str, np.ndarray]:
    """For each dense layer, the largest size of each input dimension on the sample."""
    splitter, words = Splitter(checkpoint.tokenizer), SAMPLE.split()
    ids, *_ = splitter.split(words, [True] * len(words))
    ids = np.array([splitter.opening, *ids[: len(position_table(checkpoint)) - 2], splitter.closing])
    values = {"ids": ids, "positions": np.arange(len(ids))}
    peaks: dict[str, np.ndarray] = {}
    for layer in [None, *range(checkpoint.layers)]:  # one at a time, to save memory
        results = _run_unquantised(checkpoint, layer, values)
        values = {"hidden": results.pop("next")}
        peaks |= {name: np.abs(value).max(axis=0) for name, value in results.items()}
    return peaks


def _run_unquantised(
    checkpoint: Checkpoint, layer: int | None, values: dict[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """The result of one layer (None: the embeddings) as "next", and the input of each of its dense layers."""
    graph, outputs = Graph(), {}

    def multiply(name: str, value: str, matrix: np.ndarray) -> str:
        outputs[name] = value
        return graph.add("MatMul", value, matrix)

    network = Network(graph, checkpoint, multiply)
    if layer is None:
        outputs["next"] = network.embeddings()
    else:
        outputs["next"], _ = network.layer(layer, graph.input("hidden", np.float32, 2))
    return dict(zip(outputs, open_session(graph.finish(outputs)).run(list(outputs), values), strict=True))


def quantised_product(graph: Graph, value: str, matrix: np.ndarray, peaks: np.ndarray) -> str:
    # The floor: a unit that stayed quiet on the sample may well fire on another text.
    sizes = np.maximum(peaks, np.median(peaks) + TINY) ** SMOOTHING
    matrix = matrix * sizes[:, None]
    column_scales = np.abs(matrix).max(axis=0) / WEIGHT_LIMIT + TINY**2
    weights = np.rint(matrix / column_scales).astype(np.int8)

    smooth = graph.add("Mul", value, 1 / sizes)
    token_scales = graph.add("Add", graph.add("ReduceMax", graph.add("Abs", smooth), integers(-1)), TINY)
    scaled = graph.add("Div", smooth, token_scales)
    product = graph.add("DynamicQuantizeMatMul", scaled, weights, column_scales, domain=RUNTIME_DOMAIN)
    return graph.add("Mul", product, token_scales)
