"""MARS, against R's earth."""

import io
import subprocess

import numpy as np
from contest import Array, Contest, Split


def earth(split: Split, degree: int) -> Array:
    """Sends one table to R. The rows to predict follow the rows to fit, and have no target."""
    script = f"""
        table <- as.matrix(read.table(file("stdin")))
        x <- table[, -1, drop = FALSE]
        known <- !is.na(table[, 1])
        model <- earth::earth(x[known, , drop = FALSE], table[known, 1], degree = {degree})
        cat(format(predict(model, x[!known, , drop = FALSE]), digits = 17))
    """
    targets = np.concatenate([split.targets, np.full(len(split.held_out), np.nan)])
    text = io.StringIO()
    np.savetxt(text, np.column_stack([targets, np.vstack([split.features, split.held_out])]), fmt="%.17g")
    output = subprocess.check_output(["Rscript", "-e", script], input=text.getvalue(), text=True)
    return np.array(output.split(), dtype=np.float64)


CONTESTS = [
    Contest("mars", {"mars": {}}, earth, {"degree": 2}, repeats=3),
    Contest("mars-additive", {"mars": {"degree": 1}}, earth, {"degree": 1}, repeats=3),
]
