//! Why a model gave its answer.
//!
//! Contributions have one definition, however they are computed: interventional Shapley values of the final
//! output, against the model's background.

mod exact;
mod influence;
mod sampled;
mod tree;

pub use exact::{MAX_EXACT_PLAYERS, exact};
pub use influence::{cosine_amplitude, permutation_importance};
pub use sampled::sampled;
pub use tree::tree;

use crate::matrix::Matrix;
use crate::model::{Model, Preprocess, Scale};
use crate::quantity::oxide;

/// Up to this many values, every coalition is tried. Beyond it, sampling is several times cheaper.
const FEW_PLAYERS: usize = 8;

/// `baseline` plus `contributions` is the answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The mean answer over the background.
    pub baseline: f64,
    /// One for each column; zero where no value was given.
    pub contributions: Vec<f64>,
    /// The largest standard error of a contribution, where they were sampled and not computed exactly.
    pub standard_error: Option<f64>,
}

/// Explains the answer for one row of inputs by the features that the predictor sees.
pub fn by_feature(model: &Model, inputs: &[f64]) -> Explanation {
    let row = Matrix::from_row(inputs);
    let features = model.preprocess.features(&row);
    let background = model.preprocess.features(&model.background.rows);
    if answers_with_score(model)
        && players(features.row(0)).len() == features.width()
        && let Some(explanation) = tree(&model.predictor, features.row(0), &background)
    {
        return explanation;
    }
    shapley(&|rows| model.estimate_from_features(rows), features.row(0), &background)
}

/// TreeSHAP explains the score, which is the answer only where the link leaves it alone.
fn answers_with_score(model: &Model) -> bool {
    let is_above =
        |floor| model.predictor.forest().is_some_and(|(forest, layout)| forest.least(layout) >= floor);
    model.link.scale == Scale::Linear && model.link.floor.is_none_or(is_above)
}

/// Explains the answer by the inputs themselves, through the preprocessing. It is asked for when wanted, so it
/// stays exact for a whole analysis.
pub fn by_input(model: &Model, inputs: &[f64]) -> Explanation {
    if matches!(model.preprocess, Preprocess::None) {
        return by_feature(model, inputs);
    }
    let method = if inputs.len() <= oxide::NAMES.len() { exact } else { sampled };
    method(&|rows| model.estimate(rows), inputs, &model.background.rows)
}

/// Shapley values of any function: exact for few values, and sampled beyond.
pub fn shapley(answer: &dyn Fn(&Matrix) -> Vec<f64>, point: &[f64], background: &Matrix) -> Explanation {
    let method = if players(point).len() <= FEW_PLAYERS { exact } else { sampled };
    method(answer, point, background)
}

/// The columns for which a value was given.
fn players(point: &[f64]) -> Vec<usize> {
    (0..point.len()).filter(|&column| !point[column].is_nan()).collect()
}
