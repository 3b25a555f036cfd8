//! Screening many rows must never say anything but what single answers say.
#![cfg(all(feature = "train", not(target_arch = "wasm32")))]

use stonegauge::calculator::{Calculator, Entry, Explain, Options, Severity, builtin};
use stonegauge::learn::Unwatched;
use stonegauge::matrix::Matrix;
use stonegauge::model::ModelFile;
use stonegauge::random::Random;
use stonegauge::train::{Column, Columns, Learner, Settings, train};

const ROWS: usize = 1500;

/// Rows of the background, with some values moved, left out or absurd.
fn varied_rows(calculator: &Calculator) -> Matrix {
    let (background, mut random) = (&calculator.model().background.rows, Random::new(3));
    let mut values = vec![f64::NAN; background.width()];
    for _ in 1..ROWS {
        for &value in background.row(random.index(background.height())) {
            values.push(match random.index(30) {
                0 => f64::NAN,
                1 => [0.0, -1.0, 1000.0 * value, f64::INFINITY][random.index(4)],
                2..8 => value * random.between(0.0, 2.5),
                _ => value * random.between(0.98, 1.02),
            });
        }
    }
    Matrix::new(values, background.width())
}

/// Returns how many rows passed the screen.
fn agrees_with_single_answers(calculator: &Calculator) -> usize {
    let (rows, model) = (varied_rows(calculator), calculator.model());
    let passes = |(row, screened): &(&[f64], [f64; 3])| {
        let given = model.inputs.iter().zip(*row).filter(|(_, value)| !value.is_nan());
        let entries: Vec<Entry> = given.map(|(input, &value)| Entry::number(&input.name, value)).collect();
        let answer = calculator.answer(&entries, &Options { explain: Explain::None, ..Options::default() });
        let is_clear = answer.notes.iter().all(|note| note.severity == Severity::Info);
        assert_eq!(is_clear, !screened[0].is_nan(), "{} {row:?} {:?}", model.id, answer.notes);
        if is_clear {
            assert_eq!(
                [answer.estimate, answer.low, answer.high],
                screened.map(Some),
                "{} {row:?}",
                model.id
            );
            assert_eq!(answer.evidence, model.evidence);
        }
        is_clear
    };
    rows.rows().zip(calculator.screen(&rows)).filter(passes).count()
}

#[test]
fn built_in_models() {
    for calculator in builtin::all() {
        let (id, passed) = (calculator.model().id.as_str(), agrees_with_single_answers(calculator));
        // A single network is mostly answered with a caution.
        let least = if builtin::tab(id).is_some() { ROWS / 4 } else { 1 };
        assert!((least..ROWS).contains(&passed), "{passed} rows of {id} passed");
    }
}

#[test]
fn a_calibrated_model_passes_only_the_rows_that_it_adjusts() {
    let text = include_str!("formats/1-consensus-calibrated.json");
    let calculator = Calculator::new(ModelFile::parse(text).unwrap());
    assert!((1..ROWS).contains(&agrees_with_single_answers(&calculator)));
}

#[test]
fn trained_models() {
    let mut random = Random::new(1);
    let a: Vec<f64> = (0..80).map(|_| random.between(1.0, 9.0)).collect();
    let b: Vec<f64> = a.iter().map(|a| 2.0 * a + random.between(0.0, 3.0)).collect();
    let y: Vec<f64> = a.iter().zip(&b).map(|(a, b)| a * b * random.between(0.9, 1.1)).collect();
    let columns = Columns::new(
        [("a", a), ("b", b), ("y", y)].map(|(name, values)| Column::of_numbers(name, values)).into(),
    );
    for name in ["boosting", "catboost", "linear"] {
        let recipe = Learner::named(name).unwrap().into();
        let trained = train(&columns, &Settings::new("y"), &recipe, &Unwatched).unwrap();
        let passed = agrees_with_single_answers(&Calculator::new(trained.file));
        assert!((ROWS / 4..ROWS).contains(&passed), "{passed} rows of {name} passed");
    }
}
