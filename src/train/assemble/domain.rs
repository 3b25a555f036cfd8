//! Where a model may answer, and what its answers are compared with. Both are summaries, never rows.

use super::clusters::{centre, distinct, even_clusters, tight_clusters};
use crate::matrix::Matrix;
use crate::model::{Axis, Example, Input, Neighbours, Warp};
use crate::quantity::Interval;
use crate::quantity::format::decimals_for;
use crate::validate::Split;
use crate::validate::describe::{columns, quantile, skewness, sorted};

/// Each row of the background multiplies the cost of an explanation.
const BACKGROUND_ROWS: usize = 16;
const MAX_POINTS: usize = 128;

/// This share of held-out rows sets how far from the points the data lie, so that one outlier cannot.
const USUAL_SHARE: f64 = 0.95;
/// The domain reaches this much further: the tenth of a span by which any single input may be out of range.
const MARGIN: f64 = 0.1;

/// Oxides share one scale, on which a trace that hardly varies in the table cannot set a sample apart.
const OXIDE_AXIS: Axis = Axis { warp: Warp::Sqrt, step: 4.0 };

/// The span of `values`, rounded outwards so that its ends are not two samples' measurements.
pub(super) fn input_range(values: &[f64]) -> Interval {
    let exact = Interval::around(values.iter().copied());
    // A part of a whole may be constant.
    let span = if exact.span() > 0.0 { exact.span() } else { exact.max.abs().max(1.0) };
    let power = libm::floor(libm::log10(span / 30.0));
    // Dividing by a power of ten gives the very number that its decimal digits would; multiplying does not.
    let (steps, size) = (libm::exp10((-power).max(0.0)), libm::exp10(power.max(0.0)));
    let (min, max) = ((exact.min * steps / size).floor(), (exact.max * steps / size).ceil());
    Interval::around([exact.min, exact.max, min * size / steps, max.max(min + 1.0) * size / steps])
}

/// A summary row as values to start a form with. NaN is left blank.
pub(crate) fn example(inputs: &[Input], row: &[f64]) -> Example {
    let typed = |(input, &value): (&Input, &f64)| {
        let decimals = decimals_for(input.range.map_or(value, Interval::span), 3).max(decimals_for(value, 2));
        // With exactly three decimals, the point could be a mark for thousands.
        (input.name.clone(), format!("{value:.*}", if decimals == 3 { 4 } else { decimals.min(12) }))
    };
    Example {
        name: "Typical sample".into(),
        source: "The mean of several similar samples".into(),
        values: inputs.iter().zip(row).filter(|(_, value)| !value.is_nan()).map(typed).collect(),
    }
}

/// Rows of inputs, each the mean of an equal share of the table.
pub(super) fn background(rows: &Matrix) -> Matrix {
    let rows = distinct(rows);
    let clusters = even_clusters(&place(&axes(&rows), &rows), BACKGROUND_ROWS);
    Matrix::from_rows(clusters.iter().map(|members| centre(&rows.select_rows(members))), rows.width())
}

/// The domain, and the distance of each split's test rows from a domain made without them, split after split.
/// The first `oxides` inputs are an analysis.
pub(super) fn neighbours(rows: &Matrix, oxides: usize, splits: &[Split]) -> (Neighbours, Vec<f64>) {
    let mut axes = axes(rows);
    axes[..oxides].fill(OXIDE_AXIS);
    let around = |rows: &Matrix| {
        let placed = place(&axes, &distinct(rows));
        let centres = tight_clusters(&placed, MAX_POINTS)
            .into_iter()
            .map(|members| centre(&placed.select_rows(&members)));
        Neighbours { axes: axes.clone(), points: Matrix::from_rows(centres, rows.width()), reach: 0.0 }
    };
    let mut distances = Vec::new();
    for split in splits {
        let without = around(&rows.select_rows(&split.train));
        distances.extend(split.test.iter().map(|&row| without.nearest(rows.row(row)).1));
    }
    let usual = quantile(&sorted(&distances), USUAL_SHARE).max(MARGIN);
    let mut domain = Neighbours { reach: usual + MARGIN, ..around(rows) };

    // A lone row is still one of the model's data. It gets the nearest point of a grid just fine enough for that.
    let pitch = 1.9 * usual / (rows.width() as f64).sqrt();
    for row in rows.rows() {
        if domain.nearest(row).1 > usual {
            let point: Vec<f64> =
                domain.place(row).iter().map(|at| ((at / pitch).floor() + 0.5) * pitch).collect();
            domain.points.push(&point);
        }
    }
    (domain, distances)
}

/// Each input spans one unit. Square roots keep a long tail from squeezing the other values together.
fn axes(rows: &Matrix) -> Vec<Axis> {
    let axis = |values: &Vec<f64>| {
        let range = input_range(values);
        let long_tail = range.min >= 0.0 && skewness(values).is_some_and(|skewness| skewness > 1.0);
        let unit = Axis { warp: if long_tail { Warp::Sqrt } else { Warp::None }, step: 1.0 };
        Axis { step: unit.place(range.max) - unit.place(range.min), ..unit }
    };
    columns(rows).iter().map(axis).collect()
}

fn place(axes: &[Axis], rows: &Matrix) -> Matrix {
    let placed = rows.values().iter().zip(axes.iter().cycle()).map(|(&value, axis)| axis.place(value));
    Matrix::new(placed.collect(), rows.width())
}
