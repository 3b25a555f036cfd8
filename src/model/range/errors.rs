use serde::{Deserialize, Serialize};

use super::LEVEL;
use crate::matrix::Matrix;
use crate::model::{Damage, Forward, Predictor, require};
use crate::quantity::Interval;

/// A distribution of errors (result minus estimate, on the predictor's scale), stretched where the model is
/// less sure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    /// The unstretched errors at 5 %, 10 %, … 95 %.
    pub quantiles: Vec<f64>,
    /// Gives the logarithm of the stretch from the features. Without it, the stretch is one everywhere.
    pub stretch: Option<Predictor>,
}

impl Errors {
    pub const QUANTILES: usize = 19;
    const TAIL: f64 = (1.0 - LEVEL) / 2.0;

    fn stretches(&self, features: &Matrix) -> Vec<f64> {
        match &self.stretch {
            Some(log) => log.predict(features).into_iter().map(libm::exp).collect(),
            None => vec![1.0; features.height()],
        }
    }

    /// For each row, the errors between which [`LEVEL`] of results fall.
    pub fn central(&self, features: &Matrix) -> Vec<Interval> {
        let (low, high) = (self.quantiles[0], self.quantiles[Self::QUANTILES - 1]);
        self.stretches(features).into_iter().map(|by| Interval::new(by * low, by * high)).collect()
    }

    /// The chance of an error no greater than `error`. It stays within 5 to 95 %, since the tails are unknown.
    pub fn chance_below(&self, features: &[f64], error: f64) -> f64 {
        let error = error / self.stretches(&Matrix::from_row(features))[0];
        let steps = match self.quantiles.partition_point(|&quantile| quantile <= error) {
            0 => 0.0,
            Self::QUANTILES => (Self::QUANTILES - 1) as f64,
            next => {
                let (below, above) = (self.quantiles[next - 1], self.quantiles[next]);
                (next - 1) as f64 + (error - below) / (above - below)
            }
        };
        Self::TAIL + LEVEL * steps / (Self::QUANTILES - 1) as f64
    }

    pub(in crate::model) fn check(&self, features: usize) -> Result<(), Damage> {
        require(
            self.quantiles.len() == Self::QUANTILES && self.quantiles.is_sorted(),
            "the range needs 19 errors in rising order",
        )?;
        self.stretch.iter().try_for_each(|stretch| stretch.check(features))
    }
}
