"""Trains with the command line, predicts rows that it never saw, and prints how many its 90 % ranges hold.

    python benches/accuracy/ranges.py DATA_FOLDER [--rows 20 80] [--draws 5]

Exits with status 1 if the pooled coverage at any size is outside 87 to 94 %.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import tables
from tables import Table

ROOT = Path(__file__).resolve().parent.parent.parent
ALLOWED = (0.87, 0.94)
MAX_TEST_ROWS = 100


@dataclass(frozen=True)
class Draw:
    """Shares of one draw's new rows. `refused` leaves out those with a single input far out of range."""

    out_of_range: float
    refused: float
    covered: float


def stonegauge(*arguments: str | Path) -> str:
    command = ["cargo", "run", "--quiet", "--bin", "stonegauge", "--", *map(str, arguments)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    # Status 1 means that some rows were refused, which is one of the things measured.
    if run.returncode not in (0, 1):
        sys.exit(run.stderr)
    return run.stdout


def draw(table: Table, rows: int, seed: int, learner: str, folder: Path) -> Draw:
    frame = pd.DataFrame(table.features).add_prefix("x").assign(y=table.targets)
    # A new sample is never a copy of an old one.
    frame = frame.drop_duplicates(list(frame.columns[:-1])).sample(frac=1, random_state=seed)
    known, new = frame[:rows], frame[rows:][:MAX_TEST_ROWS]
    data, model = folder / "rows.csv", folder / "model.json"
    reading = ["--input", str(data), "--decimal", "point"]

    known.to_csv(data, index=False)
    stonegauge("train", *reading, "--target", "y", "--learner", learner, "--output", model)
    new.drop(columns="y").to_csv(data, index=False)
    answers = json.loads(stonegauge("predict", model, *reading, "--format", "json", "--no-contributions"))

    def share(code: str) -> float:
        return float(np.mean([any(note["code"] == code for note in one["notes"]) for one in answers]))

    inside = [one["low"] <= y <= one["high"] for one, y in zip(answers, new.y, strict=True) if "low" in one]
    return Draw(share("out-of-range"), share("unlike-data"), float(np.mean(inside)))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder of measured tables that tables.py names")
    parser.add_argument("--rows", type=int, nargs="+", default=[20, 80], help="sizes of training table")
    parser.add_argument("--draws", type=int, default=5, help="training tables drawn from each table")
    parser.add_argument("--learner", default="auto")
    options = parser.parse_args()

    print("| Table | Training rows | Covered | An input out of range | Unlike the data |")
    print("|---|---:|---:|---:|---:|")

    def show(name: str, rows: int, draws: list[Draw]) -> float:
        means = np.mean([[one.covered, one.out_of_range, one.refused] for one in draws], axis=0)
        print(f"| {name} | {rows} | {' | '.join(f'{100 * mean:.1f} %' for mean in means)} |", flush=True)
        return float(means[0])

    passes = True
    with tempfile.TemporaryDirectory() as folder:
        for rows in options.rows:
            pooled: list[Draw] = []
            for table in [*tables.measured(options.data), *tables.friedman()]:
                if table.rows >= rows + 20:
                    seeds = range(options.draws)
                    draws = [draw(table, rows, seed, options.learner, Path(folder)) for seed in seeds]
                    show(table.name, rows, draws)
                    pooled += draws
            passes &= bool(pooled) and ALLOWED[0] <= show("**Pooled**", rows, pooled) <= ALLOWED[1]
    return int(not passes)


if __name__ == "__main__":
    sys.exit(main())
