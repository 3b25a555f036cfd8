"""Each of our learners' peers, at the same settings. Most are those of the accuracy benchmark."""

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from contest import Array, Split
from peers import smooth, trees

WARM_UP_ROWS = 24


def rtdl(split: Split, width: int, heads: int, blocks: int, epochs: int) -> Array:
    import torch
    from rtdl_revisiting_models import FTTransformer

    torch.set_num_threads(1)
    torch.manual_seed(split.seed)
    centre, spread = split.features.mean(0), split.features.std(0)
    rows, held_out = (torch.tensor((x - centre) / spread).float() for x in (split.features, split.held_out))
    targets = torch.tensor((split.targets - split.targets.mean()) / split.targets.std()).float()[:, None]
    validation, training = torch.randperm(len(rows)).tensor_split([round(len(rows) / 9)])
    model = FTTransformer(
        n_cont_features=rows.shape[1],
        cat_cardinalities=[],
        d_out=1,
        n_blocks=blocks,
        d_block=width,
        attention_n_heads=heads,
        attention_dropout=0,
        # Its gated layer then has as many weights as our plain one of twice the width.
        ffn_d_hidden_multiplier=4 / 3,
        ffn_dropout=0,
        residual_dropout=0,
    )
    adam = torch.optim.Adam(model.parameters(), lr=1e-3, fused=True)
    least, best = np.inf, model.state_dict()
    for _ in range(epochs):
        for batch in training[torch.randperm(len(training))].split(8):
            adam.zero_grad()
            torch.nn.functional.mse_loss(model(rows[batch], None), targets[batch]).backward()
            adam.step()
        with torch.no_grad():
            error = torch.nn.functional.mse_loss(model(rows[validation], None), targets[validation]).item()
        if error < least:
            least, best = error, copy.deepcopy(model.state_dict())
    model.load_state_dict(best)
    return model(held_out, None).detach().numpy()[:, 0] * split.targets.std() + split.targets.mean()


def marquardt(split: Split, hidden: int, steps: int) -> tuple[Array, int]:
    """MINPACK's Levenberg–Marquardt on every row. Returns the predictions and the iterations taken."""
    from scipy.optimize import least_squares

    problem = smooth.TanhProblem(split, hidden)
    start = problem.start(np.random.RandomState(split.seed))
    rows = (problem.rows, problem.targets)
    found = least_squares(problem.errors, start, problem.jacobian, method="lm", max_nfev=steps, args=rows)
    return problem.predict(found.x), found.njev


def fit(split: Split, kind: str, ours: dict[str, Any]) -> tuple[Array, int]:
    """`kind` and `ours` are our learner and its settings."""
    match kind:
        case "network" if ours.get("validationShare") == 0:
            return marquardt(split, ours["hidden"], ours["epochs"])
        case "network":
            return smooth.network(split, **ours), 0
        case "catboost":
            order = "Ordered" if ours["ordered"] else "Plain"
            return trees.catboost(
                split, iterations=ours["trees"], depth=ours["depth"], boosting_type=order
            ), 0
        case "boosting":
            return trees.gradient_boosting(split, n_estimators=ours["trees"]), 0
        case "svr":
            return smooth.svr(split), 0
        case "polynomial":
            return smooth.polynomial(split, **ours), 0
        case "transformer":
            return rtdl(split, **ours), 0
    raise ValueError(f"{kind} has no peer in Python")


def prepare_fits(jobs: list[dict[str, Any]]) -> Callable[[], dict[str, Any]]:
    def split(job: dict[str, Any]) -> Split:
        return Split(
            np.array(job["features"]), np.array(job["targets"]), np.array(job["heldOut"]), job["seed"]
        )

    fits = [(split(job), kind, ours) for job in jobs for kind, ours in job["learner"].items()]
    # A small fit of each kind loads its library before the clock starts.
    for kind, (whole, ours) in {kind: (whole, ours) for whole, kind, ours in fits}.items():
        rows = slice(None if kind == "network" else WARM_UP_ROWS)
        fit(replace(whole, features=whole.features[rows], targets=whole.targets[rows]), kind, ours)

    def run() -> dict[str, Any]:
        predictions, iterations = zip(*(fit(*each) for each in fits), strict=True)
        return {"values": np.concatenate(predictions), "iterations": int(sum(iterations))}

    return run
