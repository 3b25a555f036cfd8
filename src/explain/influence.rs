//! How much each input matters over a whole table, and not for one answer.

use crate::matrix::Matrix;
use crate::random::Random;

/// Small folds are scrambled again and again until about this many rows have been scored.
const SCRAMBLED_ROWS: usize = 256;

/// How far the mean squared error on `rows` rises when each set of columns is scrambled, as one block.
///
/// DEPARTURE: the PSV paper shuffles a column within the held-out fold. A fold of two rows would often stay as it
/// was, so the values here are dealt from a shuffle of `donors`, which are normally the training rows.
pub fn permutation_importance(
    answer: &dyn Fn(&Matrix) -> Vec<f64>,
    rows: &Matrix,
    measured: &[f64],
    donors: &Matrix,
    sets: &[Vec<usize>],
    seed: u64,
) -> Vec<f64> {
    let squared_error = |rows: &Matrix| {
        let errors = answer(rows).into_iter().zip(measured.iter().cycle()).map(|(a, b)| (a - b) * (a - b));
        errors.sum::<f64>() / rows.height() as f64
    };
    let intact = squared_error(rows);
    let repeated = Matrix::new(rows.values().repeat(SCRAMBLED_ROWS.div_ceil(rows.height())), rows.width());
    let mut random = Random::new(seed);
    let mut deal = Vec::new();
    while deal.len() < repeated.height() {
        deal.extend(random.permutation(donors.height()));
    }
    let rise = |columns: &Vec<usize>| {
        let mut scrambled = repeated.clone();
        for (row, &donor) in scrambled.rows_mut().zip(&deal) {
            columns.iter().for_each(|&column| row[column] = donors.row(donor)[column]);
        }
        squared_error(&scrambled) - intact
    };
    sets.iter().map(rise).collect()
}

/// The cosine amplitude of an input and an output (equation 6 of the Böhme paper). `None` if either is all zero.
///
/// Neither is centred, so any two positive columns score high: it ranks inputs and proves no relation.
pub fn cosine_amplitude(input: &[f64], output: &[f64]) -> Option<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let cosine = dot(input, output) / (dot(input, input).sqrt() * dot(output, output).sqrt());
    cosine.is_finite().then_some(cosine)
}
