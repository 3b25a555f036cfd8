"""Cross-validates our learners and their references on identical folds, and prints the ratios of RMSE.

    python benches/accuracy/run.py DATA_FOLDER [--learner 'catboost*' mars] [--table 'friedman*']

Exits with status 1 if a ratio is above its contest's limit.
"""

import argparse
import hashlib
import importlib
import inspect
import json
import math
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
import tables
from contest import Array, Contest
from tables import Table, Trial

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CARGO = [
    "cargo",
    "run",
    "--quiet",
    "--example",
    "accuracy",
    "--no-default-features",
    "--features=train,parallel",
]


@dataclass(frozen=True)
class Score:
    """Root mean squared errors, pooled over repeats. Ours is NaN if a fit was refused."""

    ours: float
    peer: float
    limit: float

    @property
    def ratio(self) -> float:
        return self.ours / self.peer

    @property
    def passes(self) -> bool:
        return self.ratio <= self.limit


def discover() -> list[Contest]:
    files = sorted((HERE / "peers").glob("[!_]*.py"))
    return [contest for file in files for contest in importlib.import_module(f"peers.{file.stem}").CONTESTS]


def our_predictions(contest: Contest, trials: Sequence[Trial]) -> list[Array]:
    jobs = (
        {
            "learner": contest.ours,
            "features": trial.table.features.tolist(),
            "targets": trial.table.targets.tolist(),
            "folds": trial.folds.tolist(),
            "seed": trial.seed,
        }
        for trial in trials
    )
    lines = "".join(json.dumps(job) + "\n" for job in jobs)
    output = subprocess.run(
        CARGO, cwd=ROOT, input=lines, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    predictions = []
    for trial, answer in zip(trials, map(json.loads, output.splitlines()), strict=True):
        if "Err" in answer:
            print(f"{contest.name} on {trial.table.name}: {answer['Err']}", file=sys.stderr)
        predictions.append(np.array(answer.get("Ok", [None] * trial.table.rows), dtype=np.float64))
    return predictions


def peer_predictions(contest: Contest, trial: Trial, cache: Path, fresh: bool) -> Array:
    recipe = repr((inspect.getsource(contest.peer), sorted(contest.settings.items()), trial.seed)).encode()
    data = b"".join(array.tobytes() for array in (trial.table.features, trial.table.targets, trial.folds))
    file = cache / f"{hashlib.sha256(recipe + data).hexdigest()[:32]}.json"
    if fresh or not file.exists():
        predictions = np.empty(trial.table.rows)
        for test, split in trial.splits():
            predictions[test] = np.ravel(contest.peer(split, **contest.settings))
        cache.mkdir(parents=True, exist_ok=True)
        # Renamed once whole, so that an interrupted run leaves no broken entry.
        partial = file.with_suffix(".part")
        partial.write_text(json.dumps(predictions.tolist()))
        partial.replace(file)
    return np.array(json.loads(file.read_text()))


def score(contest: Contest, table: Table, options: argparse.Namespace) -> Score:
    repeats = options.repeats or contest.repeats
    if table.rows > tables.LARGE_ROWS:
        repeats = math.ceil(repeats / 3)
    trials = [Trial(table, repeat) for repeat in range(repeats)]

    def rmse(predictions: list[Array]) -> float:
        return float(np.sqrt(np.mean((np.array(predictions) - table.targets) ** 2)))

    ours = rmse(our_predictions(contest, trials))
    peer = rmse([peer_predictions(contest, trial, options.cache, options.fresh) for trial in trials])
    print(f"{contest.name} on {table.name}: ours {ours:.4g}, peer {peer:.4g}", file=sys.stderr)
    return Score(ours, peer, contest.limit)


def markdown(chosen: Sequence[Table], scores: dict[str, dict[str, Score]]) -> str:
    def cell(score: Score | None) -> str:
        if score is None:
            return "–"
        text = "failed" if math.isnan(score.ratio) else f"{score.ratio:.3f}"
        return text if score.passes else f"**{text}**"

    columns = scores.values()
    medians = (np.median([score.ratio for score in column.values()]) for column in columns)
    rows = [
        ["Table", "Rows", *(f"`{name}`" for name in scores)],
        ["---", *["---:"] * (len(scores) + 1)],
        *(
            [table.name, str(table.rows), *(cell(column.get(table.name)) for column in columns)]
            for table in chosen
        ),
        ["Median", "", *(f"{median:.3f}" for median in medians)],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder of measured tables that tables.py names")
    parser.add_argument("--learner", nargs="+", default=["*"], help="contests to run, as names or patterns")
    parser.add_argument("--table", nargs="+", default=["*"], help="tables to use, as names or patterns")
    parser.add_argument("--repeats", type=int, help="cross-validations of a small table, for every contest")
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "accuracy", help="for peers' results")
    parser.add_argument("--fresh", action="store_true", help="fit the peers again")
    options = parser.parse_args()
    if options.repeats is not None and options.repeats < 1:
        parser.error("--repeats must be at least 1")

    def matching(names: list[str], patterns: list[str]) -> set[str]:
        for pattern in patterns:
            if not any(fnmatchcase(name, pattern) for name in names):
                parser.error(f"{pattern} matches none of: {', '.join(names)}")
        return {name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)}

    try:
        all_tables = tables.load(options.data)
    except OSError as error:
        parser.error(str(error))
    contests = discover()
    learners = matching([contest.name for contest in contests], options.learner)
    names = matching([table.name for table in all_tables], options.table)
    chosen = [table for table in all_tables if table.name in names]

    scores: dict[str, dict[str, Score]] = {}
    for contest in contests:
        for table in chosen:
            least = contest.least_rows(table.features.shape[1]) * tables.FOLDS / (tables.FOLDS - 1)
            if contest.name in learners and least <= table.rows <= (contest.max_rows or table.rows):
                scores.setdefault(contest.name, {})[table.name] = score(contest, table, options)
    print(markdown(chosen, scores))
    return int(not all(score.passes for column in scores.values() for score in column.values()))


if __name__ == "__main__":
    sys.exit(main())
