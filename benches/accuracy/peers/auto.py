"""The default learner, against what a user would otherwise reach for: CatBoost with its defaults."""

from contest import Contest

from peers.trees import catboost

CONTESTS = [Contest("auto", {"auto": {}}, catboost, repeats=3, limit=1.02)]
