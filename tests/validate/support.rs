use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde_json::Value;
use stonegauge::learn::{Dataset, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::random::Random;
use stonegauge::train::{self, Column, Columns, Learner, Recipe, Settings, Trained};
use stonegauge::validate::Protocol;

static RECORDED: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../reference/validate.json")).unwrap());

/// The value at a JSON pointer into `validate.json`.
pub fn recorded<T: DeserializeOwned>(pointer: &str) -> T {
    T::deserialize(RECORDED.pointer(pointer).unwrap()).unwrap()
}

/// Confirms every number in `expected`, at any depth, to nine digits.
#[track_caller]
pub fn assert_matches(found: &impl serde::Serialize, expected: &Value) {
    let found = serde_json::to_value(found).unwrap();
    match expected {
        Value::Object(members) => members.iter().for_each(|(key, value)| assert_matches(&found[key], value)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, value)| assert_matches(&found[at], value))
        }
        number => {
            let expected = number.as_f64().unwrap();
            assert_near(found.as_f64().unwrap(), expected, 1e-9 * expected.abs());
        }
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

pub fn uniform(rows: usize, width: usize, random: &mut Random) -> Matrix {
    Matrix::new((0..rows * width).map(|_| random.unit()).collect(), width)
}

/// Inputs uniform on 0..1. `target` is given a row and a standard normal draw.
pub fn simulate(rows: usize, width: usize, seed: u64, target: impl Fn(&[f64], f64) -> f64) -> Dataset {
    let mut random = Random::new(seed);
    let features = uniform(rows, width, &mut random);
    let targets = features.rows().map(|row| target(row, random.normal())).collect();
    Dataset::new(features, targets).unwrap()
}

/// Named `x0`, `x1`, … and `y`.
pub fn columns(data: &Dataset) -> Columns {
    let features = data.features();
    let inputs = (0..features.width()).map(|at| Column::of_numbers(&format!("x{at}"), features.column(at)));
    Columns::new(inputs.chain([Column::of_numbers("y", data.targets().iter().copied())]).collect())
}

pub fn recipe(learner: &str) -> Recipe {
    Learner::named(learner).unwrap().into()
}

/// Predicts `y`, with few folds.
pub fn quick() -> Settings {
    Settings { protocol: Some(Protocol::Folds { folds: 4, repeats: 1 }), ..Settings::new("y") }
}

pub fn trained(table: &Columns, settings: &Settings, learner: &str) -> Trained {
    train::train(table, settings, &recipe(learner), &Unwatched).unwrap()
}
