"""Records what catboost, scikit-learn, shap and R's earth give on synthetic data, for tests/trees.

python tests/reference/record_trees.py
"""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import catboost
import numpy as np
import shap
import sklearn
from numpy.typing import NDArray
from sklearn.ensemble import GradientBoostingRegressor

Array = NDArray[np.float64]
Record = dict[str, Any]

ROWS, PROBES, BACKGROUND, EXPLAINED = 120, 20, 70, 3

# Whole numbers are exact in the peers' 32-bit floats, and some probes then fall on a threshold.
random = np.random.RandomState(3)
EVERY = random.randint(0, [1000, 1000, 200, 6, 1000], size=(ROWS + PROBES, 5)).astype(np.float64)
X, PROBE = EVERY[:ROWS], EVERY[ROWS:]
SIGNAL = 10 * np.sin(X[:, 0] * X[:, 1] / 3e5) + ((X[:, 2] - 100) / 40) ** 2 + X[:, 3]
Y = np.round(50 + SIGNAL + random.standard_normal(ROWS), 2)


def rounded(values: Any) -> Any:
    return np.round(np.asarray(values, dtype=np.float64), 8).tolist()


def fit_catboost(x: Array, y: Array, **settings: Any) -> catboost.CatBoostRegressor:
    model = catboost.CatBoostRegressor(thread_count=1, verbose=False, allow_writing_files=False, **settings)
    return model.fit(x, y)


def unrandomised_catboost(ours: Record) -> catboost.CatBoostRegressor:
    return fit_catboost(
        X,
        Y,
        iterations=ours["trees"],
        depth=ours["depth"],
        learning_rate=ours["learningRate"],
        l2_leaf_reg=ours["l2"],
        border_count=ours["borders"],
        boosting_type="Ordered" if ours["ordered"] else "Plain",
        has_time=True,
        random_strength=0,
        bootstrap_type="No",
    )


def gradient_boosting(ours: Record) -> GradientBoostingRegressor:
    return GradientBoostingRegressor(
        n_estimators=ours["trees"],
        max_depth=ours["depth"],
        learning_rate=ours["learningRate"],
        min_samples_leaf=ours["minLeafRows"],
        random_state=0,
    ).fit(X, Y)


def earth(ours: Record) -> list[float]:
    names = {"maxTerms": "nk", "threshold": "thresh", "minSpan": "minspan", "endSpan": "endspan"}
    settings = ", ".join(f"{names.get(name, name)} = {value}" for name, value in ours.items())
    script = f"""
        values <- scan(file("stdin"), quiet = TRUE)
        x <- matrix(values[-(1:{ROWS})], ncol = {X.shape[1]}, byrow = TRUE)
        model <- earth::earth(x[1:{ROWS}, ], values[1:{ROWS}], {settings})
        cat(format(predict(model, x[-(1:{ROWS}), ]), digits = 15))
    """
    values = " ".join(map(str, [*Y, *EVERY.ravel()]))
    return rounded(subprocess.check_output(["Rscript", "-e", script], input=values, text=True).split())


def oblivious_forest(model: catboost.CatBoostRegressor) -> Record:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "model.json"
        model.save_model(str(file), format="json")
        saved = json.loads(file.read_text())
    trees = saved["oblivious_trees"]
    # The library lists the split of a leaf's lowest bit first.
    splits = [split for tree in trees for split in reversed(tree["splits"])]
    return {
        "bias": saved["scale_and_bias"][1][0],
        "depths": [len(tree["splits"]) for tree in trees],
        "features": [split["float_feature_index"] for split in splits],
        "thresholds": [split["border"] for split in splits],
        "leaves": rounded([leaf for tree in trees for leaf in tree["leaf_values"]]),
    }


def complete_forest(model: GradientBoostingRegressor) -> Record:
    forest: Record = {"bias": Y.mean(), "depths": [], "features": [], "thresholds": [], "leaves": []}
    for tree in (estimator.tree_ for estimator in model.estimators_[:, 0]):
        level = [0]
        for _ in range(tree.max_depth):
            # A leaf above the last level stands for both of its children, under any split.
            forest["features"] += [max(int(tree.feature[node]), 0) for node in level]
            forest["thresholds"] += [tree.threshold[node] for node in level]
            sides = (tree.children_left, tree.children_right)
            level = [max(side[node], node) for node in level for side in sides]
        forest["depths"].append(tree.max_depth)
        forest["leaves"] += rounded(model.learning_rate * tree.value[level, 0, 0])
    return forest


def explained(model: Any, forest: Record) -> Record:
    background = shap.maskers.Independent(X[:BACKGROUND], max_samples=BACKGROUND)
    explainer = shap.TreeExplainer(model, background, feature_perturbation="interventional")
    return {
        "forest": forest,
        "predictions": rounded(model.predict(PROBE)),
        "backgroundRows": BACKGROUND,
        # The explainer's `expected_value` leaves out a CatBoost model's bias.
        "baseline": float(model.predict(X[:BACKGROUND]).mean()),
        "contributions": rounded(explainer.shap_values(PROBE[:EXPLAINED])),
    }


def learning_rate(rows: int, trees: int) -> Record:
    x = random.uniform(size=(rows, 1))
    model = fit_catboost(x, x[:, 0], iterations=trees, depth=1)
    return {"rows": rows, "trees": trees, "rate": model.get_all_params()["learning_rate"]}


def main() -> None:
    plain = {"trees": 12, "depth": 4, "learningRate": 0.3, "l2": 3, "borders": 254, "ordered": False}
    plain |= {"randomStrength": 0, "subsample": 1, "permutations": 0}
    catboosts = [plain, plain | {"borders": 15, "l2": 0.5, "depth": 3}, plain | {"ordered": True, "depth": 2}]
    shallow = {"trees": 30, "depth": 2, "learningRate": 0.2, "minLeafRows": 6}
    boostings = [shallow, shallow | {"trees": 6, "depth": 4, "minLeafRows": 10}]
    marses: list[Record] = [
        {"degree": 1},
        {"degree": 2},
        {"degree": 3, "maxTerms": 17, "penalty": 1, "threshold": 0.0001, "minSpan": 2, "endSpan": 4},
    ]
    fits = [({"catboost": ours}, rounded(unrandomised_catboost(ours).predict(PROBE))) for ours in catboosts]
    fits += [({"boosting": ours}, rounded(gradient_boosting(ours).predict(PROBE))) for ours in boostings]
    fits += [({"mars": ours}, earth(ours)) for ours in marses]

    oblivious, trees = unrandomised_catboost(plain), gradient_boosting(boostings[1])
    version = 'cat(format(packageVersion("earth")))'
    record = {
        "versions": {package.__name__: package.__version__ for package in (catboost, sklearn, shap)}
        | {"earth": subprocess.check_output(["Rscript", "-e", version], text=True)},
        "features": X.astype(int).tolist(),
        "targets": Y.tolist(),
        "probes": PROBE.astype(int).tolist(),
        "fits": [{"learner": learner, "predictions": predictions} for learner, predictions in fits],
        "learningRates": [learning_rate(*size) for size in [(20, 1000), (146, 300), (5000, 100), (1000, 5)]],
        "oblivious": explained(oblivious, oblivious_forest(oblivious)),
        "trees": explained(trees, complete_forest(trees)),
    }
    Path(__file__).with_name("trees.json").write_text(json.dumps(record, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
