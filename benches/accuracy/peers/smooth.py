"""Least squares, the Gaussian process, SVR and the tanh network, against scikit-learn and SciPy."""

import warnings
from typing import Any

import numpy as np
from contest import Array, Contest, Split


def standardised(split: Split, *steps: Any) -> Array:
    from sklearn.compose import TransformedTargetRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = TransformedTargetRegressor(make_pipeline(StandardScaler(), *steps), transformer=StandardScaler())
    return model.fit(split.features, split.targets).predict(split.held_out)


def polynomial(split: Split, degree: int) -> Array:
    from sklearn.linear_model import LinearRegression
    from sklearn.preprocessing import PolynomialFeatures

    return standardised(split, PolynomialFeatures(degree), LinearRegression())


def svr(split: Split, **settings: float) -> Array:
    from sklearn.svm import SVR

    return standardised(split, SVR(**settings))


def gaussian_process(split: Split) -> Array:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.gaussian_process import GaussianProcessRegressor
    from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

    kernel = ConstantKernel() * Matern(np.ones(split.features.shape[1]), nu=2.5) + WhiteKernel(0.1)
    with warnings.catch_warnings():
        # It warns whenever an input is switched off, as its length scale then reaches a bound.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return standardised(split, GaussianProcessRegressor(kernel))


def network(split: Split, hidden: int, restarts: int, patience: int) -> Array:
    """SciPy's trust-region least squares (its Levenberg–Marquardt cannot stop early), under our protocol."""
    from scipy.optimize import least_squares

    random = np.random.RandomState(split.seed)
    low, span = split.features.min(0), np.ptp(split.features, axis=0)
    rows, held_out = (
        np.c_[2 * (x - low) / span - 1, np.ones(len(x))] for x in (split.features, split.held_out)
    )
    centre, spread = (split.targets.max() + split.targets.min()) / 2, np.ptp(split.targets) / 2
    targets = (split.targets - centre) / spread
    validation, training = np.split(random.permutation(len(rows)), [round(0.3 * len(rows))])
    inner = hidden * rows.shape[1]

    def forward(weights: Array, x: Array) -> tuple[Array, Array]:
        neurons = np.tanh(x @ weights[:inner].reshape(hidden, -1).T)
        return neurons, np.tanh(neurons @ weights[inner:-1] + weights[-1])

    def errors(weights: Array, chosen: Any = training) -> Array:
        return forward(weights, rows[chosen])[1] - targets[chosen]

    def jacobian(weights: Array) -> Array:
        neurons, output = forward(weights, rows[training])
        by_inner = ((1 - neurons**2) * weights[inner:-1])[:, :, None] * rows[training][:, None, :]
        return (1 - output**2)[:, None] * np.c_[by_inner.reshape(-1, inner), neurons, np.ones(len(output))]

    def train() -> tuple[float, Array]:
        seen: list[tuple[float, Array]] = []

        def watch(weights: Array) -> None:
            seen.append((float(np.mean(errors(weights, validation) ** 2)), weights.copy()))
            if len(seen) - 1 - np.argmin([error for error, _ in seen]) >= patience:
                raise StopIteration

        start = random.uniform(-0.5, 0.5, inner + hidden + 1)
        least_squares(errors, start, jacobian, max_nfev=1000, callback=watch)
        return min(seen, key=lambda state: state[0])

    best = min((train() for _ in range(restarts)), key=lambda state: state[0])[1]
    return centre + spread * forward(best, held_out)[1]


CONTESTS = [
    Contest("linear", {"polynomial": {"degree": 1}}, polynomial, {"degree": 1}),
    Contest("poly2", {"polynomial": {"degree": 2}}, polynomial, {"degree": 2}),
    # No poly3: five of the tables have fewer rows than it has terms, which we refuse.
    Contest("svr", {"svr": {}}, svr),
    Contest("svr-tight", {"svr": {"cost": 30, "epsilon": 0.02}}, svr, {"C": 30, "epsilon": 0.02}),
    Contest("gp", {"gp": {}}, gaussian_process, repeats=3),
    Contest("gp-straight", {"gp": {"bend": False}}, gaussian_process, repeats=3),
    Contest("network", {"network": {}}, network, {"hidden": 6, "restarts": 10, "patience": 6}, repeats=12),
]
