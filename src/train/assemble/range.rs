//! The range around an answer, from the errors on held-out rows.
//!
//! This is cross-conformal prediction with scaled errors. For a new sample like the held-out ones it covers about
//! [`LEVEL`] of results, on average over samples and over tables. It promises nothing for any one sample.

use crate::learn::numeric::{Scaling, dot};
use crate::learn::{CatBoost, Dataset, Fit, Unwatched};
use crate::matrix::Matrix;
use crate::model::{Errors, Forward, LEVEL, Predictor};
use crate::train::{MIN_ROWS, TrainError};
use crate::validate::describe::{mean, quantile, ranks, sorted};
use crate::validate::{Split, first_equal_rows};

/// With fewer rows, too few fall in each tail to tell the tails apart, so errors count with both signs.
const ROWS_FOR_TWO_TAILS: usize = 60;

/// What is believed before any error is seen, for the estimate and for the distance from the data: the slope of the
/// log of the error's size on each one's standardised rank, and the number of rows that this belief is worth.
const PRIOR_SLOPES: [f64; 2] = [0.0, 0.1];
const PRIOR_ROWS: f64 = 20.0;

/// One prediction for a row that the model had not seen.
pub(super) struct HeldOut {
    pub row: usize,
    pub predicted: f64,
    /// From the summaries of the rows that the model had seen.
    pub distance: f64,
}

pub(super) struct FittedRange {
    pub errors: Errors,
    /// The share of each split's results inside a range made from the errors of other rows.
    pub coverage: Option<f64>,
}

pub(super) fn fit(data: &Dataset, splits: &[Split], held_out: &[HeldOut]) -> Result<FittedRange, TrainError> {
    let rows: Vec<usize> = held_out.iter().map(|one| one.row).collect();
    let tested = data.select(&rows);
    let samples = first_equal_rows(
        tested.features().rows().zip(tested.targets()).map(|(row, y)| row.iter().chain([y])),
    );
    let count = (0..rows.len()).filter(|&at| samples[at] == at).count();
    if count < MIN_ROWS {
        return Err(TrainError::TooFewHeldOut(count));
    }
    let mut errors: Vec<f64> =
        tested.targets().iter().zip(held_out).map(|(y, one)| y - one.predicted).collect();
    let stretch = stretch(tested.features(), held_out, &errors, count)?;
    if let Some(stretch) = &stretch {
        errors
            .iter_mut()
            .zip(stretch.predict(tested.features()))
            .for_each(|(error, log)| *error /= libm::exp(log));
    }
    Ok(FittedRange {
        coverage: coverage(splits, &rows, &errors, count),
        errors: Errors { quantiles: quantiles(&errors, count), stretch },
    })
}

/// From errors that cover `count` different samples, perhaps several times each.
pub(crate) fn quantiles(errors: &[f64], count: usize) -> Vec<f64> {
    let mut errors = errors.to_vec();
    // Of n errors, a new one falls below the k-th with chance k / (n + 1), not k / n: so the shares move outwards.
    let mut widening = 1.0 + 1.0 / count as f64;
    if count < ROWS_FOR_TWO_TAILS {
        errors.extend(errors.clone().iter().map(|error| -error));
        // Both tails now share one rank, and the half step that interpolation adds to it.
        widening -= 0.5 / (LEVEL * count as f64);
    }
    let (errors, size) = (sorted(&errors), errors.len() as f64);
    let at_share = |share: f64| quantile(&errors, 0.5 + (share - 0.5) * widening * size / (size - 1.0));
    let steps = (Errors::QUANTILES - 1) as f64;
    (0..Errors::QUANTILES).map(|step| at_share((1.0 - LEVEL) / 2.0 + LEVEL * step as f64 / steps)).collect()
}

fn coverage(splits: &[Split], rows: &[usize], errors: &[f64], count: usize) -> Option<f64> {
    let mut inside = Vec::new();
    let mut rest = errors;
    for split in splits {
        let own = rest.split_off(..split.test.len())?;
        let others = rows.iter().zip(errors).filter(|(row, _)| split.test.binary_search(row).is_err());
        let others: Vec<f64> = others.map(|(_, &error)| error).collect();
        if others.len() < 2 {
            return None;
        }
        let ends = quantiles(&others, (count * others.len()).div_ceil(errors.len()));
        inside.extend(own.iter().map(|error| f64::from((ends[0]..=ends[ends.len() - 1]).contains(error))));
    }
    Some(mean(&inside))
}

/// The log of how much larger than usual the error is, as a function of the features.
///
/// A small table cannot teach that function directly. It can teach two slopes: on the size of the estimate, and on
/// the distance from other samples. A few small trees then learn to give the result from the features alone.
fn stretch(
    features: &Matrix,
    held_out: &[HeldOut],
    errors: &[f64],
    count: usize,
) -> Result<Option<Predictor>, TrainError> {
    let sizes: Vec<f64> = errors.iter().map(|error| error.abs()).collect();
    if mean(&sizes) == 0.0 {
        return Ok(None);
    }
    let clues = [|one: &HeldOut| one.predicted, |one: &HeldOut| one.distance].map(|clue| {
        let ranks = ranks(&held_out.iter().map(clue).collect::<Vec<_>>());
        let standardise = Scaling::standard(&ranks).forward();
        ranks.into_iter().map(|rank| standardise.apply(rank)).collect::<Vec<_>>()
    });
    let logs = log_sizes(&clues, &sizes, PRIOR_ROWS / count as f64);
    let trees =
        CatBoost { trees: 80, depth: 3, learning_rate: Some(0.12), borders: 16, ..CatBoost::default() };
    Ok(Some(trees.fit(&Dataset::new(features.clone(), logs)?, 0, &Unwatched)?.predictor))
}

/// Fits `sizes` as exponential with a log mean that is linear in the `clues`, by damped Fisher scoring.
fn log_sizes(clues: &[Vec<f64>; 2], sizes: &[f64], prior_weight: f64) -> Vec<f64> {
    const STEPS: usize = 40;
    let logs =
        |slopes: [f64; 2]| clues[0].iter().zip(&clues[1]).map(move |(a, b)| slopes[0] * a + slopes[1] * b);
    let mut slopes = PRIOR_SLOPES;
    for _ in 0..STEPS {
        let scaled: Vec<f64> = logs(slopes).zip(sizes).map(|(log, size)| size / libm::exp(log)).collect();
        for ((slope, clue), prior) in slopes.iter_mut().zip(clues).zip(PRIOR_SLOPES) {
            let pull = dot(clue, &scaled) / scaled.iter().sum::<f64>() - prior_weight * (*slope - prior);
            *slope += 0.4 * pull / (1.0 + prior_weight);
        }
    }
    logs(slopes).collect()
}
