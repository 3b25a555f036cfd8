//! Answers many ordinary rows at once, and leaves any row that needs a word to [`Calculator::answer`].

use super::Calculator;
use crate::matrix::Matrix;
use crate::model::{Forward, Model, Neighbours, Range, Role};
use crate::quantity::Interval;

impl Calculator {
    /// The estimate and the ends of the range for each row, which holds the inputs that feed the predictor, in the
    /// model's units, with NaN for what was not measured.
    ///
    /// These are the very numbers of [`Calculator::answer`]. They are NaN wherever it might refuse, give a caution
    /// or read a value in another way, so that those rules stay in one place: ask it about such rows.
    pub fn screen(&self, rows: &Matrix) -> Vec<[f64; 3]> {
        let model = self.model();
        let mut results = vec![[f64::NAN; 3]; rows.height()];
        if !is_plain(model) || rows.width() != model.width() {
            return results;
        }
        let features = model.preprocess.features(rows);
        let scores = model.predictor.predict(&features);
        let stretches = match &model.range {
            Range::Errors(errors) => errors.stretch.as_ref().map(|log| (errors, log.predict(&features))),
            _ => None,
        };
        let mut placed = vec![0.0; rows.width()];
        for (at, result) in results.iter_mut().enumerate() {
            let (row, score) = (rows.row(at), scores[at]);
            let is_near = |neighbours| is_well_within(neighbours, row, &mut placed);
            if !is_ordinary(model, row) || !model.domain.neighbours.as_ref().is_none_or(is_near) {
                continue;
            }
            let range = match &stretches {
                Some((errors, logs)) => {
                    let (stretch, errors) = (libm::exp(logs[at]), &errors.quantiles);
                    let (low, high) = (stretch * errors[0], stretch * errors[errors.len() - 1]);
                    Interval::new(score + low.min(0.0), score + high.max(0.0))
                }
                None => model.range.around(model, row, score),
            };
            let end = |end: f64| model.link.output(score + (end - score));
            let [estimate, low, high] = [model.link.output(score), end(range.min), end(range.max)];
            if (estimate + low + high).is_finite() {
                *result = [estimate, low, high];
            }
        }
        results
    }
}

/// Whether it takes its inputs as they are, and has nothing to add about a sample inside its data.
fn is_plain(model: &Model) -> bool {
    model.calibration.is_none()
        && model.beside.reference.is_none()
        && !model.preprocess.balances().is_some_and(|stage| stage.oxides)
        && model.inputs.iter().all(|input| input.choices.first().is_none_or(|default| default.covered))
}

fn is_ordinary(model: &Model, row: &[f64]) -> bool {
    let mut any_given = false;
    for (at, &value) in row.iter().enumerate() {
        let input = &model.inputs[at];
        let fits = |bounds: &Option<Interval>| bounds.is_none_or(|bounds| bounds.contains(value));
        if value.is_finite() && fits(&input.range) && fits(&input.possible) {
            any_given = true;
        } else if !value.is_nan() || input.role != Role::Optional {
            return false;
        }
    }
    let grains = model.domain.grain_density.as_ref();
    any_given && !grains.is_some_and(|rule| rule.porosity(row) >= 1.0 || rule.implied(row) > rule.max)
}

/// Stops at the first point that is near enough. The margin leaves a sample on the very edge to the full check.
fn is_well_within(neighbours: &Neighbours, row: &[f64], placed: &mut [f64]) -> bool {
    let (width, points) = (placed.len(), neighbours.points.values());
    for at in 0..width {
        placed[at] = neighbours.axes[at].place(row[at]);
    }
    let reach = neighbours.reach * (1.0 - 1e-9);
    points.chunks_exact(width).any(|point| {
        let mut squares = 0.0;
        for at in 0..width {
            let square = (placed[at] - point[at]) * (placed[at] - point[at]);
            squares += if square.is_nan() { 0.0 } else { square };
        }
        squares.sqrt() <= reach
    })
}
