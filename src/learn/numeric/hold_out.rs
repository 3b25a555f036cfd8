use crate::learn::Dataset;
use crate::model::Forward;
use crate::random::Random;

/// Splits rows at random into those to train on and those that watch for overfitting.
/// A `share` above zero holds out at least one row.
///
/// DEPARTURE: the Böhme and soundness papers watch rows from outside the training set. Here those are only scored.
pub fn hold_out(data: &Dataset, share: f64, random: &mut Random) -> (Dataset, Dataset) {
    let held = ((share * data.rows() as f64).round() as usize).max(usize::from(share > 0.0));
    let order = random.permutation(data.rows());
    (data.select(&order[held..]), data.select(&order[..held]))
}

/// The mean squared error as a multiple of `unit` squared, which keeps it finite at any scale of the target.
pub fn relative_error(predictor: &dyn Forward, data: &Dataset, unit: f64) -> f64 {
    let scores = predictor.predict(data.features());
    let errors = scores.iter().zip(data.targets()).map(|(score, target)| (score - target) / unit);
    if unit > 0.0 { errors.map(|error| error * error).sum::<f64>() / data.rows() as f64 } else { 0.0 }
}
