"""Writes our predictors as ONNX graphs in `float32`, as an exporter would, from rows `x` to scores `y` and ranges."""

from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from stored import Array, forest, layers, rescales, unpack


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node and names its output. An input is such a name, or else a constant."""
        names = [each if isinstance(each, str) else self.constant(np.asarray(each)) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"node{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self, values: Array) -> str:
        values = values.astype(np.int64 if values.dtype.kind == "i" else np.float32)
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def rescale(self, score: str, output: dict[str, float]) -> str:
        return self("Add", self("Mul", score, float(output["factor"])), float(output["offset"]))


def network(graph: Graph, stored: dict[str, Any]) -> str:
    matrix, biases, gains = layers(stored)
    hidden = graph("Tanh", graph("Gemm", "x", matrix, biases))
    score = graph("Tanh", graph("Gemm", hidden, gains[:, None], [float(stored["bias"])]))
    return graph.rescale(score, stored["output"])


def trees(graph: Graph, kind: str, stored: dict[str, Any]) -> str:
    nodes, leaves = [], []
    for number, tree in enumerate(forest(kind, stored)):
        for at, (feature, threshold) in enumerate(zip(tree.features, tree.thresholds, strict=True)):
            nodes.append((number, at, "BRANCH_LEQ", int(feature), float(threshold), 2 * at + 1, 2 * at + 2))
        for at, value in enumerate(tree.leaves, len(tree.features)):
            nodes.append((number, at, "LEAF", 0, 0.0, 0, 0))
            leaves.append((number, at, 0, float(value)))

    def lists(prefix: str, names: str, records: list[Any]) -> dict[str, Any]:
        return dict(zip((prefix + name for name in names.split()), zip(*records, strict=True), strict=True))

    return graph(
        "TreeEnsembleRegressor",
        "x",
        domain="ai.onnx.ml",
        n_targets=1,
        base_values=[float(stored["bias"])],
        **lists("nodes_", "treeids nodeids modes featureids values truenodeids falsenodeids", nodes),
        **lists("target_", "treeids nodeids ids weights", leaves),
    )


def transformer(graph: Graph, stored: dict[str, Any]) -> str:
    width, heads, inner = stored["width"], stored["heads"], stored["feedForward"]
    weights = unpack(stored["weights"])

    def take(*shape: int) -> Array:
        nonlocal weights
        taken, weights = np.split(weights, [int(np.prod(shape))])
        return taken.reshape(shape)

    def linear(tokens: str, inputs: int = width, outputs: int = width) -> str:
        return graph("Add", graph("MatMul", tokens, take(inputs, outputs)), take(outputs))

    def norm(residual: str, output: str) -> str:
        return graph("LayerNormalization", graph("Add", residual, output), take(width), take(width))

    def by_head(tokens: str, order: list[int]) -> str:
        return graph("Transpose", graph("Reshape", tokens, [0, 0, heads, width // heads]), perm=order)

    factors, offsets = rescales(stored)
    cls, embeddings = take(1, width), take(len(factors), 2, width)
    slopes = np.r_[0 * cls, embeddings[:, 0] * factors[:, None]]
    biases = np.r_[cls, embeddings[:, 0] * offsets[:, None] + embeddings[:, 1]]
    padded = graph("Unsqueeze", graph("Pad", "x", [0, 1, 0, 0]), [2])
    tokens = graph("Add", graph("Mul", padded, slopes), biases)
    for block in range(stored["blocks"]):
        # Like ours, the last block works out only the token that the head reads.
        wanted = graph("Slice", tokens, [0], [1], [1]) if block + 1 == stored["blocks"] else tokens
        queries = by_head(linear(wanted), [0, 2, 1, 3])
        keys = by_head(linear(tokens), [0, 2, 3, 1])
        values = by_head(linear(tokens), [0, 2, 1, 3])
        attention = graph("Softmax", graph("Mul", graph("MatMul", queries, keys), (width / heads) ** -0.5))
        mixed = graph("Transpose", graph("MatMul", attention, values), perm=[0, 2, 1, 3])
        attended = norm(wanted, linear(graph("Reshape", mixed, [0, 0, width])))
        tokens = norm(attended, linear(graph("Relu", linear(attended, width, inner)), inner, width))
    return graph.rescale(linear(graph("Flatten", tokens), width, 1), stored["output"])


def forward(graph: Graph, predictor: dict[str, Any]) -> str:
    kind, stored = next(iter(predictor.items()))
    smooth = {"network": network, "transformer": transformer}.get(kind)
    return smooth(graph, stored) if smooth else trees(graph, kind, stored)


def convert(
    predictor: dict[str, Any], width: int, file: str, errors: dict[str, Any] | None = None
) -> dict[str, Any]:
    """With a model's `errors`, the graph also gives the two ends of each range."""
    graph = Graph()
    score = forward(graph, predictor)
    outputs = {"y": (score, 1)}
    if errors:
        stretch = graph("Exp", forward(graph, errors["stretch"]))
        ends = [errors["quantiles"][0], errors["quantiles"][-1]]
        outputs["range"] = graph("Add", score, graph("Mul", stretch, ends)), 2
    graph.nodes.extend(helper.make_node("Identity", [node], [name]) for name, (node, _) in outputs.items())
    x, *results = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["rows", size])
        for name, (_, size) in {"x": ("", width), **outputs}.items()
    )
    sets = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    whole = helper.make_graph(graph.nodes, "model", [x], results, graph.constants)
    onnx.save(helper.make_model(whole, opset_imports=sets, ir_version=8), file)
    return {}
