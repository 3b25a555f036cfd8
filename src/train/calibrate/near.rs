//! Where a calibration holds: around summaries of its samples, never around the samples themselves.

use crate::matrix::Matrix;
use crate::model::{Axis, Model, Neighbours, Warp};
use crate::quantity::Interval;
use crate::train::assemble::clusters::{centre, distinct, tight_clusters};
use crate::validate::describe::{columns, mean, quantile, sorted};

const MAX_POINTS: usize = 32;
const FOLDS: usize = 10;

/// `rows` have NaN for an input that was not given.
pub(super) fn neighbours(model: &Model, rows: &Matrix) -> Neighbours {
    // Distances are on the model's own scale, on which one quarry is small however its samples scatter.
    let by_range =
        |range: Option<Interval>| Axis { warp: Warp::None, step: range.map_or(1.0, Interval::span) };
    let (axes, margin) = match &model.domain.neighbours {
        Some(own) => (own.axes.clone(), 0.15 * own.reach),
        None => (model.inputs[..rows.width()].iter().map(|input| by_range(input.range)).collect(), 0.05),
    };
    let around = |rows: &Matrix| {
        let mut near =
            Neighbours { axes: axes.clone(), points: Matrix::new(Vec::new(), rows.width()), reach: 0.0 };
        let placed =
            Matrix::from_rows(distinct(&filled(rows)).rows().map(|row| near.place(row)), rows.width());
        for members in tight_clusters(&placed, MAX_POINTS) {
            near.points.push(&centre(&placed.select_rows(&members)));
        }
        near
    };
    let mut distances = Vec::new();
    for fold in 0..FOLDS {
        let (held_out, kept): (Vec<usize>, Vec<usize>) =
            (0..rows.height()).partition(|row| row % FOLDS == fold);
        let without = around(&rows.select_rows(&kept));
        distances.extend(held_out.iter().map(|&row| without.nearest(rows.row(row)).1));
    }
    // One stray sample must not stretch the calibration over all that lies between.
    let distances = sorted(&distances);
    let reach = f64::min(1.25 * quantile(&distances, 0.95), 2.5 * quantile(&distances, 0.5)) + margin;
    Neighbours { reach, ..around(rows) }
}

/// Each set of inputs that some row has.
pub(super) fn given(rows: &Matrix) -> Matrix {
    distinct(&Matrix::new(
        rows.values().iter().map(|value| f64::from(!value.is_nan())).collect(),
        rows.width(),
    ))
}

/// Gaps take their column's mean. Distances leave out what a sample lacks, so an empty column's value never counts.
fn filled(rows: &Matrix) -> Matrix {
    let mean_of = |mut column: Vec<f64>| {
        column.retain(|value| !value.is_nan());
        if column.is_empty() { 0.0 } else { mean(&column) }
    };
    let means: Vec<f64> = columns(rows).into_iter().map(mean_of).collect();
    let values = rows.values().iter().zip(means.iter().cycle());
    Matrix::new(
        values.map(|(&value, &mean)| if value.is_nan() { mean } else { value }).collect(),
        rows.width(),
    )
}
