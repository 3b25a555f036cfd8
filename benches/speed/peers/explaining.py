"""Interventional Shapley values of our own predictors, from `shap`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import shap
from stored import Array, Tree, forest, layers


def exact(network: dict[str, Any], background: Array) -> Callable[[Array], Array]:
    matrix, biases, gains = layers(network)

    def predict(rows: Array) -> Array:
        output = np.tanh(np.tanh(rows @ matrix + biases) @ gains + network["bias"])
        return output * network["output"]["factor"] + network["output"]["offset"]

    explainer = shap.ExactExplainer(predict, shap.maskers.Independent(background, len(background)))
    return lambda rows: explainer(rows, silent=True).values


def as_shap_tree(tree: Tree) -> dict[str, Array]:
    splits, none = np.arange(len(tree.features)), np.full(len(tree.leaves), -1)
    return {
        "children_left": np.r_[2 * splits + 1, none],
        "children_right": np.r_[2 * splits + 2, none],
        "children_default": np.r_[2 * splits + 1, none],
        "features": np.r_[tree.features, none],
        "thresholds": np.r_[tree.thresholds, none].astype(np.float64),
        "values": np.r_[np.zeros(len(splits)), tree.leaves][:, None],
        "node_sample_weight": np.ones(len(splits) + len(none)),
    }


def by_tree(kind: str, stored: dict[str, Any], background: Array) -> Callable[[Array], Array]:
    model = {"trees": [as_shap_tree(tree) for tree in forest(kind, stored)]}
    explainer = shap.TreeExplainer(model, background, feature_perturbation="interventional")
    return lambda rows: explainer.shap_values(rows, check_additivity=False)


def prepare_explanation(
    predictor: dict[str, Any], rows: Any, background: Any
) -> Callable[[], dict[str, Any]]:
    (kind, stored), rows, background = predictor.popitem(), np.array(rows), np.array(background)
    explain = exact(stored, background) if kind == "network" else by_tree(kind, stored, background)
    # The first call compiles the explainer's loops.
    explain(rows[:1])
    return lambda: {"values": explain(rows).ravel()}
