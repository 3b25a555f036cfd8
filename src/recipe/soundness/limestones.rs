//! Simulated limestones that match the soundness paper's Table 1 and its linear R² of about 0.63.
//!
//! The paper does not say how the effect divides among the three inputs. Each [`Structure`] is one division
//! that fits what it does say: loss rises with absorption and Los Angeles, and falls a little with density.

use crate::quantity::Interval;
use crate::random::Random;
use crate::validate::describe::{deviation, mean};

/// Particle density, water absorption and Los Angeles coefficient.
pub type Tests = [f64; 3];

pub const RANGES: [Interval; 3] =
    [Interval::new(2.58, 2.91), Interval::new(0.06, 1.4), Interval::new(10.0, 30.0)];
pub const LOSS_RANGE: Interval = Interval::new(0.8, 12.1);
const LOSS_MEAN: f64 = 4.18;
const LOSS_DEVIATION: f64 = 2.76;
const EXPLAINED: f64 = 0.65;

/// Centre and spread of a logit-normal over each range that gives the table's mean and deviation.
const LOGITS: [[f64; 2]; 3] = [[-0.6, 0.56], [-1.25, 1.68], [-0.25, 0.8]];
/// Over how many points the loss bends to meet its lowest value.
const KNEE: f64 = 0.8;

pub struct Structure {
    /// Each test's correlation with one hidden factor, how porous and weak the rock is.
    loadings: Tests,
    /// The effect of each test, per standard deviation.
    weights: Tests,
    /// Absorption acts through this power: less than one, and its effect levels off.
    power: f64,
    centres: Tests,
    deviations: Tests,
    offset: f64,
    gain: f64,
}

impl Structure {
    pub fn draw(random: &mut Random) -> Self {
        let absorption = random.between(0.3, 0.8);
        let mut structure = Self {
            loadings: [-random.between(0.2, 0.8), random.between(0.6, 0.9), random.between(0.2, 0.7)],
            // The paper does not say which particle density it used, so density weighs little.
            weights: [-random.between(0.0, 0.12), absorption, 1.0 - absorption],
            power: random.between(0.5, 1.1),
            centres: [0.0; 3],
            deviations: [1.0; 3],
            offset: LOSS_MEAN - LOSS_RANGE.min,
            gain: 1.0,
        };
        structure.match_table(random);
        structure
    }

    fn match_table(&mut self, random: &mut Random) {
        let rocks: Vec<Tests> = (0..1000).map(|_| self.tests(random)).collect();
        for test in 0..3 {
            let values: Vec<f64> = rocks.iter().map(|&rock| self.warped(rock)[test]).collect();
            (self.centres[test], self.deviations[test]) = (mean(&values), deviation(&values));
        }
        for _ in 0..10 {
            let losses: Vec<f64> = rocks.iter().map(|&rock| self.mean_loss(rock)).collect();
            self.offset += LOSS_MEAN - mean(&losses);
            self.gain *= LOSS_DEVIATION * EXPLAINED.sqrt() / deviation(&losses);
        }
    }

    fn warped(&self, [density, absorption, los_angeles]: Tests) -> Tests {
        [density, libm::pow(absorption, self.power), los_angeles]
    }

    pub fn tests(&self, random: &mut Random) -> Tests {
        let shared = random.normal();
        std::array::from_fn(|test| {
            let (loading, [centre, spread]) = (self.loadings[test], LOGITS[test]);
            let normal = loading * shared + (1.0 - loading * loading).sqrt() * random.normal();
            RANGES[test].min + RANGES[test].span() / (1.0 + libm::exp(-centre - spread * normal))
        })
    }

    pub fn mean_loss(&self, tests: Tests) -> f64 {
        let warped = self.warped(tests);
        let effect =
            |test: usize| self.weights[test] * (warped[test] - self.centres[test]) / self.deviations[test];
        let line = self.offset + self.gain * (0..3).map(effect).sum::<f64>();
        LOSS_RANGE.min + KNEE * libm::log1p(libm::exp(line / KNEE))
    }

    /// One laboratory result, with the scatter that the inputs do not explain.
    pub fn loss(&self, tests: Tests, random: &mut Random) -> f64 {
        const SCATTER: f64 = 0.46;
        let factor = libm::exp(SCATTER * (random.normal() - SCATTER / 2.0));
        LOSS_RANGE.nearest(LOSS_RANGE.min + (self.mean_loss(tests) - LOSS_RANGE.min) * factor)
    }
}
