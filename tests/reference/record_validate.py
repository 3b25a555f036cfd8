"""Records validate.json: what SciPy, scikit-learn and pandas answer on small synthetic samples."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, optimize, stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import cosine_similarity

Array = NDArray[np.float64]

RANDOM = np.random.default_rng(3)
ROWS = 30


def table() -> dict[str, Any]:
    """Four related columns: symmetric, skewed, full of ties, and mostly zero."""
    base = RANDOM.normal(size=ROWS)
    columns = np.array(
        [
            (2.6 + 0.1 * base).round(3),
            np.exp(RANDOM.normal(-base, 0.5)).round(2),
            RANDOM.normal(20 + 2 * base, 1).round(0),
            np.maximum(RANDOM.normal(base - 1, 1), 0).round(1),
        ]
    )

    def inflation(index: int) -> float:
        others = np.delete(columns, index, axis=0).T
        return 1 / (1 - LinearRegression().fit(others, columns[index]).score(others, columns[index]))

    def summary(column: Array) -> dict[str, float]:
        series = pd.Series(column)
        return {
            "mean": series.mean(),
            "deviation": series.std(),
            "min": series.min(),
            "median": series.median(),
            "max": series.max(),
            "skewness": series.skew(),
            "kurtosis": series.kurt(),
            "variation": stats.variation(column, ddof=1),
            "distinct": series.nunique(),
        }

    return {
        "columns": columns.tolist(),
        "summaries": [summary(column) for column in columns],
        "pearson": np.corrcoef(columns).tolist(),
        "spearman": stats.spearmanr(columns.T).statistic.tolist(),
        "cosine": cosine_similarity(columns).tolist(),
        "inflation": [inflation(index) for index in range(len(columns))],
    }


def scores() -> dict[str, Any]:
    measured = RANDOM.uniform(30, 90, ROWS).round(1)
    predicted = RANDOM.normal(0.6 * measured + 27, 9).round(1)
    correlation = stats.pearsonr(measured, predicted)
    return {
        "measured": measured.tolist(),
        "predicted": predicted.tolist(),
        "metrics": {
            "r": correlation.statistic,
            "p": correlation.pvalue,
            "r2": metrics.r2_score(measured, predicted),
            "mse": metrics.mean_squared_error(measured, predicted),
            "rmse": metrics.root_mean_squared_error(measured, predicted),
            "mae": metrics.mean_absolute_error(measured, predicted),
            "mape": 100 * metrics.mean_absolute_percentage_error(measured, predicted),
            "vaf": 100 * metrics.explained_variance_score(measured, predicted),
            "a20": 100 * np.mean(np.abs(predicted / measured - 1) <= 0.2),
        },
    }


def paired(count: int, decimals: int) -> dict[str, Any]:
    """Rounding to few decimals makes ties and zeros."""
    differences = RANDOM.normal(0.15, 0.4, count).round(decimals)
    overlap = 1 / 9
    corrected = differences.mean() / np.sqrt((1 / count + overlap) * differences.var(ddof=1))

    def test(result: Any) -> dict[str, float]:
        return {"statistic": float(result.statistic), "p": float(result.pvalue)}

    return {
        "differences": differences.tolist(),
        "overlap": overlap,
        "tests": {
            "pairedT": test(stats.ttest_rel(differences, np.zeros(count))),
            "correctedT": {"statistic": corrected, "p": 2 * stats.t.sf(abs(corrected), count - 1)},
            "wilcoxon": test(stats.wilcoxon(differences)),
        },
    }


def blend() -> dict[str, Any]:
    """The best weights for four fixed guesses at one target, the last of them useless."""
    target = RANDOM.normal(size=ROWS).round(2)
    guesses = (target + RANDOM.normal(size=(4, ROWS)) * [[0.5], [0.7], [1.0], [0.1]]).round(2)
    guesses[3] = (3 * guesses[0] - 2 * target).round(2)
    errors, priors, caution = target - guesses, np.array([0.1, 0.2, 0.5, 0.2]), 10
    penalty = caution * (errors**2).mean(axis=1).min()
    best = optimize.minimize(
        lambda weights: ((weights @ errors) ** 2).sum() + penalty * ((weights - priors) ** 2).sum(),
        priors,
        method="SLSQP",
        bounds=[(0, 1)] * 4,
        constraints={"type": "eq", "fun": lambda weights: weights.sum() - 1},
        tol=1e-14,
    )
    return {
        "target": target.tolist(),
        "guesses": guesses.T.tolist(),
        "priors": priors.tolist(),
        "caution": caution,
        "weights": best.x.tolist(),
    }


def composition() -> dict[str, Any]:
    """Every orthonormal basis gives the same distance between two compositions: here, Helmert's."""
    parts = RANDOM.lognormal(0, 2, (2, 12)).round(4)
    coordinates = np.log(parts) @ linalg.helmert(12).T
    return {"parts": parts.tolist(), "distance": np.linalg.norm(coordinates[0] - coordinates[1])}


RECORD = {
    "table": table(),
    "scores": scores(),
    "paired": [paired(*size) for size in [(6, 6), (12, 1), (20, 6), (20, 1), (50, 6), (60, 6)]],
    "blend": blend(),
    "composition": composition(),
}
Path(__file__).with_name("validate.json").write_text(json.dumps(RECORD) + "\n")
