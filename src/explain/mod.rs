//! Why a model gave its answer.
//!
//! Every method here has one definition: interventional Shapley values of the final output, against the
//! model's background.

mod exact;
mod tree;

pub use exact::{MAX_EXACT_PLAYERS, exact};
pub use tree::tree;

use crate::matrix::Matrix;
use crate::model::Model;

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
    exact(&|rows| model.estimate_from_features(rows), features.row(0), &background)
}

/// Explains the answer by the inputs themselves, through the preprocessing.
pub fn by_input(model: &Model, inputs: &[f64]) -> Explanation {
    exact(&|rows| model.estimate(rows), inputs, &model.background.rows)
}
