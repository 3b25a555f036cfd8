//! What the two boosted learners share: the start of a forest, its limits, and the form of what it stores.

use crate::learn::{Dataset, LearnError};
use crate::model::predictor::trees::Forest;

/// With this many leaves a forest still fits in a model file.
const MAX_LEAVES: usize = 1 << 20;

/// Checks the settings of one learner.
pub(crate) struct Rules(pub &'static str);

impl Rules {
    pub fn require(
        &self,
        holds: bool,
        setting: &'static str,
        rule: &'static str,
        found: f64,
    ) -> Result<(), LearnError> {
        if holds { Ok(()) } else { Err(LearnError::Setting { learner: self.0, setting, rule, found }) }
    }

    pub fn share(&self, setting: &'static str, found: f64) -> Result<(), LearnError> {
        self.require(found > 0.0 && found <= 1.0, setting, "above 0 and at most 1", found)
    }

    pub fn size(&self, trees: usize, depth: usize) -> Result<(), LearnError> {
        self.require((1..=12).contains(&depth), "depth", "from 1 to 12", depth as f64)?;
        let rule = "from 1 to 1,048,576 / 2^depth";
        self.require((1..=MAX_LEAVES >> depth).contains(&trees), "trees", rule, trees as f64)
    }
}

/// A forest of no trees that predicts the mean, and what it leaves unexplained. The residuals, and so the
/// leaves, lie in −1..1 whatever the target's unit.
pub(crate) fn start(learner: &'static str, data: &Dataset) -> Result<(Forest, Vec<f64>), LearnError> {
    data.require_rows(learner, 2)?;
    let (targets, first) = (data.targets(), data.targets()[0]);
    let bias = first + targets.iter().map(|target| (target - first) / targets.len() as f64).sum::<f64>();
    let scale = targets.iter().fold(0.0, |scale, target| (target - bias).abs().max(scale));
    if !(bias.is_finite() && scale < 1e300) {
        let cause = "the target's values are too far apart to compute with: use a larger unit".into();
        return Err(LearnError::Failed { learner, cause });
    }
    let residuals = targets.iter().map(|target| if scale > 0.0 { (target - bias) / scale } else { 0.0 });
    Ok((Forest { bias, scale, ..Forest::default() }, residuals.collect()))
}

/// A leaf as it is stored. Residuals are updated with this value, so later trees make up for the rounding.
///
/// DEPARTURE: twelve significant bits are kept, because the rest is noise that no compression can remove.
pub(crate) fn stored_leaf(value: f64) -> f32 {
    const DROPPED: u32 = 12;
    f32::from_bits(((value as f32).to_bits() + (1 << (DROPPED - 1))) >> DROPPED << DROPPED)
}

/// A threshold that parts two different values: `low <= threshold < high`.
///
/// DEPARTURE: the midpoint is rounded, by at most 0.5 % of the gap, to a decimal that is short in a model file.
pub(crate) fn threshold_between(low: f64, high: f64) -> f64 {
    let middle = low / 2.0 + high / 2.0;
    let places = 2.0 - libm::log10(high - low).floor();
    let power = libm::exp10(places.abs());
    let short =
        if places > 0.0 { (middle * power).round() / power } else { (middle / power).round() * power };
    [short, middle].into_iter().find(|threshold| (low..high).contains(threshold)).unwrap_or(low)
}
