"""The transformer as ONNX operators. How a dense layer multiplies is left to the caller."""

from collections.abc import Callable

import numpy as np
from onnx import TensorProto

from idgen.encoder.checkpoint import Checkpoint
from idgen.encoder.graph import Graph, integers

DENSE_LAYERS = (  # of each layer, in the order in which they enter the graph
    *("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"),
    *("intermediate.dense", "output.dense"),
)
Multiply = Callable[[str, str, np.ndarray], str]  # the dense layer's name, its input, its matrix [in, out]


class Network:
    def __init__(self, graph: Graph, checkpoint: Checkpoint, multiply: Multiply) -> None:
        self._graph = graph
        self._checkpoint = checkpoint
        self._multiply = multiply

    def embeddings(self) -> str:
        graph, tensor = self._graph, self._checkpoint.tensor
        table = tensor("embeddings.word_embeddings.weight").astype(np.float16)
        words = graph.add("Gather", table, graph.input("ids", np.int64, 1))
        places = position_table(self._checkpoint) + tensor("embeddings.token_type_embeddings.weight")[0]
        hidden = self._normalised_sum(
            "embeddings",
            graph.add("Cast", words, to=TensorProto.FLOAT),
            graph.add("Gather", places, graph.input("positions", np.int64, 1)),
        )
        if "embeddings_project.weight" in self._checkpoint.keys:  # the small ELECTRA models
            hidden = graph.add("MatMul", hidden, tensor("embeddings_project.weight").T)
            hidden = graph.add("Add", hidden, tensor("embeddings_project.bias"))
        return hidden

    def layer(self, number: int, hidden: str) -> tuple[str, str]:
        """The next states [subword, width] and the attention [head, subword, subword]."""
        name = f"encoder.layer.{number}"
        mixed, attention = self._attend(f"{name}.attention.self", hidden)
        update = self._dense(f"{name}.attention.output.dense", mixed)
        hidden = self._normalised_sum(f"{name}.attention.output", hidden, update)
        inner = self._graph.add("Gelu", self._dense(f"{name}.intermediate.dense", hidden))
        update = self._dense(f"{name}.output.dense", inner)
        return self._normalised_sum(f"{name}.output", hidden, update), attention

    def _attend(self, name: str, hidden: str) -> tuple[str, str]:
        add, heads = self._graph.add, self._checkpoint.heads

        def by_head(part: str, order: list[int]) -> str:
            split = add("Reshape", self._dense(f"{name}.{part}", hidden), integers(0, heads, -1))
            return add("Transpose", split, perm=order)

        head_width = len(self._checkpoint.tensor(f"{name}.query.bias")) // heads
        queries = add("Mul", by_head("query", [1, 0, 2]), np.array(head_width**-0.5, np.float32))
        attention = add("Softmax", add("MatMul", queries, by_head("key", [1, 2, 0])), axis=-1)
        mixed = add("Transpose", add("MatMul", attention, by_head("value", [1, 0, 2])), perm=[1, 0, 2])
        return add("Reshape", mixed, integers(0, -1)), attention

    def _dense(self, name: str, value: str) -> str:
        product = self._multiply(name, value, self._checkpoint.tensor(f"{name}.weight").T)
        return self._graph.add("Add", product, self._checkpoint.tensor(f"{name}.bias"))

    def _normalised_sum(self, name: str, first: str, second: str) -> str:
        scale, shift = (self._checkpoint.tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total = self._graph.add("Add", first, second)
        return self._graph.add("LayerNormalization", total, scale, shift, epsilon=self._checkpoint.epsilon)


def position_table(checkpoint: Checkpoint) -> np.ndarray:
    return checkpoint.tensor("embeddings.position_embeddings.weight")[checkpoint.first_position :]
