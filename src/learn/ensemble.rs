//! What the two boosted learners share: the start of a forest, its limits, and the form of what it stores.

use crate::learn::numeric::{Rules, Scaling};
use crate::learn::{Dataset, LearnError};
use crate::model::predictor::trees::Forest;

/// With this many leaves a forest still fits in a model file.
const MAX_LEAVES: usize = 1 << 20;

pub fn check_size(rules: Rules, trees: usize, depth: usize) -> Result<(), LearnError> {
    rules.count("depth", depth, 1..=12, "from 1 to 12")?;
    rules.count("trees", trees, 1..=MAX_LEAVES >> depth, "from 1 to 1,048,576 / 2^depth")
}

pub fn check_share(rules: Rules, setting: &'static str, found: f64) -> Result<(), LearnError> {
    rules.require(found > 0.0 && found <= 1.0, setting, "above 0 and at most 1", found)
}

/// A forest of no trees that predicts the mean, and what it leaves unexplained. The residuals, and so the
/// leaves, are in standard deviations whatever the target's unit.
pub fn start(rules: Rules, data: &Dataset) -> Result<(Forest, Vec<f64>), LearnError> {
    rules.table(data, 2, 1000)?;
    let target = Scaling::standard(data.targets());
    if target.spread > 1e300 {
        return Err(rules.failed("the target's values are too far apart to compute with: rescale the target"));
    }
    let residuals = data.targets().iter().map(|&value| target.forward().apply(value)).collect();
    Ok((Forest { bias: target.centre, scale: target.spread, ..Forest::default() }, residuals))
}

/// A leaf as it is stored. Residuals are updated with this value, so later trees make up for the rounding.
///
/// DEPARTURE: twelve significant bits are kept, because the rest is noise that no compression can remove.
pub fn stored_leaf(value: f64) -> f32 {
    const DROPPED: u32 = 12;
    f32::from_bits(((value as f32).to_bits() + (1 << (DROPPED - 1))) >> DROPPED << DROPPED)
}

/// A threshold that parts two different values: `low <= threshold < high`.
///
/// DEPARTURE: the midpoint is rounded, by at most 0.5 % of the gap, to a decimal that is short in a model file.
pub fn threshold_between(low: f64, high: f64) -> f64 {
    let middle = low / 2.0 + high / 2.0;
    let places = 2.0 - libm::log10(high - low).floor();
    let power = libm::exp10(places.abs());
    let short =
        if places > 0.0 { (middle * power).round() / power } else { (middle / power).round() * power };
    [short, middle].into_iter().find(|threshold| (low..high).contains(threshold)).unwrap_or(low)
}
