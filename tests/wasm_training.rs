//! Runs natively and in the browser, against what a native build recorded in `reference/native.json`.
//!
//! After a deliberate change to a learner, record again: `cargo test --test wasm_training -- --ignored`.
#![cfg(feature = "train")]

use serde_json::{Value, json};
use stonegauge::calculator::{Calculator, Entry, Options};
use stonegauge::learn::Unwatched;
use stonegauge::model::ModelFile;
use stonegauge::random::Random;
use stonegauge::train::{self, Column, Columns, Grouping, Learner, Settings, Study};
use stonegauge::validate::Protocol;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// As `docs/validation.md` states. Rounding may differ between targets, and iterative learners amplify it.
const SCORE_TOLERANCE: f64 = 0.01;
const ANSWER_TOLERANCE: f64 = 1e-9;

fn recorded() -> Value {
    serde_json::from_str(include_str!("reference/native.json")).unwrap()
}

fn table() -> Columns {
    let mut random = Random::new(1);
    let rows: Vec<[f64; 4]> = (0..48)
        .map(|_| {
            let (a, b) = (random.between(2.2, 2.9), libm::exp(random.between(-1.0, 1.5)));
            [
                a,
                b,
                40.0 * libm::sin(4.0 * a) + 60.0 + 5.0 * b + 3.0 * random.normal(),
                random.index(14) as f64,
            ]
        })
        .collect();
    let column = |(at, name): (usize, &str)| Column::of_numbers(name, rows.iter().map(|row| row[at]));
    Columns::new(["a", "b", "y", "quarry"].into_iter().enumerate().map(column).collect())
}

fn settings() -> Settings {
    let protocol = Some(Protocol::Folds { folds: 4, repeats: 1 });
    Settings { protocol, grouping: Grouping::None, seed: u64::MAX - 1, keep_rows: true, ..Settings::new("y") }
}

/// The first and last split of each protocol, with and without sources.
fn splits() -> Value {
    let mut found = Vec::new();
    for protocol in [Protocol::TEN_BY_TWO, Protocol::FIFTY_SPLITS] {
        for grouping in [Grouping::None, Grouping::Detect] {
            let settings = Settings { protocol: Some(protocol), grouping, ..settings() };
            let study = Study::new(&table(), &settings, &[Learner::default().into()]).unwrap();
            found.push(json!([study.splits().first(), study.splits().last()]));
        }
    }
    found.into()
}

/// The held-out RMSE at default settings.
fn score(learner: &str) -> f64 {
    let trained = train::train(&table(), &settings(), &Learner::named(learner).unwrap().into(), &Unwatched);
    trained.unwrap().report.learners[0].scores.pooled.rmse
}

/// The estimate, its range and its explanation.
fn answers(file: ModelFile) -> Vec<f64> {
    let answer = Calculator::new(file)
        .answer(&[Entry::number("a", 2.5), Entry::number("b", 1.2)], &Options::default());
    let numbers = [answer.estimate, answer.low, answer.high, answer.baseline].map(Option::unwrap);
    numbers.into_iter().chain(answer.contributions.iter().map(|part| part.contribution)).collect()
}

#[test]
fn splits_are_identical() {
    assert_eq!(splits(), recorded()["splits"]);
}

#[test]
fn every_learner_trains_to_the_same_score() {
    let recorded = recorded();
    for learner in Learner::NAMES {
        let (found, expected) = (score(learner), recorded["scores"][learner].as_f64().unwrap());
        assert!(
            (found / expected - 1.0).abs() <= SCORE_TOLERANCE,
            "{learner} scores {found}, not {expected}"
        );
    }
}

#[test]
fn saved_models_answer_alike() {
    let recorded = recorded();
    for learner in Learner::NAMES {
        let saved = &recorded["models"][learner];
        let found = answers(ModelFile::parse(&saved["file"].to_string()).unwrap());
        let expected: Vec<f64> = serde_json::from_value(saved["answers"].clone()).unwrap();
        let close = |(a, b): (&f64, &f64)| (a - b).abs() <= ANSWER_TOLERANCE * expected[0];
        assert!(
            found.len() == expected.len() && found.iter().zip(&expected).all(close),
            "{learner}: {found:?}"
        );
    }
}

/// A small model of each kind, so that the record stays small.
#[cfg(not(target_arch = "wasm32"))]
fn small_model(name: &str) -> ModelFile {
    use stonegauge::model::Predictor;

    let smaller = [("trees", 20), ("depth", 3), ("width", 8), ("blocks", 1), ("basisPoints", 16)];
    let learner = smaller.into_iter().fold(Learner::named(name).unwrap(), |learner, (setting, value)| {
        learner.with(setting, &value.into()).unwrap_or(learner)
    });
    let mut model =
        train::train(&table(), &settings(), &learner.into(), &Unwatched).unwrap().file.model().clone();
    if let Predictor::Blend(blend) = &mut model.predictor {
        blend.parts.retain(|part| !matches!(part.predictor, Predictor::Oblivious(_) | Predictor::Trees(_)));
    }
    ModelFile::new(&model).unwrap()
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
#[ignore = "rewrites the record"]
fn record() {
    let mut record = json!({ "splits": splits() });
    for learner in Learner::NAMES {
        let file = small_model(learner);
        record["scores"][learner] = score(learner).into();
        record["models"][learner] = json!({ "file": file, "answers": answers(file.clone()) });
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/native.json");
    std::fs::write(path, format!("{record}\n")).unwrap();
}
