//! Oversampling, search and blending, and that none of them lets held-out rows leak.

use std::sync::Mutex;

use stonegauge::learn::{Dataset, Fit, Fitted, LearnError, LeastSquares, Unwatched, Watch};
use stonegauge::model::predictor::Polynomial;
use stonegauge::model::predictor::network::Rescale;
use stonegauge::model::{Link, Predictor};
use stonegauge::validate::describe::{quantile, sorted};
use stonegauge::validate::{Blending, Candidate, Oversampled, Protocol, Search, Smote, Trial, run_jobs};

use crate::support::{assert_near, recorded, simulate};

/// Learns nothing: it answers with one of the features.
struct Echo(usize);

impl Fit for Echo {
    fn fit(&self, data: &Dataset, _: u64, _: &dyn Watch) -> Result<Fitted, LearnError> {
        let normalise = vec![Rescale { factor: 1.0, offset: 0.0 }; data.features().width()];
        Ok(Predictor::Polynomial(Polynomial {
            normalise,
            terms: vec![vec![self.0]],
            coefficients: vec![1.0],
        })
        .into())
    }
}

/// Keeps every target that it is shown.
#[derive(Default)]
struct Spy(Mutex<Vec<f64>>);

impl Fit for Spy {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.0.lock().unwrap().extend(data.targets());
        Echo(0).fit(data, seed, watch)
    }
}

fn equals<F>(learners: impl IntoIterator<Item = F>) -> Vec<Candidate<F>> {
    learners.into_iter().map(|learner| Candidate { name: String::new(), prior: 1.0, learner }).collect()
}

fn blend_weights(fitted: Fitted) -> Vec<f64> {
    let Predictor::Blend(blend) = fitted.predictor else { panic!("not a blend") };
    blend.parts.iter().map(|part| part.weight).collect()
}

#[test]
fn smote_adds_three_rows_for_each_low_result_between_rare_neighbours() {
    let data = simulate(87, 2, 1, |row, _| row[0] + 2.0 * row[1]);
    let more = Smote::default().resample(&data, 1).unwrap();
    assert_eq!(more.select(&(0..87).collect::<Vec<_>>()), data);

    let ordered = sorted(data.targets());
    let edge = 0.75 * quantile(&ordered, 0.15) + 0.25 * quantile(&ordered, 0.5);
    assert_eq!(more.rows(), 87 + 3 * ordered.iter().filter(|&&target| target <= edge).count());
    for (row, &target) in more.features().rows().zip(more.targets()).skip(87) {
        assert_near(target, row[0] + 2.0 * row[1], 1e-12);
        assert!(target <= edge && !data.targets().contains(&target));
    }
}

#[test]
fn smote_leaves_a_table_without_rare_rows_alone_and_refuses_bad_settings() {
    let flat = simulate(30, 2, 1, |row, _| f64::from(row[0] > 0.8));
    assert_eq!(Smote::default().resample(&flat, 1).unwrap(), flat);
    let refusal = Smote { neighbours: 0, ..Smote::default() }.resample(&flat, 1).unwrap_err();
    assert_eq!(refusal.to_string(), "oversampling: neighbours must be from 1 to 100, not 0");
}

#[test]
fn search_finds_the_true_degree_and_passes_over_a_candidate_that_cannot_be_fitted() {
    let search = Search { candidates: [1, 2, 3].map(|degree| LeastSquares { degree }).into(), folds: 5 };
    for rows in [20, 60] {
        let data = simulate(rows, 3, 1, |row, noise| 4.0 * row[0] * row[1] + 0.05 * noise);
        assert_eq!(search.best(&data, 1, &Unwatched).unwrap().0, 1);
    }
    let refusal = search.fit(&simulate(3, 3, 1, |_, noise| noise), 1, &Unwatched).unwrap_err();
    assert!(matches!(refusal, LearnError::TooFewRows { .. }));
}

#[test]
fn blending_weights_match_scipys_constrained_optimum() {
    let data = Dataset::new(recorded("/blend/guesses"), recorded("/blend/target")).unwrap();
    let mut candidates = equals((0..4).map(Echo));
    candidates
        .iter_mut()
        .zip(recorded::<Vec<f64>>("/blend/priors"))
        .for_each(|(one, prior)| one.prior = prior);
    let blending = Blending { candidates, folds: 5, caution: recorded("/blend/caution") };
    let found = blend_weights(blending.fit(&data, 1, &Unwatched).unwrap());
    let expected: Vec<f64> = recorded("/blend/weights");
    assert!(found.len() == 3 && expected[3] < 1e-9);
    found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected, 1e-6));
}

#[test]
fn a_perfect_candidate_takes_all_the_weight_however_cautious_the_blend() {
    let blending = Blending { candidates: equals((0..3).map(Echo)), folds: 3, caution: 100.0 };
    let fitted = blending.fit(&simulate(20, 3, 1, |row, _| row[1]), 1, &Unwatched).unwrap();
    assert_eq!(blend_weights(fitted), [1.0]);
}

#[test]
fn nothing_inside_a_trial_depends_on_its_held_out_rows() {
    let data = simulate(60, 2, 1, |_, noise| noise);
    let split = &Protocol::FIFTY_SPLITS.splits(&data, 1).unwrap()[0];
    let seen = |data: &Dataset| {
        let spy = Spy::default();
        let oversampled = Oversampled { smote: Some(Smote::default()), learner: &spy };
        let search = Search { candidates: vec![&oversampled; 2], folds: 3 };
        let blending = Blending { candidates: equals([&search; 2]), folds: 3, caution: 1.0 };
        Trial::run(&blending, data, split, Link::default(), &[], &Unwatched).unwrap();
        sorted(&spy.0.into_inner().unwrap())
    };
    let altered = (0..60).map(|row| if split.train.contains(&row) { data.targets()[row] } else { -9.0 });
    assert_eq!(seen(&data), seen(&Dataset::new(data.features().clone(), altered.collect()).unwrap()));
}

#[test]
fn jobs_keep_their_order_report_rising_progress_and_stop_when_told() {
    let heard = Mutex::new(Vec::new());
    let listen = |done: f64| {
        heard.lock().unwrap().push(done);
        Ok(())
    };
    let results = run_jobs(8, &listen, |job, watch| watch.report(0.5).map(|()| job)).unwrap();
    assert_eq!(results, (0..8).collect::<Vec<_>>());
    let heard = heard.into_inner().unwrap();
    assert!(heard.is_sorted() && heard.last() == Some(&1.0));

    let cancel = |done: f64| if done > 0.3 { Err(LearnError::Cancelled) } else { Ok(()) };
    assert_eq!(run_jobs(8, &cancel, |job, _| Ok(job)), Err(LearnError::Cancelled));
}
