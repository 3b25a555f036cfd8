//! Screening many rows must never say anything but what single answers say.
#![cfg(all(feature = "train", not(target_arch = "wasm32")))]

use stonegauge::calculator::{Calculator, Entry, Explain, Options, Severity, builtin};
use stonegauge::learn::Unwatched;
use stonegauge::matrix::Matrix;
use stonegauge::random::Random;
use stonegauge::train::{Column, Columns, Learner, Settings, train};

const ROWS: usize = 1500;

/// Rows of the background, with some values moved, left out or absurd.
fn varied_rows(calculator: &Calculator) -> Matrix {
    let (background, mut random) = (&calculator.model().background.rows, Random::new(3));
    let mut values = Vec::new();
    for _ in 0..ROWS {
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
    let passed = rows.rows().zip(calculator.screen(&rows)).filter(|(_, screened)| !screened[0].is_nan());
    let check = |(row, screened): &(&[f64], [f64; 3])| {
        let given = model.inputs.iter().zip(*row).filter(|(_, value)| !value.is_nan());
        let entries: Vec<Entry> = given.map(|(input, &value)| Entry::number(&input.name, value)).collect();
        let answer = calculator.answer(&entries, &Options { explain: Explain::None, ..Options::default() });
        assert_eq!([answer.estimate, answer.low, answer.high], screened.map(Some), "{} {row:?}", model.id);
        assert_eq!(answer.evidence, model.evidence);
        assert!(answer.notes.iter().all(|note| note.severity == Severity::Info), "{:?}", answer.notes);
    };
    passed.inspect(check).count()
}

#[test]
fn built_in_models() {
    for calculator in builtin::all() {
        let (id, passed) = (calculator.model().id.as_str(), agrees_with_single_answers(calculator));
        if matches!(id, "bohme" | "soundness") {
            assert!((ROWS / 4..ROWS).contains(&passed), "{passed} rows of {id} passed");
        }
    }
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
