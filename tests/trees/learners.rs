//! What holds for all three learners.

use std::sync::Mutex;

use serde_json::json;
use stonegauge::learn::{Dataset, Fit, LearnError, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::Forward;
use stonegauge::random::Random;

use crate::support::{
    assert_close, fit, forests, friedman, learner, learners, rmse, table, try_fit, uniform,
};

#[test]
fn most_of_friedmans_function_is_learned() {
    let (train, test) = (friedman(600, 1), friedman(500, 2));
    for settings in learners() {
        let error = rmse(&fit(&settings, &train), &test);
        assert!(error < 2.1, "{settings}: {error}");
    }
}

#[test]
fn one_seed_repeats_exactly_and_another_differs() {
    let data = friedman(120, 1);
    for settings in forests() {
        let with_seed = |seed| learner(&settings).fit(&data, seed, &Unwatched).unwrap();
        assert_eq!(with_seed(5), with_seed(5));
        assert_ne!(with_seed(5), with_seed(6));
    }
}

#[test]
fn a_row_scores_the_same_alone_as_in_a_batch() {
    let rows = uniform(37, 6, 2);
    for settings in learners() {
        let predictor = fit(&settings, &friedman(60, 1));
        let alone: Vec<f64> = rows.rows().flat_map(|row| predictor.predict(&Matrix::from_row(row))).collect();
        assert_eq!(predictor.predict(&rows), alone);
        assert!(predictor.predict(&rows.select_rows(&[])).is_empty());
    }
}

#[test]
fn progress_rises_to_one_and_cancelling_stops_at_once() {
    let data = friedman(100, 1);
    for settings in learners() {
        for stop_at in [0.3, 2.0] {
            let heard = Mutex::new(Vec::new());
            let watch = |done: f64| {
                heard.lock().unwrap().push(done);
                if done < stop_at { Ok(()) } else { Err(LearnError::Cancelled) }
            };
            let outcome = learner(&settings).fit(&data, 1, &watch);
            let heard = heard.into_inner().unwrap();
            assert!(heard.is_sorted() && heard[0] == 0.0);
            if stop_at < 1.0 {
                assert_eq!(outcome, Err(LearnError::Cancelled));
                assert!(heard[heard.len() - 2] < stop_at && heard[heard.len() - 1] < 0.5);
            } else {
                assert!(outcome.is_ok() && heard.last() == Some(&1.0));
            }
        }
    }
}

#[test]
fn a_bad_setting_is_named() {
    let data = friedman(30, 1);
    let bad = json!({
        "catboost": {
            "trees": [0, 16385], "depth": [0, 13, 64], "learningRate": [0, 1.5], "l2": [-1, 1e7],
            "borders": [0, 256], "randomStrength": [-1], "subsample": [0, 2], "permutations": [17],
        },
        "boosting": {
            "trees": [0, 131073], "depth": [0, 13], "learningRate": [-0.1], "subsample": [0], "minLeafRows": [0],
        },
        "mars": {
            "degree": [0, 11], "maxTerms": [2, 202], "penalty": [-1], "threshold": [-1, 1], "minSpan": [0],
            "endSpan": [0],
        },
    });
    for (name, settings) in bad.as_object().unwrap() {
        for (key, values) in settings.as_object().unwrap() {
            for value in values.as_array().unwrap() {
                let outcome = try_fit(&json!({name: {key: value}}), &data);
                assert!(
                    matches!(outcome, Err(LearnError::Setting { learner, setting, .. }) if learner == name && setting == key),
                    "{name} with {key} = {value}"
                );
            }
        }
    }
}

#[test]
fn one_row_is_too_few() {
    for settings in learners() {
        assert!(matches!(try_fit(&settings, &friedman(1, 1)), Err(LearnError::TooFewRows { needed: 2, .. })));
    }
}

#[test]
fn with_nothing_to_learn_the_answer_is_the_mean() {
    let constant_target = table(uniform(20, 2, 1), |_| 0.1);
    let constant_features = Dataset::new(Matrix::new(vec![3.0; 8], 2), vec![1.0, 2.0, 4.0, 5.0]).unwrap();
    let probes = uniform(5, 2, 2);
    for settings in learners() {
        assert_eq!(fit(&settings, &constant_target).predict(&probes), [0.1; 5]);
    }
    for settings in [json!({"catboost": {}}), json!({"boosting": {}}), json!({"mars": {}})] {
        assert_close(&fit(&settings, &constant_features).predict(&probes), &[3.0; 5], 1e-12, settings);
    }
}

/// Few distinct values, so that rows repeat, with a constant column and a duplicate one.
#[test]
fn small_untidy_tables_fit_no_worse_than_their_mean() {
    let mut random = Random::new(0);
    for rows in (2..=20).cycle().take(95) {
        let levels = 2 + random.index(6);
        let mut features = Matrix::new(Vec::new(), 4);
        for _ in 0..rows {
            let [a, b] = [(); 2].map(|()| random.index(levels) as f64);
            features.push(&[a, 7.0, b, a]);
        }
        let data = table(features, |x| x[0] * x[2] + random.unit());
        let mean = data.targets().iter().sum::<f64>() / rows as f64;
        let deviation = (data.targets().iter().map(|y| (y - mean).powi(2)).sum::<f64>() / rows as f64).sqrt();
        for settings in [&forests()[..2], &[json!({"boosting": {}}), json!({"mars": {}})]].concat() {
            let error = rmse(&fit(&settings, &data), &data);
            assert!(error <= deviation * (1.0 + 1e-9), "{settings} on {data:?}: {error}");
        }
    }
}

#[test]
fn units_do_not_change_the_fit() {
    let data = friedman(80, 1);
    for settings in learners() {
        let expected = fit(&settings, &data).predict(data.features());
        for (input_unit, target_unit) in
            [(1e30, 1.0), (1e-30, 1.0), (1.0, 1e250), (1.0, 1e-250), (1e90, 1e90)]
        {
            let features = Matrix::new(data.features().values().iter().map(|x| x * input_unit).collect(), 6);
            let scaled =
                Dataset::new(features, data.targets().iter().map(|y| y * target_unit).collect()).unwrap();
            let found = fit(&settings, &scaled).predict(scaled.features());
            let found: Vec<f64> = found.iter().map(|y| y / target_unit).collect();
            assert_close(&found, &expected, 1e-9, &settings);
        }
    }
}

#[test]
fn targets_at_the_limit_of_floating_point_are_refused() {
    let data = table(uniform(60, 2, 1), |x| f64::MAX.copysign(x[0] - 0.5));
    for settings in learners() {
        let message = try_fit(&settings, &data).unwrap_err().to_string();
        assert!(message.contains("rescale"), "{message}");
    }
}
