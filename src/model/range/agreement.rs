use serde::{Deserialize, Serialize};

use super::DEVIATIONS;
use crate::model::predictor::consensus::Poll;
use crate::quantity::Interval;

/// A log-normal range that widens where the members of a consensus disagree and where inputs are few.
///
/// Every field is a standard deviation of the logarithm. They combine as independent errors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Agreement {
    /// The least error, where the networks hold their full half of the weight.
    pub with_networks: f64,
    /// The least error, where they hold none.
    pub without_networks: f64,
    /// What one input alone adds. With n inputs it adds an nth of that variance, less that of all inputs.
    pub lone_input: f64,
}

impl Agreement {
    /// The mean of many members is surer than any one, but they share data and so share errors.
    const DISAGREEMENT_KEPT: f64 = 0.5;
    /// The number of inputs at which none is missing.
    const FULL_INPUTS: f64 = 5.0;

    /// The standard deviation of the logarithm of a laboratory result around the consensus.
    pub fn deviation(&self, poll: &Poll, row: &[f64]) -> f64 {
        // A network that lost its weight for being far from the rest is the very thing to be counted here.
        let regressions = poll.regression_logs.iter().map(|_| 1.0);
        let networks = poll.opinions.iter().map(|opinion| opinion.map_or(1.0, |opinion| opinion.near));
        let (mut squares, mut total) = (0.0, 0.0);
        for ((log, weight), kept) in poll.logs().zip(&poll.weights).zip(regressions.chain(networks)) {
            squares += weight / kept * log.map_or(0.0, |log| log - poll.log).powi(2);
            total += weight / kept;
        }
        let disagreement = squares / total;
        let floor = self.without_networks
            + (self.with_networks - self.without_networks) * 2.0 * poll.network_weight();
        let given = row.iter().filter(|value| !value.is_nan()).count() as f64;
        let scarcity = ((Self::FULL_INPUTS / given - 1.0) / (Self::FULL_INPUTS - 1.0)).max(0.0);
        (floor.powi(2) + Self::DISAGREEMENT_KEPT.powi(2) * disagreement + self.lone_input.powi(2) * scarcity)
            .sqrt()
    }

    /// Logarithms of the range's ends. It also reaches around an estimate that is not the consensus itself.
    pub(super) fn around(&self, poll: &Poll, row: &[f64], log: f64) -> Interval {
        let (wide, least) = (DEVIATIONS * self.deviation(poll, row), DEVIATIONS * self.with_networks);
        Interval::around([poll.log - wide, poll.log + wide, log - least, log + least])
    }
}
