//! How far a laboratory result may lie from the estimate.

mod agreement;
mod errors;
mod neighbourhood;

use serde::{Deserialize, Serialize};

pub use agreement::Agreement;
pub use errors::Errors;
pub use neighbourhood::Neighbourhood;

use super::{Damage, Model, require};
use crate::matrix::Matrix;
use crate::quantity::Interval;

/// The share of laboratory results that a range is meant to hold.
pub const LEVEL: f64 = 0.9;

/// The half-width, in standard deviations, that holds [`LEVEL`] of a normal distribution.
pub const DEVIATIONS: f64 = 1.644_853_626_951_472_2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Range {
    Errors(Errors),
    Agreement(Agreement),
    Neighbourhood(Neighbourhood),
}

impl Range {
    /// The range for each row of inputs, on the predictor's scale, around the predictor's score.
    pub fn around(&self, model: &Model, rows: &Matrix, features: &Matrix, scores: &[f64]) -> Vec<Interval> {
        const CHECKED: &str = "checked with the model";
        let mut ranges = Vec::with_capacity(scores.len());
        match self {
            Self::Errors(errors) => {
                ranges = errors.central(features);
                for (range, score) in ranges.iter_mut().zip(scores) {
                    *range = Interval::new(score + range.min.min(0.0), score + range.max.max(0.0));
                }
            }
            Self::Agreement(agreement) => model.consensus().expect(CHECKED).each_poll(rows, &mut |poll| {
                let (row, score) = (rows.row(ranges.len()), scores[ranges.len()]);
                let logs = agreement.around(poll, row, libm::log(model.link.output(score)));
                let score_of = |log: f64| model.link.score(libm::exp(log));
                ranges.push(Interval::new(score_of(logs.min), score_of(logs.max)));
            }),
            Self::Neighbourhood(spans) => {
                let neighbours = model.domain.neighbours.as_ref().expect(CHECKED);
                ranges.extend(
                    rows.rows().zip(scores).map(|(row, &score)| spans.around(neighbours, row, score)),
                );
            }
        }
        ranges
    }

    pub(super) fn check(&self, model: &Model, features: usize) -> Result<(), Damage> {
        match self {
            Self::Errors(errors) => errors.check(features),
            Self::Agreement(_) => require(model.consensus().is_some(), "the range needs a consensus"),
            Self::Neighbourhood(spans) => require(
                [&spans.lows, &spans.highs].iter().all(|ends| Some(ends.len()) == model.domain.point_count()),
                "the range does not match the domain",
            ),
        }
    }
}
