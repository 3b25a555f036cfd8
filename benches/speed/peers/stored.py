"""Reads the predictors of our model files."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def unpack(packed: str) -> Array:
    return np.frombuffer(base64.b64decode(packed), "<f4")


def rescales(stored: dict[str, Any]) -> tuple[Array, Array]:
    """The factors and offsets that normalise the features."""
    factors, offsets = np.array([[each["factor"], each["offset"]] for each in stored["normalise"]]).T
    return factors, offsets


def layers(network: dict[str, Any]) -> tuple[Array, Array, Array]:
    """The hidden layer's matrix and biases, with the normalisation folded in, and its gains."""
    factors, offsets = rescales(network)
    weights, biases, gains = (
        np.array([neuron[part] for neuron in network["hidden"]]) for part in ("weights", "bias", "gain")
    )
    return np.ascontiguousarray((weights * factors).T), biases + weights @ offsets, gains


@dataclass(frozen=True)
class Tree:
    """Complete: the children of split `i` are `2i + 1` and `2i + 2`. Leaves follow the splits."""

    features: Array
    thresholds: Array
    leaves: Array


def forest(kind: str, stored: dict[str, Any]) -> Iterator[Tree]:
    leaves = unpack(stored["leaves"]).astype(np.float64) * stored["scale"]
    features, thresholds = np.array(stored["features"]), np.array(stored["thresholds"])
    split = leaf = 0
    for depth in stored["depths"]:
        nodes = np.arange(2**depth - 1)
        own = np.log2(nodes + 1).astype(int) if kind == "oblivious" else nodes
        yield Tree(features[split + own], thresholds[split + own], leaves[leaf : leaf + 2**depth])
        split, leaf = split + (depth if kind == "oblivious" else len(nodes)), leaf + 2**depth
