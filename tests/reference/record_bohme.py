"""Records Shapley values of the Böhme models from the shap package's exact explainer.

The models are evaluated here, in NumPy, from their files, so the Rust forward passes are checked too.
Run `python tests/reference/record_bohme.py` from the project's root.
"""

import json
from pathlib import Path

import numpy as np
import shap

CASES = [
    ("bohme", {"density": 2.69, "vp": 6.47, "ucs": 109.7}),
    ("bohme", {"density": 2.3, "absorption": 3.5, "shore": 55, "vp": 3.9, "ucs": 70}),
    ("bohme", {"density": 2.9, "absorption": 0.2, "ucs": 220}),
    ("bohme", {"absorption": 20, "shore": 18, "ucs": 11}),
    ("bohme-m1", {"density": 2.7, "absorption": 0.15, "shore": 45}),
    ("bohme-m5", {"density": 2.42, "absorption": 1.8, "shore": 38, "ucs": 55}),
    ("bohme-m10", {"density": 1.6, "vp": 2.3, "ucs": 15}),
    ("bohme-m11", {"absorption": 0.3, "shore": 90, "ucs": 160}),
]


def network(stored, row):
    scaled = [
        scale["factor"] * x + scale["offset"] for scale, x in zip(stored["normalise"], row, strict=True)
    ]
    total = sum(n["gain"] * np.tanh(np.dot(n["weights"], scaled) + n["bias"]) for n in stored["hidden"])
    return stored["output"]["factor"] * np.tanh(total + stored["bias"]) + stored["output"]["offset"]


def regression(stored, row):
    formula, followed = stored["formula"], stored["followed"]
    x = formula["factor"] * np.clip(row[formula["input"]], followed["min"], followed["max"])
    a, b, c = formula["coefficients"]
    return {
        "line": lambda: a * x + b,
        "parabola": lambda: a * x**2 + b * x + c,
        "power": lambda: a * x**b,
        "exponential": lambda: a * np.exp(b * x),
        "logarithm": lambda: a * np.log(x) + b,
    }[formula["shape"]]()


def consensus(stored, row):
    centre = np.nanmean(np.log([regression(member, row) for member in stored["regressions"]]))
    members = [member for member in stored["networks"] if not np.isnan(row[member["inputs"]]).any()]
    logs, weights = [centre], [1.0]
    for member in members:
        x, scatter = row[member["inputs"]], np.array(stored["scatter"])[member["inputs"]]
        value = network(member["network"], x)
        moved = np.array(
            [network(member["network"], x * (1 + s * d)) for d in np.diag(scatter) for s in (-1, 1)]
        )
        steepness = np.sum((moved - value) ** 2 / (moved * value)) / 2 / stored["steep"] ** 2
        edge = np.clip(x, [r["min"] for r in member["ranges"]], [r["max"] for r in member["ranges"]])
        outside = np.sum(((x - edge) / (edge * scatter * stored["fade"])) ** 2)
        apart = ((np.log(value) - centre) / stored["far"]) ** 2
        logs.append(np.log(value))
        weights.append(np.exp(-(outside + apart) / 2) / (1 + steepness) / len(members))
    return np.exp(np.average(logs, weights=weights))


def record(name, values):
    model = json.loads(Path(f"models/{name}.json").read_text())["model"]
    ((kind, stored),) = model["predictor"].items()
    forward = {"network": network, "consensus": consensus}[kind]
    background = np.array(model["background"]["rows"])
    columns = [[item["name"] for item in model["inputs"]].index(key) for key in values]

    def predict(given):
        rows = np.full((len(given), background.shape[1]), np.nan)
        rows[:, columns] = given
        return np.array([forward(stored, row) for row in rows])

    point = np.array([list(values.values())], dtype=float)
    explained = shap.explainers.Exact(predict, shap.maskers.Independent(background[:, columns]))(point)
    return {
        "model": name,
        "values": ";".join(f"{key}={value}" for key, value in values.items()),
        "estimate": predict(point)[0],
        "baseline": float(explained.base_values[0]),
        "contributions": dict(zip(values, explained.values[0].tolist(), strict=True)),
    }


lines = ",\n".join(json.dumps(record(name, values)) for name, values in CASES)
Path(__file__).with_name("bohme.json").write_text(f"[\n{lines}\n]\n")
