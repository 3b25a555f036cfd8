"""The Python peers. As in `ours.rs`, each line is a request to prepare, to run or to give the result."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[2] / "accuracy"))

Outcome = dict[str, Any]


def prepare(kind: str, job: Any) -> Callable[[], Outcome]:
    """Imports only the libraries that the job needs."""
    if kind == "fits":
        from fitting import prepare_fits

        return prepare_fits(job)
    if kind == "explain":
        from explaining import prepare_explanation

        return prepare_explanation(**job)
    from converting import convert

    return lambda: convert(**job)


def main() -> None:
    run: Callable[[], Outcome] = dict
    outcome: Outcome = {}
    # Libraries print, and only replies may reach the driver.
    replies, sys.stdout = sys.stdout, sys.stderr
    for request in map(json.loads, sys.stdin):
        if "prepare" in request:
            run = prepare(*request["prepare"].popitem())
        for _ in range(request.get("run", 0)):
            outcome = run()
        reply = json.dumps(
            {"Ok": outcome if "result" in request else {}}, default=lambda array: array.tolist()
        )
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
