use super::{Explanation, players};
use crate::matrix::Matrix;
use crate::random::Random;

/// About this many rows go to the model, whatever the number of players.
const BUDGET: usize = 1 << 15;

/// The fewest rounds from which a standard error is worth stating.
const MIN_ROUNDS: usize = 8;

/// Shapley values of `answer` at `point`, from random orderings of the values given, with their standard error.
///
/// A walk turns one background row into `point`, one value at a time, so its steps add up to the whole
/// difference. Every round walks from every background row, and so the contributions add up exactly too. Each
/// ordering is also walked in reverse, which cancels all the error that pairwise interactions cause. The seed is
/// fixed: one question always gets one answer.
pub fn sampled(answer: &dyn Fn(&Matrix) -> Vec<f64>, point: &[f64], background: &Matrix) -> Explanation {
    let mut order = players(point);
    let (steps, walks) = (order.len() + 1, 2 * background.height());
    let rounds = (BUDGET / (steps * walks)).max(MIN_ROUNDS);
    let mut random = Random::new(0);
    let mut baseline = 0.0;
    let mut means = vec![0.0; point.len()];
    let mut squares = vec![0.0; point.len()];
    for round in 1..=rounds {
        let mut estimates = vec![0.0; point.len()];
        for sample in background.rows() {
            random.shuffle(&mut order);
            for _ in 0..2 {
                let answers = answer(&walk(sample, point, &order));
                baseline += answers[0];
                for (&column, step) in order.iter().zip(answers.windows(2)) {
                    estimates[column] += (step[1] - step[0]) / walks as f64;
                }
                order.reverse();
            }
        }
        // Welford's running mean and sum of squares.
        for ((mean, square), estimate) in means.iter_mut().zip(&mut squares).zip(estimates) {
            let deviation = estimate - *mean;
            *mean += deviation / round as f64;
            *square += deviation * (estimate - *mean);
        }
    }
    let largest = squares.into_iter().fold(0.0, f64::max);
    Explanation {
        baseline: baseline / (rounds * walks) as f64,
        contributions: means,
        standard_error: Some((largest / (rounds * (rounds - 1)) as f64).sqrt()),
    }
}

/// The rows from `sample` to `point`, each taking one more value in `order`.
fn walk(sample: &[f64], point: &[f64], order: &[usize]) -> Matrix {
    let mut row = point.to_vec();
    order.iter().for_each(|&column| row[column] = sample[column]);
    let mut rows = Matrix::from_row(&row);
    for &column in order {
        row[column] = point[column];
        rows.push(&row);
    }
    rows
}
