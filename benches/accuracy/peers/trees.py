"""Boosted trees, against catboost and scikit-learn."""

from typing import Any

from contest import Array, Contest, Split


def catboost(split: Split, **settings: Any) -> Array:
    from catboost import CatBoostRegressor

    model = CatBoostRegressor(
        random_seed=split.seed, thread_count=1, verbose=False, allow_writing_files=False, **settings
    )
    return model.fit(split.features, split.targets).predict(split.held_out)


def gradient_boosting(split: Split, **settings: Any) -> Array:
    from sklearn.ensemble import GradientBoostingRegressor

    model = GradientBoostingRegressor(random_state=split.seed, **settings)
    return model.fit(split.features, split.targets).predict(split.held_out)


CONTESTS = [
    Contest("catboost", {"catboost": {}}, catboost, repeats=3),
    Contest(
        "catboost-ordered",
        {"catboost": {"ordered": True, "trees": 300, "depth": 4}},
        catboost,
        {"boosting_type": "Ordered", "iterations": 300, "depth": 4},
        repeats=6,
    ),
    Contest("boosting", {"boosting": {}}, gradient_boosting, repeats=3),
    Contest(
        "boosting-subsampled",
        {"boosting": {"trees": 200, "learningRate": 0.05, "subsample": 0.7}},
        gradient_boosting,
        {"n_estimators": 200, "learning_rate": 0.05, "subsample": 0.7},
        repeats=9,
    ),
]
