use serde_json::{Value, json};
use stonegauge::learn::{Dataset, Fit, LearnError, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::{Forward, Predictor};
use stonegauge::random::Random;
use stonegauge::train::Learner;

/// Plain and ordered CatBoost, then boosting, all with their randomness on.
pub fn forests() -> [Value; 3] {
    [
        json!({"catboost": {"trees": 60, "subsample": 0.8}}),
        json!({"catboost": {"trees": 60, "subsample": 0.8, "ordered": true}}),
        json!({"boosting": {"trees": 60, "depth": 5, "subsample": 0.8}}),
    ]
}

pub fn learners() -> Vec<Value> {
    [&forests()[..], &[json!({"mars": {}})]].concat()
}

pub fn learner(settings: &Value) -> Learner {
    serde_json::from_value(settings.clone()).unwrap()
}

pub fn try_fit(settings: &Value, data: &Dataset) -> Result<Predictor, LearnError> {
    Ok(learner(settings).fit(data, 1, &Unwatched)?.predictor)
}

/// Also confirms that the predictor passes its check, and is the same after saving.
pub fn fit(settings: &Value, data: &Dataset) -> Predictor {
    let predictor = try_fit(settings, data).unwrap();
    predictor.check(data.features().width()).unwrap();
    let reloaded: Predictor = serde_json::from_str(&serde_json::to_string(&predictor).unwrap()).unwrap();
    assert_eq!(reloaded, predictor);
    assert_eq!(reloaded.predict(data.features()), predictor.predict(data.features()));
    predictor
}

pub fn uniform(rows: usize, width: usize, seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    Matrix::new((0..rows * width).map(|_| random.unit()).collect(), width)
}

pub fn table(features: Matrix, target: impl FnMut(&[f64]) -> f64) -> Dataset {
    let targets = features.rows().map(target).collect();
    Dataset::new(features, targets).unwrap()
}

/// Friedman's first function, with noise of 1. Its targets deviate by about 5.
pub fn friedman(rows: usize, seed: u64) -> Dataset {
    let mut noise = Random::new(!seed);
    table(uniform(rows, 6, seed), |x| {
        let wave = 10.0 * libm::sin(std::f64::consts::PI * x[0] * x[1]);
        wave + 20.0 * (x[2] - 0.5).powi(2) + 10.0 * x[3] + 5.0 * x[4] + noise.normal()
    })
}

pub fn rmse(predictor: &Predictor, data: &Dataset) -> f64 {
    let errors = predictor.predict(data.features()).into_iter().zip(data.targets());
    (errors.map(|(score, target)| (score - target).powi(2)).sum::<f64>() / data.rows() as f64).sqrt()
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64, what: impl std::fmt::Display) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() <= tolerance, "{what}: {found}, not {expected}");
    }
}
