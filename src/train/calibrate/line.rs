//! The straight line from a model's estimates to a laboratory's results, held back as befits so few.

use crate::model::{Link, Scale};
use crate::validate::describe::{mean, sum_of_squares};

/// How many times its own variance an effect's square must exceed before any of it is believed. A level needs little
/// evidence, as laboratories and quarries do differ. A slope from a dozen samples needs more.
const LEVEL_DOUBT: f64 = 1.0;
const SLOPE_DOUBT: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    pub offset: f64,
    pub slope: f64,
}

impl Line {
    /// From at least three pairs of an estimate and a result. On a log scale the level is a factor and the slope can
    /// only flatten, so that a positive estimate stays positive.
    pub fn fit(pairs: &[(f64, f64)], link: Link) -> Self {
        let count = pairs.len() as f64;
        let scores: Vec<f64> = pairs.iter().map(|pair| link.score(pair.0)).collect();
        let gaps = |line: Self| -> Vec<f64> {
            pairs
                .iter()
                .map(|&(estimate, result)| link.score(result) - link.score(line.at(estimate)))
                .collect()
        };

        let (raw, centre, spread) =
            (gaps(Self { offset: 0.0, slope: 1.0 }), mean(&scores), sum_of_squares(&scores));
        let tilt = scores.iter().zip(&raw).map(|(score, gap)| (score - centre) * gap).sum::<f64>() / spread;
        let unexplained = (sum_of_squares(&raw) - tilt * tilt * spread).max(0.0) / (count - 2.0);
        let steepest = if link.scale == Scale::Log { 1.0 } else { 2.0 };
        // Bounded first: among like samples, a wild tilt would survive shrinking.
        let slope = 1.0 + shrunk(tilt.clamp(-1.0, steepest - 1.0), SLOPE_DOUBT * unexplained / spread);
        let tilted = Self { offset: link.output(centre) * (1.0 - slope), slope };

        let left = gaps(tilted);
        let level = shrunk(mean(&left), LEVEL_DOUBT * sum_of_squares(&left) / (count * (count - 1.0)));
        match link.scale {
            Scale::Linear => Self { offset: tilted.offset + level, slope },
            Scale::Log => Self { offset: tilted.offset * libm::exp(level), slope: slope * libm::exp(level) },
        }
    }

    pub fn at(self, estimate: f64) -> f64 {
        self.offset + self.slope * estimate
    }
}

/// The positive-part James–Stein rule. An effect that the samples do not define is zero.
fn shrunk(effect: f64, doubt: f64) -> f64 {
    if effect.is_finite() && effect * effect > doubt { effect - doubt / effect } else { 0.0 }
}
