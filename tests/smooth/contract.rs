//! What every one of these learners promises.

use std::sync::Mutex;

use serde_json::{Value, json};
use stonegauge::learn::{Dataset, Fit, LearnError, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::{Forward, Predictor};
use stonegauge::train::Learner;

use crate::support::{assert_close, error, fit, simulate};

fn learners() -> [Learner; 6] {
    let settings = json!([
        {"polynomial": {}},
        {"polynomial": {"degree": 2}},
        {"gp": {}},
        {"svr": {}},
        {"network": {}},
        {"transformer": {"width": 8, "heads": 2, "epochs": 30, "learningRate": 0.01}},
    ]);
    serde_json::from_value(settings).unwrap()
}

fn table(rows: usize) -> Dataset {
    simulate(rows, 2, 0.05, 7, |x| 2.0 * x[0] - x[1])
}

fn remade(data: &Dataset, row: impl Fn(&[f64]) -> Vec<f64>, target: impl Fn(f64) -> f64) -> Dataset {
    let features = Matrix::try_from(data.features().rows().map(row).collect::<Vec<_>>()).unwrap();
    Dataset::new(features, data.targets().iter().map(|&value| target(value)).collect()).unwrap()
}

#[test]
fn one_seed_repeats_exactly() {
    for learner in learners() {
        assert_eq!(
            learner.fit(&table(40), 5, &Unwatched).unwrap(),
            learner.fit(&table(40), 5, &Unwatched).unwrap()
        );
    }
}

#[test]
fn a_score_does_not_depend_on_the_other_rows() {
    let data = table(29);
    for learner in learners() {
        let predictor = fit(&learner, &data);
        let alone: Vec<f64> =
            data.features().rows().map(|row| predictor.predict(&Matrix::from_row(row))[0]).collect();
        assert_eq!(predictor.predict(data.features()), alone, "{learner:?}");
        assert!(predictor.predict(&Matrix::new(vec![], 2)).is_empty());
        assert!(predictor.predict(&Matrix::from_row(&[1e100, -1e100]))[0].is_finite(), "{learner:?}");
    }
}

#[test]
fn progress_rises_to_one_and_any_report_can_cancel() {
    for learner in learners() {
        let heard = Mutex::new(Vec::new());
        let listen = |done| {
            heard.lock().unwrap().push(done);
            Ok(())
        };
        learner.fit(&table(300), 1, &listen).unwrap();
        let heard = heard.into_inner().unwrap();
        assert!(heard.len() > 2 && heard.is_sorted() && heard[0] >= 0.0, "{learner:?}: {heard:?}");
        assert_eq!(heard.last(), Some(&1.0));
        let cancel = |done| if done >= heard[heard.len() / 2] { Err(LearnError::Cancelled) } else { Ok(()) };
        assert_eq!(learner.fit(&table(300), 1, &cancel), Err(LearnError::Cancelled));
    }
}

#[test]
fn constant_and_repeated_columns_and_rows_are_harmless() {
    let rows: Vec<usize> = (0..90).map(|row| row % 30).collect();
    let data = remade(&table(30).select(&rows), |x| vec![0.1, x[0], x[1], x[0], 0.0], |target| target);
    for learner in learners() {
        // The targets have a deviation of 0.65.
        assert!(error(&fit(&learner, &data), &data) < 0.15, "{learner:?}");
    }
}

#[test]
fn a_constant_target_is_predicted_as_it_is() {
    let data = remade(&table(20), <[f64]>::to_vec, |_| 0.3);
    for learner in learners() {
        assert_eq!(fit(&learner, &data).predict(data.features()), [0.3; 20], "{learner:?}");
    }
}

#[test]
fn constant_inputs_give_one_middling_answer() {
    let data = remade(&table(40), |_| vec![3.0], |target| target);
    let mean = data.targets().iter().sum::<f64>() / 40.0;
    for learner in learners() {
        assert_close(&fit(&learner, &data).predict(&Matrix::new(vec![3.0, 9.0], 1)), &[mean; 2], 0.4);
    }
}

#[test]
fn units_do_not_matter_however_large_or_small() {
    let data = table(40);
    // Powers of two, so that scaling is exact.
    let (huge, tiny) = (2f64.powi(700), 2f64.powi(-700));
    for learner in learners() {
        let expected = fit(&learner, &data).predict(data.features());
        for unit in [huge, tiny] {
            let scaled = remade(&data, |x| vec![x[0] * huge, x[1] * tiny], |target| target * unit);
            let scores = fit(&learner, &scaled).predict(scaled.features());
            assert_close(&scores.iter().map(|score| score / unit).collect::<Vec<_>>(), &expected, 1e-9);
        }
    }
}

#[test]
fn few_rows_give_a_sane_fit_or_say_how_many_are_needed() {
    for (rows, width) in (0..=20).flat_map(|rows| [(rows, 1), (rows, 12)]) {
        let data = simulate(rows, width, 0.1, rows as u64, |x| x[0]);
        for learner in learners() {
            match learner.fit(&data, 1, &Unwatched) {
                Ok(fitted) => assert!(error(&fitted.predictor, &data) < 0.7, "{learner:?} on {rows} rows"),
                Err(LearnError::TooFewRows { .. }) => {
                    assert!(rows < 5 || matches!(learner, Learner::Polynomial(_)))
                }
                Err(other) => panic!("{other}"),
            }
        }
    }
}

#[test]
fn wild_outliers_and_whole_numbers_give_finite_answers() {
    for seed in 0..12 {
        let data = simulate(25, 3, 1.0, seed, |x| x[0]);
        let wild = |x: &[f64]| vec![x[0].round(), x[1].powi(-30), f64::from(x[2] > 0.93)];
        let data = remade(&data, wild, |target| if seed % 2 == 0 { target.round() } else { target.powi(-9) });
        for learner in learners() {
            assert!(error(&fit(&learner, &data), &data).is_finite(), "{learner:?} with seed {seed}");
        }
    }
}

#[test]
fn a_bad_setting_is_named() {
    let cases = json!({
        "polynomial": {"degree": [0, 4]},
        "gp": {"basisPoints": [0, 5000], "iterations": [0]},
        "svr": {"cost": [0, -1], "epsilon": [-0.1], "gamma": [0], "tolerance": [0], "cacheMegabytes": [0]},
        "network": {"hidden": [0, 101], "restarts": [0], "epochs": [0], "patience": [0], "validationShare": [1]},
        "transformer": {
            "width": [0, 12, 256], "heads": [0, 3], "feedForward": [0, 20], "blocks": [0, 9], "epochs": [0],
            "batchSize": [0], "learningRate": [0, 2], "decay": [-1], "validationShare": [0.9],
        },
    });
    for (name, settings) in cases.as_object().unwrap() {
        for (key, values) in settings.as_object().unwrap() {
            for value in values.as_array().unwrap() {
                let learner: Learner = serde_json::from_value(json!({name: {key: value}})).unwrap();
                let answer = learner.fit(&table(30), 1, &Unwatched);
                assert!(
                    matches!(answer, Err(LearnError::Setting { setting, .. }) if setting == key),
                    "{learner:?}"
                );
            }
        }
    }
}

#[test]
fn a_predictor_that_lost_part_of_a_list_fails_its_check() {
    for learner in learners() {
        let predictor = fit(&learner, &table(30));
        assert!(predictor.check(3).is_err());
        let saved = serde_json::to_value(predictor).unwrap();
        let (kind, fields) = saved.as_object().unwrap().iter().next().unwrap();
        // A network is whole with any number of neurons.
        for key in fields.as_object().unwrap().keys().filter(|&key| key != "hidden") {
            let mut damaged = saved.clone();
            if let Value::Array(list) = &mut damaged[kind][key] {
                list.pop();
                assert!(
                    serde_json::from_value::<Predictor>(damaged).unwrap().check(2).is_err(),
                    "{kind}.{key}"
                );
            }
        }
    }
}
