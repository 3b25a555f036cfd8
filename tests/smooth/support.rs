use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde_json::Value;
use stonegauge::learn::{Dataset, Fit, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::{Forward, Predictor};
use stonegauge::random::Random;

static RECORDED: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../reference/smooth.json")).unwrap());

/// The value at a JSON pointer into `smooth.json`.
pub fn recorded<T: DeserializeOwned>(pointer: &str) -> T {
    T::deserialize(RECORDED.pointer(pointer).unwrap()).unwrap()
}

pub fn recorded_table() -> Dataset {
    Dataset::new(recorded("/features"), recorded("/targets")).unwrap()
}

/// Fits, and confirms that the predictor is sound and survives saving.
pub fn fit(learner: &dyn Fit, data: &Dataset) -> Predictor {
    let predictor = learner.fit(data, 1, &Unwatched).unwrap().predictor;
    predictor.check(data.features().width()).unwrap();
    let reloaded: Predictor = serde_json::from_str(&serde_json::to_string(&predictor).unwrap()).unwrap();
    assert_eq!(reloaded.predict(data.features()), predictor.predict(data.features()));
    predictor
}

pub fn refusal(learner: &dyn Fit, data: &Dataset) -> String {
    learner.fit(data, 1, &Unwatched).unwrap_err().to_string()
}

/// Inputs uniform on 0..1, with normal noise on the target.
pub fn simulate(rows: usize, width: usize, noise: f64, seed: u64, truth: fn(&[f64]) -> f64) -> Dataset {
    let mut random = Random::new(seed);
    let features = Matrix::new((0..rows * width).map(|_| random.unit()).collect(), width);
    let targets = features.rows().map(|row| truth(row) + noise * random.normal()).collect();
    Dataset::new(features, targets).unwrap()
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "value {index} is {found}, not {expected}");
    }
}

/// The root mean squared error.
pub fn error(predictor: &dyn Forward, data: &Dataset) -> f64 {
    let scores = predictor.predict(data.features());
    let squares: f64 =
        scores.iter().zip(data.targets()).map(|(score, target)| (score - target).powi(2)).sum();
    (squares / data.rows() as f64).sqrt()
}
