use stonegauge::learn::gp::Evidence;
use stonegauge::learn::numeric::{Scaled, Scaling};
use stonegauge::learn::{Dataset, GaussianProcess};
use stonegauge::matrix::Matrix;
use stonegauge::model::predictor::Kernel;
use stonegauge::model::{Forward, Predictor};

use crate::support::{assert_close, error, fit, recorded, recorded_table, simulate};

fn evidence(block_rows: usize, bending: Vec<usize>) -> Evidence {
    let Scaled { features, targets, .. } = Scaled::new(&recorded_table(), Scaling::standard);
    Evidence { features, targets, block_rows, bending }
}

fn kernel(learner: &GaussianProcess, data: &Dataset) -> Kernel {
    match fit(learner, data) {
        Predictor::Kernel(kernel) => kernel,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_likelihood_and_its_gradient_match_scikit_learn() {
    // scikit-learn puts the noise last.
    let ours = |theirs: Vec<f64>| [0, 4, 1, 2, 3].map(|index| theirs[index]);
    let cost = evidence(45, vec![]).cost(&ours(recorded("/gp/logParameters"))).unwrap();
    assert_close(&[-cost.value], &[recorded("/gp/logLikelihood")], 1e-6);
    assert_close(&cost.gradient, &ours(recorded("/gp/gradient")).map(|slope| -slope), 1e-6);
}

#[test]
fn the_gradient_with_bends_and_blocks_matches_finite_differences() {
    let evidence = evidence(17, vec![0, 2]);
    let at = [0.4, -2.0, -0.3, 0.8, 1.1, 0.9, -0.6];
    let moved = |index: usize, step: f64| {
        let mut moved = at;
        moved[index] += step;
        evidence.cost(&moved).unwrap().value
    };
    let differences: Vec<f64> =
        (0..7).map(|index| (moved(index, 1e-5) - moved(index, -1e-5)) / 2e-5).collect();
    assert_close(&evidence.cost(&at).unwrap().gradient, &differences, 1e-6);
}

#[test]
fn basis_points_answer_as_scikit_learns_exact_process_does() {
    let scores = fit(&GaussianProcess::default(), &recorded_table()).predict(&recorded("/queries"));
    // The noise on these targets has a deviation of 1.
    assert_close(&scores, &recorded::<Vec<f64>>("/gp/fitted"), 0.25);
}

#[test]
fn no_row_shows_among_the_points_even_if_rows_are_few_or_repeated() {
    let few = simulate(20, 5, 0.1, 3, |x| x[0] + x[1] * x[2]);
    for data in [few.clone(), few.select(&[0, 1, 2, 3, 4, 5].repeat(6))] {
        let kernel = kernel(&GaussianProcess { bend: false, ..Default::default() }, &data);
        assert!(!kernel.holds_rows() && !kernel.weights.is_empty());
        for point in kernel.points.chunks(5) {
            let values =
                point.iter().zip(&kernel.normalise).map(|(&x, to)| (f64::from(x) - to.offset) / to.factor);
            for row in data.features().rows() {
                let gap = values.clone().zip(row).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
                assert!(gap > 0.01, "a point is within 1 % of the span of a row in every input");
            }
        }
    }
}

#[test]
fn a_bend_straightens_a_logarithmic_effect() {
    let skewed = |rows, noise, seed| {
        let data = simulate(rows, 2, noise, seed, |x| 3.0 * x[0] + x[1]);
        let features = Matrix::from_rows(data.features().rows().map(|x| [(6.0 * x[0]).exp(), x[1]]), 2);
        Dataset::new(features, data.targets().to_vec()).unwrap()
    };
    let (train, test) = (skewed(60, 0.1, 1), skewed(500, 0.0, 2));
    let [straight, bent] =
        [false, true].map(|bend| error(&fit(&GaussianProcess { bend, ..Default::default() }, &train), &test));
    assert!(bent < 0.6 * straight, "{bent} against {straight}");
}

#[test]
fn a_long_table_is_learnt_to_well_below_its_noise_on_few_points() {
    let truth = |x: &[f64]| (6.0 * x[0] * x[1]).sin() + x[2];
    let learner = GaussianProcess { basis_points: Some(150), ..Default::default() };
    let kernel = kernel(&learner, &simulate(3001, 6, 0.2, 1, truth));
    assert!(kernel.weights.len() <= 150);
    assert!(error(&kernel, &simulate(500, 6, 0.0, 2, truth)) < 0.04);
}

#[test]
fn rows_without_noise_are_interpolated() {
    let truth = |x: &[f64]| x[0] * x[0] - 2.0 * x[1];
    let predictor = fit(&GaussianProcess::default(), &simulate(80, 2, 0.0, 1, truth));
    assert!(error(&predictor, &simulate(200, 2, 0.0, 2, truth)) < 1e-3);
}
