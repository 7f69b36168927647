"""From a checkpoint to one self-contained ONNX file that gives states by subword and attention by word."""

import numpy as np

from idgen.encoder.checkpoint import Checkpoint
from idgen.encoder.graph import Graph
from idgen.encoder.network import Network, position_table
from idgen.encoder.quantise import input_peaks, quantised_product
from idgen.errors import SetupError

STATE_LAYERS = 3  # the states are the mean of this many last layers


def convert(checkpoint: Checkpoint) -> bytes:
    """Inputs: `ids`, `positions`, the subwords of interest (`rows`), the matrices that pool those into words
    (`average`, `total`) and, for each layer N, the heads whose attention is wanted (`headsN`).
    """
    try:
        peaks = input_peaks(checkpoint)
    except SetupError:
        raise
    except Exception as error:  # onnxruntime's errors have no narrower base
        raise SetupError(
            f"{checkpoint.name}: the weights do not fit the config or the tokenizer; use one model's files"
        ) from error
    graph = Graph()
    network = Network(
        graph, checkpoint, lambda name, value, matrix: quantised_product(graph, value, matrix, peaks[name])
    )
    rows = graph.input("rows", np.int64, 1)
    average, total = graph.input("average", np.float32, 2), graph.input("total", np.float32, 2)

    hidden, states, attentions = network.embeddings(), [], []
    for layer in range(checkpoint.layers):
        hidden, attention = network.layer(layer, hidden)
        states.append(hidden)
        attention = graph.add("Gather", attention, graph.input(f"heads{layer}", np.int64, 1), axis=0)
        attentions.append(graph.add("Gather", graph.add("Gather", attention, rows, axis=1), rows, axis=2))

    attention = graph.add("MatMul", graph.add("Concat", *attentions, axis=0), total)
    outputs = {
        "states": graph.add("Mean", *states[-STATE_LAYERS:]),
        "attention": graph.add("MatMul", average, attention),
    }
    facts = {
        "tokenizer": checkpoint.tokenizer,
        "revision": checkpoint.revision or "",
        "layers": checkpoint.layers,
        "heads": checkpoint.heads,
        "width": len(checkpoint.tensor("encoder.layer.0.output.dense.bias")),
        "positions": len(position_table(checkpoint)),
    }
    return graph.finish(outputs, facts)
