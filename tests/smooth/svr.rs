use stonegauge::learn::Svr;
use stonegauge::model::{Forward, Predictor};

use crate::support::{assert_close, fit, recorded, recorded_table, simulate};

#[test]
fn predictions_match_scikit_learn() {
    let exact = Svr { tolerance: 1e-7, ..Default::default() };
    let tuned = Svr { cost: 30.0, epsilon: 0.02, gamma: Some(0.8), ..exact };
    for (learner, name) in [(exact, "/svr"), (tuned, "/svrTuned")] {
        let scores = fit(&learner, &recorded_table()).predict(&recorded("/queries"));
        assert_close(&scores, &recorded::<Vec<f64>>(name), 1e-4);
    }
}

#[test]
fn the_size_of_the_cache_changes_nothing() {
    let data = simulate(1500, 3, 0.3, 1, |x| x[0] * x[1]);
    assert_eq!(fit(&Svr { cache_megabytes: 1, ..Default::default() }, &data), fit(&Svr::default(), &data));
}

#[test]
fn weights_balance_within_their_bounds_and_the_kernel_owns_up_to_its_rows() {
    for seed in 0..30 {
        let (cost, epsilon) = ([0.01, 1.0, 50.0][seed % 3], [0.0, 0.3][seed % 2]);
        let data = simulate(5 + 3 * seed, 1 + seed % 4, 0.2, seed as u64, |x| x[0]);
        let Predictor::Kernel(kernel) = fit(&Svr { cost, epsilon, ..Default::default() }, &data) else {
            panic!("svr must give a kernel");
        };
        assert!(kernel.holds_rows());
        assert!(kernel.weights.iter().all(|weight| weight.abs() <= cost));
        assert_close(&[kernel.weights.iter().sum()], &[0.0], 1e-9);
    }
}

#[test]
fn at_a_high_cost_only_rows_on_the_edge_of_the_tube_have_free_weights() {
    let data = simulate(250, 2, 0.3, 1, |x| x[0] * x[1]);
    let learner = Svr { cost: 1000.0, ..Default::default() };
    let Predictor::Kernel(kernel) = fit(&learner, &data) else { panic!("svr must give a kernel") };
    let scores = kernel.predict(data.features());
    let beyond = |margin: f64| {
        let tube = (learner.epsilon + margin) * kernel.output.factor;
        scores.iter().zip(data.targets()).filter(|(score, target)| (*score - *target).abs() > tube).count()
    };
    let at_bound = kernel.weights.iter().filter(|weight| weight.abs() == learner.cost).count();
    assert!(
        beyond(0.005) <= at_bound
            && at_bound < kernel.weights.len()
            && kernel.weights.len() <= beyond(-0.005)
    );
}
