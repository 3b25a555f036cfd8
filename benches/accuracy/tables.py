"""The tables of the benchmark, and their folds."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from contest import Array, Split
from numpy.typing import NDArray

FOLDS = 5
SUBSAMPLE_ROWS = 150
LARGE_ROWS = 300
FRIEDMAN_ROWS = 200


@dataclass(frozen=True)
class Table:
    name: str
    features: Array
    targets: Array

    @property
    def rows(self) -> int:
        return len(self.targets)

    def subsample(self) -> "Table":
        rows = np.random.RandomState(0).permutation(self.rows)[:SUBSAMPLE_ROWS]
        return Table(f"{self.name}-{SUBSAMPLE_ROWS}", self.features[rows], self.targets[rows])


@dataclass(frozen=True)
class Trial:
    """One cross-validation of a table."""

    table: Table
    repeat: int

    @property
    def seed(self) -> int:
        return self.repeat * FOLDS

    @property
    def folds(self) -> NDArray[np.int64]:
        """For each row, the fold that holds it out. Rows with equal features stay together."""
        distinct, kind = np.unique(self.table.features, axis=0, return_inverse=True)
        return np.random.RandomState(self.repeat).permutation(len(distinct))[kind.ravel()] % FOLDS

    def splits(self) -> Iterator[tuple[NDArray[np.bool_], Split]]:
        features, targets, folds = self.table.features, self.table.targets, self.folds
        for fold in range(FOLDS):
            test = folds == fold
            yield test, Split(features[~test], targets[~test], features[test], self.seed + fold)


def load(folder: Path) -> list[Table]:
    tables = list(measured(folder))
    return tables + [table.subsample() for table in tables if table.rows > LARGE_ROWS] + list(friedman())


def measured(folder: Path) -> Iterator[Table]:
    concrete = pd.read_csv(folder / "concrete-strength.csv")
    yield complete_rows("concrete", concrete, list(concrete.columns[:8]), "compressive_strength")

    slump = pd.read_csv(folder / "concrete-slump.csv")
    for name, target in zip(["slump", "slump-flow", "slump-strength"], slump.columns[8:], strict=True):
        yield complete_rows(name, slump, list(slump.columns[1:8]), target)

    volcanic = pd.read_csv(folder / "volcanic-rock-strength.csv")
    inputs = ["EffectivePorosity_VolPercent", "DryDensity_kgpm3", "Vp_mps"]
    yield complete_rows("volcanic", volcanic, inputs, "UCS_Mpa")

    borehole = pd.read_csv(folder / "borehole-rock-strength.csv")
    # The column mixes Mg/m³ with kg/m³.
    density = borehole["bulk_density"]
    borehole["bulk_density"] = density.where(density < 100, density / 1000)
    yield complete_rows("borehole", borehole, ["bulk_density", "moisture_pct"], "ucs")


def complete_rows(name: str, frame: pd.DataFrame, inputs: list[str], target: str) -> Table:
    values = frame[[*inputs, target]].apply(pd.to_numeric, errors="coerce").dropna().to_numpy(np.float64)
    return Table(name, values[:, :-1], values[:, -1])


def friedman() -> Iterator[Table]:
    """Friedman (1991). The noise on the second and third is about a third of the signal's deviation."""
    random = np.random.RandomState(1991)

    def noisy(name: str, features: Array, signal: Array, noise: float) -> Table:
        return Table(name, features, signal + noise * random.standard_normal(FRIEDMAN_ROWS))

    x = random.uniform(size=(FRIEDMAN_ROWS, 10))
    signal = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3] + 5 * x[:, 4]
    yield noisy("friedman1", x, signal, 1)

    x = random.uniform([0, 40 * np.pi, 0, 1], [100, 560 * np.pi, 1, 11], size=(FRIEDMAN_ROWS, 4))
    resistance, reactance = x[:, 0], x[:, 1] * x[:, 2] - 1 / (x[:, 1] * x[:, 3])
    yield noisy("friedman2", x, np.hypot(resistance, reactance), 125)
    yield noisy("friedman3", x, np.arctan(reactance / resistance), 0.1)
