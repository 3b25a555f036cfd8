use std::cell::Cell;

use stonegauge::explain::{Explanation, exact, permutation_importance, sampled, shapley};
use stonegauge::matrix::Matrix;
use stonegauge::random::Random;

use crate::support::{assert_near, simulate, uniform};

/// Every value that is given interacts with every other.
fn tangled(rows: &Matrix) -> Vec<f64> {
    let signal = |row: &[f64]| -> f64 {
        row.iter().zip(1..).filter(|(x, _)| !x.is_nan()).map(|(x, k)| (x - 0.5) * f64::from(k % 5)).sum()
    };
    rows.rows().map(|row| signal(row).tanh()).collect()
}

fn total(explanation: &Explanation) -> f64 {
    explanation.baseline + explanation.contributions.iter().sum::<f64>()
}

#[test]
fn sampling_adds_up_exactly_and_errs_by_about_its_stated_error() {
    let mut random = Random::new(1);
    for _ in 0..5 {
        let (point, background) = (uniform(1, 13, &mut random), uniform(6, 13, &mut random));
        let truth = exact(&tangled, point.row(0), &background);
        let found = sampled(&tangled, point.row(0), &background);
        assert_near(total(&found), tangled(&point)[0], 1e-12);
        assert_near(found.baseline, truth.baseline, 1e-12);
        let errors = found.contributions.iter().zip(&truth.contributions).map(|(a, b)| (a - b).abs());
        let ratio = errors.fold(0.0, f64::max) / found.standard_error.unwrap();
        assert!((0.3..4.0).contains(&ratio), "the worst error is {ratio} standard errors");
    }
}

#[test]
fn many_inputs_are_sampled_at_a_bounded_cost_and_few_are_enumerated() {
    let mut random = Random::new(2);
    let (mut point, background) =
        (uniform(1, 64, &mut random).values().to_vec(), uniform(16, 64, &mut random));
    let rows = Cell::new(0);
    let counted = |matrix: &Matrix| {
        rows.set(rows.get() + matrix.height());
        tangled(matrix)
    };
    point[3] = f64::NAN;
    let explanation = shapley(&counted, &point, &background);
    assert!(explanation.standard_error.is_some() && rows.get() <= 1 << 15);
    assert_eq!(explanation.contributions[3], 0.0);
    assert_near(total(&explanation), tangled(&Matrix::from_row(&point))[0], 1e-12);
    assert_eq!(explanation, shapley(&tangled, &point, &background));

    point[8..].fill(f64::NAN);
    assert_eq!(shapley(&tangled, &point, &background), exact(&tangled, &point, &background));
}

/// Walking each ordering both ways leaves no error here, so the fewest rounds are enough.
#[test]
fn sampling_stops_early_where_inputs_interact_only_in_pairs() {
    let mut random = Random::new(3);
    let (point, background) = (uniform(1, 12, &mut random), uniform(16, 12, &mut random));
    let rows = Cell::new(0);
    let pairs = |matrix: &Matrix| -> Vec<f64> {
        rows.set(rows.get() + matrix.height());
        matrix.rows().map(|row| row.windows(2).map(|pair| pair[0] * pair[1]).sum()).collect()
    };
    let found = shapley(&pairs, point.row(0), &background);
    assert!(rows.get() < 4000);
    for (found, truth) in
        found.contributions.iter().zip(exact(&pairs, point.row(0), &background).contributions)
    {
        assert_near(*found, truth, 1e-12);
    }
}

/// Scrambling an input of variance v and slope b adds 2 b² v to the squared error.
#[test]
fn permutation_importance_has_its_expected_value_singly_and_in_groups() {
    let line = |row: &[f64]| 3.0 * row[0] - row[1];
    let (test, train) = (simulate(4000, 3, 1, |row, _| line(row)), simulate(4000, 3, 2, |row, _| line(row)));
    let answer = |rows: &Matrix| rows.rows().map(line).collect();
    let sets = [vec![0], vec![1], vec![2], vec![0, 1]];
    let found = permutation_importance(&answer, test.features(), test.targets(), train.features(), &sets, 1);
    for (found, squared_slope) in found.into_iter().zip([9.0, 1.0, 0.0, 10.0]) {
        assert_near(found, 2.0 * squared_slope / 12.0, 0.01 * squared_slope);
    }
}
