"""Least squares, the Gaussian process, SVR and the tanh network, against scikit-learn and SciPy."""

import math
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


def cubic_terms(inputs: int) -> int:
    return math.comb(inputs + 3, 3)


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


class TanhProblem:
    """Our network as a least-squares problem, with inputs and target scaled to −1..1."""

    def __init__(self, split: Split, hidden: int) -> None:
        low, span = split.features.min(0), np.ptp(split.features, axis=0)
        self.rows, self.held_out = (
            np.c_[2 * (x - low) / span - 1, np.ones(len(x))] for x in (split.features, split.held_out)
        )
        self.centre, self.spread = (split.targets.max() + split.targets.min()) / 2, np.ptp(split.targets) / 2
        self.targets = (split.targets - self.centre) / self.spread
        self.hidden, self.inner = hidden, hidden * self.rows.shape[1]

    def start(self, random: np.random.RandomState) -> Array:
        return random.uniform(-0.5, 0.5, self.inner + self.hidden + 1)

    def forward(self, weights: Array, rows: Array) -> tuple[Array, Array]:
        neurons = np.tanh(rows @ weights[: self.inner].reshape(self.hidden, -1).T)
        return neurons, np.tanh(neurons @ weights[self.inner : -1] + weights[-1])

    def errors(self, weights: Array, rows: Array, targets: Array) -> Array:
        return self.forward(weights, rows)[1] - targets

    def jacobian(self, weights: Array, rows: Array, _targets: Array) -> Array:
        neurons, output = self.forward(weights, rows)
        by_inner = ((1 - neurons**2) * weights[self.inner : -1])[:, :, None] * rows[:, None, :]
        return (1 - output**2)[:, None] * np.c_[by_inner.reshape(-1, self.inner), neurons, np.ones(len(rows))]

    def predict(self, weights: Array) -> Array:
        return self.centre + self.spread * self.forward(weights, self.held_out)[1]


def network(split: Split, hidden: int, restarts: int, patience: int) -> Array:
    """SciPy's trust-region least squares (its Levenberg–Marquardt cannot stop early), under our protocol."""
    from scipy.optimize import least_squares

    random, problem = np.random.RandomState(split.seed), TanhProblem(split, hidden)
    count = len(split.targets)
    validation, training = (
        (problem.rows[chosen], problem.targets[chosen])
        for chosen in np.split(random.permutation(count), [round(0.3 * count)])
    )

    def train() -> tuple[float, Array]:
        seen: list[tuple[float, Array]] = []

        def watch(weights: Array) -> None:
            seen.append((float(np.mean(problem.errors(weights, *validation) ** 2)), weights.copy()))
            if len(seen) - 1 - np.argmin([error for error, _ in seen]) >= patience:
                raise StopIteration

        start = problem.start(random)
        least_squares(problem.errors, start, problem.jacobian, max_nfev=1000, callback=watch, args=training)
        return min(seen, key=lambda state: state[0])

    return problem.predict(min((train() for _ in range(restarts)), key=lambda state: state[0])[1])


CONTESTS = [
    Contest("linear", {"polynomial": {"degree": 1}}, polynomial, {"degree": 1}),
    Contest("poly2", {"polynomial": {"degree": 2}}, polynomial, {"degree": 2}),
    Contest("poly3", {"polynomial": {"degree": 3}}, polynomial, {"degree": 3}, least_rows=cubic_terms),
    Contest("svr", {"svr": {}}, svr),
    Contest("svr-tight", {"svr": {"cost": 30, "epsilon": 0.02}}, svr, {"C": 30, "epsilon": 0.02}),
    Contest("gp", {"gp": {}}, gaussian_process, repeats=3),
    Contest("gp-straight", {"gp": {"bend": False}}, gaussian_process, repeats=3),
    Contest("network", {"network": {}}, network, {"hidden": 6, "restarts": 10, "patience": 6}, repeats=12),
]
