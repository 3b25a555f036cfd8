use serde::{Deserialize, Serialize};

use super::{Damage, Errors, Evidence, Link, Neighbours, require};
use crate::matrix::Matrix;

/// Adjusts a model's answers to a laboratory's results, near the samples behind those results and nowhere else.
///
/// The adjustment is a straight line in the target's unit, so Shapley values pass through it exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub offset: f64,
    pub slope: f64,
    /// Gives the scale of `errors`.
    pub link: Link,
    pub errors: Errors,
    pub near: Neighbours,
    /// Each set of inputs that the samples had: 1 for given, 0 for not. Other inputs give other errors.
    pub given: Matrix,
    /// The grade of an answer that is not adjusted.
    pub elsewhere: Evidence,
    /// The note for an answer that is adjusted, and the note for one that is not.
    pub notes: (String, String),
}

impl Calibration {
    /// For each row, whether the adjustment holds there.
    pub fn covers(&self, rows: &Matrix) -> Vec<bool> {
        let is_known = |row: &[f64]| {
            let fits =
                |given: &[f64]| given.iter().zip(row).all(|(&given, value)| (given == 0.0) == value.is_nan());
            self.given.rows().any(fits)
        };
        rows.rows().zip(self.near.reached(rows)).map(|(row, reached)| reached && is_known(row)).collect()
    }

    pub fn adjust(&self, estimate: f64) -> f64 {
        self.offset + self.slope * estimate
    }

    pub(super) fn check(&self, inputs: usize, features: usize) -> Result<(), Damage> {
        require(self.slope >= 0.0, "the calibration reverses the model")?;
        self.near.check(inputs)?;
        self.errors.check(features)
    }
}
