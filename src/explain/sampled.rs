use super::{Explanation, players};
use crate::matrix::Matrix;
use crate::random::Random;

/// No more than about this many rows go to the model, whatever the number of players.
const BUDGET: usize = 1 << 14;

/// The fewest rounds from which a standard error is worth stating.
const MIN_ROUNDS: usize = 8;

/// Sampling stops once the standard error is this share of the largest contribution: a pixel or two of its bar.
const TOLERANCE: f64 = 0.005;

/// Shapley values of `answer` at `point`, from random orderings of the values given, with their standard error.
///
/// A walk turns one background row into `point`, one value at a time, so its steps add up to the whole
/// difference. Every round walks from every background row, and so the contributions add up exactly too. Each
/// ordering is also walked in reverse, which cancels all the error that pairwise interactions cause. The seed is
/// fixed: one question always gets one answer.
pub fn sampled(answer: &dyn Fn(&Matrix) -> Vec<f64>, point: &[f64], background: &Matrix) -> Explanation {
    let mut order = players(point);
    let (steps, walks) = (order.len() + 1, 2 * background.height());
    let mut random = Random::new(0);
    let mut means = vec![0.0; point.len()];
    let mut squares = vec![0.0; point.len()];
    let mut round = 0;
    loop {
        round += 1;
        let (mut rows, mut orders) = (Matrix::new(Vec::new(), point.len()), Vec::new());
        for sample in background.rows() {
            random.shuffle(&mut order);
            for _ in 0..2 {
                add_walk(sample, point, &order, &mut rows);
                orders.extend_from_slice(&order);
                order.reverse();
            }
        }
        let (mut baseline, mut estimates) = (0.0, vec![0.0; point.len()]);
        for (walk, answers) in answer(&rows).chunks(steps).enumerate() {
            baseline += answers[0] / walks as f64;
            for (&column, step) in orders[walk * order.len()..].iter().zip(answers.windows(2)) {
                estimates[column] += (step[1] - step[0]) / walks as f64;
            }
        }
        // Welford's running mean and sum of squares.
        for ((mean, square), estimate) in means.iter_mut().zip(&mut squares).zip(estimates) {
            let deviation = estimate - *mean;
            *mean += deviation / round as f64;
            *square += deviation * (estimate - *mean);
        }
        let largest = |values: &[f64]| values.iter().fold(0.0, |most, value| value.abs().max(most));
        let error = (largest(&squares) / (round * (round - 1)) as f64).sqrt();
        if round >= MIN_ROUNDS
            && (error <= TOLERANCE * largest(&means) || (round + 1) * steps * walks > BUDGET)
        {
            return Explanation { baseline, contributions: means, standard_error: Some(error) };
        }
    }
}

/// The rows from `sample` to `point`, each taking one more value in `order`.
fn add_walk(sample: &[f64], point: &[f64], order: &[usize], rows: &mut Matrix) {
    let mut row = point.to_vec();
    order.iter().for_each(|&column| row[column] = sample[column]);
    rows.push(&row);
    for &column in order {
        row[column] = point[column];
        rows.push(&row);
    }
}
