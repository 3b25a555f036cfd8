"""Checks the built-in models on two outside tables: `python benches/outside_data.py DATA`.

DATA holds volcanic-rock-strength.csv and interlab-oxides.csv. Run `cargo build` first.
"""

import csv
import io
import json
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

COMMAND = Path(__file__).parents[1] / "target" / "debug" / "stonegauge"
SCATTER = {"density": 0.01, "absorption": 0.05, "vp": 0.05, "ucs": 0.05}
COLUMNS = ["DryDensity_kgpm3", "EffectivePorosity_VolPercent", "Vp_mps", "UCS_Mpa"]
MAJORS = ["SiO2", "TiO2", "Al2O3", "Fe2O3T", "MnO", "MgO", "CaO", "Na2O", "K2O", "P2O5"]
ROAD_ROCKS = re.compile("basalt|dolerite|gabbro|andesite|granite", re.IGNORECASE)


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def predict(model: str, rows: list[dict[str, Any]]) -> list[float | None]:
    table = io.StringIO()
    writer = csv.DictWriter(table, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    call = [str(COMMAND), "predict", model, "--input", "-", "--format", "json"]
    printed = subprocess.run(call, input=table.getvalue(), capture_output=True, text=True).stdout
    return [answer.get("estimate") for answer in json.loads(printed)]


def is_number(text: str) -> bool:
    return re.fullmatch(r"\d*\.?\d+", text.strip()) is not None


def steadiness(data: Path) -> None:
    rocks = []
    for row in read(data / "volcanic-rock-strength.csv"):
        cells = [row[column] for column in COLUMNS]
        if all(map(is_number, cells)):
            density, porosity, vp, ucs = map(float, cells)
            density /= 1000
            rocks.append({"density": density, "absorption": porosity / density, "vp": vp / 1000, "ucs": ucs})
    for model in ["bohme", "bohme-m10"]:
        base, moves = predict(model, rocks), [1.0]
        for name, step in SCATTER.items():
            for factor in (1 - step, 1 + step):
                moved = predict(model, [{**rock, name: rock[name] * factor} for rock in rocks])
                moves += [max(a / b, b / a) for a, b in zip(base, moved, strict=True) if a and b]
        answered = sum(estimate is not None for estimate in base)
        print(
            f"{model}: answers {answered} of {len(rocks)} rocks; scatter moves it {max(moves):.2f}× at most"
        )


def laboratories(data: Path) -> None:
    rows = [row for row in read(data / "interlab-oxides.csv") if all(is_number(row[name]) for name in MAJORS)]
    rocks = defaultdict(list)
    for row, estimate in zip(rows, predict("psv", rows), strict=True):
        rocks[row["material"], row["rock"]].append(estimate)
    road = [estimates for (_, rock), estimates in rocks.items() if ROAD_ROCKS.search(rock)]
    answered = [[estimate for estimate in estimates if estimate is not None] for estimates in road]
    print(
        f"psv: answers {sum(map(len, answered))} of {sum(map(len, road))} analyses of {len(road)} road rocks"
    )
    print(f"psv: one rock's centre scatters by {max(map(statistics.stdev, answered)):.2f} at most")
    print(
        "psv: never answers", ", ".join(rock for (_, rock), estimates in rocks.items() if not any(estimates))
    )


if __name__ == "__main__":
    steadiness(Path(sys.argv[1]))
    laboratories(Path(sys.argv[1]))
