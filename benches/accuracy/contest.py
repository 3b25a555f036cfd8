"""What a file in `peers/` provides: a list `CONTESTS` of our learners, each beside its reference.

A peer imports its library inside its function, so that a run needs only the libraries of the contests chosen.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Split:
    """One fold: the rows to fit, and the features of the rows to predict."""

    features: Array
    targets: Array
    held_out: Array
    seed: int


@dataclass(frozen=True)
class Contest:
    name: str
    ours: Mapping[str, Any]
    """A `stonegauge::train::Learner` as JSON, such as `{"catboost": {"depth": 4}}`."""
    peer: Callable[..., Array]
    """Called as `peer(split, **settings)`, and returns predictions for `split.held_out`.

    Results are cached by this function's source and its settings, so contests that share both share the work.
    After changing something else that it depends on, run with `--fresh`.
    """
    settings: Mapping[str, Any] = field(default_factory=dict)
    repeats: int = 1
    """Cross-validations of a small table, each with new folds and seeds. A large one gets a third as many."""
    limit: float = 1.03
    """The highest ratio of our RMSE to the peer's that passes."""
    max_rows: int | None = None
    """Larger tables are left out, for a peer that is too slow on them."""
    least_rows: Callable[[int], int] = lambda _inputs: 0
    """The rows that a fit needs, by its inputs. A table with fewer in a fold is left out, as we refuse it."""
