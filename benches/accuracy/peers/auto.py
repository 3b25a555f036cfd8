"""The default learner, against what a user would otherwise reach for: CatBoost with its defaults."""

from importlib import import_module

from contest import Contest

# Loaded as run.py loads it. An import statement would give mypy two names for one file.
CATBOOST = import_module("peers.trees").catboost

CONTESTS = [Contest("auto", {"auto": {}}, CATBOOST, repeats=3, limit=1.02)]
