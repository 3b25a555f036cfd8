"""Records smooth.json: what scikit-learn and SciPy answer on a small synthetic table."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lstsq
from scipy.optimize import least_squares
from sklearn.compose import TransformedTargetRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVR

Array = NDArray[np.float64]

RANDOM = np.random.default_rng(1)
LOW, HIGH = [2.2, 0.0, 20.0], [2.9, 4.0, 220.0]
FEATURES = RANDOM.uniform(LOW, HIGH, (45, 3)).round(2)
QUERIES = RANDOM.uniform(LOW, HIGH, (11, 3)).round(2)
TARGETS = (
    30 * np.sin(3 * FEATURES[:, 0]) + FEATURES[:, 1] ** 2 - 0.05 * FEATURES[:, 2] + RANDOM.normal(0, 1, 45)
).round(2)


def predictions(*steps: Any) -> list[float]:
    model = TransformedTargetRegressor(make_pipeline(StandardScaler(), *steps), transformer=StandardScaler())
    return model.fit(FEATURES, TARGETS).predict(QUERIES).tolist()


def minimum_norm() -> list[float]:
    """The fourth column is the sum of the first two."""
    return lstsq(np.c_[FEATURES, FEATURES[:, 0] + FEATURES[:, 1]], TARGETS, cond=1e-10)[0].tolist()


def gaussian_process() -> dict[str, Any]:
    kernel = ConstantKernel(1.7) * Matern([0.8, 2.5, 6.0], nu=2.5) + WhiteKernel(0.03)
    fixed = GaussianProcessRegressor(kernel, alpha=0, optimizer=None, normalize_y=True)
    fixed.fit(StandardScaler().fit_transform(FEATURES), TARGETS)
    likelihood, gradient = fixed.log_marginal_likelihood(kernel.theta, eval_gradient=True)
    return {
        "logParameters": kernel.theta.tolist(),
        "logLikelihood": likelihood,
        "gradient": gradient.tolist(),
        "fitted": predictions(GaussianProcessRegressor(kernel)),
    }


def one_neuron() -> dict[str, list[float]]:
    """One neuron fits a step with a unique least error, which any optimiser must reach."""
    step = 10 * np.tanh(6 * (FEATURES[:, 0] - 2.55) + 0.5 * (FEATURES[:, 1] - 2))
    targets = (step + RANDOM.normal(0, 1, len(step))).round(2)
    low, high = FEATURES.min(0), FEATURES.max(0)
    centre, spread = (targets.max() + targets.min()) / 2, np.ptp(targets) / 2

    def network(weights: Array, rows: Array) -> Array:
        hidden = np.tanh((2 * (rows - low) / (high - low) - 1) @ weights[:3] + weights[3])
        return centre + spread * np.tanh(weights[4] * hidden + weights[5])

    start = np.array([0.5, 0, 0, 0, 0.5, 0])
    fit = least_squares(lambda w: network(w, FEATURES) - targets, start, method="lm", xtol=1e-14, ftol=1e-14)
    return {"targets": targets.tolist(), "scores": network(fit.x, QUERIES).tolist()}


def main() -> None:
    recorded = {
        "features": FEATURES.tolist(),
        "targets": TARGETS.tolist(),
        "queries": QUERIES.tolist(),
        "polynomial": [predictions(PolynomialFeatures(degree), LinearRegression()) for degree in (1, 2, 3)],
        "minimumNorm": minimum_norm(),
        "gp": gaussian_process(),
        "oneNeuron": one_neuron(),
        "svr": predictions(SVR(tol=1e-7)),
        "svrTuned": predictions(SVR(C=30, epsilon=0.02, gamma=0.8, tol=1e-7)),
    }
    Path(__file__).with_name("smooth.json").write_text(json.dumps(recorded) + "\n")


if __name__ == "__main__":
    main()
