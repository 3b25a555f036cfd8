use serde::de::DeserializeOwned;
use serde_json::Value;
use stonegauge::explain;
use stonegauge::learn::{CatBoost, Dataset};
use stonegauge::matrix::Matrix;
use stonegauge::model::predictor::trees::Forest;
use stonegauge::model::predictor::{Oblivious, Trees};
use stonegauge::model::{Forward, Packed, Predictor};

use crate::support::{assert_close, fit};

fn record() -> Value {
    serde_json::from_str(include_str!("../reference/trees.json")).unwrap()
}

fn read<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

fn assert_fits_match(name: &str, cases: usize, tolerance: f64) {
    let record = record();
    let data = Dataset::new(read(&record["features"]), read(&record["targets"])).unwrap();
    let mut fits: Vec<Value> = read(&record["fits"]);
    fits.retain(|case| case["learner"].get(name).is_some());
    assert_eq!(fits.len(), cases);
    for case in fits {
        let found = fit(&case["learner"], &data).predict(&read(&record["probes"]));
        assert_close(&found, &read::<Vec<f64>>(&case["predictions"]), tolerance, &case["learner"]);
    }
}

/// Leaves of up to about 2 are stored to twelve bits. One different split would show as 0.1 or more.
const LEAF_ROUNDING: f64 = 1e-3;

#[test]
fn catboost_grows_the_librarys_trees_when_nothing_is_random() {
    assert_fits_match("catboost", 3, LEAF_ROUNDING);
}

#[test]
fn boosting_grows_scikit_learns_trees() {
    assert_fits_match("boosting", 2, LEAF_ROUNDING);
}

#[test]
fn mars_finds_earths_model() {
    assert_fits_match("mars", 3, 1e-7);
}

#[test]
fn the_automatic_learning_rate_is_the_librarys() {
    for case in read::<Vec<Value>>(&record()["learningRates"]) {
        let settings = CatBoost { trees: read(&case["trees"]), ..CatBoost::default() };
        assert_close(&[settings.learning_rate_for(read(&case["rows"]))], &[read(&case["rate"])], 1e-6, case);
    }
}

fn assert_explained_alike(name: &str, predictor: fn(Forest) -> Predictor) {
    let record = record();
    let (case, saved) = (&record[name], &record[name]["forest"]);
    let predictor = predictor(Forest {
        bias: read(&saved["bias"]),
        scale: 1.0,
        depths: read(&saved["depths"]),
        features: read(&saved["features"]),
        thresholds: read(&saved["thresholds"]),
        leaves: Packed(read(&saved["leaves"])),
    });
    let (features, probes): (Matrix, Matrix) = (read(&record["features"]), read(&record["probes"]));
    assert_close(&predictor.predict(&probes), &read::<Vec<f64>>(&case["predictions"]), 1e-6, "prediction");

    let background = Matrix::from_rows(features.rows().take(read(&case["backgroundRows"])), features.width());
    for (point, expected) in probes.rows().zip(read::<Matrix>(&case["contributions"]).rows()) {
        let found = explain::tree(&predictor, point, &background).unwrap();
        assert_close(&found.contributions, expected, 1e-6, "contribution");
        assert_close(&[found.baseline], &[read(&case["baseline"])], 1e-6, "baseline");
    }
}

#[test]
fn catboosts_own_trees_are_predicted_and_explained_as_by_shap() {
    assert_explained_alike("oblivious", |forest| Predictor::Oblivious(Oblivious(forest)));
}

#[test]
fn scikit_learns_own_trees_are_predicted_and_explained_as_by_shap() {
    assert_explained_alike("trees", |forest| Predictor::Trees(Trees(forest)));
}
